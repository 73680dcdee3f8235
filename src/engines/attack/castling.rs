//! Castling rights, by the rules of Chess960, of which the orthodox ones are a special case.

use std::fmt;

use super::{Side, Square};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Castling {
    /// A bit for each rook that may castle: White's from the h-file down, then Black's.
    pub(super) rooks: u16,
    king_cols: [u8; 2],
}

impl Castling {
    pub const NONE: Self = Self { rooks: 0, king_cols: [0; 2] };
    pub const ORTHODOX: Self = Self { rooks: 0x8181, king_cols: [4; 2] };

    /// Where this king and rook stand after castling.
    pub fn destinations(king: Square, rook: Square) -> [Square; 2] {
        if rook > king { [6, 5] } else { [2, 3] }.map(|col| Square::new(king.row, col))
    }

    pub(super) fn add(&mut self, side: Side, king_col: u8, rook_col: u8) {
        self.rooks |= 1 << (8 * side as u8 + 7 - rook_col);
        self.king_cols[side as usize] = king_col;
    }

    /// Each right as its side, its king and its rook, in the order of a FEN.
    pub fn rights(self) -> impl Iterator<Item = (Side, Square, Square)> {
        let mut rooks = self.rooks;
        std::iter::from_fn(move || {
            let bit = (rooks != 0).then(|| rooks.trailing_zeros() as u8)?;
            rooks &= rooks - 1;
            let side = usize::from(bit / 8);
            let on_home_row = |col| Square::new(7 * side as u8, col);
            Some((Side::BOTH[side], on_home_row(self.king_cols[side]), on_home_row(7 - bit % 8)))
        })
    }

    pub(super) fn filter(self, keeps: impl Fn(Side, Square, Square) -> bool) -> Self {
        let mut kept = Self::NONE;
        let rights = self.rights().filter(|&(side, king, rook)| keeps(side, king, rook));
        rights.for_each(|(side, king, rook)| kept.add(side, king.col, rook.col));
        kept
    }
}

/// The field of a FEN: `KQkq` where the rights are orthodox, and otherwise the rooks' files.
impl fmt::Display for Castling {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let is_orthodox = self.rights().all(|(_, king, rook)| king.col == 4 && rook.col % 7 == 0);
        for (side, king, rook) in self.rights() {
            let wing = if rook > king { 'k' } else { 'q' };
            write!(f, "{}", side.cased(if is_orthodox { wing } else { rook.file() }))?;
        }
        f.write_str(if self.rooks == 0 { "-" } else { "" })
    }
}
