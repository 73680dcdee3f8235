//! The searches as callers see them: each runs on bitboards where the board allows.

use std::sync::OnceLock;

use super::orthodox::Orthodox;
use super::search::{self, Bounds, Duel, Goal, Position, Table};
use super::{Board, Move};
use crate::model::budget::{Budget, Undecided};

/// The longest search that may be asked for.
pub const MAX_MOVES: u8 = 200;

/// One goal for one attacker. It remembers what it has proved, so later questions cost less.
///
/// Every board given to it must have that attacker to move, the defender not in check, and the
/// same rules.
pub struct Problem {
    goal: Goal,
    orthodox: OnceLock<Table<Orthodox, Bounds>>,
    general: OnceLock<Table<Board, Bounds>>,
}

/// Calls a method of [`Duel`] on the fastest position that the board allows.
macro_rules! on_best_position {
    ($problem:expr, $board:expr, $budget:expr, $method:ident($($argument:expr),*)) => {
        match Orthodox::of($board) {
            Some(root) => $problem.duel(&$problem.orthodox, &root, $budget).$method(&root, $($argument),*),
            None => $problem.duel(&$problem.general, $board, $budget).$method($board, $($argument),*),
        }
    };
}

impl Problem {
    pub fn new(goal: Goal) -> Self {
        Self { goal, orthodox: OnceLock::new(), general: OnceLock::new() }
    }

    /// Every first move that forces the goal within this many moves, sorted.
    pub fn keys(&self, board: &Board, moves: u8, budget: &Budget) -> Result<Vec<Move>, Undecided> {
        // The shallower searches are cheap, and show the deep one which defences hold.
        self.shortest(board, moves.saturating_sub(1), budget)?;
        on_best_position!(self, board, budget, keys(moves))
    }

    pub fn shortest(
        &self,
        board: &Board,
        limit: u8,
        budget: &Budget,
    ) -> Result<Option<u8>, Undecided> {
        on_best_position!(self, board, budget, shortest(limit))
    }

    /// Each first move that fails to just one defence, with that defence.
    pub fn tries(
        &self,
        board: &Board,
        moves: u8,
        budget: &Budget,
    ) -> Result<Vec<(Move, Move)>, Undecided> {
        on_best_position!(self, board, budget, tries(moves))
    }

    /// The moves that would force the goal in time if the defender could pass after `key`.
    /// A check leaves no pass, and so has no threat.
    pub fn threats(
        &self,
        board: &Board,
        key: Move,
        moves: u8,
        budget: &Budget,
    ) -> Result<Vec<Move>, Undecided> {
        let next = board.after(key);
        if next.is_in_check(next.turn()) {
            return Ok(Vec::new());
        }
        self.keys(&next.with_turn(board.turn()), moves - 1, budget)
    }

    fn duel<'a, P: Position>(
        &self,
        table: &'a OnceLock<Table<P, Bounds>>,
        root: &P,
        budget: &'a Budget,
    ) -> Duel<'a, P> {
        Duel { goal: self.goal, table: table.get_or_init(|| Table::new(root, budget)), budget }
    }
}

/// Every line in which the side to move is mated on its opponent's last move, sorted.
pub fn helpmates(board: &Board, moves: u8, budget: &Budget) -> Result<Vec<Vec<Move>>, Undecided> {
    match Orthodox::of(board) {
        Some(root) => search::helpmates(&root, moves.into(), budget),
        None => search::helpmates(board, moves.into(), budget),
    }
}

pub fn perft(board: &Board, plies: u8, budget: &Budget) -> Result<u64, Undecided> {
    match Orthodox::of(board) {
        Some(root) => search::perft(&root, plies.into(), budget),
        None => search::perft(board, plies.into(), budget),
    }
}
