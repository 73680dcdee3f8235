//! `puz lsp`: a language server on standard input and output. What it says comes from
//! `crate::editor`; this folder holds the messages, the threads and the files.

mod client;
mod convert;
mod open;
mod requests;
mod runs;
mod server;
mod transport;

use crate::cli::options::RunOptions;
pub use server::serve;

pub const EXAMPLES: &str = "\
Examples:
  puz lsp               The command to give your editor for .puz files
  puz lsp --timeout 60  Allow each puzzle longer than the 10 seconds that it gets here";

#[derive(clap::Args)]
pub struct Lsp {
    #[command(flatten)]
    pub options: RunOptions,

    /// Some clients always pass this
    #[arg(long, hide = true)]
    stdio: bool,
}
