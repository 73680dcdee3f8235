//! Positions and moves as text. An error comes with the part of the text that is at fault.

mod fen;
mod pgn;
mod read_move;
mod san;

pub use fen::{FenFault, split_uci_position};
pub use pgn::{Movetext, PgnFault};
pub use read_move::MoveFault;
