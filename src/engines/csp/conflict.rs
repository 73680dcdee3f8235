//! Which constraints are to blame: for a puzzle without a solution, or for a wrong one.

use super::formula::{Formula, Scratch};
use super::{Model, solver};
use crate::ground::budget::{Budget, Undecided};

/// The positions of a minimal set of constraints that cannot hold together, ascending, in a model
/// that has no solution. It prefers those written first.
///
/// This is Junker's QUICKXPLAIN. Each test compiles its constraints afresh, since a switch on a
/// global constraint would weaken it.
pub fn conflict(model: Model, budget: &Budget) -> Result<Vec<usize>, Undecided> {
    let all: Vec<usize> = (0..model.constraints.len()).collect();
    let mut needed = needed(model, &mut Vec::new(), true, &all, budget)?;
    needed.sort_unstable();
    Ok(needed)
}

/// A minimal part of `candidates` that fails together with `kept`, given that all of them do.
fn needed(
    model: Model,
    kept: &mut Vec<usize>,
    kept_grew: bool,
    candidates: &[usize],
    budget: &Budget,
) -> Result<Vec<usize>, Undecided> {
    if kept_grew {
        let constraints: Vec<_> = kept.iter().map(|&at| model.constraints[at]).collect();
        if solver::solve(Model { constraints: &constraints, ..model }, budget)?.is_none() {
            return Ok(Vec::new());
        }
    }
    if candidates.len() <= 1 {
        return Ok(candidates.to_vec());
    }
    let (early, late) = candidates.split_at(candidates.len() / 2);
    let mark = kept.len();
    kept.extend(early);
    let mut found = needed(model, kept, true, late, budget)?;
    kept.truncate(mark);
    kept.extend(&found);
    found.extend(needed(model, kept, !found.is_empty(), early, budget)?);
    kept.truncate(mark);
    Ok(found)
}

/// The positions of the constraints that a value for every variable breaks.
pub fn violations(model: Model, assignment: &[i64]) -> Vec<usize> {
    let mut scratch = Scratch::new(model.terms);
    Formula::new(model.terms, model.constraints).holds(assignment, &mut scratch);
    (0..model.constraints.len()).filter(|&at| !scratch.is_true(model.constraints[at])).collect()
}
