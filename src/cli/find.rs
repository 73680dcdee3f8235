//! From the paths on the command line to a list of specs.

use std::fs::{DirEntry, FileType};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use ignore::gitignore::Gitignore;
use rustc_hash::FxHashSet;

use super::options::Paths;
use super::project::{Folder, Folders};
use super::settings::Entry;
use super::{files, sandbox};
use crate::outcome::{CallError, Diagnostic, FileOutcome, wording};

pub const STANDARD_INPUT: &str = "<stdin>";

#[derive(Clone)]
pub struct Spec {
    /// The path as a person would type it.
    pub name: String,
    pub folder: Arc<Folder>,
    pub origin: Origin,
    /// The row of a class list that it runs for, and the params that the row sets.
    pub row: Option<(usize, Vec<Entry>)>,
}

#[derive(Clone)]
pub enum Origin {
    File(PathBuf),
    /// A link met in a folder, which may lead only where a `load` may.
    Link(PathBuf),
    StandardInput(Result<Vec<u8>, Diagnostic>),
}

impl Spec {
    /// `None` for standard input.
    pub fn path(&self) -> Option<&Path> {
        match &self.origin {
            Origin::File(path) | Origin::Link(path) => Some(path),
            Origin::StandardInput(_) => None,
        }
    }

    /// `allowed` are the folders of `--allow-read`.
    pub fn read(&self, allowed: &[PathBuf]) -> Result<Vec<u8>, Diagnostic> {
        match &self.origin {
            Origin::File(path) => files::read(path, &self.name),
            Origin::Link(path) => {
                let real = sandbox::admit(path, &self.name, &self.folder.root, allowed)?;
                files::read(&real, &self.name)
            }
            Origin::StandardInput(bytes) => bytes.clone(),
        }
    }

    pub fn text(&self, allowed: &[PathBuf]) -> Result<String, Diagnostic> {
        self.folder.settings.encoding.decode(&self.read(allowed)?)
    }

    /// The outcome if it cannot be run at all.
    pub fn refused(&self, fault: Diagnostic) -> FileOutcome {
        FileOutcome::refused(&self.name, String::new(), vec![fault])
    }

    /// Where it lies, with the links to its folder resolved.
    pub fn location(&self) -> PathBuf {
        let name = self.path().and_then(Path::file_name);
        self.folder.path.join(name.unwrap_or(STANDARD_INPUT.as_ref()))
    }
}

pub struct Found {
    /// In the order of the paths, and by name within a folder. None is there twice.
    pub specs: Vec<Spec>,
    /// A `puz.yaml` that is wrong, or a folder that cannot be listed.
    pub faults: Vec<FileOutcome>,
    /// Every folder that was listed.
    pub folders: Vec<PathBuf>,
    settings_files: Vec<PathBuf>,
    /// The folders that were named and gave no spec.
    empty_folders: Vec<String>,
}

impl Found {
    /// The error for the folders that gave no spec.
    pub fn empty_folders(&self) -> Option<Diagnostic> {
        let note = "a spec's name ends in `.puz`; `.gitignore` and `puz.yaml` can exclude it";
        let folders = wording::series(self.empty_folders.iter().map(|it| format!("`{it}`")), "or");
        (!folders.is_empty()).then(|| Diagnostic::from(CallError::NoSpecs { folders }).note(note))
    }

    /// False if every path was an empty folder or a mistake.
    pub fn has_specs(&self) -> bool {
        self.specs.iter().any(|spec| spec.path().is_none_or(Path::exists))
    }

    /// The specs and their settings.
    pub fn files(&self) -> impl Iterator<Item = &Path> {
        let settings = self.settings_files.iter().map(PathBuf::as_path);
        self.specs.iter().filter_map(Spec::path).chain(settings)
    }
}

/// Where the `exclude` of `puz.yaml` applies.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Exclusion {
    Never,
    InFolders,
    AlsoToNamedFiles,
}

pub fn find(paths: &Paths) -> Found {
    find_with(&paths.paths, Exclusion::InFolders)
}

pub fn find_with(paths: &[PathBuf], exclusion: Exclusion) -> Found {
    let (specs, listed, ignores) = Default::default();
    let mut search = Search { folders: Folders::new(), exclusion, specs, listed, ignores };
    let mut empty_folders = Vec::new();
    for path in paths {
        if path.as_os_str() == "-" {
            let bytes = files::read_to_limit(io::stdin(), STANDARD_INPUT);
            let (name, folder) = (STANDARD_INPUT.into(), search.folders.resolve(Path::new(".")));
            search.specs.push(Spec {
                name,
                folder,
                origin: Origin::StandardInput(bytes),
                row: None,
            });
        } else if path.is_dir() {
            let before = search.specs.len();
            search.start_in(path);
            empty_folders.extend((search.specs.len() == before).then(|| files::name_of(path)));
        } else {
            let folder = search.folders.resolve(files::folder_of(path));
            let (name, origin) = (files::name_of(path), Origin::File(path.clone()));
            let spec = Spec { name, folder, origin, row: None };
            if exclusion != Exclusion::AlsoToNamedFiles || !search.settings_exclude(&spec) {
                search.specs.push(spec);
            }
        }
    }
    let Search { mut specs, listed, folders: Folders { faults, settings_files, .. }, .. } = search;
    if paths.len() > 1 {
        let mut seen = FxHashSet::default();
        specs.retain(|spec| seen.insert(spec.location()));
    }
    Found { specs, faults, folders: listed, settings_files, empty_folders }
}

