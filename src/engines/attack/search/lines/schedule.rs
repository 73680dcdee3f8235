//! Who moves when in help play and series play, and how a line ends.

use crate::engines::attack::search::Position;
use crate::model::{Goal, Play, Stipulation};

/// The order of the free moves. The winner is the side that mates or stalemates.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Order {
    Alternate,
    SeriesOfWinner,
    SeriesOfLoser,
    /// After the winner's series, the loser makes one move.
    SeriesAndReply,
}

/// A line is some free moves and an ending: the winner's last move, after any reply to a series.
#[derive(Clone, Copy, Debug)]
pub struct Schedule {
    pub goal: Goal,
    /// The most that there may be.
    pub free_moves: u16,
    order: Order,
    play: Play,
}

impl Schedule {
    pub fn of(stipulation: Stipulation) -> Self {
        let Stipulation { play, goal, is_series, has_half, .. } = stipulation;
        let moves = u16::from(stipulation.moves);
        let (order, free_moves) = match play {
            _ if !is_series => (Order::Alternate, 2 * moves + u16::from(has_half) - 1),
            Play::Direct => (Order::SeriesOfWinner, moves - 1),
            Play::HelpSelf => (Order::SeriesAndReply, moves),
            _ => (Order::SeriesOfLoser, moves),
        };
        Self { goal, free_moves, order, play }
    }

    /// The play if the other side were to start, which a series of the winner does not have.
    pub fn set_play(self) -> Option<Self> {
        match self.order {
            Order::Alternate => Some(Self { free_moves: self.free_moves.checked_sub(1)?, ..self }),
            Order::SeriesOfLoser => {
                Some(Self { free_moves: 0, order: Order::Alternate, play: Play::Help, ..self })
            }
            _ => None,
        }
    }

    /// The moves in a line of the full length.
    pub fn plies(self) -> usize {
        usize::from(self.free_moves) + 1 + usize::from(self.has_reply())
    }

    pub fn is_series(self) -> bool {
        self.order != Order::Alternate
    }

    pub fn has_reply(self) -> bool {
        self.order == Order::SeriesAndReply
    }

    /// Whether the winner has no say in its last move, so that any such move makes the same line.
    pub fn is_forced(self) -> bool {
        !matches!(self.play, Play::Direct | Play::Help)
    }

    pub fn winner_starts(self) -> bool {
        self.order != Order::SeriesOfLoser && self.parity(self.free_moves) == 0
    }

    /// The most moves of the winner and of the loser, the very last move aside.
    pub fn moves_of_sides(self) -> [u8; 2] {
        let moves = self.free_moves;
        let each = match self.order {
            Order::Alternate => [moves / 2, moves.div_ceil(2)],
            Order::SeriesOfWinner => [moves, 0],
            Order::SeriesOfLoser => [0, moves],
            Order::SeriesAndReply => [moves, 1],
        };
        each.map(|moves| moves as u8)
    }

    /// Tells apart the two sides to move, by the free moves that are left.
    pub fn parity(self, left: u16) -> usize {
        usize::from(!self.is_series() && left % 2 == 1)
    }

    /// In a reflex series, a side that could reach the goal would have to.
    pub fn may_move<P: Position>(self, at: &P) -> bool {
        self.play != Play::Reflex || !at.reaches_at_once(self.goal)
    }

    /// Where the next free move is made, given the position after one. A check ends a series,
    /// and so does a goal that the other side is bound to reach.
    #[inline]
    pub fn onward<P: Position>(self, after: &P) -> Option<P> {
        if self.order == Order::SeriesOfLoser && self.is_forced() && self.can_end(after) {
            return None;
        }
        let next = if self.is_series() {
            (!after.in_check()).then(|| after.passed())?
        } else {
            after.clone()
        };
        self.may_move(&next).then_some(next)
    }

    /// Visits the endings that need no free move.
    pub fn first_endings<P: Position>(self, root: &P, found: &mut impl FnMut(&[P::Move])) {
        if self.winner_starts() && (!self.is_forced() || self.free_moves == 0) {
            self.last_moves(root, &mut |last| found(&[last]));
        }
    }

    /// Visits the endings in the position after a free move.
    #[inline]
    pub fn endings<P: Position>(self, after: &P, left: u16, found: &mut impl FnMut(&[P::Move])) {
        match self.order {
            Order::Alternate if left % 2 == 1 => {}
            Order::SeriesOfWinner if after.in_check() => {}
            Order::SeriesOfWinner => self.last_moves(&after.passed(), &mut |last| found(&[last])),
            Order::SeriesAndReply => after.each_move(|reply| {
                self.last_moves(&after.play(reply), &mut |last| found(&[reply, last]));
            }),
            _ => self.last_moves(after, &mut |last| found(&[last])),
        }
    }

    /// With the winner to move.
    #[inline]
    fn can_end<P: Position>(self, at: &P) -> bool {
        match self.play {
            Play::Compelled | Play::HelpSelf => at.must_reach(self.goal),
            _ => at.reaches_at_once(self.goal),
        }
    }

    #[inline]
    fn last_moves<P: Position>(self, at: &P, found: &mut impl FnMut(P::Move)) {
        if !self.can_end(at) {
            return;
        }
        let mut lasts = at.moves();
        lasts.retain(|&last| at.play(last).is_over(self.goal));
        if self.is_forced() {
            lasts.sort_by_key(|&last| at.describe(last));
            lasts.truncate(1);
        }
        lasts.into_iter().for_each(found);
    }
}
