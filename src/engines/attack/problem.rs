//! The searches as callers see them: each runs on bitboards where the board allows.

use std::fmt;
use std::sync::OnceLock;

use super::orthodox::Orthodox;
use super::search::{self, Aim, Bounds, MateSearch, Result, Table};
use super::{Board, Move};
use crate::model::{Budget, Play};

/// One aim, for the side to move. It remembers what it has proved, so later questions cost less.
///
/// Every board given to it must have the same rules, and the defender not in check.
pub struct Problem {
    pub aim: Aim,
    /// By attacker.
    orthodox: [OnceLock<Table<Orthodox, Bounds>>; 2],
    mailbox: [OnceLock<Table<Board, Bounds>>; 2],
}

/// Calls a method of [`MateSearch`] on the fastest position that the board allows.
macro_rules! search {
    ($problem:expr, $board:expr, $budget:expr, $method:ident($($argument:expr),*)) => {{
        let (aim, side, budget) = ($problem.aim, $board.turn() as usize, $budget);
        if let Some(root) = Orthodox::of($board) {
            let table = $problem.orthodox[side].get_or_init(|| Table::new(&root, budget));
            MateSearch { aim, table, budget }.$method(&root, $($argument),*)
        } else {
            let table = $problem.mailbox[side].get_or_init(|| Table::new($board, budget));
            MateSearch { aim, table, budget }.$method($board, $($argument),*)
        }
    }};
}

impl Problem {
    pub fn new(aim: Aim) -> Self {
        Self { aim, orthodox: Default::default(), mailbox: Default::default() }
    }

    /// Every first move that forces the goal within this many moves, sorted.
    pub fn keys(&self, board: &Board, moves: u8, budget: &Budget) -> Result<Vec<Move>> {
        // The shallower searches are cheap, and show the deep one which defences hold.
        self.shortest(board, moves.saturating_sub(1), budget)?;
        search!(self, board, budget, keys(moves, false))
    }

    pub fn shortest(&self, board: &Board, most: u8, budget: &Budget) -> Result<Option<u8>> {
        search!(self, board, budget, shortest(most))
    }

    /// Each first move that fails to just one defence, with that defence.
    pub fn tries(&self, board: &Board, moves: u8, budget: &Budget) -> Result<Vec<(Move, Move)>> {
        search!(self, board, budget, tries(moves))
    }
}

impl fmt::Debug for Problem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.aim.fmt(f)
    }
}

/// A problem for each aim, made when first wanted.
#[derive(Debug, Default)]
pub struct Problems([[OnceLock<Box<Problem>>; 2]; Play::Help as usize]);

impl Problems {
    pub fn of(&self, aim: Aim) -> &Problem {
        self.0[aim.play as usize][aim.goal as usize].get_or_init(|| Box::new(Problem::new(aim)))
    }
}

pub fn perft(board: &Board, plies: u8, budget: &Budget) -> Result<u64> {
    match Orthodox::of(board) {
        Some(root) => search::perft(&root, plies.into(), budget),
        None => search::perft(board, plies.into(), budget),
    }
}
