//! The `puz` command: the only part that touches files, threads, clocks and the terminal.

mod asking;
mod commands;
mod console;
mod files;
mod find;
mod host;
mod memory;
mod options;
mod output;
mod pool;
mod progress;
mod project;
mod rewrite;
mod runner;
mod sandbox;
mod settings;
mod signal;
mod spool;
mod tables;
#[cfg(test)]
mod tests;
mod watch;
mod watchdog;

use std::process::ExitCode;

use clap::{ColorChoice, Parser};

use crate::outcome::Diagnostic;
use crate::outcome::source::Sources;
use commands::Command;
use console::Console;

const AFTER_HELP: &str = "\
Examples:
  puz new csp first.puz      Write a starter spec
  puz run first.puz          Show its answers
  puz check                  Check every spec below this folder
  puz explain all_different  Look up a built-in or an error code

Exit codes:
  0  All is well
  1  An expectation failed, or a file has one and none ran
  2  A spec is invalid, the call is wrong, or no spec was found
  3  Something is undecided: out of time or memory";

/// State a puzzle and what should be true of it; puz checks it
#[derive(Parser)]
#[command(name = "puz", version, after_help = AFTER_HELP, max_term_width = 100)]
struct Call {
    #[command(subcommand)]
    command: Command,

    /// When to use colour; `auto` honours `NO_COLOR`
    #[arg(long, global = true, value_name = "WHEN", default_value = "auto", display_order = 100)]
    color: ColorChoice,
}

/// A command's exit code, or why it could not do its job at all.
type Exit = Result<u8, Refusal>;

/// Ends a command with exit code 2.
struct Refusal {
    diagnostic: Diagnostic,
    sources: Sources,
}

impl From<Diagnostic> for Refusal {
    fn from(diagnostic: Diagnostic) -> Self {
        Self { diagnostic, sources: Sources::default() }
    }
}

pub fn command_line() -> ExitCode {
    let call = Call::parse();
    let console = Console::new(call.color);
    pool::quieten_panics();
    let exit =
        pool::on_large_stack(|| call.command.run(&console)).unwrap_or_else(|bug| Err(bug.into()));
    let exit = exit.and_then(|code| console.finish().map(|()| code).map_err(Refusal::from));
    ExitCode::from(exit.unwrap_or_else(|Refusal { diagnostic, sources }| {
        console.complain(&diagnostic, &sources);
        2
    }))
}
