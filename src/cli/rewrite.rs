//! Changing a spec in place, and showing the change.

use std::io::{self, Write};
use std::path::Path;
use std::time::Duration;

use similar::TextDiff;

use super::files;
use crate::outcome::Diagnostic;
use crate::report::{clean, defuse};

/// Replaces a file whole or not at all, and only if it still holds `old`. A link stays a link.
pub fn replace(path: &Path, old: &[u8], new: &[u8]) -> Result<(), Diagnostic> {
    let attempt = || {
        let real = path.canonicalize()?;
        let metadata = real.metadata()?;
        if !metadata.is_file() || metadata.permissions().readonly() {
            return Err(io::Error::other("it is not a writable file"));
        }
        let mut file = tempfile::NamedTempFile::new_in(files::folder_of(&real))?;
        file.write_all(new)?;
        file.as_file().set_permissions(metadata.permissions())?;
        file.as_file().sync_data()?;
        if std::fs::read(&real)? != old {
            return Err(io::Error::other("it was changed while puz was at work"));
        }
        file.persist(real).map(drop).map_err(|failure| failure.error)
    };
    attempt().map_err(|error| files::cannot_write(path, &error))
}

/// A unified diff that is safe to print.
pub fn diff(name: &str, old: &str, new: &str) -> String {
    /// After this long the diff is still right, but may not be the shortest.
    const PATIENCE: Duration = Duration::from_secs(1);
    let changes = TextDiff::configure().timeout(PATIENCE).diff_lines(old, new);
    let text = changes.unified_diff().header(&clean(name), &clean(name)).to_string();
    defuse(text.lines().map(|line| clean(line).into_owned() + "\n").collect())
}
