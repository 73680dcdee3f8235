//! Sets of squares as words, from a1 in the lowest bit, and what each kind attacks.

use cozy_chess::BitBoard;

use crate::engines::attack::{Kind, Side, Square};

pub type Bits = u64;

pub const BACK_RANKS: Bits = 0xff00_0000_0000_00ff;
const A_FILE: Bits = 0x0101_0101_0101_0101;
const H_FILE: Bits = A_FILE << 7;

/// One of the 64 squares.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Sq(cozy_chess::Square);

impl Sq {
    pub fn of(square: Square) -> Self {
        Self::at(u32::from(square.row * 8 + square.col))
    }

    /// The lowest square of a set that is not empty.
    #[inline]
    pub fn first(set: Bits) -> Self {
        Self::at(set.trailing_zeros())
    }

    #[inline]
    fn at(index: u32) -> Self {
        Self(cozy_chess::Square::index(index as usize % 64))
    }

    #[inline]
    pub fn shifted(self, offset: i32) -> Self {
        Self::at((self.0 as i32 + offset) as u32)
    }

    #[inline]
    pub fn index(self) -> usize {
        self.0 as usize
    }

    #[inline]
    pub fn bit(self) -> Bits {
        1 << self.index()
    }
}

#[inline]
pub fn squares(mut set: Bits) -> impl Iterator<Item = Sq> {
    std::iter::from_fn(move || {
        let square = (set != 0).then(|| Sq::first(set));
        set &= set.wrapping_sub(1);
        square
    })
}

#[inline]
pub fn has_several(set: Bits) -> bool {
    set & set.wrapping_sub(1) != 0
}

#[inline]
pub fn home_rank(side: Side) -> Bits {
    0xff << (56 * side as u32)
}

/// Where this king and rook stand after castling.
#[inline]
pub fn castled(king: Sq, rook: Sq) -> (Sq, Sq) {
    let on_rank = |file| Sq::at(king.index() as u32 & 56 | file);
    if rook.index() > king.index() { (on_rank(6), on_rank(5)) } else { (on_rank(2), on_rank(3)) }
}

/// For a set with no square on the last rank.
#[inline]
pub fn forwards(set: Bits, side: Side) -> Bits {
    set.rotate_left(8 + 48 * side as u32)
}

#[inline]
pub fn west(set: Bits) -> Bits {
    (set & !A_FILE) >> 1
}

#[inline]
pub fn east(set: Bits) -> Bits {
    (set & !H_FILE) << 1
}

#[inline]
pub fn pawn_attacks(pawns: Bits, side: Side) -> Bits {
    let ahead = forwards(pawns, side) & !home_rank(side);
    west(ahead) | east(ahead)
}

#[inline]
pub fn knight_attacks(knights: Bits) -> Bits {
    let near = west(knights) | east(knights);
    let far = west(west(knights)) | east(east(knights));
    near << 16 | near >> 16 | far << 8 | far >> 8
}

#[inline]
pub fn knight(from: Sq) -> Bits {
    cozy_chess::get_knight_moves(from.0).0
}

#[inline]
pub fn king(from: Sq) -> Bits {
    cozy_chess::get_king_moves(from.0).0
}

#[inline]
pub fn bishop(from: Sq, occupied: Bits) -> Bits {
    cozy_chess::get_bishop_moves(from.0, BitBoard(occupied)).0
}

#[inline]
pub fn rook(from: Sq, occupied: Bits) -> Bits {
    cozy_chess::get_rook_moves(from.0, BitBoard(occupied)).0
}

#[inline]
pub fn diagonals(from: Sq) -> Bits {
    cozy_chess::get_bishop_rays(from.0).0
}

#[inline]
pub fn rank_and_file(from: Sq) -> Bits {
    cozy_chess::get_rook_rays(from.0).0
}

#[inline]
pub fn between(one: Sq, other: Sq) -> Bits {
    cozy_chess::get_between_rays(one.0, other.0).0
}

/// The whole line through two squares.
#[inline]
pub fn line(one: Sq, other: Sq) -> Bits {
    cozy_chess::get_line_rays(one.0, other.0).0
}

#[inline(always)]
pub fn attacks(kind: Kind, side: Side, from: Sq, occupied: Bits) -> Bits {
    match kind {
        Kind::PAWN => pawn_attacks(from.bit(), side),
        Kind::KNIGHT => knight(from),
        Kind::BISHOP => bishop(from, occupied),
        Kind::ROOK => rook(from, occupied),
        Kind::QUEEN => bishop(from, occupied) | rook(from, occupied),
        _ => king(from),
    }
}
