//! Orthodox chess and Chess960 on bitboards, by copy-make, with cozy-chess's attack tables.
//!
//! Making a move keeps neither a hash nor pins up to date: most positions of a mate search are
//! only asked whether there is a mate in one, which needs neither.

#![expect(clippy::inline_always, reason = "each kind's branch folds away only where inlined")]

mod bits;
mod mate_in_one;
mod mate_in_two;
mod moves;
mod plans;
mod stalemate_in_one;

use super::search::Position;
use super::{Board, Kind, Move, Side, Square};
use bits::{BACK_RANKS, Bits, Sq, bishop, king, knight, pawn_attacks, rook};
pub use plans::planned_lines;

/// One king a side, no pawn on a back rank, and the side that waits not in check.
#[derive(Clone, Copy, Debug)]
pub struct Orthodox {
    /// The men of the side to move.
    ours: Bits,
    theirs: Bits,
    pawns: Bits,
    knights: Bits,
    /// Bishops and queens.
    diagonal: Bits,
    /// Rooks and queens.
    straight: Bits,
    /// The rooks that may castle, and the square that a pawn may capture en passant.
    rights: Bits,
    our_king: Sq,
    their_king: Sq,
    turn: Side,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct BitMove {
    from: Sq,
    to: Sq,
    /// What stands on `to` afterwards.
    lands: Kind,
    moved: Kind,
}

impl BitMove {
    fn new(moved: Kind, from: Sq, to: Sq) -> Self {
        Self { from, to, lands: moved, moved }
    }
}

impl Orthodox {
    pub fn of(board: &Board) -> Option<Self> {
        let turn = board.turn();
        if !board.has_orthodox_rules() || board.is_in_check(!turn) {
            return None;
        }
        let (&[our_king], &[their_king]) = (&board.kings(turn)[..], &board.kings(!turn)[..]) else {
            return None;
        };
        let [our_king, their_king] = [our_king, their_king].map(Sq::of);
        let rights = board.castling.rights().map(|(_, _, rook)| rook).chain(board.en_passant());
        let rights = rights.map(|square| Sq::of(square).bit()).sum();
        let men = |side| board.pieces(side).iter().map(|&(square, _)| Sq::of(square).bit()).sum();
        let (ours, theirs) = (men(turn), men(!turn));
        let [pawns, knights, diagonal, straight] = [0; 4];
        let mut position = Self {
            ours,
            theirs,
            pawns,
            knights,
            diagonal,
            straight,
            rights,
            our_king,
            their_king,
            turn,
        };
        for (square, kind) in Side::BOTH.into_iter().flat_map(|side| board.pieces(side)) {
            position.put(kind, Sq::of(square).bit());
        }
        (position.pawns & BACK_RANKS == 0).then_some(position)
    }

    #[inline(always)]
    fn put(&mut self, kind: Kind, at: Bits) {
        let is = |kinds: u8| at * Bits::from(kinds >> kind.0 & 1);
        self.pawns |= is(1 << Kind::PAWN.0);
        self.knights |= is(1 << Kind::KNIGHT.0);
        self.diagonal |= is(1 << Kind::BISHOP.0 | 1 << Kind::QUEEN.0);
        self.straight |= is(1 << Kind::ROOK.0 | 1 << Kind::QUEEN.0);
    }

    #[inline]
    fn occupied(&self) -> Bits {
        self.ours | self.theirs
    }

    fn men(&self, side: Side) -> Bits {
        if side == self.turn { self.ours } else { self.theirs }
    }

    #[inline]
    fn kings(&self) -> Bits {
        self.our_king.bit() | self.their_king.bit()
    }

    fn has_orthodox_castling(&self) -> bool {
        bits::squares(self.rights & BACK_RANKS).all(|rook| {
            let king = if self.ours & rook.bit() == 0 { self.their_king } else { self.our_king };
            king.file() == 4 && rook.file() % 7 == 0
        })
    }

    /// The kind of the man on an occupied square.
    #[inline]
    fn kind_at(&self, square: Sq) -> Kind {
        let is = |men: Bits| u8::from(men & square.bit() != 0);
        let (diagonal, straight) = (is(self.diagonal), is(self.straight));
        let piece = is(self.knights) + 2 * diagonal + 3 * straight - (diagonal & straight);
        if piece + is(self.pawns) == 0 { Kind::KING } else { Kind(piece) }
    }

    /// The waiting side's men that attack a square, if `occupied` is what blocks their lines.
    #[inline(always)]
    fn their_attackers(&self, square: Sq, occupied: Bits) -> Bits {
        let men = pawn_attacks(square.bit(), self.turn) & self.pawns
            | knight(square) & self.knights
            | bishop(square, occupied) & self.diagonal
            | rook(square, occupied) & self.straight
            | king(square) & self.their_king.bit();
        men & self.theirs
    }

    #[inline]
    fn checkers(&self) -> Bits {
        self.their_attackers(self.our_king, self.occupied())
    }

    /// The squares that these men of the side to move attack.
    #[inline(always)]
    fn our_attacks(&self, men: Bits, occupied: Bits) -> Bits {
        let mut attacked = pawn_attacks(men & self.pawns, self.turn);
        attacked |= bits::knight_attacks(men & self.knights);
        if men & self.our_king.bit() != 0 {
            attacked |= king(self.our_king);
        }
        for from in bits::squares(men & self.diagonal) {
            attacked |= bishop(from, occupied);
        }
        for from in bits::squares(men & self.straight) {
            attacked |= rook(from, occupied);
        }
        attacked
    }

