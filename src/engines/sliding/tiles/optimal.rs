//! Shortest solutions: deepens the search, and takes up stronger tables as the work pays for them.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::additive::Additive;
use super::board::TileBoard;
use super::conflicts::Conflicts;
use super::deepening::{Found, Halt, Search, Tree, Want};
use super::pruner::Pruner;
use crate::engines::sliding::Stopped;
use crate::engines::sliding::grid::Direction;
use crate::engines::sliding::tables::{Kit, Tables};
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
            let kit = tables.kit(grid, blank_home);
            let (outcome, nodes) = match kit.views.len() {
                0 => self.deepen(&Conflicts::new(self.board), &kit),
                1 => self.deepen(&Additive::<1>::new(self.board, &kit.views), &kit),
                _ => self.deepen(&Additive::<2>::new(self.board, &kit.views), &kit),
            };
            tables.record(grid, blank_home, nodes);
            let stopped = |why| Stopped { why, at_least: self.length as usize };
            match outcome {
                Ok(found) => return Ok(found),
                Err(Halt::Undecided(why)) => return Err(stopped(why)),
                Err(Halt::Allowance) => {
                    tables.improve(grid, blank_home, self.budget).map_err(stopped)?;
                }
            }
        }
    }

    /// The outcome, and how many nodes it took.
    fn deepen(&mut self, tree: &impl Tree, kit: &Kit) -> (Result<Found, Halt>, u64) {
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
        let pruner = if let (Want::First, Some(pruner)) = (self.want, &kit.pruner) {
            pruner
        } else {
            reversals = Pruner::reversals(self.board.grid);
            &reversals
        };
        let Self { want, budget, .. } = *self;
        let (allowance, nodes) = (kit.allowance, AtomicU64::new(0));
        let search = Search { pruner, want, budget, allowance, nodes };
        loop {
            budget.announce(format!("depth {}", self.length));
            // A count is a single pass, so only the tables in use tell how hard it is.
            let hard = search.nodes.load(Relaxed) >= WORTH_THREADS
                || (want == Want::Count && !kit.views.is_empty());
            match search.pass(tree, self.length, if hard { budget.threads() } else { 1 }) {
                // Every solution's length has the parity of the estimate.
                Ok(found) if found.count == 0 && want == Want::First => self.length += 2,
                outcome => return (outcome, search.nodes.into_inner()),
            }
        }
    }
}
