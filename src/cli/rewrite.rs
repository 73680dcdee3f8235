//! Changing a spec in place, and showing the change.

use std::fs::{self, File};
use std::io::{self, Seek, Write};
use std::path::Path;
use std::sync::Mutex;
use std::time::Duration;

use similar::TextDiff;

use super::exit::Result;
use super::files;
use super::pool::lock;
use crate::outcome::WriteError;
use crate::report::{clean, defuse};
use crate::syntax::Encoding;

/// No signal can cut short a write that fits in one page of memory.
const PAGE: usize = 4096;

static WRITING: Mutex<()> = Mutex::new(());

/// Gives a file that still holds its old text a new text, whole or not at all. It keeps its links, its mode
/// and its owner.
pub fn replace(path: &Path, old_text: &str, text: &str, encoding: Encoding) -> Result<()> {
    let (name, new) = (files::name_of(path), encoding.encode(text));
    if !encoding.decode(&new).is_ok_and(|read_back| read_back == text) {
        return Err(WriteError::Unencodable { name }.into());
    }
    let attempt = || {
        let real = path.canonicalize()?;
        let metadata = real.metadata()?;
        if !metadata.is_file() || metadata.permissions().readonly() {
            return Err(io::Error::other("it is not a writable file"));
        }
        let mut file = File::options().write(true).open(&real)?;
        let is_large = new.len().max(metadata.len() as usize) > PAGE;
        let mut twin = is_large.then(|| unnamed::twin_of(&file, &real)).flatten();
        if let Some(twin) = &mut twin {
            twin.write_all(&new).and_then(|()| twin.sync_data())?;
        }
        // Links can give one file several names in a run.
        let one_at_a_time = lock(&WRITING);
        let old = fs::read(&real)?;
        if !encoding.decode(&old).is_ok_and(|now| now == old_text) {
            return Ok(old == new);
        }
        if twin.is_none_or(|twin| unnamed::rename(&twin, &real).is_err()) {
            // Spaces cover the old end, so the spec is also whole before it is cut to length.
            let spaces = " ".repeat(old.len().saturating_sub(new.len()));
            let padded = encoding.encode(&(text.to_owned() + &spaces));
            overwrite(&mut file, &padded[..old.len().max(new.len())], new.len())
                .inspect_err(|_| drop(overwrite(&mut file, &old, old.len())))?;
            drop(one_at_a_time);
            file.sync_data()?;
        }
        Ok(true)
    };
    let is_done = attempt().map_err(|error| files::cannot_write(path, &error))?;
    if is_done { Ok(()) } else { Err(WriteError::ChangedMeanwhile { name }.into()) }
}

fn overwrite(file: &mut File, bytes: &[u8], length: usize) -> io::Result<()> {
    file.rewind()?;
    file.write_all(bytes)?;
    file.set_len(length as u64)
}

/// A new file that has no name until it is whole, so that not even a kill leaves it behind.
#[cfg(target_os = "linux")]
mod unnamed {
    use std::os::fd::AsRawFd;
    use std::os::unix::fs::{MetadataExt, fchown};
    use std::{fs::File, io, path::Path};

    use rustix::fs::{AtFlags, CWD, flistxattr, linkat};

    use crate::cli::files::folder_of;

    /// `None` if the file has a hard link, or an owner or attribute that a new one cannot have.
    pub fn twin_of(file: &File, path: &Path) -> Option<File> {
        let old = file.metadata().ok().filter(|old| old.nlink() == 1)?;
        let twin = tempfile::tempfile_in(folder_of(path)).ok()?;
        fchown(&twin, Some(old.uid()), Some(old.gid())).ok()?;
        twin.set_permissions(old.permissions()).ok()?;
        let attributes = |file| flistxattr(file, &mut [0_u8; 0]).unwrap_or_default();
        (attributes(file) + attributes(&twin) == 0).then_some(twin)
    }

    pub fn rename(twin: &File, path: &Path) -> io::Result<()> {
        let handle = format!("/proc/self/fd/{}", twin.as_raw_fd());
        let link = |name: &Path| Ok(linkat(CWD, &handle, CWD, name, AtFlags::SYMLINK_FOLLOW)?);
        Ok(tempfile::Builder::new().make_in(folder_of(path), link)?.persist(path)?)
    }
}

#[cfg(not(target_os = "linux"))]
mod unnamed {
    use std::{fs::File, io, path::Path};

    pub fn twin_of(_: &File, _: &Path) -> Option<File> {
        None
    }

    pub fn rename(_: &File, _: &Path) -> io::Result<()> {
        Err(io::ErrorKind::Unsupported.into())
    }
}

/// A unified diff that is safe to print.
pub fn diff(name: &str, old: &str, new: &str) -> String {
    /// After this long the diff is still right, but may not be the shortest.
    const PATIENCE: Duration = Duration::from_secs(1);
    let changes = TextDiff::configure().timeout(PATIENCE).diff_lines(old, new);
    let text = changes.unified_diff().header(&clean(name), &clean(name)).to_string();
    defuse(text.lines().map(|line| clean(line).into_owned() + "\n").collect())
}
