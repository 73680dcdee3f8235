//! Shortens what a runaway loop left behind, so that reporting it does not overrun the limit again.

use super::codes::checks;
use super::{
    CheckError, Diagnostic, FileOutcome, PuzzleOutcome, QuestionOutcome, Severity, Status, count,
    grouped,
};

/// What is kept of the results of one clock that ran out.
const RESULTS: usize = 10_000;
const BYTES: usize = 8 << 20;
/// Past those, this many more of each status that sets the exit code.
const FAULTS: usize = 100;

impl FileOutcome {
    /// Drops the later results of work that ran out of time or memory. If there were any, it adds a
    /// warning, and returns true.
    pub fn abridge(&mut self) -> bool {
        let (mut loose, puzzles): (Vec<_>, Vec<_>) =
            self.puzzles.iter_mut().partition(|puzzle| puzzle.kind.is_none());
        let mut dropped = 0;
        for puzzle in puzzles.into_iter().filter(|puzzle| ran_out(puzzle)) {
            dropped += Allowance::default().apply(puzzle);
        }
        if self.diagnostics.iter().any(is_running_out) || loose.iter().any(|it| ran_out(it)) {
            let mut allowance = Allowance::default();
            dropped += loose.iter_mut().map(|stretch| allowance.apply(stretch)).sum::<usize>();
        }
        if dropped > 0 {
            let results = count(grouped(dropped as u64), "result");
            let warning: Diagnostic = CheckError::Abridged { results }.into();
            self.diagnostics.push(warning.note("The summary counts them all."));
        }
        dropped > 0
    }
}

fn is_running_out(diagnostic: &Diagnostic) -> bool {
    diagnostic.severity == Severity::Undecided
        && [&checks::OUT_OF_TIME, &checks::OUT_OF_MEMORY, &checks::INTERRUPTED]
            .contains(&diagnostic.code)
}

fn ran_out(puzzle: &PuzzleOutcome) -> bool {
    let of_results = puzzle.results.iter().flat_map(|result| &result.diagnostics);
    of_results.chain(&puzzle.diagnostics).any(is_running_out)
}

#[derive(Default)]
struct Allowance {
    results: usize,
    bytes: usize,
    faults: [usize; 3],
}

impl Allowance {
    /// Returns how many results it dropped.
    fn apply(&mut self, puzzle: &mut PuzzleOutcome) -> usize {
        let before = puzzle.results.len();
        puzzle.results.retain(|result| self.admits(result));
        before - puzzle.results.len()
    }

    fn admits(&mut self, result: &QuestionOutcome) -> bool {
        if self.results < RESULTS && self.bytes < BYTES {
            self.results += 1;
            self.bytes +=
                result.title().len() + result.value.as_ref().map_or(0, |it| it.text.len());
            return true;
        }
        let faults = [Status::Failed, Status::Undecided, Status::Error];
        faults.iter().position(|&status| status == result.status).is_some_and(|at| {
            self.faults[at] += 1;
            self.faults[at] <= FAULTS
        })
    }
}
