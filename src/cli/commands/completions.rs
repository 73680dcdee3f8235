//! `puz completions`.

use clap_complete::Shell;

use crate::cli::Console;

pub const EXAMPLES: &str = "\
Examples:
  puz completions bash > ~/.local/share/bash-completion/completions/puz
  puz completions fish > ~/.config/fish/completions/puz.fish
  puz completions zsh > ~/.zfunc/_puz";

#[derive(clap::Args)]
pub struct Completions {
    shell: Shell,
}

impl Completions {
    pub fn run(&self, mut puz: clap::Command, console: &Console) -> u8 {
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut puz, "puz", &mut script);
        console.print_spool(script.into());
        0
    }
}
