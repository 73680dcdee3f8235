//! Which files a spec may read.

use std::path::{Component, Path, PathBuf};

use super::exit::Result;
use super::files;
use crate::outcome::{Diagnostic, ReadError};

/// The real path of a regular file below `root` or an `allowed` folder, which are real paths too.
pub fn admit(path: &Path, name: &str, root: &Path, allowed: &[PathBuf]) -> Result<PathBuf> {
    let real = path.canonicalize();
    // A missing file is judged by where it would be, so that no spec learns what exists outside.
    let place = real.as_ref().map_or_else(|_| nearest_real(path), PathBuf::clone);
    let folders = || allowed.iter().map(PathBuf::as_path).chain([root]);
    let mut ways_in = folders().filter_map(|folder| place.strip_prefix(folder).ok()).peekable();
    if ways_in.peek().is_none() {
        let root = root.display();
        let note = format!("its root is `{root}`, and links are followed before the check");
        return Err(Diagnostic::from(ReadError::OutsideRoot { name: name.to_owned() }).note(note));
    }
    // A CI checkout keeps its access token there.
    if ways_in.all(|way| way.iter().any(|part| part.eq_ignore_ascii_case(".git"))) {
        return Err(ReadError::InGit { name: name.to_owned() }.into());
    }
    let real = real.map_err(|error| files::cannot_read(&place, name, &error))?;
    if !real.is_file() {
        let what = if real.is_dir() { "a folder" } else { "a device, a pipe or a socket" };
        return Err(ReadError::NotAFile { name: name.to_owned(), what }.into());
    }
    Ok(real)
}

/// A path whose end is missing, with links resolved as far as it exists.
fn nearest_real(path: &Path) -> PathBuf {
    let resolve = |top: &Path| Some(top.canonicalize().ok()?.join(path.strip_prefix(top).ok()?));
    without_dots(&path.ancestors().find_map(resolve).unwrap_or_else(|| path.to_owned()))
}

/// Takes `..` by its spelling, which is right unless a link comes before it.
pub fn without_dots(path: &Path) -> PathBuf {
    let mut plain = PathBuf::new();
    for part in path.components() {
        if part == Component::ParentDir && plain.file_name().is_some() {
            plain.pop();
        } else {
            plain.push(part);
        }
    }
    plain
}
