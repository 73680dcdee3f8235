//! Legal moves on bitboards.

use super::bits::{self, BACK_RANKS, Bits, Sq, between, forwards, pawn_attacks, squares};
use super::{BitMove, Orthodox};
use crate::engines::attack::search::Position;
use crate::engines::attack::{Kind, Side};

/// Legal moves that can be counted without listing them.
#[derive(Clone, Copy)]
pub enum Batch {
    /// All start from one square.
    Man { kind: Kind, from: Sq, targets: Bits },
    /// Each target is reached from the square this far before it.
    Pawns { offset: i32, targets: Bits },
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
    pub fn any(self, found: &mut impl FnMut(BitMove) -> bool) -> bool {
        match self {
            Self::Man { kind, from, targets } => {
                squares(targets).any(|to| found(BitMove::new(kind, from, to)))
            }
            Self::Pawns { offset, targets } => squares(targets).any(|to| {
                let mv = BitMove::new(Kind::PAWN, to.shifted(-offset), to);
                if to.bit() & BACK_RANKS == 0 {
                    return found(mv);
                }
                Kind::PROMOTIONS.into_iter().any(|lands| found(BitMove { lands, ..mv }))
            }),
        }
    }
}

impl Orthodox {
    /// Visits the legal moves, the king's first, until `found` says so.
    #[inline]
    pub(super) fn any_batch(&self, mut found: impl FnMut(Batch) -> bool) -> bool {
        let (king, occupied) = (self.our_king, self.occupied());
        let attacked = self.flipped().our_attacks(self.theirs, occupied ^ king.bit());
        let targets = bits::king(king) & !self.ours & !attacked | self.castlings(attacked);
        if found(Batch::Man { kind: Kind::KING, from: king, targets }) {
            return true;
        }
        let allowed = if attacked & king.bit() == 0 { !self.ours } else { self.evasions() };
        let pinned = self.blockers(king, self.theirs, occupied) & self.ours;
        let path =
            |from: Sq| if pinned & from.bit() == 0 { !0 } else { bits::whole_line(king, from) };
        let mut any_piece = |kind, men: Bits| {
            men & self.ours != 0
                && squares(men & self.ours).any(|from| {
                    let attacked = bits::attacks(kind, self.turn, from, occupied);
                    found(Batch::Man { kind, from, targets: attacked & allowed & path(from) })
                })
        };
        any_piece(Kind::QUEEN, self.diagonal & self.straight)
            || any_piece(Kind::ROOK, self.straight & !self.diagonal)
            || any_piece(Kind::BISHOP, self.diagonal & !self.straight)
            || any_piece(Kind::KNIGHT, self.knights & !pinned)
            || self.any_pawn_batch(self.pawns & self.ours & !pinned, allowed, &mut found)
            || squares(self.pawns & pinned)
                .any(|from| self.any_pawn_batch(from.bit(), allowed & path(from), &mut found))
            || self.en_passant_captures().any(|BitMove { from, to, .. }| {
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
    pub(super) fn blockers(&self, king: Sq, enemies: Bits, occupied: Bits) -> Bits {
        let aimed =
            bits::diagonals(king) & self.diagonal | bits::rank_and_file(king) & self.straight;
        let lines = squares(aimed & enemies).map(|from| between(king, from) & occupied);
        lines.fold(0, |all, men| if bits::has_several(men) { all } else { all | men })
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
    fn en_passant_captures(&self) -> impl Iterator<Item = BitMove> {
        let passed = self.rights & !BACK_RANKS;
        squares(pawn_attacks(passed, !self.turn) & self.pawns & self.ours)
            .map(move |from| BitMove::new(Kind::PAWN, from, Sq::first(passed)))
            .filter(|&mv| !self.play(mv).flipped().in_check())
    }

    /// The rooks with which castling is legal.
    #[inline(always)]
    fn castlings(&self, attacked: Bits) -> Bits {
        let mut rooks = 0;
        for rook in squares(self.rights & self.ours) {
            let is_clear = between(self.our_king, rook) & self.occupied() == 0;
            if is_clear && self.can_castle(rook, attacked) {
                rooks |= rook.bit();
            }
        }
        rooks
    }

    #[inline]
    fn can_castle(&self, rook: Sq, attacked: Bits) -> bool {
        let (king, (king_to, rook_to)) = (self.our_king, bits::castled(self.our_king, rook));
        let others = self.occupied() ^ king.bit() ^ rook.bit();
        let king_path = king.bit() | between(king, king_to) | king_to.bit();
        king_path & attacked == 0
            && (king_path | between(rook, rook_to) | rook_to.bit()) & others == 0
            // In Chess960 the rook may have stood between the king's new square and an enemy.
            && bits::rook(king_to, others) & self.straight & self.theirs == 0
    }
}
