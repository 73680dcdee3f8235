//! What a search needs to know of a position.

use std::hash::Hash;

use crate::engines::attack::Move;
use crate::model::{Budget, Decided};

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

    /// The material that a move wins. It only orders moves.
    fn gain(&self, played: Self::Move) -> i32;

    /// The squares open to the king of the side that has just moved. It only orders moves.
    fn waiting_king_flights(&self) -> u32;

    /// About how many moves there would be, checks and pins aside. It only orders moves.
    fn mobility(&self) -> u32;

    /// Narrows down where a helpmate on the last of these plies could fall. Zero means nowhere;
    /// the bits mean nothing else to the search, which starts from all of them.
    fn helpmate_squares(&self, candidates: u64, _plies: u32) -> u64 {
        candidates
    }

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
        self.in_check() && !self.any_move(|_| true)
    }
}
