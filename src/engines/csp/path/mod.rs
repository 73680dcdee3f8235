//! The solving path: deductions from the clues, the simplest first, each with a minimal set of
//! constraints that forces it (Espasa and others, 2021).
//!
//! Each step is sought in stages: what one constraint says alone, then a supposition that fails by
//! propagation, then one that takes a search to refute.

mod difficulty;
mod finder;
mod lazy;
mod lookahead;
mod single;
mod state;

pub use difficulty::{difficulty, effort};
pub use finder::solving_path;
pub use state::{Step, Technique, start};
