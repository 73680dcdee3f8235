//! The searches, written once for both kinds of position.

mod and_or;
mod lines;
mod ordering;
mod parallel;
mod perft;
mod position;
mod root;
mod team;
mod transposition;

pub use and_or::Aim;
pub use lines::{Guide, LineSearch, Lines, Schedule, Survey};
pub use parallel::NodeCounter;
pub use perft::perft;
pub use position::{MOVE_SLOTS, Position, Result};
pub use root::MateSearch;
pub use transposition::{Bounds, Entry, Table};
