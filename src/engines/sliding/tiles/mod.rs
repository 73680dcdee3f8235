//! The classic puzzle: distinct tiles and one blank on an open rectangle.

mod additive;
mod board;
mod conflicts;
mod deepening;
mod layers;
mod optimal;
mod pruner;
mod quick;

pub use board::TileBoard;
pub use layers::{MAX_RANKED_CELLS, layers};
pub use optimal::{count_shortest, shortest};
pub use pruner::Pruner;
pub use quick::quick_solution;

#[cfg(test)]
mod tests;
