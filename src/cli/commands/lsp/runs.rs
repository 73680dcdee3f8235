//! Running a document in the background, under a budget that can be cancelled.

use std::sync::Arc;
use std::thread::Scope;
use std::time::Duration;

use lsp_server::Request;
use lsp_types::notification::Progress;
use lsp_types::{ProgressParams, ProgressParamsValue, ProgressToken, WorkDoneProgress};

use super::transport::notify;
use crate::cli::find::Spec;
use crate::cli::options::RunOptions;
use crate::cli::runner::Runner;
use crate::cli::{Refusal, pool};
use crate::eval::Detail;
use crate::outcome::{FileOutcome, bug::catch_bugs};

/// For each puzzle, where neither the call nor `puz.yaml` says otherwise.
const TIMEOUT: Duration = Duration::from_secs(10);

/// A run in progress. Dropping it stops it.
pub struct Run {
    pub number: i32,
    runner: Arc<Runner>,
    /// Whether the client is showing its progress.
    pub is_shown: bool,
    /// Requests for hints, which wait for it.
    pub waiting: Vec<Request>,
}

impl Run {
    pub fn start<'scope>(
        scope: &'scope Scope<'scope, '_>,
        options: &RunOptions,
        number: i32,
        spec: Spec,
        text: String,
        done: impl FnOnce(FileOutcome) + Send + 'scope,
    ) -> Result<Self, Refusal> {
        let timeout = options.timeout.or(spec.folder.settings.timeout).or(Some(TIMEOUT));
        let options = RunOptions { timeout, ..options.clone() };
        let runner = Runner::new(&options, std::slice::from_ref(&spec), Detail::Exhibits)?;
        let runner = Arc::new(runner);
        let shared = Arc::clone(&runner);
        pool::spawn(scope, move || {
            let outcome = catch_bugs(|| shared.run(&spec, Ok(text.clone())));
            done(outcome.unwrap_or_else(|bug| FileOutcome::refused(&spec.name, text, vec![bug])));
        })?;
        Ok(Self { number, runner, is_shown: false, waiting: Vec::new() })
    }

    pub fn report(&self, progress: WorkDoneProgress) {
        let value = ProgressParamsValue::WorkDone(progress);
        notify::<Progress>(ProgressParams { token: ProgressToken::Number(self.number), value });
    }

    /// Makes what is left undecided. The run still reports what it knows.
    pub fn cancel(&self) {
        self.runner.limits.interrupt();
    }
}

impl Drop for Run {
    fn drop(&mut self) {
        self.cancel();
    }
}
