//! `board`: attacks, moves and problems on a chess board of any size.

mod answers;
mod attacks;
mod export;
mod grade;
mod moves;
mod picture;
mod piece_list;
mod position;
mod problems;
mod puzzle;
mod reading;
mod score;
mod setup;
mod solution;
mod spelling;
mod statements;
mod task;
mod twin;
mod values;

use super::Kind;
use crate::engines::attack::{MAX_SIDE, Square};
use crate::eval::Subject;
use puzzle::Puzzle;

pub static KIND: Kind = Kind {
    name: Puzzle::NAME,
    statements: || statements::STATEMENTS.iter().map(|row| row.grammar).collect(),
    answers: Puzzle::signatures,
    functions: &[],
    words: &["white", "black", "king", "queen", "rook", "bishop", "knight", "pawn"],
    local: |name| {
        let square = Square::named(name).filter(|square| square.to_string() == name);
        square.filter(|square| square.row < MAX_SIDE).map(reading::square_value)
    },
    begin: |_| Box::new(setup::Setup::default()),
};
