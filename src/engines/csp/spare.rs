//! Redundant constraints: clues that a puzzle could do without.

use std::collections::BTreeSet;

use super::rotation::{Rotation, Status};
use super::{Model, OwnedModel, solver};
use crate::model::budget::{Budget, Undecided};
use crate::model::term::{Node, VarId};

/// Up to this many solutions are listed to be compared; more are only counted.
const MAX_LISTED: u128 = 10_000;
/// The search nodes for a proof from a clue's neighbours alone.
const LOCAL_NODES: u64 = 1000;

/// Those of `clues`, which are positions in the model, that could each go alone and leave the
/// solutions as they are.
pub fn spare_clues(
    model: Model,
    clues: &[usize],
    budget: &Budget,
) -> Result<Vec<usize>, Undecided> {
    let best = solver::optimize(model, budget)?;
    let mut optimal = OwnedModel::new(model);
    if let Some((optimum, _)) = best {
        optimal.reach(optimum)?;
    }
    let mut rotation = Rotation::new(optimal.model());
    if let Some((_, solution)) = &best {
        rotation.rotate(solution, budget)?;
    }
    let mut spare = Vec::new();
    for (done, &clue) in clues.iter().enumerate() {
        budget.announce(format!("clue {} of {}", done + 1, clues.len()));
        let is_hidden = |x: &VarId| model.terms.variables()[x.index()].hidden;
        let is_spare = match best {
            _ if is_implied(optimal.model(), clue, &mut rotation, budget)? => true,
            // What breaks the clue may differ from a solution in nothing but hidden variables.
            Some((optimum, _))
                if model.terms.scope(model.constraints[clue]).iter().any(is_hidden) =>
            {
                same_solutions(model, optimum, clue, budget)?
            }
            _ => false,
        };
        spare.extend(is_spare.then_some(clue));
    }
    Ok(spare)
}

/// Whether a model that has no solution has a minimal conflict besides this one. Any other leaves
/// out a member of it.
pub fn has_other_conflict(
    model: Model,
    conflict: &[usize],
    budget: &Budget,
) -> Result<bool, Undecided> {
    let mut rotation = Rotation::new(model);
    for &member in conflict {
        if is_implied(model, member, &mut rotation, budget)? {
            return Ok(true);
        }
    }
    Ok(false)
}

/// Whether no assignment breaks this constraint alone.
fn is_implied(
    model: Model,
    position: usize,
    rotation: &mut Rotation,
    budget: &Budget,
) -> Result<bool, Undecided> {
    if rotation.status[position] == Status::Necessary {
        return Ok(false);
    }
    let negating = |mut model: OwnedModel, position| {
        let term = model.constraints.remove(position);
        model.require(Node::Not(term)).map(|()| model)
    };
    // In a large model the proof is mostly close by.
    let counts = std::iter::successors(Some(8), |count| Some(4 * count));
    for count in counts.take_while(|count| 8 * count <= model.constraints.len()) {
        let mut near = rotation.neighbours(position, count);
        near.insert(0, model.constraints[position]);
        let domain = |x: VarId| &model.terms.variables()[x.index()].domain;
        let part = negating(OwnedModel::excerpt(model.terms, &near, domain)?, 0)?;
        if solver::solve(part.model(), &budget.limited(LOCAL_NODES)) == Ok(None) {
            return Ok(true);
        }
    }
    match solver::solve(negating(OwnedModel::new(model), position)?.model(), budget)? {
        Some(witness) => rotation.rotate(&witness, budget).map(|()| false),
        None => Ok(true),
    }
}

fn same_solutions(
    model: Model,
    best: i64,
    clue: usize,
    budget: &Budget,
) -> Result<bool, Undecided> {
    let (mut whole, mut rest) = (OwnedModel::new(model), OwnedModel::new(model));
    rest.constraints.remove(clue);
    let new_best = match model.objective {
        Some(_) => solver::optimize(rest.model(), budget)?.map_or(best, |found| found.0),
        None => best,
    };
    whole.reach(best)?;
    rest.reach(new_best)?;
    let count = solver::count(whole.model(), budget)?;
    if new_best == best && count > MAX_LISTED && count < u128::MAX {
        return Ok(solver::count(rest.model(), budget)? == count);
    }
    let limit = usize::try_from(count).unwrap_or(usize::MAX).saturating_add(1);
    let _memory = budget.reserve(limit.saturating_mul(32 * (model.terms.variables().len() + 4)))?;
    Ok(listed(whole.model(), limit, budget)? == listed(rest.model(), limit, budget)?)
}

fn listed(model: Model, limit: usize, budget: &Budget) -> Result<BTreeSet<Vec<i64>>, Undecided> {
    let visible = |assignment: Vec<i64>| {
        let both = assignment.into_iter().zip(model.terms.variables());
        both.filter(|(_, variable)| !variable.hidden).map(|(value, _)| value).collect()
    };
    Ok(solver::first_solutions(model, limit, budget)?.into_iter().map(visible).collect())
}
