//! The chess attack evaluator and the problem searches.
//!
//! [`Board`] is the general position: any size, any pieces, any arrangement. The searches are
//! written once over `search::Position`, and run on bitboards whenever a board is orthodox chess.

mod general;
mod notation;
mod orthodox;
mod piece;
mod problem;
mod search;
mod solution;
mod square;
#[cfg(test)]
mod tests;

pub use general::{Arrangement, Board, Castling, MAX_SIDE};
pub use notation::{FenError, FenFault, Letters, Misread, move_words};
pub use piece::{Fairy, Kind, Piece, Side};
pub use problem::{MAX_MOVES, Problem, helpmates, perft};
pub use search::Goal;
pub use solution::{Attack, Defence, Solution};
pub use square::{Move, Square};