    /// The same men, with the other side to move.
    #[inline]
    fn flipped(&self) -> Self {
        Self {
            ours: self.theirs,
            theirs: self.ours,
            our_king: self.their_king,
            their_king: self.our_king,
            turn: !self.turn,
            ..*self
        }
    }

    /// What a pawn's or a king's move does besides moving that man.
    #[inline(always)]
    fn finish_special(&mut self, mv: BitMove, passed: Bits) {
        let (from, to) = (mv.from.bit(), mv.to.bit());
        if mv.moved == Kind::KING {
            self.our_king = mv.to;
            self.rights &= !bits::home_rank(self.turn);
            // Only a king that took its own rook has left `to` without a piece of ours.
            if self.ours & to == 0 {
                let (king, rook) = bits::castled(mv.from, mv.to);
                self.our_king = king;
                self.ours |= king.bit() | rook.bit();
                self.straight |= rook.bit();
            }
        } else if mv.moved == Kind::PAWN {
            let taken = bits::forwards(to & passed, !self.turn);
            self.theirs ^= taken;
            self.pawns ^= taken;
            let skipped = bits::forwards(from, self.turn) & bits::forwards(to, !self.turn);
            if pawn_attacks(skipped, self.turn) & self.pawns & self.theirs != 0 {
                self.rights |= skipped;
            }
        }
    }
}

impl Position for Orthodox {
    /// Four bits a square. Three tell the kind, or a right; the fourth marks the side to move's men.
    type Key = [u64; 4];
    type Move = BitMove;

    fn key(&self) -> Self::Key {
        let kings = self.kings();
        [
            self.diagonal | self.pawns | self.rights,
            self.straight | kings | self.rights,
            self.knights | self.pawns | kings | self.rights,
            self.ours,
        ]
    }

    #[inline]
    fn any_move(&self, mut found: impl FnMut(BitMove) -> bool) -> bool {
        self.any_batch(|batch| batch.any(&mut found))
    }

    fn count_moves(&self) -> u32 {
        let mut count = 0;
        self.any_batch(|batch| {
            count += batch.len();
            false
        });
        count
    }

    /// It may deny castling and en passant, which are then found among the generated moves.
    #[inline]
    fn is_legal(&self, mv: BitMove) -> bool {
        let (from, to) = (mv.from.bit(), mv.to.bit());
        if self.ours & from == 0 || self.ours & to != 0 || self.kind_at(mv.from) != mv.moved {
            return false;
        }
        let mut targets = bits::attacks(mv.moved, self.turn, mv.from, self.occupied());
        if mv.moved == Kind::PAWN {
            let (single, double) = self.pushes(from);
            targets = targets & self.theirs | single | double;
        }
        let king = if mv.moved == Kind::KING { mv.to } else { self.our_king };
        targets & to != 0 && self.their_attackers(king, self.occupied() ^ from | to) & !to == 0
    }

    #[inline(always)]
    fn play(&self, mv: BitMove) -> Self {
        let kept = !(mv.from.bit() | mv.to.bit());
        let mut next = Self {
            ours: self.ours ^ !kept,
            theirs: self.theirs & kept,
            pawns: self.pawns & kept,
            knights: self.knights & kept,
            diagonal: self.diagonal & kept,
            straight: self.straight & kept,
            rights: self.rights & kept & BACK_RANKS,
            ..*self
        };
        next.put(mv.lands, mv.to.bit());
        next.finish_special(mv, self.rights & !BACK_RANKS);
        next.flipped()
    }

    fn passed(&self) -> Self {
        Self { rights: self.rights & BACK_RANKS, ..self.flipped() }
    }

    #[inline(always)]
    fn in_check(&self) -> bool {
        self.checkers() != 0
    }

    #[inline]
    fn mates_at_once(&self) -> bool {
        self.has_mate_in_one()
    }

    #[inline]
    fn sift_attacks(&self, defence: BitMove, attacks: &mut [(i32, BitMove)]) -> usize {
        self.keep_unrefuted(defence, attacks)
    }

    #[inline]
    fn likely_checks(&self) -> impl Fn(BitMove) -> bool {
        self.checking_moves()
    }

    fn stalemates_at_once(&self) -> bool {
        self.has_stalemate_in_one()
    }

    #[inline]
    fn gain(&self, mv: BitMove) -> i32 {
        let captures = self.theirs & mv.to.bit() != 0;
        let taken = if captures { self.kind_at(mv.to).value() } else { 0 };
        taken + mv.lands.value() - mv.moved.value()
    }

    fn waiting_king_flights(&self) -> u32 {
        let guarded = self.our_attacks(self.ours, self.occupied() ^ self.their_king.bit());
        (king(self.their_king) & !self.theirs & !guarded).count_ones()
    }

    fn mobility(&self) -> u32 {
        let occupied = self.occupied();
        let count = |targets: Bits| (targets & !self.ours).count_ones();
        let diagonal = bits::squares(self.ours & self.diagonal).map(|from| bishop(from, occupied));
        let straight = bits::squares(self.ours & self.straight).map(|from| rook(from, occupied));
        count(king(self.our_king))
            + count(self.pushes(self.pawns & self.ours).0)
            + count(bits::knight_attacks(self.ours & self.knights))
            + diagonal.chain(straight).map(count).sum::<u32>()
    }

    #[inline]
    fn slot(mv: BitMove) -> usize {
        mv.from.index() * 64 + mv.to.index()
    }

    fn describe(&self, mv: BitMove) -> Move {
        let square = |square: Sq| Square::new(square.index() as u8 / 8, square.index() as u8 % 8);
        let promotion = (mv.lands != mv.moved).then_some(mv.lands);
        Move { from: square(mv.from), to: square(mv.to), promotion }
    }
}
