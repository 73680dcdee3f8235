//! No solution is printed as the answer without a word, if it is not the only one.

use crate::outcome::constraints::Subject;
use crate::outcome::{Diagnostic, Exhibit, KeyError, Locate, PuzzleOutcome, Severity, Span};

/// Adds a diagnostic to a puzzle whose key is not one solution, unless it has been told already.
pub fn check(puzzle: &mut PuzzleOutcome) {
    let Some(key) = puzzle.exhibits.last().and_then(Exhibit::assignments) else { return };
    let mut told = puzzle.results.iter().flat_map(|it| &it.diagnostics).chain(&puzzle.diagnostics);
    let fault = match key.subject {
        Subject::Key(Ok(0)) => KeyError::NoSolution.at(keyword(puzzle)),
        Subject::Key(Ok(2)) if !told.any(|it| it.exhibits.iter().any(Exhibit::has_solution)) => {
            let (mut fault, mut two) = (KeyError::Several.at(keyword(puzzle)), key.clone());
            two.caption.remove(0);
            fault.exhibits.push(Exhibit::Assignments(two));
            fault
        }
        Subject::Key(Err(reason)) if !told.any(|it| it.severity == Severity::Undecided) => {
            Diagnostic::from(reason).or_at(keyword(puzzle))
        }
        _ => return,
    };
    puzzle.diagnostics.push(fault);
}

pub fn keyword(puzzle: &PuzzleOutcome) -> Span {
    Span { end: puzzle.span.start + puzzle.kind.map_or(0, str::len) as u32, ..puzzle.span }
}
