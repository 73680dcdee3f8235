//! The chess attack evaluator and the problem searches.
//!
//! [`Board`] is the general position, a mailbox: any size, any pieces, any arrangement. The searches
//! are written once over `search::Position`, and run on bitboards whenever a board is orthodox chess.

mod castling;
mod letters;
mod lines;
mod mailbox;
mod notation;
mod orthodox;
mod piece;
mod problem;
mod search;
mod solution;
mod square;
#[cfg(test)]
mod tests;
mod variations;

pub use castling::Castling;
pub use letters::{Language, Letters};
pub use lines::lines;
pub use mailbox::{Arrangement, Board, MAX_SIDE};
pub use notation::{FenFault, MoveFault, Movetext, PgnFault, split_uci_position};
pub use piece::{Kind, Piece, Side};
pub use problem::{Problem, Problems, perft};
pub use search::{Aim, Schedule};
pub use solution::{Attack, Defence};
pub use square::{Move, Square};
pub use variations::Variations;
