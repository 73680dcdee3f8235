//! A file to a command.

mod bless;
mod draw;
mod explain;
mod export;
mod fmt;
mod generate;
mod import;
mod lsp;
mod new;
mod print;
mod report;
mod run;
mod tables;

use clap::{ColorChoice, CommandFactory, Parser};

use super::options::cores;
use super::{Console, Exit, pool};

const AFTER_HELP: &str = "\
Examples:
  puz new csp first.puz      Write a starter spec
  puz run first.puz          Show its answers
  puz check                  Check every spec below this folder
  puz explain all_different  Look up a built-in or an error code

Exit codes:
  0  All is well
  1  An expectation failed, or never ran
  2  A spec is invalid, the call is wrong, or no spec was found
  3  Something is undecided: out of time or memory";

const COMPLETIONS_EXAMPLES: &str = "\
Examples:
  puz completions bash > ~/.local/share/bash-completion/completions/puz
  puz completions fish > ~/.config/fish/completions/puz.fish
  puz completions zsh > ~/.zfunc/_puz";

/// State a puzzle and what should be true of it; puz checks it
#[derive(Parser)]
#[command(name = "puz", version, after_help = AFTER_HELP, max_term_width = 100)]
pub struct Call {
    #[command(subcommand)]
    command: Command,

    /// When to use colour; `auto` honours `NO_COLOR`
    #[arg(long, global = true, value_name = "WHEN", default_value = "auto", display_order = 100)]
    pub color: ColorChoice,
}

#[derive(clap::Subcommand)]
enum Command {
    /// Show every answer and every expectation
    #[command(after_help = run::RUN_EXAMPLES)]
    Run(run::Run),
    /// Do the same work for CI: print only what is wrong, and a summary
    #[command(after_help = run::CHECK_EXAMPLES)]
    Check(run::Run),
    /// Write today's answers into the specs as expectations
    #[command(after_help = bless::EXAMPLES)]
    Bless(bless::Bless),
    /// Write the answer key or the students' copy, as a page to step through or as PDF
    #[command(after_help = report::EXAMPLES)]
    Report(report::Report),
    /// Draw a puzzle or its solution, or make a booklet of a folder
    #[command(after_help = draw::EXAMPLES)]
    Draw(draw::Draw),
    /// Make new pencil puzzles, to a size, a difficulty and a symmetry
    #[command(after_help = generate::EXAMPLES)]
    Generate(generate::Generate),
    /// Turn another program's file of puzzles into a spec
    #[command(after_help = import::EXAMPLES)]
    Import(import::Import),
    /// Write a spec's puzzles for another program
    #[command(after_help = export::EXAMPLES)]
    Export(export::Export),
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
    #[command(after_help = COMPLETIONS_EXAMPLES)]
    Completions { shell: clap_complete::Shell },
    /// Lay specs out in one way, with plain characters and aligned diagrams
    #[command(after_help = fmt::EXAMPLES)]
    Fmt(fmt::Fmt),
}

impl Call {
    pub fn run(self, console: &Console) -> Exit {
        match self.command {
            Command::Run(command) => command.run(run::Show::Everything, console),
            Command::Check(command) => command.run(run::Show::Faults, console),
            Command::Bless(command) => command.run(console),
            Command::Report(command) => command.run(console),
            Command::Draw(draw) => pool::install(cores(draw.options.jobs), || draw.run(console))?,
            Command::Generate(command) => command.run(console),
            Command::Import(command) => command.run(console),
            Command::Export(it) => pool::install(cores(it.options.jobs), || it.run(console))?,
            Command::Lsp(command) => std::thread::scope(|scope| {
                let server = pool::spawn(scope, || lsp::serve(&command.options, console))?;
                server.join().unwrap_or_else(|bug| std::panic::resume_unwind(bug))
            }),
            Command::Explain(command) => command.run(console),
            Command::New(command) => command.run(console),
            Command::Tables(command) => command.run(console),
            Command::Completions { shell } => {
                let mut script = Vec::new();
                clap_complete::generate(shell, &mut Self::command(), "puz", &mut script);
                console.print(script);
                Ok(0)
            }
            Command::Fmt(command) => command.run(console),
        }
    }
}
