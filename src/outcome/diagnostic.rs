//! Something wrong, with its place and a way forward.

use std::ops::{Deref, DerefMut};

use super::Exhibit;
use super::codes::checks;
use crate::ground::budget::Undecided;
use crate::source::Span;

/// A stable name for a kind of diagnostic. The tables are in [`super::codes`].
#[derive(Debug, PartialEq, Eq)]
pub struct Code {
    /// Such as `unknown-name`.
    pub name: &'static str,
    /// What it means and what to do, for `puz explain` and the manual.
    pub explanation: &'static str,
    /// A spec that draws it, which the tests run and snapshot. Empty where no short one can.
    pub example: &'static str,
}

/// Ordered from mild to grave.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Severity {
    /// Leaves the exit code alone.
    Warning,
    /// Out of time or memory: exit code 3.
    Undecided,
    /// An expectation does not hold: exit code 1.
    Failure,
    /// The spec is invalid: exit code 2.
    Error,
}

impl Severity {
    pub fn name(self) -> &'static str {
        match self {
            Self::Warning => "warning",
            Self::Undecided => "undecided",
            Self::Failure => "failure",
            Self::Error => "error",
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Label {
    pub span: Span,
    pub text: String,
}

/// Boxed, so that a `Result` stays small on the paths that succeed.
#[derive(Clone, Debug)]
pub struct Diagnostic(Box<Details>);

#[derive(Clone, Debug)]
pub struct Details {
    pub code: &'static Code,
    pub severity: Severity,
    /// Lower case, with no full stop.
    pub message: String,
    /// The first is the diagnostic's place. They may lie in several sources.
    pub labels: Vec<Label>,
    /// Facts that bear on it, a sentence each.
    pub notes: Vec<String>,
    /// Evidence to draw, such as two solutions side by side.
    pub exhibits: Vec<Exhibit>,
    /// The way forward.
    pub help: Option<String>,
}

impl Diagnostic {
    pub fn new(severity: Severity, code: &'static Code, message: impl Into<String>) -> Self {
        let (labels, notes, exhibits) = Default::default();
        Self(Box::new(Details {
            code,
            severity,
            message: message.into(),
            labels,
            notes,
            exhibits,
            help: None,
        }))
    }

    pub fn error(code: &'static Code, message: impl Into<String>) -> Self {
        Self::new(Severity::Error, code, message)
    }

    pub fn label(mut self, span: Span, text: impl Into<String>) -> Self {
        self.labels.push(Label { span, text: text.into() });
        self
    }

    /// Gives it a place, unless it has one.
    pub fn or_at(self, span: Span) -> Self {
        if self.labels.is_empty() { self.label(span, "") } else { self }
    }

    pub fn note(mut self, note: impl Into<String>) -> Self {
        self.notes.push(note.into());
        self
    }

    pub fn help(mut self, help: impl Into<String>) -> Self {
        self.help = Some(help.into());
        self
    }

    /// Offers the candidate nearest to a misspelt word, if any is near, in place of other help.
    pub fn suggest<'a>(self, word: &str, candidates: impl IntoIterator<Item = &'a str>) -> Self {
        match super::wording::nearest(word, candidates) {
            Some(nearest) => self.help(format!("did you mean `{nearest}`?")),
            None => self,
        }
    }

    pub fn span(&self) -> Option<Span> {
        self.labels.first().map(|label| label.span)
    }
}

impl From<Undecided> for Diagnostic {
    fn from(reason: Undecided) -> Self {
        let undecided = |code, message| Self::new(Severity::Undecided, code, message);
        match reason {
            Undecided::Time => undecided(&checks::OUT_OF_TIME, "the time ran out")
                .help("allow more with `--timeout SECONDS`, or `--timeout 0` for no limit"),
            Undecided::Memory => undecided(&checks::OUT_OF_MEMORY, "the memory ran out")
                .help("allow more with `--memory SIZE`"),
            Undecided::Interrupted => undecided(&checks::INTERRUPTED, "the run was interrupted"),
        }
    }
}

impl Deref for Diagnostic {
    type Target = Details;

    fn deref(&self) -> &Details {
        &self.0
    }
}

impl DerefMut for Diagnostic {
    fn deref_mut(&mut self) -> &mut Details {
        &mut self.0
    }
}
