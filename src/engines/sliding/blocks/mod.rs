//! Searches that hold for every sliding puzzle, over a store of packed positions.

mod best_first;
mod bound;
mod breadth_first;
mod moves;
mod store;

pub use best_first::{MoveOrder, NodeCounts, Outcome, best_first};
pub use bound::lower_bound;
pub use breadth_first::{count_shortest, layers};
pub use moves::{Move, MoveGenerator};
