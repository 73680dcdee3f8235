//! What the report for GitHub Actions needs from the runner that it is on.

use std::fs::{File, canonicalize};
use std::io::Write;
use std::path::Path;

use super::files;
use crate::outcome::Diagnostic;

/// A file's path from the root of its repository, or as it is named if it lies in none.
pub fn locate(name: &str) -> Option<String> {
    let file = canonicalize(name).ok()?;
    let workspace = std::env::var_os("GITHUB_WORKSPACE").and_then(|it| canonicalize(it).ok());
    let mut repositories = file.ancestors().filter(|folder| files::has_git(folder));
    let root = match workspace.as_deref().filter(|workspace| file.starts_with(workspace)) {
        // The checkout may lie in a folder of the workspace, and the file in a submodule of that.
        Some(top) => repositories.filter(|it| it.starts_with(top)).last().or(Some(top)),
        None => repositories.next(),
    };
    Some(root.and_then(|root| file.strip_prefix(root).ok()).map_or(name.to_owned(), files::name_of))
}

pub fn append_to_job_summary(markdown: &str) -> Result<(), Diagnostic> {
    let path = std::env::var_os("GITHUB_STEP_SUMMARY").filter(|path| !path.is_empty());
    let Some(path) = path else { return Ok(()) };
    let file = File::options().append(true).create(true).open(&path);
    file.and_then(|mut file| file.write_all(markdown.as_bytes()))
        .map_err(|error| files::cannot_write(Path::new(&path), &error))
}
