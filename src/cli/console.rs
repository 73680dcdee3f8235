//! Standard output and standard error, shared with the progress line. Nothing here panics on a
//! closed pipe, as `println!` does.

use std::io::{self, Write};
use std::path::Path;
use std::sync::{Mutex, MutexGuard};

use anstream::AutoStream;
use clap::ColorChoice;
use indicatif::{ProgressBar, ProgressStyle};

use super::files;
use super::pool::lock;
use super::spool::Spool;
use crate::outcome::{Diagnostic, Sources};
use crate::report::terminal::{self, Screen};

pub struct Console {
    /// Of standard output.
    pub screen: Screen,
    color: ColorChoice,
    state: Mutex<State>,
}

#[derive(Default)]
struct State {
    progress: Option<ProgressBar>,
    /// Why standard output takes no more.
    failure: Option<io::Error>,
}

impl Console {
    pub fn new(color: ColorChoice) -> Self {
        Self { screen: screen(&io::stdout(), color), color, state: Mutex::default() }
    }

    /// Writes to standard output, at once.
    pub fn print(&self, text: impl Into<Spool>) {
        let text = text.into();
        if text.is_empty() {
            return;
        }
        let mut state = self.without_progress();
        if state.failure.is_none() {
            let mut out = AutoStream::always(io::stdout().lock());
            state.failure = text.copy_to(&mut out).and_then(|()| out.flush()).err();
        }
    }

    /// Writes to standard error.
    pub fn remark(&self, text: &str) {
        let _locked = self.without_progress();
        // There is nowhere to report that this failed.
        let _ = AutoStream::always(io::stderr()).write_all(text.as_bytes());
    }

    /// Writes a diagnostic to standard error.
    pub fn complain(&self, diagnostic: &Diagnostic, sources: &Sources) {
        self.remark(&terminal::diagnostic(diagnostic, sources, self.error_screen()));
    }

    /// Of standard error.
    pub fn error_screen(&self) -> Screen {
        screen(&io::stderr(), self.color)
    }

    /// Draws a progress line, which the next output erases, by a template of indicatif's. False if
    /// standard error is no terminal that can redraw a line.
    pub fn show_progress(&self, template: &str, message: &str, fraction: f64) -> bool {
        const STEPS: u64 = 1000;
        let style = || ProgressStyle::with_template(template).expect("the template is ours");
        let mut state = lock(&self.state);
        let bar = state.progress.get_or_insert_with(|| ProgressBar::new(STEPS).with_style(style()));
        bar.set_message(message.to_owned());
        bar.set_position((fraction * STEPS as f64) as u64);
        !bar.is_hidden()
    }

    pub fn hide_progress(&self) {
        drop(self.without_progress());
    }

    fn without_progress(&self) -> MutexGuard<'_, State> {
        let mut state = lock(&self.state);
        state.progress.take().inspect(ProgressBar::finish_and_clear);
        state
    }

    /// Whether standard output takes no more, as when `head` has had enough.
    pub fn is_closed(&self) -> bool {
        lock(&self.state).failure.is_some()
    }

    /// An error if output was lost for any reason but that its reader left.
    pub fn finish(&self) -> Result<(), Diagnostic> {
        let state = lock(&self.state);
        let lost = state.failure.as_ref().filter(|it| it.kind() != io::ErrorKind::BrokenPipe);
        lost.map_or(Ok(()), |error| Err(files::cannot_write(Path::new("standard output"), error)))
    }
}

#[cfg(unix)]
use std::os::fd::AsFd as Handle;
#[cfg(windows)]
use std::os::windows::io::AsHandle as Handle;

fn screen(stream: &(impl anstream::stream::RawStream + Handle), color: ColorChoice) -> Screen {
    const WIDEST: usize = 140;
    let color = match color {
        ColorChoice::Auto => AutoStream::choice(stream) != anstream::ColorChoice::Never,
        choice => choice == ColorChoice::Always,
    };
    let width = terminal_size::terminal_size_of(stream).map(|(width, _)| usize::from(width.0));
    Screen { color, width: width.map_or(Screen::PLAIN.width, |width| width.min(WIDEST)) }
}
