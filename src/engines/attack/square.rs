//! Squares and moves, as the callers of the engine see them.

use std::fmt;

use super::Kind;

/// Counted from 0, with row 0 on White's side. Squares sort by row, then by column.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Square {
    pub row: u8,
    pub col: u8,
}

impl Square {
    pub const fn new(row: u8, col: u8) -> Self {
        Self { row, col }
    }

    /// Reads a name such as `e4` or `J10`, whatever the board's size.
    pub fn named(name: &str) -> Option<Self> {
        let file = name.bytes().next().filter(u8::is_ascii_alphabetic)?;
        let rank = name.get(1..).filter(|rank| rank.starts_with(|it| matches!(it, '1'..='9')))?;
        Some(Self::new(rank.parse::<u8>().ok()? - 1, file.to_ascii_lowercase() - b'a'))
    }

    /// Those of a board of this size, in order.
    pub fn all(rows: u8, cols: u8) -> impl Iterator<Item = Self> {
        (0..rows).flat_map(move |row| (0..cols).map(move |col| Self::new(row, col)))
    }

    pub fn is_within(self, rows: u8, cols: u8) -> bool {
        self.row < rows && self.col < cols
    }

    pub fn file(self) -> char {
        char::from(b'a' + self.col)
    }
}

impl fmt::Display for Square {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", self.file(), self.row + 1)
    }
}

/// Castling is written as the king taking its own rook, which is unambiguous in Chess960 too.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Move {
    pub from: Square,
    pub to: Square,
    pub promotion: Option<Kind>,
}
