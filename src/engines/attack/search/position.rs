//! What a search needs to know of a position.

use std::hash::Hash;

use crate::engines::attack::Move;
use crate::model::{Budget, Decided, Goal};

pub type Result<T> = Decided<T>;

/// [`Position::slot`] is less than this.
pub const MOVE_SLOTS: usize = 4096;

/// A position in which the side that waits is not in check.
pub trait Position: Clone + Send + Sync {
    /// The whole position but for the side to move, so that no collision can give a wrong answer.
    type Key: Eq + Hash + Send;
    type Move: Copy + Eq + Send + Sync;

    fn key(&self) -> Self::Key;

    /// At most this much memory hangs on the key of this position or a later one.
    fn key_heap_bytes(&self) -> usize {
        0
    }

    /// The same for the position and its key together.
    fn heap_bytes(&self) -> usize {
        0
    }

    fn for_another_thread(&self) -> Self {
        self.clone()
    }

    /// Called at every node and move, for positions too slow to check only once in a batch.
    fn check_budget(_budget: &Budget) -> Result<()> {
        Ok(())
    }

    /// Visits the legal moves until `found` says so.
    fn any_move(&self, found: impl FnMut(Self::Move) -> bool) -> bool;

    /// True only if a move of this side in another position is legal here too.
    fn is_legal(&self, played: Self::Move) -> bool;

    fn play(&self, played: Self::Move) -> Self;

    /// The position after a pass by a side that is not in check.
    fn passed(&self) -> Self;

    fn in_check(&self) -> bool;

    /// Has the side to move a mate in one?
    fn mates_at_once(&self) -> bool;

    /// Of some first moves of a mate in two, brings to the front at least those that this defence
    /// does not refute, and counts them.
    fn sift_attacks(&self, _defence: Self::Move, attacks: &mut [(i32, Self::Move)]) -> usize {
        attacks.len()
    }

    /// Tells the moves that may be checks. It only orders moves.
    fn likely_checks(&self) -> impl Fn(Self::Move) -> bool {
        |played| self.play(played).in_check()
    }

    /// The material that a move wins. It only orders moves.
    fn gain(&self, played: Self::Move) -> i32;

    /// The squares open to the king of the side that has just moved. It only orders moves.
    fn waiting_king_flights(&self) -> u32;

    /// About how many moves there would be, checks and pins aside. It only orders moves.
    fn mobility(&self) -> u32;

    /// An index for tables about moves. Moves may share one.
    fn slot(played: Self::Move) -> usize;

    fn describe(&self, played: Self::Move) -> Move;

    #[inline]
    fn each_move(&self, mut visit: impl FnMut(Self::Move)) {
        self.any_move(|played| {
            visit(played);
            false
        });
    }

    fn moves(&self) -> Vec<Self::Move> {
        let mut moves = Vec::new();
        self.each_move(|played| moves.push(played));
        moves
    }

    fn count_moves(&self) -> u32 {
        let mut count = 0;
        self.each_move(|_| count += 1);
        count
    }

    #[inline]
    fn is_mated(&self) -> bool {
        self.is_over(Goal::Mate)
    }

    /// Is the side to move mated, or stalemated?
    #[inline]
    fn is_over(&self, goal: Goal) -> bool {
        self.in_check() == (goal == Goal::Mate) && !self.any_move(|_| true)
    }

    /// Can the side to move mate, or stalemate, with one move?
    #[inline]
    fn reaches_at_once(&self, goal: Goal) -> bool {
        match goal {
            Goal::Mate => self.mates_at_once(),
            Goal::Stalemate => self.stalemates_at_once(),
        }
    }

    fn stalemates_at_once(&self) -> bool {
        self.any_move(|played| self.play(played).is_over(Goal::Stalemate))
    }

    /// Has it a move, and none that does not?
    fn must_reach(&self, goal: Goal) -> bool {
        !self.any_move(|played| !self.play(played).is_over(goal)) && self.any_move(|_| true)
    }
}
