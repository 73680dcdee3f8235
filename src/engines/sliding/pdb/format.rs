//! A table as a file: its name, and a header with the checksum of the rest.

use std::fmt;

use xxhash_rust::xxh3::xxh3_64_with_seed;

use super::partition::Pattern;
use super::placements::Placements;
use crate::engines::sliding::grid::Grid;

const MAGIC: &[u8; 8] = b"PUZTILES";
/// Goes up with any change to what the bytes mean, the numbering of placements and orders included.
const VERSION: u32 = 1;
const EXTENSION: &str = "puztable";
pub const HEADER: usize = 32;
/// The body is checked in chunks of this size, each while it is fresh in the processor's cache.
pub const CHUNK: usize = 1 << 19;

/// What a file's name says of it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct TableName {
    pub(super) pattern: Pattern,
    /// Only `puz tables build` makes it.
    pub large: bool,
    version: u32,
}

impl TableName {
    pub(super) fn new(pattern: Pattern, large: bool) -> Self {
        Self { pattern, large, version: VERSION }
    }

    /// Reads a name that this or another version wrote.
    pub fn parse(text: &str) -> Option<Self> {
        let parts: Vec<&str> = text.split(['-', '.']).collect();
        let [size, class, homes, blank, version, _] = parts[..] else { return None };
        let (rows, cols) = size.split_once('x')?;
        let grid = Grid { rows: rows.parse().ok()?, cols: cols.parse().ok()? };
        let homes = u32::from_str_radix(homes, 16).ok()?;
        let pattern = Pattern { grid, homes, blank: blank.parse().ok()? };
        let version = version.strip_prefix('v')?.parse().ok()?;
        Some(Self { pattern, large: class == "large", version })
            .filter(|name| name.to_string() == text)
    }

    pub fn grid(self) -> Grid {
        self.pattern.grid
    }

    pub fn tiles(self) -> usize {
        self.pattern.tiles()
    }

    pub fn is_current(self) -> bool {
        self.version == VERSION
    }

    /// Are these the very bytes that were written under this name?
    pub fn vouches_for(self, bytes: &[u8]) -> bool {
        let Some((head, body)) = bytes.split_at_checked(HEADER) else { return false };
        head == header(self.pattern, body.len(), checksum(body))
    }
}

impl fmt::Display for TableName {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Pattern { grid: Grid { rows, cols }, homes, blank } = self.pattern;
        let class = if self.large { "large" } else { "default" };
        write!(f, "{rows}x{cols}-{class}-{homes:07x}-{blank}.v{}.{EXTENSION}", self.version)
    }
}

pub fn length(placements: &Placements) -> usize {
    HEADER + placements.bytes_each() * placements.count()
}

/// Writes the header in the room left for it.
pub fn write_header(pattern: Pattern, bytes: &mut [u8]) {
    let (head, body) = bytes.split_at_mut(HEADER);
    head.copy_from_slice(&header(pattern, body.len(), checksum(body)));
}

/// What one chunk adds to the checksum. The chunks can be taken in any order.
pub fn chunk_hash(index: usize, chunk: &[u8]) -> u64 {
    xxh3_64_with_seed(chunk, index as u64)
}

fn checksum(body: &[u8]) -> u64 {
    body.chunks(CHUNK).enumerate().fold(0, |sum, (index, chunk)| sum ^ chunk_hash(index, chunk))
}

pub fn header(Pattern { grid, homes, blank }: Pattern, length: usize, checksum: u64) -> Vec<u8> {
    [
        MAGIC.as_slice(),
        &VERSION.to_le_bytes(),
        &[grid.rows as u8, grid.cols as u8, blank as u8, 0],
        &homes.to_le_bytes(),
        &(length as u32).to_le_bytes(),
        &checksum.to_le_bytes(),
    ]
    .concat()
}
