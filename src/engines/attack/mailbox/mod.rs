//! The general position: a mailbox, which is an array of cells with a border, and piece lists.

mod arrangement;
mod attacks;
mod board;
mod moves;
mod position;
mod rules;

pub use arrangement::Arrangement;
pub use board::Board;
pub use rules::MAX_SIDE;
