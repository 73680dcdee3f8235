//! Finds each `expect` that never ran, since nothing may pass for want of running.

use std::collections::BTreeMap;

use super::resolve::Program;
use crate::outcome::{CheckError, Diagnostic, Locate, Span};

#[derive(Default)]
pub struct Coverage {
    /// Whether any `expect` ran, or is sure to in a puzzle that was left out.
    pub expected: bool,
    /// Each loop around an `expect` that was reached, by its statement.
    loops: BTreeMap<Span, Loop>,
}

struct Loop {
    /// What it goes over.
    head: Span,
    has_turned: bool,
    /// Whether it is inside a puzzle or around one, so that any shard or filter may be about it.
    of_puzzles: bool,
}

impl Coverage {
    pub fn note_loop(&mut self, span: Span, head: Span, has_turned: bool, of_puzzles: bool) {
        self.loops.entry(span).or_insert(Loop { head, has_turned, of_puzzles }).has_turned |=
            has_turned;
    }

    /// Whether the puzzles that this run left out could change [`Self::failures`].
    pub fn is_in_doubt(&self, program: &Program, answers_for_file: bool) -> bool {
        (answers_for_file && program.first_expect.is_some() && !self.expected)
            || self.loops.values().any(|it| it.of_puzzles && !it.has_turned)
    }

    /// Adds what a dry run of every puzzle reached.
    pub fn merge(&mut self, all: &Self) {
        self.expected |= all.expected;
        for (span, own) in &mut self.loops {
            own.has_turned |= all.loops.get(span).is_some_and(|it| it.has_turned);
        }
    }

    /// Every shard meets a loop that has nothing to do with puzzles, and only the one that answers
    /// for the file reports it.
    pub fn failures(&self, program: &Program, answers_for_file: bool) -> Vec<Diagnostic> {
        let is_reported = |it: &Loop| !it.has_turned && (it.of_puzzles || answers_for_file);
        let empty = self.loops.iter().filter(|(_, it)| is_reported(it));
        let failure = |(span, empty): (_, &Loop)| {
            let error = CheckError::EmptyLoop.label(program.expect_in_loop[span], "this never ran");
            error.label(empty.head, "because there is nothing here to go over")
        };
        let mut failures: Vec<_> = empty.map(failure).collect();
        if failures.is_empty() && answers_for_file && !self.expected {
            let none_ran = |first| CheckError::NoneRan.label(first, "this never ran");
            failures.extend(program.first_expect.map(none_ran));
        }
        failures
    }
}
