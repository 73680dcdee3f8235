//! Is there a mate in one? A mate search asks little else, so no move is made here unless it
//! checks and could take every flight from the king.

use super::bits::{self, BACK_RANKS, Bits, Sq, pawn_attacks, squares};
use super::{Orthodox, Ply};
use crate::engines::attack::Kind;
use crate::engines::attack::search::Position;

/// What it takes to attack some squares that are not attacked yet.
#[derive(Clone, Copy)]
struct Needs {
    /// Where such a man must go.
    queen: Bits,
    rook: Bits,
    bishop: Bits,
    knight: Bits,
    /// The men whose going opens a line to one of the squares, and which may thus go anywhere.
    unmasking: Bits,
}

impl Needs {
    #[inline]
    fn and(self, other: Self) -> Self {
        Self {
            queen: self.queen & other.queen,
            rook: self.rook & other.rook,
            bishop: self.bishop & other.bishop,
            knight: self.knight & other.knight,
            unmasking: self.unmasking | other.unmasking,
        }
    }
}

impl Orthodox {
    pub(super) fn has_mate_in_one(&self) -> bool {
        if self.rights != 0 && self.has_special_mate() {
            return true;
        }
        let (king, occupied) = (self.their_king, self.occupied());
        let mut needs = self.needs(king, occupied);
        let (through_king, field) = (occupied ^ king.bit(), bits::king(king) & !self.theirs);
        let flights = field & !self.our_attacks(self.ours, through_king);
        let unmasking = needs.unmasking;
        if flights != 0 {
            needs = needs.and(self.needs(Sq::first(flights), through_king));
        }
        let allowed = self.evasions();
        let (diagonal, straight, free) = (self.diagonal, self.straight, needs.unmasking);
        self.has_officer_mate(Kind::QUEEN, diagonal & straight, needs.queen, free, allowed)
            || self.has_officer_mate(Kind::ROOK, straight & !diagonal, needs.rook, free, allowed)
            || self.has_officer_mate(
                Kind::BISHOP,
                diagonal & !straight,
                needs.bishop,
                free,
                allowed,
            )
            || self.has_officer_mate(Kind::KNIGHT, self.knights, needs.knight, free, allowed)
            || self.has_pawn_mate(allowed, unmasking)
            || unmasking & self.our_king.bit() != 0
                && self.mates_from(
                    Kind::KING,
                    self.our_king,
                    bits::king(self.our_king) & !self.ours,
                )
    }

    #[inline(always)]
    fn needs(&self, square: Sq, occupied: Bits) -> Needs {
        let (bishop, rook) = (bits::bishop(square, occupied), bits::rook(square, occupied));
        let unmasking = self.shields(square, self.ours, occupied) & self.ours;
        Needs { queen: bishop | rook, rook, bishop, knight: bits::knight(square), unmasking }
    }

    #[inline(always)]
    fn has_officer_mate(
        &self,
        kind: Kind,
        men: Bits,
        posts: Bits,
        unmasking: Bits,
        allowed: Bits,
    ) -> bool {
        let movers = if posts & allowed == 0 { unmasking } else { self.ours };
        for from in squares(men & movers) {
            let posts = if unmasking & from.bit() == 0 { posts } else { !0 };
            let targets = bits::attacks(kind, self.turn, from, self.occupied()) & allowed & posts;
            if targets != 0 && self.mates_from(kind, from, targets) {
                return true;
            }
        }
        false
    }

    #[inline]
    fn has_pawn_mate(&self, allowed: Bits, unmasking: Bits) -> bool {
        let pawns = self.pawns & self.ours;
        let checks = pawn_attacks(self.their_king.bit(), !self.turn) | BACK_RANKS;
        let (single, double) = self.pushes(pawns);
        let targets = single | double | pawn_attacks(pawns, self.turn) & self.theirs;
        if targets & checks & allowed | pawns & unmasking == 0 {
            return false;
        }
        let mut mates = |ply: Ply| self.mates_from_as(ply);
        self.any_pawn_batch(pawns & !unmasking, allowed & checks, &mut |batch| {
            batch.any(&mut mates)
        }) || self.any_pawn_batch(pawns & unmasking, allowed, &mut |batch| batch.any(&mut mates))
    }

    /// The flights that no other man guards once this one has left.
    #[inline]
    fn left_to(&self, from: Sq) -> (Bits, Bits) {
        let occupied = self.occupied() ^ from.bit() ^ self.their_king.bit();
        let field = bits::king(self.their_king) & !self.theirs | self.their_king.bit();
        (field & !self.our_attacks(self.ours ^ from.bit(), occupied), occupied)
    }

    #[inline(never)]
    fn mates_from(&self, kind: Kind, from: Sq, targets: Bits) -> bool {
        let (unguarded, occupied) = self.left_to(from);
        squares(targets).any(|to| {
            unguarded & !bits::attacks(kind, self.turn, to, occupied) == 0
                && self.is_mate(Ply::new(kind, from, to))
        })
    }

    fn mates_from_as(&self, ply: Ply) -> bool {
        let (unguarded, occupied) = self.left_to(ply.from);
        unguarded & !bits::attacks(ply.lands, self.turn, ply.to, occupied) == 0 && self.is_mate(ply)
    }

    #[inline(never)]
    fn is_mate(&self, ply: Ply) -> bool {
        let next = self.play(ply);
        next.is_mated() && !next.turned().in_check()
    }

    /// By castling or en passant.
    #[cold]
    fn has_special_mate(&self) -> bool {
        let passed = self.rights & !BACK_RANKS;
        let is_clear = |rook| bits::between(self.our_king, rook) & self.occupied() == 0;
        if passed == 0 && !squares(self.rights & self.ours).any(is_clear) {
            return false;
        }
        self.any_move(|ply| {
            let castles = ply.moved == Kind::KING && ply.to.offset_from(ply.from).abs() == 2;
            (castles || ply.to.bit() == passed) && self.is_mate(ply)
        })
    }
}
