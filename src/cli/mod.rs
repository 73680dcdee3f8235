//! The `puz` command: the only part that touches files, threads, clocks and the terminal.

mod batch;
mod commands;
mod console;
mod conversion;
mod exit;
mod files;
mod find;
mod github;
mod host;
mod inputs;
mod limits;
mod memory;
mod options;
mod output;
mod pool;
mod progress;
mod project;
mod render;
mod rewrite;
mod runner;
mod sandbox;
mod settings;
mod signal;
mod spool;
mod tables;
#[cfg(test)]
mod tests;
mod unused;
mod watch;

use std::process::ExitCode;

use clap::Parser;

use crate::outcome::bug::catch_bugs;
use console::Console;
use exit::{Exit, Refusal};

pub fn command_line() -> ExitCode {
    let call = commands::Call::parse();
    let console = Console::new(call.color);
    pool::quieten_panics();
    let exit: Exit = catch_bugs(|| call.run(&console)).unwrap_or_else(|bug| Err(bug.into()));
    let exit = exit.and_then(|code| console.finish().map(|()| code).map_err(Refusal::from));
    ExitCode::from(exit.unwrap_or_else(|Refusal { diagnostic, sources }| {
        console.complain(&diagnostic, &sources);
        2
    }))
}
