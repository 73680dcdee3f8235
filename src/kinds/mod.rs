//! The kinds of puzzle: each one's statements and answers, and the evidence that goes with them.

mod board;
mod csp;
pub mod draw;
mod grade;
mod interface;
mod once;
mod search;
pub mod sliding;
mod space;
mod vocabulary;

pub use csp::{draft::Draft, grading, order::range_of};
pub use interface::{
    Caches, Declaration, Grammar, Kind, LibraryUse, PuzzleBuilder, SetupRow, Statement,
};
use once::once;
pub use vocabulary::{KindVocabulary, VOCABULARY};

pub static KINDS: &[&Kind] =
    &[&board::KIND, &sliding::KIND, &csp::KIND, &space::KIND, &space::game::KIND];
