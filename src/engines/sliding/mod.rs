//! Sliding puzzles: parity, optimal search for tiles and for blocks, and the textbook searches.

mod blocks;
mod grid;
mod heuristics;
mod labelling;
mod lessons;
mod notation;
mod puzzle;
mod shuffle;
mod solve;
mod tables;
mod tiles;
mod verdict;

pub use blocks::{Effort, Order};
pub use grid::{Cell, Direction, Grid};
pub use heuristics::{Heuristic, Unfit};
pub use lessons::{Method, lesson};
pub use notation::{DIRECTIONS, is_separator, parse_runs};
pub use puzzle::{Content, Family, Metric, Piece, Puzzle, Rules, Shape, Step};
pub use shuffle::shuffled;
pub use solve::{
    Solution, Stopped, count_shortest, is_classic_and_open, layers, open_states, quick_solution,
    shortest, upper_bound,
};
#[cfg(fuzzing)]
pub use tables::testing::damaged_table;
pub use tables::{TableName, TableStore, Tables};
pub use verdict::{Verdict, at_a_glance};

/// Runs the same work on this many threads, the caller's included.
fn on_threads<T: Send>(threads: usize, work: impl Fn() -> T + Sync) -> Vec<T> {
    std::thread::scope(|scope| {
        // The work shares itself out, so a thread that cannot start is only time lost.
        let spawn = |_| std::thread::Builder::new().spawn_scoped(scope, &work).ok();
        let helpers: Vec<_> = (1..threads).filter_map(spawn).collect();
        let own = work();
        let joined = helpers
            .into_iter()
            .map(|helper| helper.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)));
        joined.chain([own]).collect()
    })
}

#[cfg(test)]
mod tests;
