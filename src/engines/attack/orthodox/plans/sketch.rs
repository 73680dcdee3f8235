//! A part of a final position, and what keeps it from being mate or stalemate.
//!
//! Only the men placed so far count. More men can close lines but never open one, so each flaw is
//! still there in any larger position unless that has a man on one of the flaw's remedies.

use super::distances::{ByKind, KINDS};
use crate::engines::attack::orthodox::bits::{self, Bits, Sq, between, pawn_moves, squares};
use crate::engines::attack::{Kind, Side};

/// The two roles, as indexes.
pub const WINNER: usize = 0;
pub const LOSER: usize = 1;

/// By role and kind, where one more man could stand.
pub type Places = [ByKind; 2];

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Check {
    /// For a stalemate.
    None,
    From(Sq),
    /// No man but the king can answer it.
    Double,
}

#[derive(Clone, Copy)]
pub struct Sketch {
    pub winner: Side,
    /// The loser's.
    pub king: Sq,
    pub check: Check,
    /// The line of the check.
    pub kept_empty: Bits,
    men: [Bits; 2],
    kinds: ByKind,
}

impl Sketch {
    pub fn new(winner: Side, king: Sq) -> Self {
        let (check, kept_empty, men, kinds) = (Check::None, 0, [0; 2], [0; KINDS]);
        let mut sketch = Self { winner, king, check, kept_empty, men, kinds };
        sketch.toggle(LOSER, Kind::KING, king);
        sketch
    }

    /// Adds a man, or takes it off again.
    #[inline]
    pub fn toggle(&mut self, role: usize, kind: Kind, square: Sq) {
        self.men[role] ^= square.bit();
        self.kinds[kind.index()] ^= square.bit();
    }

    #[inline]
    pub fn occupied(&self) -> Bits {
        self.men[WINNER] | self.men[LOSER]
    }

    #[inline]
    fn of(&self, kind: Kind) -> Bits {
        self.kinds[kind.index()]
    }

    /// Where a man of this side would attack a square from.
    #[inline]
    pub fn attacking(side: Side, square: Sq, occupied: Bits) -> ByKind {
        let (bishop, rook) = (bits::bishop(square, occupied), bits::rook(square, occupied));
        let pawn = bits::pawn_attacks(square.bit(), !side);
        [pawn, bits::knight(square), bishop, rook, bishop | rook, bits::king(square)]
    }

    #[inline]
    fn men_on(&self, role: usize, places: &ByKind) -> Bits {
        places.iter().zip(self.kinds).fold(0, |all, (on, men)| all | on & men) & self.men[role]
    }

    /// The remedies of a flaw other than a flight, if there is one.
    pub fn flaw(&self) -> Option<Places> {
        self.unwanted_check().or_else(|| self.unwanted_move())
    }

    /// Visits the remedies of each flight: a guard, or a man of the loser on it.
    #[inline]
    pub fn each_flight(&self, mut visit: impl FnMut(Places)) {
        let through_king = self.occupied() ^ self.king.bit();
        let mut guarded = bits::pawn_attacks(self.of(Kind::PAWN) & self.men[WINNER], self.winner);
        for kind in (1..KINDS as u8).map(Kind) {
            for from in squares(self.of(kind) & self.men[WINNER]) {
                guarded |= bits::attacks(kind, self.winner, from, through_king);
            }
        }
        for flight in squares(bits::king(self.king) & !self.men[LOSER] & !guarded) {
            visit([Self::attacking(self.winner, flight, through_king), [flight.bit(); KINDS]]);
        }
    }

    /// A check to either king that has to be shut off.
    fn unwanted_check(&self) -> Option<Places> {
        let wanted = match self.check {
            Check::None => 0,
            Check::From(checker) => checker.bit(),
            Check::Double => !0,
        };
        let check = |king: Sq, role: usize, side: Side, wanted: Bits| {
            let checkers = self.men_on(role, &Self::attacking(side, king, self.occupied()));
            squares(checkers & !wanted).next().map(|from| [[between(king, from); KINDS]; 2])
        };
        let own_king = squares(self.of(Kind::KING) & self.men[WINNER]).next();
        check(self.king, WINNER, self.winner, wanted)
            .or_else(|| check(own_king?, LOSER, !self.winner, 0))
    }

    /// A move of one of the loser's other men: any in a stalemate, and in a mate one that parries.
    fn unwanted_move(&self) -> Option<Places> {
        let (side, occupied) = (!self.winner, self.occupied());
        let wanted = match self.check {
            Check::None => !self.men[LOSER],
            Check::From(checker) => checker.bit() | self.kept_empty,
            Check::Double => return None,
        };
        let men = (0..Kind::KING.0).map(Kind).flat_map(|kind| {
            squares(self.of(kind) & self.men[LOSER]).map(move |from| (kind, from))
        });
        for (kind, from) in men {
            let mut targets = bits::attacks(kind, side, from, occupied);
            if kind == Kind::PAWN {
                let is_blocked = bits::forwards(from.bit(), side) & occupied != 0;
                let pushes = if is_blocked { 0 } else { pawn_moves(from.bit(), side, 0) };
                targets = targets & self.men[WINNER] | pushes & !occupied;
            }
            if targets & wanted == 0 {
                continue;
            }
            let (pinners, line) = (self.pinning(from), bits::whole_line(self.king, from));
            let is_pinned = self.men_on(WINNER, &pinners) != 0;
            let targets = targets & wanted & if is_pinned { line } else { !0 };
            // The nearer the target, the fewer the remedies; and no pin stops a move along it.
            let remedies = |&to: &Sq| (line & to.bit() == 0, between(from, to).count_ones());
            let Some(to) = squares(targets).min_by_key(remedies) else { continue };
            let is_push = kind == Kind::PAWN && to.file() == from.file();
            let mut places = [between(from, to) | if is_push { to.bit() } else { 0 }, 0];
            places[LOSER] = places[WINNER] | to.bit();
            let pinners = if line & to.bit() == 0 { pinners } else { [0; KINDS] };
            return Some([pinners.map(|it| it | places[WINNER]), [places[LOSER]; KINDS]]);
        }
        None
    }

    /// Where a man of the winner would pin the man on this square.
    fn pinning(&self, pinned: Sq) -> ByKind {
        let seen = |occupied| [bits::bishop(self.king, occupied), bits::rook(self.king, occupied)];
        let (now, without) = (seen(self.occupied()), seen(self.occupied() ^ pinned.bit()));
        let [bishop, rook] = [0, 1].map(|line| without[line] & !now[line]);
        [0, 0, bishop, rook, bishop | rook, 0]
    }
}