struct Search {
    folders: Folders,
    exclusion: Exclusion,
    specs: Vec<Spec>,
    listed: Vec<PathBuf>,
    /// The `.gitignore` of each folder down to the present one.
    ignores: Vec<Gitignore>,
}

impl Search {
    /// Whether `exclude` would keep a search from the top of the project away from this spec.
    fn settings_exclude(&mut self, spec: &Spec) -> bool {
        let file = spec.location();
        let top = spec.folder.repository.as_ref().unwrap_or(&spec.folder.root);
        file.ancestors().take_while(|path| path != top).any(|path| {
            let folder = self.folders.at(files::folder_of(path));
            folder.settings.exclude.iter().any(|it| it.matched(path, path != file).is_ignore())
        })
    }

    fn start_in(&mut self, path: &Path) {
        let folder = self.folders.resolve(path);
        let top = folder.repository.as_ref().unwrap_or(&folder.root);
        let above = folder.path.ancestors().skip(1).take_while(|above| above.starts_with(top));
        self.ignores = above.map(gitignore_in).collect();
        self.ignores.reverse();
        self.walk(path, &folder);
    }

    fn walk(&mut self, path: &Path, folder: &Arc<Folder>) {
        let entries = match sorted_entries(path) {
            Ok(entries) => entries,
            Err(error) => {
                let name = files::name_of(path);
                let fault = vec![files::cannot_read(path, &name, &error)];
                return self.folders.faults.push(FileOutcome::refused(&name, String::new(), fault));
            }
        };
        self.ignores.push(gitignore_in(&folder.path));
        self.listed.push(folder.path.clone());
        for (name, kind) in entries {
            let is_spec = files::has_extension(&name, &["puz"])
                && (kind.is_file() || kind.is_symlink())
                && !is_editor_leftover(&name);
            let is_wanted = is_spec || (kind.is_dir() && name.as_os_str() != ".git");
            if !is_wanted || self.is_excluded(folder, &name, kind.is_dir()) {
                continue;
            }
            let path = path.join(&name);
            if kind.is_dir() {
                let inner = self.folders.at(&folder.path.join(name));
                self.walk(&path, &inner);
            } else {
                let origin = if kind.is_file() { Origin::File } else { Origin::Link };
                let (name, folder) = (files::name_of(&path), Arc::clone(folder));
                self.specs.push(Spec { name, folder, origin: origin(path), row: None });
            }
        }
        self.ignores.pop();
    }

    /// `puz.yaml` decides first, then each `.gitignore` from the nearest up.
    fn is_excluded(&self, folder: &Folder, name: &Path, is_folder: bool) -> bool {
        let path = folder.path.join(name);
        let top = folder.repository.as_deref().unwrap_or(Path::new(""));
        let ignores = self.ignores.iter().rev().filter(|rules| rules.path().starts_with(top));
        let exclude = folder.settings.exclude.iter().filter(|_| self.exclusion != Exclusion::Never);
        let mut verdicts = exclude.chain(ignores).map(|rules| rules.matched(&path, is_folder));
        verdicts.find(|verdict| !verdict.is_none()).is_some_and(|verdict| verdict.is_ignore())
    }
}

fn sorted_entries(folder: &Path) -> io::Result<Vec<(PathBuf, FileType)>> {
    let describe = |it: DirEntry| it.file_type().map(|kind| (PathBuf::from(it.file_name()), kind));
    let mut entries = folder.read_dir()?.map(|it| describe(it?)).collect::<io::Result<Vec<_>>>()?;
    entries.sort_unstable_by(|a, b| a.0.as_os_str().cmp(b.0.as_os_str()));
    Ok(entries)
}

/// Like git, this follows no link and skips a line that it cannot read.
fn gitignore_in(folder: &Path) -> Gitignore {
    let path = folder.join(".gitignore");
    let is_file = path.symlink_metadata().is_ok_and(|metadata| metadata.is_file());
    if is_file { Gitignore::new(path).0 } else { Gitignore::empty() }
}

/// The lock files of Emacs, and the `._` twins that macOS leaves in archives.
fn is_editor_leftover(name: &Path) -> bool {
    matches!(name.as_os_str().as_encoded_bytes(), [b'.', b'#' | b'_', ..])
}
