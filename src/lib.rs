//! State a puzzle and what should be true of it; `puzspec` checks it.

mod bless;
mod cli;
mod data;
mod value;
mod resolve;
mod operators;
mod kinds;
mod eval;
mod dispatch;
mod builtins;
mod editor;
mod engines;
mod format;
mod ground;
mod host;
mod ir;
mod outcome;
mod report;
mod source;
mod syntax;

/// The `puz` command.
#[doc(hidden)]
#[must_use]
pub fn command_line() -> std::process::ExitCode {
    cli::command_line()
}
