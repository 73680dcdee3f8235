//! The kinds of puzzle: thin adapters between values and engines.

mod board;
mod csp;
mod interface;
pub mod sliding;
mod vocabulary;

pub use interface::{Caches, Declaration, Draft, Grammar, Kind, SetupRow, Statement};
pub use vocabulary::{KindVocabulary, VOCABULARY};

pub static KINDS: &[&Kind] = &[&board::KIND, &sliding::KIND, &csp::KIND];
