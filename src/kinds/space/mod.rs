//! `space` and `game`: states, and the moves between them.

mod answers;
mod assign;
mod drawing;
pub mod game;
mod grade;
mod heuristics;
mod legend;
mod look;
mod moves;
mod notation;
mod puzzle;
mod rules;
mod search;
mod setup;
mod solutions;
mod states;

use super::Kind;
use crate::eval::Subject;

pub static KIND: Kind = Kind {
    name: "space",
    statements: || setup::STATEMENTS.iter().map(|row| row.grammar).collect(),
    answers: puzzle::Space::signatures,
    functions: &[],
    words: &[],
    local: |_| None,
    begin: |_| Box::new(setup::Setup::default()),
};
