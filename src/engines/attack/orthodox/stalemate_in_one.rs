//! Is there a stalemate in one? A man that can move and cannot be pinned has to be captured, or as
//! a pawn blocked, and that leaves few moves to try.

use super::bits::{self, Bits, Sq, squares};
use super::moves::Batch;
use super::{BitMove, Orthodox};
use crate::engines::attack::Kind;
use crate::engines::attack::search::Position;
use crate::model::Goal;

impl Orthodox {
    pub(super) fn has_stalemate_in_one(&self) -> bool {
        // Castling and en passant move more than one man, and are always tried.
        let special = self.rights & !self.theirs;
        let mut wanted = !0;
        for man in squares(self.theirs ^ self.their_king.bit()) {
            wanted &= self.stopping_squares(man);
            if wanted | special == 0 {
                return false;
            }
        }
        let mut stalemates = |mv: BitMove| self.play(mv).is_over(Goal::Stalemate);
        self.any_batch(|batch| match batch {
            Batch::Man { kind, from, targets } if targets & (wanted | special) != 0 => {
                let (unguarded, occupied) = self.unguarded_without(from);
                let flights = unguarded & !self.their_king.bit();
                let guards = |to| flights & !bits::attacks(kind, self.turn, to, occupied) == 0;
                squares(targets & (wanted | special)).any(|to| {
                    (to.bit() & special != 0 || guards(to))
                        && stalemates(BitMove::new(kind, from, to))
                })
            }
            Batch::Man { .. } => false,
            Batch::Pawns { offset, targets } => {
                Batch::Pawns { offset, targets: targets & wanted }.any(&mut stalemates)
            }
        })
    }

    /// Where a move must end if this man of the waiting side is to have none.
    #[inline]
    fn stopping_squares(&self, man: Sq) -> Bits {
        let (king, side) = (self.their_king, !self.turn);
        let is_in_line = (bits::diagonals(king) | bits::rank_and_file(king)) & man.bit() != 0;
        let may_be_pinned = is_in_line && bits::between(king, man) & self.theirs == 0;
        match self.kind_at(man) {
            _ if may_be_pinned => !0,
            Kind::PAWN if bits::forwards(man.bit(), side) & self.occupied() != 0 => !0,
            Kind::PAWN => man.bit() | bits::forwards(man.bit(), side),
            kind if bits::attacks(kind, side, man, self.occupied()) & !self.occupied() == 0 => !0,
            _ => man.bit(),
        }
    }
}
