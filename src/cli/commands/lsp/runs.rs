//! Checking a document, and running it in the background under a budget that can be cancelled.

use std::path::PathBuf;
use std::sync::Arc;
use std::thread::Scope;
use std::time::Duration;

use crate::cli::find::{self, Spec};
use crate::cli::host::SpecHost;
use crate::cli::options::{Paths, RunOptions};
use crate::cli::runner::Runner;
use crate::cli::{Refusal, pool};
use crate::dispatch;
use crate::editor::Outline;
use crate::eval::host::Detail;
use crate::outcome::FileOutcome;
use crate::outcome::bug::catch_bugs;

/// For each puzzle, where neither the call nor `puz.yaml` says otherwise.
const TIMEOUT: Duration = Duration::from_secs(10);

pub struct Workers<'scope, 'env> {
    /// Reads imports for the checks made while typing. Each run has a runner of its own.
    reader: Runner,
    scope: &'scope Scope<'scope, 'env>,
}

/// A run in progress. Dropping it stops it.
pub struct Run {
    pub number: i32,
    runner: Arc<Runner>,
}

impl<'scope, 'env> Workers<'scope, 'env> {
    pub fn new(options: &RunOptions, scope: &'scope Scope<'scope, 'env>) -> Result<Self, Refusal> {
        Ok(Self { reader: Runner::new(options, &[], Detail::Values)?, scope })
    }

    pub fn analyse(&self, spec: &Spec, text: &str) -> Outline {
        let host = SpecHost::new(&self.reader, spec);
        catch_bugs(|| Outline::of(dispatch::analyse(&spec.name, text.to_owned(), &host)))
            .unwrap_or_else(|bug| Outline::refused(&spec.name, text.to_owned(), bug))
    }

    pub fn start(
        &self,
        number: i32,
        spec: Spec,
        text: String,
        done: impl FnOnce(FileOutcome) + Send + 'scope,
    ) -> Result<Run, Refusal> {
        let options = &self.reader.options;
        let timeout = options.timeout.or(spec.folder.settings.timeout).or(Some(TIMEOUT));
        let options = RunOptions { timeout, ..options.clone() };
        let runner =
            Arc::new(Runner::new(&options, std::slice::from_ref(&spec), Detail::Exhibits)?);
        let run = Run { number, runner: Arc::clone(&runner) };
        pool::spawn(self.scope, move || {
            let outcome = catch_bugs(|| runner.run(&spec, Ok(text.clone())));
            done(outcome.unwrap_or_else(|bug| FileOutcome::refused(&spec.name, text, vec![bug])));
        })?;
        Ok(run)
    }
}

impl Run {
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

/// A document as a spec in its folder, with the faults of its `puz.yaml`. One that is no file counts
/// as in the current folder.
pub fn spec_at(path: Option<PathBuf>) -> Option<(Spec, Vec<FileOutcome>)> {
    let path =
        path.filter(|path| !path.is_dir()).or_else(|| std::path::absolute("untitled.puz").ok())?;
    let mut found = find::find(&Paths { paths: vec![path] });
    Some((found.specs.pop()?, found.faults))
}
