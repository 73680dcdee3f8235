//! A file to a command.

mod bless;
mod completions;
mod draw;
mod explain;
mod fmt;
mod lsp;
mod new;
mod report;
mod run;
mod tables;

use super::{Console, Exit};

#[derive(clap::Subcommand)]
pub enum Command {
    /// Show every answer and every expectation
    #[command(after_help = run::RUN_EXAMPLES)]
    Run(run::Run),
    /// Do the same work for CI: print only what is wrong, and a summary
    #[command(after_help = run::CHECK_EXAMPLES)]
    Check(run::Run),
    /// Write today's answers into the specs as expectations
    #[command(after_help = bless::EXAMPLES)]
    Bless(bless::Bless),
    /// Write one self-contained HTML page, with pictures and traces to step through
    #[command(after_help = report::EXAMPLES)]
    Report(report::Report),
    /// Draw a board, a sliding puzzle, a grid or a constraint graph
    #[command(after_help = draw::EXAMPLES)]
    Draw(draw::Draw),
    /// Serve an editor: diagnostics, answers, hover, completion and formatting
    #[command(after_help = lsp::EXAMPLES)]
    Lsp(lsp::Lsp),
    /// Explain an error code, a built-in or a kind of puzzle, with an example
    #[command(after_help = explain::EXAMPLES)]
    Explain(explain::Explain),
    /// Write a starter spec that passes
    #[command(after_help = new::EXAMPLES)]
    New(new::New),
    /// List, build or clear the cached search tables of sliding puzzles
    #[command(after_help = tables::EXAMPLES)]
    Tables(tables::Tables),
    /// Print the completion script for a shell
    #[command(after_help = completions::EXAMPLES)]
    Completions(completions::Completions),
    /// Lay specs out in one way, with plain characters and aligned diagrams
    #[command(after_help = fmt::EXAMPLES)]
    Fmt(fmt::Fmt),
}

impl Command {
    pub fn run(self, console: &Console) -> Exit {
        match self {
            Self::Run(command) => command.run(run::Show::Everything, console),
            Self::Check(command) => command.run(run::Show::Faults, console),
            Self::Bless(command) => command.run(console),
            Self::Report(command) => command.run(console),
            Self::Draw(command) => command.run(console),
            Self::Lsp(command) => command.run(console),
            Self::Explain(command) => command.run(console),
            Self::New(command) => command.run(console),
            Self::Tables(command) => command.run(console),
            Self::Completions(command) => Ok(command.run(console)),
            Self::Fmt(command) => command.run(console),
        }
    }
}
