//! What the folders above a spec decide for it: its root and its settings.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::files::{self, has_git};
use super::sandbox;
use super::settings::{self, Settings};
use crate::outcome::FileOutcome;

/// A folder that holds specs. Its paths are absolute, with links resolved.
pub struct Folder {
    pub path: PathBuf,
    /// The nearest folder with a `puz.yaml` or `.git`.
    marked_root: Option<PathBuf>,
    /// The nearest folder with a `.git`.
    pub repository: Option<PathBuf>,
    /// The folder below which its specs may read.
    pub root: PathBuf,
    pub settings: Arc<Settings>,
}

/// Looks at each folder once.
pub struct Folders {
    current: PathBuf,
    known: FxHashMap<PathBuf, Arc<Folder>>,
    /// The path of every `puz.yaml` that was read.
    pub settings_files: Vec<PathBuf>,
    /// One for each of them that is wrong.
    pub faults: Vec<FileOutcome>,
}

impl Folders {
    pub fn new() -> Self {
        let current = std::fs::canonicalize(".").unwrap_or_else(|_| PathBuf::from("."));
        let (known, settings_files, faults) = Default::default();
        Self { current, known, settings_files, faults }
    }

    /// The folder at a path as it was typed.
    pub fn resolve(&mut self, path: &Path) -> Arc<Folder> {
        self.at(&path.canonicalize().unwrap_or_else(|_| self.current.join(path)))
    }

    /// The folder at a path that is already resolved.
    pub fn at(&mut self, path: &Path) -> Arc<Folder> {
        if let Some(folder) = self.known.get(path) {
            return Arc::clone(folder);
        }
        // Only the nearest `puz.yaml` counts, so one further up is not even read.
        let own_settings = self.read_settings(path);
        let parent = path.parent().filter(|_| own_settings.is_none()).map(|parent| self.at(parent));
        let repository = match &parent {
            _ if has_git(path) => Some(path.to_owned()),
            Some(parent) => parent.repository.clone(),
            None => path.ancestors().find(|above| has_git(above)).map(Path::to_owned),
        };
        let is_marked = own_settings.is_some() || repository.as_deref() == Some(path);
        let inherited = || parent.as_ref()?.marked_root.clone();
        let marked_root = is_marked.then(|| path.to_owned()).or_else(inherited);
        let fallback = if path.starts_with(&self.current) { &self.current } else { path };
        let root = marked_root.as_deref().unwrap_or(fallback).to_owned();
        let settings = own_settings.or(parent.map(|it| Arc::clone(&it.settings)));
        let (path, settings) = (path.to_owned(), settings.unwrap_or_default());
        let folder = Arc::new(Folder { path, marked_root, repository, root, settings });
        self.known.insert(folder.path.clone(), Arc::clone(&folder));
        folder
    }

    fn read_settings(&mut self, folder: &Path) -> Option<Arc<Settings>> {
        let path = folder.join(settings::FILE_NAME);
        path.symlink_metadata().ok()?;
        let name = files::name_of(path.strip_prefix(&self.current).unwrap_or(&path));
        // It comes from the same hands as the specs, so it may not link to a file outside either.
        let reach = folder.ancestors().find(|above| has_git(above)).unwrap_or(folder);
        let bytes = sandbox::admit(&path, &name, reach, &[]).and_then(|it| files::read(&it, &name));
        let (settings, diagnostics) = Settings::read(folder, &name, bytes);
        self.settings_files.push(path);
        if !diagnostics.is_empty() {
            let sources = settings.sources.clone();
            self.faults.push(FileOutcome { sources, diagnostics, ..FileOutcome::default() });
        }
        Some(Arc::new(settings))
    }
}
