//! The searches, written once for both kinds of position.

mod and_or;
mod helpmate;
mod ordering;
mod parallel;
mod perft;
mod position;
mod transposition;

pub use and_or::{Goal, MateSearch};
pub use helpmate::helpmates;
pub use perft::perft;
pub use position::{MOVE_SLOTS, Position, Result};
pub use transposition::{Bounds, Table};
