//! The kinds of puzzle: thin adapters between values and engines.

mod interface;

pub use interface::{Declaration, Draft, Grammar, Kind, SetupRow, Statement};

pub static KINDS: &[&Kind] = &[
];
