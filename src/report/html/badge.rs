//! How a puzzle or a question came out, as the page marks it.

use crate::outcome::{Diagnostic, PuzzleOutcome, Severity, Status};

/// The gravest first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Badge {
    Error,
    Failed,
    Undecided,
    Passed,
    /// Nothing was expected.
    Plain,
}

impl Badge {
    pub fn of_status(status: Status) -> Self {
        match status {
            Status::Error => Self::Error,
            Status::Failed => Self::Failed,
            Status::Undecided => Self::Undecided,
            Status::Passed => Self::Passed,
            Status::Answered => Self::Plain,
        }
    }

    pub fn of_diagnostic(diagnostic: &Diagnostic) -> Self {
        match diagnostic.severity {
            Severity::Error => Self::Error,
            Severity::Failure => Self::Failed,
            Severity::Undecided => Self::Undecided,
            Severity::Warning => Self::Plain,
        }
    }

    pub fn of_puzzle(puzzle: &PuzzleOutcome) -> Self {
        let of_results = puzzle.results.iter().map(|result| Self::of_status(result.status));
        of_results.chain(diagnostics(puzzle).map(Self::of_diagnostic)).min().unwrap_or(Self::Plain)
    }

    pub fn is_fault(self) -> bool {
        self < Self::Passed
    }

    pub fn markup(self) -> &'static str {
        match self {
            Self::Error => "<span class=\"badge bad\">✗ error</span>",
            Self::Failed => "<span class=\"badge bad\">✗ failed</span>",
            Self::Undecided => "<span class=\"badge warn\">? undecided</span>",
            Self::Passed => "<span class=\"badge good\">✓ passed</span>",
            Self::Plain => "",
        }
    }
}

fn diagnostics(puzzle: &PuzzleOutcome) -> impl Iterator<Item = &Diagnostic> {
    puzzle.results.iter().flat_map(|result| &result.diagnostics).chain(&puzzle.diagnostics)
}
