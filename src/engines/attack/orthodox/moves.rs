//! Legal moves on bitboards.

use super::bits::{self, BACK_RANKS, Bits, Sq, between, forwards, pawn_attacks, squares};
use super::{Orthodox, Ply};
use crate::engines::attack::search::Position;
use crate::engines::attack::{Kind, Side};

/// Legal moves that can be counted without listing them.
#[derive(Clone, Copy)]
pub enum Batch {
    Man {
        kind: Kind,
        from: Sq,
        targets: Bits,
    },
    /// Each target is reached from the square this far before it.
    Pawns {
        offset: i32,
        targets: Bits,
    },
}

impl Batch {
    #[inline]
    pub fn len(self) -> u32 {
        match self {
            Self::Pawns { targets, .. } if targets & BACK_RANKS != 0 => {
                targets.count_ones() + 3 * (targets & BACK_RANKS).count_ones()
            }
            Self::Man { targets, .. } | Self::Pawns { targets, .. } => targets.count_ones(),
        }
    }

    #[inline]
    pub fn any(self, found: &mut impl FnMut(Ply) -> bool) -> bool {
        match self {
            Self::Man { kind, from, targets } => {
                squares(targets).any(|to| found(Ply::new(kind, from, to)))
            }
            Self::Pawns { offset, targets } => squares(targets).any(|to| {
                let ply = Ply::new(Kind::PAWN, to.shifted(-offset), to);
                if to.bit() & BACK_RANKS == 0 {
                    return found(ply);
                }
                Kind::PROMOTIONS.into_iter().any(|lands| found(Ply { lands, ..ply }))
            }),
        }
    }
}

impl Orthodox {
    /// Visits the legal moves, the king's first, until `found` says so.
    #[inline]
    pub(super) fn any_batch(&self, mut found: impl FnMut(Batch) -> bool) -> bool {
        let (king, occupied) = (self.our_king, self.occupied());
        let attacked = self.turned().our_attacks(self.theirs, occupied ^ king.bit());
        let targets = bits::king(king) & !self.ours & !attacked | self.castlings(attacked);
        if found(Batch::Man { kind: Kind::KING, from: king, targets }) {
            return true;
        }
        let allowed = if attacked & king.bit() == 0 { !self.ours } else { self.evasions() };
        let pinned = self.shields(king, self.theirs, occupied) & self.ours;
        let path = |from: Sq| if pinned & from.bit() == 0 { !0 } else { bits::line(king, from) };
        let mut any_officer = |kind, men: Bits| {
            squares(men & self.ours).any(|from| {
                let targets = bits::attacks(kind, self.turn, from, occupied) & allowed & path(from);
                found(Batch::Man { kind, from, targets })
            })
        };
        any_officer(Kind::QUEEN, self.diagonal & self.straight)
            || any_officer(Kind::ROOK, self.straight & !self.diagonal)
            || any_officer(Kind::BISHOP, self.diagonal & !self.straight)
            || any_officer(Kind::KNIGHT, self.knights & !pinned)
            || self.any_pawn_batch(self.pawns & self.ours & !pinned, allowed, &mut found)
            || squares(self.pawns & pinned)
                .any(|from| self.any_pawn_batch(from.bit(), allowed & path(from), &mut found))
            || self.captures_in_passing().any(|Ply { from, to, .. }| {
                found(Batch::Man { kind: Kind::PAWN, from, targets: to.bit() })
            })
    }

    /// Where a man other than the king must go to answer any check.
    #[inline(always)]
    pub(super) fn evasions(&self) -> Bits {
        match self.checkers() {
            0 => !self.ours,
            several if bits::has_several(several) => 0,
            checker => checker | between(self.our_king, Sq::first(checker)),
        }
    }

    /// The men of either side that stand alone between a king and one of these line pieces.
    #[inline(always)]
    pub(super) fn shields(&self, king: Sq, enemies: Bits, occupied: Bits) -> Bits {
        let aimed =
            bits::diagonals(king) & self.diagonal | bits::rank_and_file(king) & self.straight;
        let blockers = squares(aimed & enemies).map(|from| between(king, from) & occupied);
        blockers
            .fold(0, |shields, men| if bits::has_several(men) { shields } else { shields | men })
    }

    /// En passant is left out.
    #[inline(always)]
    pub(super) fn any_pawn_batch(
        &self,
        pawns: Bits,
        allowed: Bits,
        found: &mut impl FnMut(Batch) -> bool,
    ) -> bool {
        if pawns == 0 {
            return false;
        }
        let step = if self.turn == Side::White { 8 } else { -8 };
        let ahead = forwards(pawns, self.turn);
        let (single, double) = self.pushes(pawns);
        let batches = [
            (step - 1, bits::west(ahead) & self.theirs),
            (step + 1, bits::east(ahead) & self.theirs),
            (step, single),
            (2 * step, double),
        ];
        batches.into_iter().any(|(offset, targets)| {
            targets & allowed != 0 && found(Batch::Pawns { offset, targets: targets & allowed })
        })
    }

    #[inline]
    pub(super) fn pushes(&self, pawns: Bits) -> (Bits, Bits) {
        let third_rank = 0xff << (16 + 24 * self.turn as u32);
        let single = forwards(pawns, self.turn) & !self.occupied();
        (single, forwards(single & third_rank, self.turn) & !self.occupied())
    }

    #[inline]
    fn captures_in_passing(&self) -> impl Iterator<Item = Ply> {
        let passed = self.rights & !BACK_RANKS;
        squares(pawn_attacks(passed, !self.turn) & self.pawns & self.ours)
            .map(move |from| Ply::new(Kind::PAWN, from, Sq::first(passed)))
            .filter(|&ply| !self.play(ply).turned().in_check())
    }

    /// The king's squares after each castling that is legal.
    #[inline]
    fn castlings(&self, attacked: Bits) -> Bits {
        let king = self.our_king;
        squares(self.rights & self.ours).fold(0, |targets, rook| {
            let to = king.shifted(2 * rook.offset_from(king).signum());
            let walk = king.bit() | between(king, to) | to.bit();
            let is_free = between(king, rook) & self.occupied() == 0 && walk & attacked == 0;
            if is_free { targets | to.bit() } else { targets }
        })
    }

    /// For a move that was legal for this side in some position. It may deny castling and
    /// en passant, which are then found among the generated moves.
    #[inline(always)]
    pub(super) fn allows(&self, ply: Ply) -> bool {
        let (from, to) = (ply.from.bit(), ply.to.bit());
        if self.ours & from == 0 || self.ours & to != 0 || self.kind_at(ply.from) != ply.moved {
            return false;
        }
        let mut targets = bits::attacks(ply.moved, self.turn, ply.from, self.occupied());
        if ply.moved == Kind::PAWN {
            let (single, double) = self.pushes(from);
            targets = targets & self.theirs | single | double;
        }
        let king = if ply.moved == Kind::KING { ply.to } else { self.our_king };
        targets & to != 0 && self.their_attackers(king, self.occupied() ^ from | to) & !to == 0
    }
}
