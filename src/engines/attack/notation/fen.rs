//! Forsyth-Edwards notation, on any size, with `#` for a wall.

use std::fmt::Write;
use std::ops::Range;

use crate::engines::attack::{Arrangement, Board, Castling, Letters, MAX_SIDE, Side, Square};

/// What is wrong with a FEN, and in which of its bytes.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct FenError {
    pub at: Range<usize>,
    pub fault: FenFault,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FenFault {
    UnknownPiece(char),
    /// A row, counted from 1 at the bottom, is not as long as most.
    RowLength {
        row: usize,
        found: usize,
        expected: usize,
    },
    Size {
        rows: usize,
        cols: usize,
    },
    Turn,
    Castling,
    EnPassant,
    Clock,
}

/// The words of a text, each with its bytes.
pub(super) fn words(
    text: &str,
    is_gap: fn(char) -> bool,
) -> impl Iterator<Item = (Range<usize>, &str)> {
    let mut start = 0;
    text.split_inclusive(is_gap).filter_map(move |piece| {
        let word = piece.trim_end_matches(is_gap);
        let at = start..start + word.len();
        start += piece.len();
        (!word.is_empty()).then_some((at, word))
    })
}

impl Arrangement {
    /// Fields may be missing from the end, and EPD operations may stand for the clocks.
    pub fn from_fen(text: &str, letters: &Letters) -> Result<Self, FenError> {
        let mut fields = words(text, |gap| gap.is_whitespace() || gap == ';');
        let (at, placement) = fields.next().unwrap_or_default();
        let mut arrangement = Self::from_placement(placement, at.start, letters)?;
        let mut has_clocks = true;
        for (index, (at, field)) in fields.take(5).enumerate() {
            let refuse = |fault| FenError { at: at.clone(), fault };
            match (index, field) {
                (0, "w" | "W") | (2, "-" | "–") => {}
                (0, "b" | "B") => arrangement.turn = Side::Black,
                (0, _) => return Err(refuse(FenFault::Turn)),
                (1, "-" | "–") => arrangement.castling = Castling::NONE,
                (1, _) => {
                    let rights = field.chars().try_fold(Castling::NONE, Castling::with);
                    arrangement.castling = rights.ok_or(refuse(FenFault::Castling))?;
                }
                (2, _) => {
                    let square = Square::named(field).filter(|&at| arrangement.contains(at));
                    arrangement.en_passant = Some(square.ok_or(refuse(FenFault::EnPassant))?);
                }
                _ if !has_clocks || field.starts_with(char::is_alphabetic) => has_clocks = false,
                (3, _) => {
                    arrangement.quiet_plies = field.parse().or(Err(refuse(FenFault::Clock)))?;
                }
                _ => arrangement.move_number = field.parse().or(Err(refuse(FenFault::Clock)))?,
            }
        }
        arrangement.move_number = arrangement.move_number.max(1);
        Ok(arrangement)
    }

    fn from_placement(text: &str, offset: usize, letters: &Letters) -> Result<Self, FenError> {
        let mut rows = Vec::new();
        let mut start = offset;
        for row in text.strip_suffix('/').unwrap_or(text).split('/') {
            rows.push((start..start + row.len(), read_row(row, start)));
            start += row.len() + 1;
        }
        let lengths: Vec<_> = rows.iter().map(|(_, row)| row.length).collect();
        let sample = &lengths[..lengths.len().min(MAX_SIDE.into())];
        let share = |length: &usize| sample.iter().filter(|&other| other == length).count();
        let cols = sample.iter().copied().rev().max_by_key(share).unwrap_or(0);
        if rows.len() > MAX_SIDE.into() || !(1..=MAX_SIDE.into()).contains(&cols) {
            let fault = FenFault::Size { rows: rows.len(), cols };
            return Err(FenError { at: offset..offset + text.len(), fault });
        }
        let mut arrangement = Self::empty(rows.len() as u8, cols as u8);
        for (row, (at, Row { symbols, length })) in rows.into_iter().rev().enumerate().rev() {
            for (col, symbol, byte) in symbols {
                let square = Square::new(row as u8, col as u8);
                if symbol == '#' {
                    arrangement.walls.insert(square);
                } else {
                    let at = byte..byte + symbol.len_utf8();
                    let unknown = FenError { at, fault: FenFault::UnknownPiece(symbol) };
                    arrangement.pieces.insert(square, letters.piece(symbol).ok_or(unknown)?);
                }
            }
            if length != cols {
                let fault = FenFault::RowLength { row: row + 1, found: length, expected: cols };
                return Err(FenError { at, fault });
            }
        }
        Ok(arrangement)
    }
}

struct Row {
    /// Each with its column and its byte.
    symbols: Vec<(usize, char, usize)>,
    length: usize,
}

fn read_row(text: &str, offset: usize) -> Row {
    let mut symbols = Vec::new();
    let (mut length, mut gap) = (0_usize, 0_usize);
    for (byte, symbol) in text.char_indices() {
        if let Some(digit) = symbol.to_digit(10) {
            gap = gap.saturating_mul(10).saturating_add(digit as usize);
            continue;
        }
        let col = length.saturating_add(std::mem::take(&mut gap));
        length = col.saturating_add(1);
        if !"._*-".contains(symbol) {
            symbols.push((col, symbol, offset + byte));
        }
    }
    Row { symbols, length: length.saturating_add(gap) }
}

impl Board {
    /// The en passant field names a square only where the capture is legal.
    pub fn fen(&self) -> String {
        let rows: Vec<_> = (0..self.rows()).rev().map(|row| self.fen_row(row)).collect();
        let turn = &self.turn().name()[..1];
        let rights: String = self.castling().rights().map(|(letter, _)| letter).collect();
        let rights = if rights.is_empty() { "-" } else { &rights };
        let passed = self.en_passant().map_or("-".to_owned(), |square| square.to_string());
        let (quiet_plies, move_number) = self.clocks();
        format!("{} {turn} {rights} {passed} {quiet_plies} {move_number}", rows.join("/"))
    }

    fn fen_row(&self, row: u8) -> String {
        let symbol = |square| match self.piece_at(square) {
            Some(piece) => Some(self.letters().symbol(piece)),
            None => self.is_wall(square).then_some('#'),
        };
        let symbols: Vec<_> = (0..self.cols()).map(|col| symbol(Square::new(row, col))).collect();
        let mut text = String::new();
        for run in symbols.chunk_by(|one, other| one.is_none() && other.is_none()) {
            match run[0] {
                Some(symbol) => text.push(symbol),
                None => _ = write!(text, "{}", run.len()),
            }
        }
        text
    }
}
