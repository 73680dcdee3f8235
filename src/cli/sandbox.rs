//! Which files a spec may read.

use std::path::{Component, Path, PathBuf};

use super::files;
use crate::outcome::Diagnostic;
use crate::outcome::codes::files::{NOT_A_FILE, OUTSIDE_ROOT};

/// The real path of a regular file below `root` or an `allowed` folder, which are real paths too.
pub fn admit(
    path: &Path,
    name: &str,
    root: &Path,
    allowed: &[PathBuf],
) -> Result<PathBuf, Diagnostic> {
    let real = path.canonicalize();
    // A missing file is judged by where it would be, so that no spec learns what exists outside.
    let place = real.as_ref().map_or_else(|_| nearest_real(path), PathBuf::clone);
    let folders = || allowed.iter().map(PathBuf::as_path).chain([root]);
    let mut ways_in = folders().filter_map(|folder| place.strip_prefix(folder).ok()).peekable();
    if ways_in.peek().is_none() {
        let message = format!("`{name}` lies outside the folder that this spec may read");
        return Err(Diagnostic::error(&OUTSIDE_ROOT, message)
            .note(format!(
                "its root is `{}`, and links are followed before the check",
                root.display()
            ))
            .help("move the file below the root, or pass `--allow-read DIR`"));
    }
    // A CI checkout keeps its access token there.
    if ways_in.all(|way| way.iter().any(|part| part.eq_ignore_ascii_case(".git"))) {
        let message = format!("`{name}` lies in `.git`, which no spec may read");
        return Err(Diagnostic::error(&OUTSIDE_ROOT, message));
    }
    let real = real.map_err(|error| files::cannot_read(&place, name, &error))?;
    if !real.is_file() {
        let what = if real.is_dir() { "a folder" } else { "a device, a pipe or a socket" };
        return Err(Diagnostic::error(&NOT_A_FILE, format!("`{name}` is {what}, not a file"))
            .help("name a regular file"));
    }
    Ok(real)
}

/// A path whose end is missing, with links resolved as far as it exists.
fn nearest_real(path: &Path) -> PathBuf {
    let resolve =
        |start: &Path| Some(start.canonicalize().ok()?.join(path.strip_prefix(start).ok()?));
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
