//! Sliding puzzles: parity, optimal search for tiles and for blocks, and the textbook searches.

mod blocks;
mod grid;
mod heuristics;
mod labelling;
mod notation;
mod parallel;
mod pdb;
mod pruner;
mod puzzle;
mod shuffle;
mod solvability;
mod solve;
mod stopped;
mod textbook;
mod tiles;

pub use blocks::{MoveOrder, NodeCounts};
pub use grid::{Cell, Direction, Grid};
pub use heuristics::{Heuristic, Unfit};
pub use notation::{DIRECTIONS, is_separator, parse_runs};
#[cfg(fuzzing)]
pub use pdb::testing::damaged_table;
pub use pdb::{TableName, TableStore, Tables};
pub use puzzle::{Content, Metric, Piece, PieceClass, Puzzle, Rules, Shape, Step};
pub use shuffle::shuffled;
pub use solvability::{Solvability, Solved, decide_without_search};
pub use solve::{
    Solution, count_shortest, is_classic_and_open, layers, open_states, quick_solution, shortest,
    upper_bound,
};
pub use stopped::Stopped;
pub use textbook::{Method, run_textbook};

#[cfg(test)]
mod tests;
