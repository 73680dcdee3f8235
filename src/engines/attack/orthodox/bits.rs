//! Sets of squares as words, from a1 in the lowest bit, and what each kind attacks.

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
    pub fn file(self) -> usize {
        self.index() % 8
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
    let on_rank = |file| Sq::at(king.index() as u32 / 8 * 8 + file);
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

/// Where these pawns can go in one move, if nothing is in their way and they capture only on `prey`.
#[inline]
pub fn pawn_moves(pawns: Bits, side: Side, prey: Bits) -> Bits {
    let unmoved = pawns & forwards(home_rank(side), side);
    forwards(pawns | forwards(unmoved, side), side) | pawn_attacks(pawns, side) & prey
}

#[inline]
pub fn knight_attacks(knights: Bits) -> Bits {
    let near = west(knights) | east(knights);
    let far = west(west(knights)) | east(east(knights));
    near << 16 | near >> 16 | far << 8 | far >> 8
}

/// Gives cozy-chess's tables of squares as [`Bits`]. A line piece's may take what blocks it.
macro_rules! tables {
    ($($name:ident($($square:ident),+ $(; $occupied:ident)?) = $table:ident;)*) => {$(
        #[inline]
        pub fn $name($($square: Sq),+ $(, $occupied: Bits)?) -> Bits {
            cozy_chess::$table($($square.0),+ $(, cozy_chess::BitBoard($occupied))?).0
        }
    )*};
}

tables! {
    knight(from) = get_knight_moves;
    king(from) = get_king_moves;
    bishop(from; occupied) = get_bishop_moves;
    rook(from; occupied) = get_rook_moves;
    diagonals(from) = get_bishop_rays;
    rank_and_file(from) = get_rook_rays;
    between(one, other) = get_between_rays;
    whole_line(one, other) = get_line_rays;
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
