//! What `puz import` and `puz export` share: a file that must be new, and the account of the work.

use std::fs::{self, File};
use std::io::{ErrorKind, Write};
use std::path::Path;

use super::console::Console;
use super::exit::Result;
use super::files;
use crate::formats::exchange::Conversion;
use crate::outcome::{Sources, WriteError, count};
use crate::report::clean;

/// A file that does not exist yet, or standard output.
pub struct NewFile<'a> {
    path: Option<&'a Path>,
    command: &'static str,
}

impl<'a> NewFile<'a> {
    /// Refuses a name that is taken before any work is done.
    pub fn new(path: &'a Path, command: &'static str) -> Result<Self> {
        let file = Self { path: Some(path).filter(|it| it.as_os_str() != "-"), command };
        match file.path {
            Some(path) if path.symlink_metadata().is_ok() => Err(file.exists(path).into()),
            _ => Ok(file),
        }
    }

    /// Lists what was left out, writes the rest, and gives the exit code.
    pub fn deliver(&self, done: Conversion, sources: &Sources, console: &Console) -> Result<u8> {
        done.diagnostics.iter().for_each(|fault| console.complain(fault, sources));
        let left_out = done.left_out();
        let rest = if left_out == 0 { String::new() } else { format!(", and left out {left_out}") };
        if done.puzzles == 0 {
            console.remark(&format!("Wrote nothing{rest}.\n"));
            return Ok(2);
        }
        let puzzles = count(done.puzzles, "puzzle");
        if let Some(path) = self.path {
            self.write(path, &done.text)?;
            let name = files::name_of(path);
            console.remark(&format!("Wrote {puzzles} to {}{rest}.\n", clean(&name)));
        } else {
            console.print(done.text);
            if left_out > 0 {
                console.remark(&format!("Wrote {puzzles}{rest}.\n"));
            }
        }
        Ok(u8::from(left_out > 0))
    }

    /// Writes a whole text, to the file or to standard output.
    pub fn put(&self, text: String, console: &Console) -> Result<()> {
        let Some(path) = self.path else {
            console.print(text);
            return Ok(());
        };
        self.write(path, &text)
    }

    fn write(&self, path: &Path, text: &str) -> Result<()> {
        let cannot_write = |error| files::cannot_write(path, &error);
        fs::create_dir_all(files::folder_of(path)).map_err(cannot_write)?;
        let mut file = File::create_new(path).map_err(|error| match error.kind() {
            ErrorKind::AlreadyExists => self.exists(path).into(),
            _ => cannot_write(error),
        })?;
        // Half a collection would pass for a whole one.
        file.write_all(text.as_bytes())
            .inspect_err(|_| drop(fs::remove_file(path)))
            .map_err(cannot_write)
    }

    fn exists(&self, path: &Path) -> WriteError {
        WriteError::Exists { name: files::name_of(path), command: self.command }
    }
}
