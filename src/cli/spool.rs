//! A spec's part of a report, waiting its turn: in memory, or in a temporary file if it is large.

use std::fs::File;
use std::io::{self, Read, Seek, Write};

const IN_MEMORY: usize = 8 << 20;

#[derive(Default)]
pub struct Spool {
    /// The start of the text, and how many of the file's bytes hold it.
    spilled: Option<(File, u64)>,
    rest: Vec<u8>,
    /// Where there is no room for a file, everything stays in memory.
    cannot_spill: bool,
}

impl Spool {
    pub fn push(&mut self, text: &[u8]) {
        self.rest.extend(text);
        if self.rest.len() > IN_MEMORY && !self.cannot_spill {
            self.cannot_spill = self.spill().is_err();
        }
    }

    pub fn is_empty(&self) -> bool {
        self.spilled.is_none() && self.rest.is_empty()
    }

    fn spill(&mut self) -> io::Result<()> {
        let (file, length) = match &mut self.spilled {
            Some(spilled) => spilled,
            None => self.spilled.insert((tempfile::tempfile()?, 0)),
        };
        file.write_all(&self.rest)?;
        *length += self.rest.len() as u64;
        self.rest.clear();
        Ok(())
    }

    pub fn copy_to(self, out: &mut dyn Write) -> io::Result<()> {
        if let Some((mut file, length)) = self.spilled {
            file.rewind()?;
            io::copy(&mut file.take(length), out)?;
        }
        out.write_all(&self.rest)
    }
}

impl Write for Spool {
    fn write(&mut self, text: &[u8]) -> io::Result<usize> {
        self.push(text);
        Ok(text.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

impl<T: Into<Vec<u8>>> From<T> for Spool {
    fn from(text: T) -> Self {
        Self { rest: text.into(), ..Self::default() }
    }
}
