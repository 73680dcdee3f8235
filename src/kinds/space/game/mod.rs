//! `game`: two players who see everything.

mod answers;
mod grade;
mod puzzle;
mod setup;
mod show;
mod textbook;
mod turn;

use crate::eval::Subject;
use crate::kinds::Kind;

pub static KIND: Kind = Kind {
    name: "game",
    statements: || setup::STATEMENTS.iter().map(|row| row.grammar).collect(),
    answers: puzzle::Position::signatures,
    functions: &[],
    words: &[],
    local: |_| None,
    begin: |_| Box::new(setup::Setup::default()),
};
