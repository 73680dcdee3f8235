//! Standard output and standard error, shared with the progress line. Nothing here panics on a
//! closed pipe, as `println!` does.

use std::io::{self, IsTerminal, Write};
use std::path::Path;
use std::sync::{Arc, Mutex};

use anstream::AutoStream;
use clap::ColorChoice;

use super::files;
use super::pool::lock;
use super::spool::Spool;
use crate::outcome::Diagnostic;
use crate::outcome::source::Sources;
use crate::report::terminal::{self, Screen};

const ERASE_LINE: &str = "\r\x1b[K";

/// Clones are handles to the same console.
#[derive(Clone)]
pub struct Console {
    /// Of standard output.
    pub screen: Screen,
    color: ColorChoice,
    state: Arc<Mutex<State>>,
}

#[derive(Default)]
struct State {
    shows_status: bool,
    /// Why standard output takes no more.
    failure: Option<io::Error>,
}

impl Console {
    pub fn new(color: ColorChoice) -> Self {
        Self { screen: screen(&io::stdout(), color), color, state: Arc::default() }
    }

    /// Writes to standard output, at once.
    pub fn print(&self, text: &str) {
        self.print_spool(text.into());
    }

    pub fn print_spool(&self, text: Spool) {
        if text.is_empty() {
            return;
        }
        let mut state = lock(&self.state);
        state.erase_status();
        if state.failure.is_none() {
            let mut out = AutoStream::always(io::stdout().lock());
            state.failure = text.copy_to(&mut out).and_then(|()| out.flush()).err();
        }
    }

    /// Writes to standard error.
    pub fn remark(&self, text: &str) {
        let mut state = lock(&self.state);
        state.erase_status();
        to_standard_error(text);
    }

    /// Writes a diagnostic to standard error.
    pub fn complain(&self, diagnostic: &Diagnostic, sources: &Sources) {
        self.remark(&terminal::diagnostic(diagnostic, sources, self.error_screen()));
    }

    /// Of standard error.
    pub fn error_screen(&self) -> Screen {
        screen(&io::stderr(), self.color)
    }

    /// The width of standard error, if that is a terminal that can redraw a line.
    pub fn status_width() -> Option<usize> {
        let is_dumb = std::env::var_os("TERM").is_some_and(|name| name == "dumb");
        (io::stderr().is_terminal() && !is_dumb).then(|| width(&io::stderr()).unwrap_or(80))
    }

    /// Shows a line that the next output erases. An empty one only erases.
    pub fn show_status(&self, line: &str) {
        // Output that waits on a full pipe must not hold up the watchdog, which calls this.
        let Ok(mut state) = self.state.try_lock() else { return };
        if state.shows_status || !line.is_empty() {
            to_standard_error(&format!("{ERASE_LINE}{line}"));
        }
        state.shows_status = !line.is_empty();
    }

    /// Whether standard output takes no more, as when `head` has had enough.
    pub fn is_closed(&self) -> bool {
        lock(&self.state).failure.is_some()
    }

    /// An error if output was lost for any reason but that its reader left.
    pub fn finish(&self) -> Result<(), Diagnostic> {
        match &lock(&self.state).failure {
            Some(error) if error.kind() != io::ErrorKind::BrokenPipe => {
                Err(files::cannot_write(Path::new("standard output"), error))
            }
            _ => Ok(()),
        }
    }
}

impl State {
    fn erase_status(&mut self) {
        if std::mem::take(&mut self.shows_status) {
            to_standard_error(ERASE_LINE);
        }
    }
}

/// There is nowhere to report that this failed.
pub fn to_standard_error(text: &str) {
    let _ = AutoStream::always(io::stderr()).write_all(text.as_bytes());
}

#[cfg(unix)]
use std::os::fd::AsFd as Handle;
#[cfg(windows)]
use std::os::windows::io::AsHandle as Handle;

fn width(stream: &impl Handle) -> Option<usize> {
    terminal_size::terminal_size_of(stream).map(|(width, _)| usize::from(width.0))
}

fn screen(stream: &(impl anstream::stream::RawStream + Handle), color: ColorChoice) -> Screen {
    const WIDEST: usize = 140;
    let color = match color {
        ColorChoice::Auto => AutoStream::choice(stream) != anstream::ColorChoice::Never,
        choice => choice == ColorChoice::Always,
    };
    Screen { color, width: width(stream).map_or(Screen::PLAIN.width, |width| width.min(WIDEST)) }
}
