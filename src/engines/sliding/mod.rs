//! Sliding puzzles: parity, and optimal search for tiles and for blocks.

mod blocks;
mod completions;
mod grid;
mod heuristics;
mod labelling;
mod notation;
mod parallel;
mod pdb;
mod pruner;
mod puzzle;
mod scramble;
mod shuffle;
mod solvability;
mod solve;
mod stopped;
mod tiles;

pub use blocks::{MoveOrder, Positions};
pub use grid::{Cell, Direction, Grid};
pub use heuristics::{Heuristic, Unfit};
pub use notation::{DIRECTIONS, is_separator, parse_runs};
#[cfg(fuzzing)]
pub use pdb::testing::damaged_table;
pub use pdb::{TableName, TableStore, Tables};
pub use puzzle::{Content, Metric, Piece, PieceClass, Puzzle, Rules, Shape, Step};
pub use scramble::scrambled;
pub use shuffle::shuffled;
pub use solvability::{Solvability, Solved, decide_without_search};
pub use solve::{
    Solution, count_shortest, is_classic_and_open, layers, open_states, quick_solution, shortest,
    upper_bound,
};
pub use stopped::Stopped;

#[cfg(test)]
mod tests;
