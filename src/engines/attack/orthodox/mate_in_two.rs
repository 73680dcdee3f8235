//! Shows at one stroke that most first moves of a mate in two fail to one defence.
//!
//! The defence is played first, as if the attacker had passed. A mate then needs every square of
//! the king's field attacked after two moves. The attacker's men are taken to be transparent, so
//! that what each attacks does not depend on where the others go, and parries are ignored.

use super::bits::{self, BACK_RANKS, Bits, Sq, between, squares};
use super::{BitMove, Orthodox};
use crate::engines::attack::Kind;
use crate::engines::attack::search::Position;

const MOST_CHECKS: usize = 32;

/// A check that could be the second move.
#[derive(Clone, Copy, Default)]
struct Check {
    from: Bits,
    to: Bits,
    /// The attacker's man that would have to leave with the first move, if any.
    obstacle: Bits,
    covers: Bits,
    /// What is still open of the field afterwards.
    leaves: Bits,
}

/// The king's field after the defence.
struct Field {
    /// With the attacker to move.
    at: Orthodox,
    /// What stops the attacker's lines.
    solid: Bits,
    /// The squares that no man attacks, the king's among them, and those that just one does.
    open: Bits,
    guarded_once: Bits,
    /// The men that stand between the king and a line piece of their own side.
    fronts: Bits,
    checks: [Check; MOST_CHECKS],
    check_count: usize,
}

impl Orthodox {
    /// Moves the attacks that the defence may not refute to the front, and counts them.
    pub(super) fn keep_unrefuted(&self, defence: BitMove, attacks: &mut [(i32, BitMove)]) -> usize {
        let passed = self.passed();
        let is_usable = passed.is_legal(defence) && !self.in_check();
        let Some(field) = is_usable.then(|| Field::new(passed.play(defence))).flatten() else {
            return attacks.len();
        };
        let at = &field.at;
        let path = between(defence.from, defence.to) | defence.to.bit();
        let upsetting = self.theirs | path | self.rights;
        let to_parry =
            squares(at.checkers()).fold(0, |all, it| all | it.bit() | between(at.our_king, it));
        let (mut kept, mut man, mut lost, mut mating) = (0, None, 0, 0);
        for index in 0..attacks.len() {
            let BitMove { from, to, moved, .. } = attacks[index].1;
            if man != Some(from) {
                (man, lost) = (Some(from), field.attacks(moved, from) & field.guarded_once);
                mating = field.covering(moved, field.open | lost);
            }
            let covers = field.attacks(moved, to);
            let is_parried = to_parry == 0 || moved == Kind::KING || to.bit() & to_parry != 0;
            let allowed = if is_parried { !0 } else { to_parry };
            let ahead = if moved == Kind::PAWN { bits::forwards(to.bit(), at.turn) } else { 0 };
            let is_kept = to.bit() & upsetting != 0
                || from.bit() & (field.fronts | defence.to.bit()) != 0
                || covers & at.their_king.bit() != 0
                || moved == Kind::PAWN && (ahead | to.bit()) & BACK_RANKS != 0
                || (covers | ahead) & mating & allowed != 0
                || field.checks[..field.check_count].iter().any(|check| {
                    (check.leaves | lost & !check.covers) & !covers | check.obstacle & !from.bit()
                        == 0
                        && check.from != from.bit()
                        && check.to & allowed != 0
                });
            attacks.swap(kept, index);
            kept += usize::from(is_kept);
        }
        kept
    }
}

