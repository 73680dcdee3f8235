//! `csp`: variables and constraints, between the language's values and the constraint engine.

mod ac3;
mod answers;
mod attempt;
mod backtrack;
mod conflicts;
mod constraint;
mod deductions;
pub mod draft;
mod generate;
mod givens;
pub mod grading;
mod graph;
mod layout;
mod min_conflicts;
pub mod names;
pub mod order;
mod parts;
mod path_frames;
mod puzzle;
mod random_solution;
mod rule_uses;
mod scene;
mod sentences;
mod setup;
mod show;
mod solutions;
pub mod variables;

use super::Kind;
use crate::eval::Subject;

pub static KIND: Kind = Kind {
    name: "csp",
    statements: || setup::STATEMENTS.iter().map(|row| row.grammar).collect(),
    answers: puzzle::Puzzle::signatures,
    functions: &[givens::GIVENS],
    words: &[],
    local: |_| None,
    begin: |_| Box::new(setup::Setup::default()),
};
