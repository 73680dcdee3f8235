//! A file to a command.

mod run;

use super::{Console, Exit};

#[derive(clap::Subcommand)]
pub enum Command {
    /// Show every answer and every expectation
    #[command(after_help = run::RUN_EXAMPLES)]
    Run(run::Run),
    /// Do the same work for CI: print only what is wrong, and a summary
    #[command(after_help = run::CHECK_EXAMPLES)]
    Check(run::Run),
}

impl Command {
    pub fn run(self, console: &Console) -> Exit {
        match self {
            Self::Run(command) => command.run(run::Show::Everything, console),
            Self::Check(command) => command.run(run::Show::Faults, console),
        }
    }
}
