//! All the moves of one kind of piece.

use std::ops::Range;
use std::sync::LazyLock;

use super::betza::{self, BetzaError};
use super::line::{Hop, Line};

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

impl Movement {
    /// Reads Betza notation, with the meanings that Fairy-Stockfish gives it.
    /// An error comes with its bytes.
    pub fn from_betza(betza: &str) -> Result<Self, (Range<usize>, BetzaError)> {
        let mut lines = betza::read(betza)?;
        lines.sort_unstable();
        lines.dedup();
        Ok(Self { lines })
    }

    /// The moves of a chess piece, without castling, the double step and en passant.
    pub fn orthodox(name: &str) -> Option<&'static Self> {
        static MOVEMENTS: LazyLock<[Option<Movement>; 6]> =
            LazyLock::new(|| ORTHODOX_PIECES.map(|(_, betza)| Movement::from_betza(betza).ok()));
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
        let mut offsets = Vec::new();
        for line in self.open_attacks() {
            offsets.extend((1..=line.range).map_while(|leaps| {
                let leaps = i64::try_from(leaps).ok()?;
                let rows = leaps.checked_mul(line.leap.0.into())?;
                let cols = leaps.checked_mul(line.leap.1.into())?;
                (within(rows, max_rows) && within(cols, max_cols)).then_some((rows, cols))
            }));
        }
        offsets.sort_unstable();
        offsets.dedup();
        offsets
    }

    /// A hopper needs a hurdle, so it attacks nothing on an empty board.
    fn open_attacks(&self) -> impl Iterator<Item = &Line> {
        self.lines.iter().filter(|line| line.captures && line.hop == Hop::Never)
    }
}
