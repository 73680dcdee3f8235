//! The searches, written once for both kinds of position.

mod and_or;
mod helpmate;
mod mate;
mod ordering;
mod parallel;
mod perft;
mod position;
mod root;
mod transposition;

pub use helpmate::helpmates;
pub use mate::{Bounds, Goal, MateSearch};
pub use perft::perft;
pub use position::{MOVE_SLOTS, Position, Result};
pub use transposition::Table;
