//! Which constraints are to blame: for a puzzle without a solution, or for a wrong one.

use super::formula::{Formula, Scratch};
use super::{Model, OwnedModel, solver};
use crate::model::budget::{Budget, Undecided};
use crate::model::int_set::IntSet;
use crate::model::term::Variable;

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

/// The positions of the constraints that some values break, ascending.
///
/// Variables without a value may take any. Where none will do, the constraints of a conflict among
/// them count as broken, and of another, until the rest can hold.
pub fn violations(
    model: Model,
    values: &[Option<i64>],
    budget: &Budget,
) -> Result<Vec<usize>, Undecided> {
    let Model { terms, constraints, .. } = model;
    let is_settled =
        |&at: &usize| terms.scope(constraints[at]).iter().all(|x| values[x.index()].is_some());
    let (mut broken, mut open): (Vec<_>, Vec<_>) = (0..constraints.len()).partition(is_settled);
    let lowest = |(value, x): (&Option<i64>, &Variable)| value.or(x.domain.min());
    let filled: Vec<i64> = values.iter().zip(terms.variables()).filter_map(lowest).collect();
    let mut scratch = Scratch::new(terms);
    Formula::new(terms, constraints).holds(&filled, &mut scratch);
    broken.retain(|&at| !scratch.is_true(constraints[at]));

    let narrowed = |(value, x): (&Option<i64>, &Variable)| {
        value.map_or_else(|| x.domain.clone(), |value| IntSet::range(value, value))
    };
    let domains: Vec<IntSet> = values.iter().zip(terms.variables()).map(narrowed).collect();
    while !open.is_empty() {
        let chosen: Vec<_> = open.iter().map(|&at| constraints[at]).collect();
        let rest = OwnedModel::excerpt(terms, &chosen, |x| &domains[x.index()])?;
        if solver::solve(rest.model(), budget)?.is_some() {
            break;
        }
        for at in conflict(rest.model(), budget)?.into_iter().rev() {
            broken.push(open.remove(at));
        }
    }
    broken.sort_unstable();
    Ok(broken)
}
