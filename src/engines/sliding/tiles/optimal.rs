//! The outer loop of IDA* (Korf, 1985), which moves to stronger pattern databases as the work grows.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::additive::Additive;
use super::board::TileBoard;
use super::ida_star::{Found, Halt, Search, Tree, Want};
use super::linear_conflict::LinearConflict;
use crate::engines::sliding::Stopped;
use crate::engines::sliding::grid::Direction;
use crate::engines::sliding::pdb::{AdditiveHeuristic, Tables};
use crate::engines::sliding::pruner::Pruner;
use crate::model::budget::Budget;

/// A pass is shared among threads once those before it have generated this many nodes.
const WORTH_THREADS: u64 = if cfg!(test) { 50 } else { 50_000 };

/// The first shortest solution of a solvable board, in dictionary order.
pub fn shortest(
    board: &TileBoard,
    tables: &Tables,
    budget: &Budget,
) -> Result<Vec<Direction>, Stopped> {
    let mut task = Task { board, want: Want::First, length: 0, budget };
    Ok(task.run(tables)?.first.unwrap_or_default())
}

/// How many solutions have this length, which none is shorter than.
pub fn count_shortest(
    board: &TileBoard,
    length: usize,
    tables: &Tables,
    budget: &Budget,
) -> Result<u64, Stopped> {
    Ok(Task { board, want: Want::Count, length: length as u32, budget }.run(tables)?.count)
}

struct Task<'a> {
    board: &'a TileBoard,
    want: Want,
    /// No solution is shorter.
    length: u32,
    budget: &'a Budget,
}

impl Task<'_> {
    fn run(&mut self, tables: &Tables) -> Result<Found, Stopped> {
        let (grid, blank_home) = (self.board.grid, self.board.blank_home());
        loop {
            let heuristic = tables.heuristic(grid, blank_home);
            let (outcome, nodes) = match heuristic.views.len() {
                0 => self.deepen(&LinearConflict::new(self.board), &heuristic, tables),
                1 => self.deepen(
                    &Additive::<1>::new(self.board, &heuristic.views),
                    &heuristic,
                    tables,
                ),
                _ => self.deepen(
                    &Additive::<2>::new(self.board, &heuristic.views),
                    &heuristic,
                    tables,
                ),
            };
            tables.record(grid, blank_home, nodes);
            let stopped = |why| Stopped { why, at_least: self.length as usize };
            match outcome {
                Ok(found) => return Ok(found),
                Err(Halt::Undecided(why)) => return Err(stopped(why)),
                Err(Halt::NodeLimit) => {
                    tables.upgrade(grid, blank_home, self.budget).map_err(stopped)?;
                }
            }
        }
    }

    /// The outcome, and how many nodes it took.
    fn deepen(
        &mut self,
        tree: &impl Tree,
        heuristic: &AdditiveHeuristic,
        tables: &Tables,
    ) -> (Result<Found, Halt>, u64) {
        let estimate = tree.estimate();
        // A puzzle with two goals counts the solutions of both at the length of the nearer.
        if self.want == Want::Count && (estimate > self.length || (estimate + self.length) % 2 == 1)
        {
            return (Ok(Found::default()), 0);
        }
        if estimate == 0 {
            return (Ok(Found { first: Some(Vec::new()), count: 1 }), 0);
        }
        self.length = self.length.max(estimate);
        let reversals;
        let pruner = if let (Want::First, Some(pruner)) = (self.want, &heuristic.pruner) {
            pruner
        } else {
            reversals = Pruner::reversals(self.board.grid);
            &reversals
        };
        let Self { want, budget, .. } = *self;
        let (node_limit, nodes) = (heuristic.node_limit, AtomicU64::new(0));
        let search = Search { pruner, want, budget, tables, node_limit, nodes };
        loop {
            budget.announce(format!("depth {}", self.length));
            // A count is a single pass, so only the tables in use tell how hard it is.
            let hard = search.nodes.load(Relaxed) >= WORTH_THREADS
                || (want == Want::Count && !heuristic.views.is_empty());
            match search.pass(tree, self.length, if hard { budget.threads() } else { 1 }) {
                // Every solution's length has the parity of the estimate.
                Ok(found) if found.count == 0 && want == Want::First => self.length += 2,
                outcome => return (outcome, search.nodes.into_inner()),
            }
        }
    }
}
