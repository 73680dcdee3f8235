//! `puz lsp`: a language server on standard input and output. What it says comes from
//! `crate::editor`; this folder holds the messages, the threads and the files.

mod requests;
mod runs;
mod server;

use std::io;
use std::sync::mpsc;
use std::thread;

use lsp_server::Message;

use crate::cli::options::RunOptions;
use crate::cli::{Console, Exit};
use crate::outcome::FileOutcome;
use server::Server;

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

enum Event {
    Message(Message),
    /// The run with this number has ended.
    Ran(u64, Box<FileOutcome>),
    /// The client has gone, or has sent something that is no message.
    Closed(Option<io::Error>),
}

impl Lsp {
    pub fn run(&self, console: &Console) -> Exit {
        let (sender, events) = mpsc::channel();
        let from_client = sender.clone();
        // Nothing waits for this thread, which may be blocked on a read when the server ends.
        thread::spawn(move || {
            loop {
                let (event, is_last) = match Message::read(&mut io::stdin().lock()) {
                    Ok(Some(message)) => (Event::Message(message), false),
                    ended => (Event::Closed(ended.err()), true),
                };
                if from_client.send(event).is_err() || is_last {
                    return;
                }
            }
        });
        thread::scope(
            |scope| Ok(Server::new(&self.options, scope, sender)?.serve(&events, console)),
        )
    }
}

/// If the client has gone, the reading thread finds that out too.
fn send(message: impl Into<Message>) {
    let _ = message.into().write(&mut io::stdout().lock());
}

fn notify(method: &str, params: serde_json::Value) {
    send(lsp_server::Notification::new(method.to_owned(), params));
}
