//! The library's public face: a spec in, an outcome out.

use std::collections::BTreeMap;
use std::fmt;
use std::time::Duration;

use web_time::Instant;

use crate::dispatch;
use crate::eval::{File, Host, Param};
use crate::kinds::Caches;
use crate::model::{Budget, Resources, Undecided};
use crate::outcome::{Diagnostic, FileOutcome, NameError, Severity};
use crate::report::terminal::Screen;
use crate::report::{Json, Report, Tally, Terminal};

const MEMORY_BYTES: usize = 1 << 31;

/// A spec to run, with the files that it may read.
///
/// It runs on the calling thread, reads nothing from the disk, and keeps its searches within 2 GB.
#[derive(Clone, Debug)]
pub struct Spec {
    name: String,
    text: String,
    files: BTreeMap<String, Vec<u8>>,
    params: BTreeMap<String, String>,
    timeout: Duration,
}

impl Spec {
    /// `name` is what diagnostics call the spec.
    pub fn new(name: impl Into<String>, text: impl Into<String>) -> Self {
        let ((files, params), timeout) = (Default::default(), Duration::from_mins(1));
        Self { name: name.into(), text: text.into(), files, params, timeout }
    }

    /// Offers a file to `load` and `import`, under the path exactly as they write it.
    #[must_use]
    pub fn file(mut self, path: impl Into<String>, contents: impl Into<Vec<u8>>) -> Self {
        self.files.insert(path.into(), contents.into());
        self
    }

    /// Sets a `param`, as `-D name=value` does. A name that the spec does not declare is an error.
    #[must_use]
    pub fn param(mut self, name: impl Into<String>, value: impl Into<String>) -> Self {
        self.params.insert(name.into(), value.into());
        self
    }

    /// Limits the whole run. The default is a minute.
    #[must_use]
    pub fn timeout(mut self, timeout: Duration) -> Self {
        self.timeout = timeout;
        self
    }

    /// Answers every question. Whatever goes wrong is in the outcome.
    #[must_use]
    pub fn run(&self) -> Outcome {
        let (started, timeout) = (Instant::now(), self.timeout);
        let rule = Box::new(move || (started.elapsed() > timeout).then_some(Undecided::Time));
        let budget = Budget::until(Resources::new(MEMORY_BYTES, 0), rule);
        let host = InMemory { spec: self, budget };
        let mut file = stacker::grow(dispatch::STACK_BYTES, || {
            dispatch::run(&self.name, self.text.clone(), &host, &Caches::default())
        });
        if let Some(declared) = &file.params {
            for name in self.params.keys().filter(|name| !declared.contains(name)) {
                let error = Diagnostic::from(NameError::UnknownParam { name: name.clone() });
                file.diagnostics.push(error.suggest(name, declared.iter().map(String::as_str)));
            }
        }
        Outcome { name: self.name.clone(), file }
    }
}

/// What a run found. It displays as `puz run` prints it, without colour.
#[derive(Debug)]
pub struct Outcome {
    name: String,
    pub(crate) file: FileOutcome,
}

/// How a run ended: the gravest of these that applies.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Verdict {
    /// All is well.
    Passed,
    /// Time or memory ran out before something was known.
    Undecided,
    /// An expectation does not hold, or none ran.
    Failed,
    /// The spec has an error.
    Invalid,
}

impl Outcome {
    /// What the exit code of `puz check` would say.
    #[must_use]
    pub fn verdict(&self) -> Verdict {
        match self.file.worst() {
            None | Some(Severity::Warning) => Verdict::Passed,
            Some(Severity::Undecided) => Verdict::Undecided,
            Some(Severity::Failure) => Verdict::Failed,
            Some(Severity::Error) => Verdict::Invalid,
        }
    }

    /// The document that `--format json` prints, with every answer and diagnostic.
    #[must_use]
    pub fn to_json(&self) -> String {
        self.written_by(&Json { stats: false })
    }

    fn written_by(&self, report: &dyn Report) -> String {
        report.opening()
            + &report.part(&self.name, &self.file)
            + &report.closing(&Tally::of(&self.file), &[])
    }
}

impl fmt::Display for Outcome {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let report =
            Terminal { screen: Screen::PLAIN, everything: true, headings: false, stats: false };
        formatter.write_str(&self.written_by(&report))
    }
}

struct InMemory<'a> {
    spec: &'a Spec,
    budget: Budget,
}

impl Host for InMemory<'_> {
    fn read(&self, _from: &str, path: &str) -> Result<File, Diagnostic> {
        let missing = || NameError::NotOffered { path: path.to_owned() };
        let text = crate::syntax::decode(self.spec.files.get(path).ok_or_else(missing)?)?;
        Ok(File { name: path.to_owned(), identity: path.to_owned(), text })
    }

    fn start_clock(&self, _title: &str) -> Budget {
        self.budget.clone()
    }

    fn stop_clock(&self) -> Duration {
        Duration::ZERO
    }

    fn param(&self, name: &str) -> Option<Param> {
        self.spec.params.get(name).cloned().map(Param::Text)
    }
}
