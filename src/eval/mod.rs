//! Values, operators, built-ins and expressions. Nothing here knows a kind of puzzle.

pub mod builtins;
mod expression;
pub mod host;
pub mod operators;
pub mod value;

pub use expression::{Evaluator, Held, Loops, Read, World, explain, is_echo};
