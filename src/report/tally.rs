//! The counts that a summary gives, and that decide the exit code.

use std::ops::AddAssign;

use crate::outcome::{Diagnostic, FileOutcome, Severity, Status};

#[derive(Clone, Copy, Debug, Default, serde::Serialize)]
pub struct Tally {
    pub files: usize,
    pub puzzles: usize,
    pub answered: usize,
    pub passed: usize,
    pub failed: usize,
    pub undecided: usize,
    pub errors: usize,
    pub warnings: usize,
    /// Puzzles that `--filter` or `--shard` left out.
    pub left_out: usize,
}

impl Tally {
    pub fn of(outcome: &FileOutcome) -> Self {
        let mut tally = Self { files: 1, left_out: outcome.left_out, ..Self::default() };
        tally.count(&outcome.diagnostics);
        for puzzle in &outcome.puzzles {
            tally.puzzles += usize::from(puzzle.kind.is_some());
            tally.count(&puzzle.diagnostics);
            for result in &puzzle.results {
                let mut own = Self::default();
                own.count(&result.diagnostics);
                // A status counts even where no diagnostic says why.
                let counter = match result.status {
                    Status::Answered => &mut own.answered,
                    Status::Passed => &mut own.passed,
                    Status::Failed => &mut own.failed,
                    Status::Undecided => &mut own.undecided,
                    Status::Error => &mut own.errors,
                };
                *counter = 1;
                tally += own;
            }
        }
        tally
    }

    pub fn count(&mut self, diagnostics: &[Diagnostic]) {
        for diagnostic in diagnostics {
            *match diagnostic.severity {
                Severity::Warning => &mut self.warnings,
                Severity::Undecided => &mut self.undecided,
                Severity::Failure => &mut self.failed,
                Severity::Error => &mut self.errors,
            } += 1;
        }
    }

    /// The errors, failed, undecided, passed, answered and warnings, each with the word for it.
    pub fn by_gravity(&self) -> [(usize, &'static str); 6] {
        [
            (self.errors, if self.errors == 1 { "error" } else { "errors" }),
            (self.failed, "failed"),
            (self.undecided, "undecided"),
            (self.passed, "passed"),
            (self.answered, "answered"),
            (self.warnings, if self.warnings == 1 { "warning" } else { "warnings" }),
        ]
    }

    pub fn exit_code(&self) -> u8 {
        match self {
            Self { errors: 1.., .. } => 2,
            Self { failed: 1.., .. } => 1,
            Self { undecided: 1.., .. } => 3,
            _ => 0,
        }
    }
}

impl AddAssign for Tally {
    fn add_assign(&mut self, other: Self) {
        self.files += other.files;
        self.puzzles += other.puzzles;
        self.answered += other.answered;
        self.passed += other.passed;
        self.failed += other.failed;
        self.undecided += other.undecided;
        self.errors += other.errors;
        self.warnings += other.warnings;
        self.left_out += other.left_out;
    }
}
