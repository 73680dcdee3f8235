//! The kinds of puzzle: each one's statements and answers, and the evidence that goes with them.

mod board;
mod csp;
mod interface;
pub mod sliding;
mod vocabulary;

pub use interface::{Caches, Declaration, Grammar, Kind, PuzzleBuilder, SetupRow, Statement};
pub use vocabulary::{KindVocabulary, VOCABULARY};

pub static KINDS: &[&Kind] = &[&board::KIND, &sliding::KIND, &csp::KIND];
