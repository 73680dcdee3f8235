//! How a piece moves. One definition serves attacks, move generation and `threatens`.

mod betza;
#[cfg(test)]
mod tests;

use std::sync::LazyLock;

pub use betza::BetzaError;

/// The range of a rider that goes on until something stops it.
pub const UNLIMITED: u64 = u64::MAX;

/// The name and the Betza notation of each chess piece.
pub const ORTHODOX_PIECES: [(&str, &str); 6] = [
    ("king", "K"),
    ("queen", "Q"),
    ("rook", "R"),
    ("bishop", "B"),
    ("knight", "N"),
    ("pawn", "mfWcfF"),
];

/// Every way in which one kind of piece moves, seen from White's side.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Movement {
    lines: Vec<Line>,
}

/// One leap in one direction, repeated up to `range` times.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Line {
    /// Rows forwards and columns to the right.
    pub leap: (i8, i8),
    pub range: u64,
    /// It may end on an empty square.
    pub moves: bool,
    /// It may end on an enemy piece.
    pub captures: bool,
    /// A piece on one of [`Line::squares_passed`] stops each leap.
    pub blockable: bool,
    pub hop: Hop,
}

/// What a rider does at the first piece in its way.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Hop {
    /// It stops there.
    Never,
    /// It may only land beyond that piece, as far as the next one.
    Cannon,
    /// It may only land just beyond that piece.
    Grasshopper,
}

impl Movement {
    /// Reads Betza notation, with the meanings that Fairy-Stockfish gives it.
    pub fn parse(betza: &str) -> Result<Self, BetzaError> {
        let mut lines = betza::read(betza)?;
        lines.sort_unstable();
        lines.dedup();
        Ok(Self { lines })
    }

    /// The moves of a chess piece, without castling, the double step and en passant.
    pub fn orthodox(name: &str) -> Option<&'static Self> {
        static MOVEMENTS: LazyLock<[Option<Movement>; 6]> =
            LazyLock::new(|| ORTHODOX_PIECES.map(|(_, betza)| Movement::parse(betza).ok()));
        MOVEMENTS[ORTHODOX_PIECES.iter().position(|piece| piece.0 == name)?].as_ref()
    }

    pub fn lines(&self) -> &[Line] {
        &self.lines
    }

    /// Would White's piece attack the square this far forwards and to the right, on an empty
    /// board without edges?
    pub fn threatens(&self, rows: i64, cols: i64) -> bool {
        self.open_attacks().any(|line| line.reaches(rows, cols))
    }

    /// The sorted offsets within these distances for which [`Self::threatens`] holds.
    pub fn threat_offsets(&self, max_rows: i64, max_cols: i64) -> Vec<(i64, i64)> {
        let within = |offset: i64, max: i64| offset.checked_abs().is_some_and(|far| far <= max);
        let mut offsets: Vec<_> = self
            .open_attacks()
            .flat_map(|line| {
                (1..=line.range).map_while(move |leaps| {
                    let leaps = i64::try_from(leaps).ok()?;
                    let rows = leaps.checked_mul(line.leap.0.into())?;
                    let cols = leaps.checked_mul(line.leap.1.into())?;
                    (within(rows, max_rows) && within(cols, max_cols)).then_some((rows, cols))
                })
            })
            .collect();
        offsets.sort_unstable();
        offsets.dedup();
        offsets
    }

    /// A hopper needs a hurdle, so it attacks nothing on an empty board.
    fn open_attacks(&self) -> impl Iterator<Item = &Line> {
        self.lines.iter().filter(|line| line.captures && line.hop == Hop::Never)
    }
}

impl Line {
    /// The squares inside one leap: straight until the rest of the way is diagonal, as
    /// xiangqi's horse goes.
    pub fn squares_passed(&self) -> Vec<(i8, i8)> {
        let (mut row, mut col) = (0, 0);
        let mut passed = Vec::new();
        loop {
            let (rows_left, cols_left) = (self.leap.0 - row, self.leap.1 - col);
            if rows_left.abs() >= cols_left.abs() {
                row += rows_left.signum();
            }
            if cols_left.abs() >= rows_left.abs() {
                col += cols_left.signum();
            }
            if (row, col) == self.leap {
                return passed;
            }
            passed.push((row, col));
        }
    }

    fn reaches(&self, rows: i64, cols: i64) -> bool {
        let (rows, cols) = (i128::from(rows), i128::from(cols));
        let (leap_rows, leap_cols) = (i128::from(self.leap.0), i128::from(self.leap.1));
        // Most squares are off the line, and this tells so without dividing.
        if rows * leap_cols != cols * leap_rows {
            return false;
        }
        let leaps = if leap_rows == 0 { cols / leap_cols } else { rows / leap_rows };
        (1..=i128::from(self.range)).contains(&leaps)
            && (leaps * leap_rows, leaps * leap_cols) == (rows, cols)
    }
}
