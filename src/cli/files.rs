//! Reading a file within the size limit, and wording what can go wrong with one.

use std::fs::File;
use std::io::{self, Read};
use std::path::{Component, Path, PathBuf};

use crate::outcome::{Diagnostic, ReadError, WriteError};
use crate::syntax::MAX_FILE_BYTES;

/// Reads a file that is shown as `name`.
pub fn read(path: &Path, name: &str) -> Result<Vec<u8>, Diagnostic> {
    let file = File::open(path).map_err(|error| cannot_read(path, name, &error))?;
    read_to_limit(file, name)
}

pub fn read_to_limit(input: impl Read, name: &str) -> Result<Vec<u8>, Diagnostic> {
    let mut bytes = Vec::with_capacity(4096);
    let read = input.take(MAX_FILE_BYTES as u64 + 1).read_to_end(&mut bytes);
    if read.map_err(|error| cannot_read(Path::new(""), name, &error))? > MAX_FILE_BYTES {
        let (name, megabytes) = (name.to_owned(), MAX_FILE_BYTES >> 20);
        return Err(ReadError::TooLarge { name, megabytes }.into());
    }
    Ok(bytes)
}

/// Offers the nearest name in the same folder, where the file is missing.
pub fn cannot_read(path: &Path, name: &str, error: &io::Error) -> Diagnostic {
    if error.kind() != io::ErrorKind::NotFound {
        return ReadError::System { name: name.to_owned(), reason: reason(error) }.into();
    }
    let entries = folder_of(path).read_dir().into_iter().flatten().flatten();
    let siblings: Vec<_> = entries.filter_map(|it| it.file_name().into_string().ok()).collect();
    let wanted = path.file_name().unwrap_or_default().to_string_lossy();
    let missing = Diagnostic::from(ReadError::Missing { name: name.to_owned() });
    match siblings.iter().filter(|it| Path::new(it).file_stem() == path.file_stem()).min() {
        Some(namesake) if *namesake != wanted => missing.offer(namesake),
        _ => missing.suggest(&wanted, siblings.iter().map(String::as_str)),
    }
}

pub fn cannot_write(path: &Path, error: &io::Error) -> Diagnostic {
    WriteError::System { name: path.display().to_string(), reason: reason(error) }.into()
}

/// The system's words, without its error number.
fn reason(error: &io::Error) -> String {
    let words = error.to_string();
    words.split(" (os error").next().unwrap_or_default().to_lowercase()
}

pub fn has_extension(path: &Path, extensions: &[&str]) -> bool {
    path.extension().is_some_and(|own| extensions.iter().any(|it| own.eq_ignore_ascii_case(it)))
}

pub fn has_git(folder: &Path) -> bool {
    folder.join(".git").exists()
}

/// The folder that holds a file: `.` for a bare name.
pub fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|parent| !parent.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// A path as a person would type it, the same on every system.
pub fn name_of(path: &Path) -> String {
    let path: PathBuf = path.components().filter(|part| *part != Component::CurDir).collect();
    let name = path.to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/");
    if name.is_empty() { ".".to_owned() } else { name }
}
