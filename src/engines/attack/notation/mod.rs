//! Positions and moves as text.

mod fen;
mod letters;
mod san;
mod spelling;

pub use fen::{FenError, FenFault};
pub use letters::Letters;
pub use spelling::{Misread, move_words};
