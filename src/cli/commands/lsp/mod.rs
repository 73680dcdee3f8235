//! `puz lsp`: a language server on standard input and output. What it says comes from
//! `crate::editor`; this folder holds the messages, the threads and the files.

mod client;
mod convert;
mod open;
mod requests;
mod runs;
mod server;
mod transport;

use std::sync::mpsc;
use std::thread;

use crate::cli::options::RunOptions;
use crate::cli::{Console, Exit};
use runs::Workers;
use server::{Event, Server};

pub const EXAMPLES: &str = "\
Examples:
  puz lsp               The command to give your editor for .puz files
  puz lsp --timeout 60  Allow each puzzle longer than the 10 seconds that it gets here";

#[derive(clap::Args)]
pub struct Lsp {
    #[command(flatten)]
    options: RunOptions,

    /// Some clients always pass this
    #[arg(long, hide = true)]
    stdio: bool,
}

impl Lsp {
    pub fn run(&self, console: &Console) -> Exit {
        let (sender, events) = mpsc::channel();
        let from_client = sender.clone();
        // Nothing waits for this thread, which may be blocked on a read when the server ends.
        thread::spawn(move || {
            let messages = std::iter::from_fn(|| transport::read(&mut std::io::stdin().lock()));
            messages
                .map(Event::Message)
                .chain([Event::Closed])
                .all(|it| from_client.send(it).is_ok())
        });
        thread::scope(|scope| {
            Ok(Server::new(Workers::new(&self.options, scope)?, sender).serve(&events, console))
        })
    }
}
