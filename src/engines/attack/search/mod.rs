//! The searches, written once for both kinds of position.

mod duel;
mod help;
mod ordering;
mod perft;
mod position;
mod prover;
mod table;
mod team;

pub use duel::{Bounds, Duel, Goal};
pub use help::helpmates;
pub use perft::perft;
pub use position::{MOVE_SLOTS, Position};
pub use table::Table;
