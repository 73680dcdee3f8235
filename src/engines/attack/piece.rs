//! Sides, kinds and pieces.

use std::ops::Not;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Side {
    #[default]
    White,
    Black,
}

impl Side {
    pub const BOTH: [Self; 2] = [Self::White, Self::Black];

    pub fn name(self) -> &'static str {
        if self == Self::White { "white" } else { "black" }
    }

    /// A capital for White, and a small letter for Black.
    pub(super) fn cased(self, letter: char) -> char {
        if self == Self::White { letter.to_ascii_uppercase() } else { letter.to_ascii_lowercase() }
    }
}

impl Not for Side {
    type Output = Self;

    fn not(self) -> Self {
        if self == Self::White { Self::Black } else { Self::White }
    }
}

/// One of the six chess pieces, or one of a board's fairy pieces.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Kind(pub(super) u8);

impl Kind {
    pub const PAWN: Self = Self(0);
    pub const KNIGHT: Self = Self(1);
    pub const BISHOP: Self = Self(2);
    pub const ROOK: Self = Self(3);
    pub const QUEEN: Self = Self(4);
    pub const KING: Self = Self(5);

    pub(super) const NAMES: [&str; 6] = ["pawn", "knight", "bishop", "rook", "queen", "king"];
    pub(super) const PROMOTIONS: [Self; 4] = [Self::QUEEN, Self::KNIGHT, Self::ROOK, Self::BISHOP];

    pub(super) fn index(self) -> usize {
        self.0.into()
    }

    pub fn is_fairy(self) -> bool {
        self > Self::KING
    }

    /// Its material value in pawns. It only ever orders the moves of a search.
    pub(super) fn value(self) -> i32 {
        [1, 3, 3, 5, 9, 0].get(self.index()).copied().unwrap_or(4)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Piece {
    pub side: Side,
    pub kind: Kind,
}