impl Field {
    /// `None` where the attacker may castle or capture en passant, or has too many checks.
    #[inline]
    fn new(at: Orthodox) -> Option<Self> {
        if at.rights & !at.theirs != 0 {
            return None;
        }
        let (king, checks) = (at.their_king, [Check::default(); _]);
        let solid = at.theirs ^ king.bit();
        let mut field =
            Self { at, solid, open: 0, guarded_once: 0, fronts: 0, checks, check_count: 0 };
        let ahead = bits::forwards(at.ours & at.pawns, at.turn);
        let (mut once, mut twice) = (bits::west(ahead), bits::east(ahead));
        (once, twice) = (once | twice, once & twice);
        let (mut pieces, mut count, mut discoverers) = ([(Kind::KING, king, 0); 16], 0, 0);
        for from in squares(at.ours & !at.pawns) {
            let kind = at.kind_at(from);
            let attacks = field.attacks(kind, from);
            (once, twice) = (once | attacks, twice | once & attacks);
            let front = if attacks & king.bit() == 0 { 0 } else { between(from, king) & at.ours };
            field.fronts |= front;
            discoverers |= if bits::has_several(front) { 0 } else { front };
            *pieces.get_mut(count)? = (kind, from, attacks);
            count += 1;
        }
        let flights = bits::king(king) & !at.theirs;
        (field.open, field.guarded_once) = (flights & !once | king.bit(), flights & once & !twice);
        let (bishop, rook) = (bits::bishop(king, solid), bits::rook(king, solid));
        let pawn = bits::pawn_attacks(king.bit(), !at.turn) | BACK_RANKS;
        let checking = [pawn, bits::knight(king), bishop, rook, bishop | rook, 0];
        let mut add = |kind: Kind, from: Sq, guards: Bits, targets: Bits| {
            let discovers = discoverers & from.bit() != 0;
            let wanted = if discovers { !0 } else { checking[kind.index()] };
            squares(targets & wanted)
                .try_for_each(|to| field.add(kind, [from, to], guards, discovers))
        };
        for &(kind, from, attacks) in &pieces[..count] {
            add(kind, from, attacks, attacks)?;
        }
        let pushers = bits::forwards(pawn, !at.turn);
        let near = pushers | bits::forwards(pushers, !at.turn) | bits::pawn_attacks(pawn, !at.turn);
        for from in squares(at.ours & at.pawns & (near | discoverers)) {
            let guards = bits::pawn_attacks(from.bit(), at.turn);
            add(Kind::PAWN, from, guards, bits::pawn_moves(from.bit(), at.turn, solid))?;
        }
        Some(field)
    }

    #[inline]
    fn add(
        &mut self,
        kind: Kind,
        [from, to]: [Sq; 2],
        guards: Bits,
        discovers: bool,
    ) -> Option<()> {
        let king = self.at.their_king;
        let promotes = kind == Kind::PAWN && to.bit() & BACK_RANKS != 0;
        let promoted = || self.attacks(Kind::QUEEN, to) | bits::knight(to);
        let covers = if promotes { promoted() } else { self.attacks(kind, to) };
        let covers = covers | if discovers { king.bit() } else { 0 };
        let line = if discovers { 0 } else { between(to, king) };
        let obstacle = (between(from, to) | to.bit() | line) & self.at.ours & !from.bit();
        if covers & king.bit() != 0 && !bits::has_several(obstacle) {
            let leaves = (self.open | guards & self.guarded_once) & !covers;
            // A king's move answers a check wherever it ends.
            let to = if kind == Kind::KING { !0 } else { to.bit() };
            let check = Check { from: from.bit(), to, obstacle, covers, leaves };
            *self.checks.get_mut(self.check_count)? = check;
            self.check_count += 1;
        }
        Some(())
    }

    #[inline(always)]
    fn attacks(&self, kind: Kind, from: Sq) -> Bits {
        bits::attacks(kind, self.at.turn, from, self.solid)
    }

    /// Where a man of this kind would attack all these squares.
    #[inline]
    fn covering(&self, kind: Kind, mut wanted: Bits) -> Bits {
        let mut places = if kind == Kind::KING { 0 } else { !0 };
        while wanted != 0 && places != 0 {
            places &= bits::attacks(kind, !self.at.turn, Sq::first(wanted), self.solid);
            wanted &= wanted - 1;
        }
        places
    }
}
