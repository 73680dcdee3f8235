//! Is there a mate in one? A mate search asks little else, so no move is made here unless it
//! checks and could take every flight from the king.

use super::bits::{self, BACK_RANKS, Bits, Sq, pawn_attacks, squares};
use super::moves::Batch;
use super::{BitMove, Orthodox};
use crate::engines::attack::Kind;
use crate::engines::attack::search::Position;

/// Check squares, widened to flights: what it takes to attack some squares that are not attacked yet.
#[derive(Clone, Copy)]
struct CheckSquares {
    /// Where such a man must go.
    queen: Bits,
    rook: Bits,
    bishop: Bits,
    knight: Bits,
    /// The men whose departure opens a line to one of the squares, and which may thus go anywhere.
    discoverers: Bits,
}

impl Orthodox {
    pub(super) fn has_mate_in_one(&self) -> bool {
        if self.rights != 0 && self.has_special_mate() {
            return true;
        }
        let (king, occupied) = (self.their_king, self.occupied());
        let mut checks = self.check_squares(king, occupied);
        let (through_king, field) = (occupied ^ king.bit(), bits::king(king) & !self.theirs);
        let flights = field & !self.our_attacks(self.ours, through_king);
        let discoverers = checks.discoverers;
        if flights != 0 {
            let flight = self.check_squares(Sq::first(flights), through_king);
            checks.queen &= flight.queen;
            checks.rook &= flight.rook;
            checks.bishop &= flight.bishop;
            checks.knight &= flight.knight;
            checks.discoverers |= flight.discoverers;
        }
        let allowed = self.evasions();
        let (diagonal, straight, free) = (self.diagonal, self.straight, checks.discoverers);
        let (rooks, bishops) = (straight & !diagonal, diagonal & !straight);
        let king_moves = bits::king(self.our_king) & !self.ours;
        self.piece_mates(Kind::QUEEN, diagonal & straight, checks.queen, free, allowed)
            || self.piece_mates(Kind::ROOK, rooks, checks.rook, free, allowed)
            || self.piece_mates(Kind::BISHOP, bishops, checks.bishop, free, allowed)
            || self.piece_mates(Kind::KNIGHT, self.knights, checks.knight, free, allowed)
            || self.pawn_mates(allowed, discoverers)
            || discoverers & self.our_king.bit() != 0
                && self.mates_from(Kind::KING, self.our_king, king_moves)
    }

    /// Tells the checks, but for most of those by castling and en passant.
    #[inline]
    pub(super) fn checking_moves(&self) -> impl Fn(BitMove) -> bool {
        let CheckSquares { queen, rook, bishop, knight, discoverers } =
            self.check_squares(self.their_king, self.occupied());
        let pawn = pawn_attacks(self.their_king.bit(), !self.turn);
        let by_kind = [pawn, knight, bishop, rook, queen, 0, 0, 0];
        move |mv| by_kind[mv.lands.index() % 8] & mv.to.bit() | discoverers & mv.from.bit() != 0
    }

    #[inline(always)]
    fn check_squares(&self, square: Sq, occupied: Bits) -> CheckSquares {
        let (bishop, rook) = (bits::bishop(square, occupied), bits::rook(square, occupied));
        let discoverers = self.blockers(square, self.ours, occupied) & self.ours;
        let knight = bits::knight(square);
        CheckSquares { queen: bishop | rook, rook, bishop, knight, discoverers }
    }

    /// Does one of these men mate from a `wanted` square, or from anywhere if it is `free`?
    #[inline(always)]
    fn piece_mates(&self, kind: Kind, men: Bits, wanted: Bits, free: Bits, allowed: Bits) -> bool {
        let movers = if wanted & allowed == 0 { free } else { self.ours };
        for from in squares(men & movers) {
            let wanted = if free & from.bit() == 0 { wanted } else { !0 };
            let targets = bits::attacks(kind, self.turn, from, self.occupied()) & allowed & wanted;
            if targets != 0 && self.mates_from(kind, from, targets) {
                return true;
            }
        }
        false
    }

    #[inline]
    fn pawn_mates(&self, allowed: Bits, discoverers: Bits) -> bool {
        let pawns = self.pawns & self.ours;
        let checks = pawn_attacks(self.their_king.bit(), !self.turn) | BACK_RANKS;
        let (single, double) = self.pushes(pawns);
        let targets = single | double | pawn_attacks(pawns, self.turn) & self.theirs;
        if targets & checks & allowed | pawns & discoverers == 0 {
            return false;
        }
        let mut mates = |batch: Batch| {
            batch.any(&mut |mv| {
                let (unguarded, occupied) = self.unguarded_without(mv.from);
                unguarded & !bits::attacks(mv.lands, self.turn, mv.to, occupied) == 0
                    && self.is_mate(mv)
            })
        };
        self.any_pawn_batch(pawns & !discoverers, allowed & checks, &mut mates)
            || self.any_pawn_batch(pawns & discoverers, allowed, &mut mates)
    }

    /// The flights that no other man guards once this one has left.
    #[inline]
    pub(super) fn unguarded_without(&self, from: Sq) -> (Bits, Bits) {
        let occupied = self.occupied() ^ from.bit() ^ self.their_king.bit();
        let field = bits::king(self.their_king) & !self.theirs | self.their_king.bit();
        (field & !self.our_attacks(self.ours ^ from.bit(), occupied), occupied)
    }

    #[inline(never)]
    fn mates_from(&self, kind: Kind, from: Sq, targets: Bits) -> bool {
        let (unguarded, occupied) = self.unguarded_without(from);
        squares(targets).any(|to| {
            unguarded & !bits::attacks(kind, self.turn, to, occupied) == 0
                && self.is_mate(BitMove::new(kind, from, to))
        })
    }

    #[inline(never)]
    fn is_mate(&self, mv: BitMove) -> bool {
        let next = self.play(mv);
        next.is_mated() && !next.flipped().in_check()
    }

    /// By castling or en passant.
    #[cold]
    fn has_special_mate(&self) -> bool {
        let passed = self.rights & !BACK_RANKS;
        let is_clear = |rook| bits::between(self.our_king, rook) & self.occupied() == 0;
        if passed == 0 && !squares(self.rights & self.ours).any(is_clear) {
            return false;
        }
        self.any_move(|mv| mv.to.bit() & (self.ours | passed) != 0 && self.is_mate(mv))
    }
}
