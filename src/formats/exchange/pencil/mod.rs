//! The forms in which pencil puzzles are passed around. Only these files know a genre by name.

pub mod addresses;
pub mod fpuzzles;
mod grid;
pub mod nonogram;
pub mod puzzlink;
mod spec;
mod stated;
pub mod sudoku;

pub use grid::Grid;
pub use spec::{bracketed, diagram, indented, label};

use crate::outcome::{Diagnostic, Unreadable, Unwritable};

type Read<T> = Result<T, Unreadable>;
type Written<T> = Result<T, Unwritable>;

/// Gives an error the way forward that its reason has.
fn with_help(error: Diagnostic, reason: &dyn miette::Diagnostic) -> Diagnostic {
    match reason.help() {
        Some(help) => error.help(help.to_string()),
        None => error,
    }
}
