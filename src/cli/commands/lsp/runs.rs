//! Running a document in the background, under a budget that can be cancelled.

use std::sync::Arc;
use std::sync::mpsc::Sender;
use std::thread::Scope;
use std::time::Duration;

use super::Event;
use crate::cli::find::{self, Spec};
use crate::cli::options::{Paths, RunOptions};
use crate::cli::runner::Runner;
use crate::cli::{Refusal, pool};
use crate::editor::uri;
use crate::eval::host::Detail;
use crate::outcome::FileOutcome;
use crate::outcome::bug::catch_bugs;

/// For each puzzle, where neither the call nor `puz.yaml` says otherwise.
const TIMEOUT: Duration = Duration::from_secs(10);

/// A run in progress. Dropping it stops it.
pub struct Run {
    pub number: u64,
    runner: Arc<Runner>,
}

impl Run {
    pub fn start<'scope>(
        number: u64,
        (spec, text): (Arc<Spec>, String),
        options: &RunOptions,
        scope: &'scope Scope<'scope, '_>,
        events: Sender<Event>,
    ) -> Result<Self, Refusal> {
        let timeout = options.timeout.or(spec.folder.settings.timeout).or(Some(TIMEOUT));
        let options = RunOptions { timeout, ..options.clone() };
        let runner =
            Arc::new(Runner::new(&options, std::slice::from_ref(&spec), Detail::Exhibits)?);
        let run = Self { number, runner: Arc::clone(&runner) };
        pool::spawn(scope, move || {
            let outcome = catch_bugs(|| runner.run(&spec, Ok(text.clone())))
                .unwrap_or_else(|bug| FileOutcome::refused(&spec.name, text, vec![bug]));
            let _ = events.send(Event::Ran(number, Box::new(outcome)));
        })?;
        Ok(run)
    }

    /// Makes what is left undecided. The run still reports what it knows.
    pub fn cancel(&self) {
        self.runner.interrupt();
    }
}

impl Drop for Run {
    fn drop(&mut self) {
        self.cancel();
    }
}

/// A document as a spec in its folder. One that is no file counts as in the current folder.
pub fn spec_of(uri: &str) -> Option<Spec> {
    let path = uri::to_path(uri)
        .filter(|path| !path.is_dir())
        .or_else(|| std::path::absolute("untitled.puz").ok())?;
    find::find(&Paths { paths: vec![path] }).specs.pop()
}
