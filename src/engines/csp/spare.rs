//! Clues that a puzzle could do without.

use std::collections::BTreeSet;

use super::owned::OwnedModel;
use super::{Model, solver};
use crate::model::budget::{Budget, Undecided};
use crate::model::term::{Node, TermId};

/// Up to this many solutions are listed to be compared; more are only counted.
const MAX_LISTED: u128 = 10_000;

/// Those of `clues`, which are positions in the model, that could each go alone and leave the
/// solutions as they are.
pub fn spare_clues(
    model: Model,
    clues: &[usize],
    budget: &Budget,
) -> Result<Vec<usize>, Undecided> {
    let optimum = optimum(model, budget)?;
    let mut spare = Vec::new();
    for (done, &clue) in clues.iter().enumerate() {
        budget.announce(format!("clue {} of {}", done + 1, clues.len()));
        let mut rest = OwnedModel::new(model);
        let clue_term = rest.constraints.remove(clue);
        let unchanged = match optimum {
            None => solver::solve(rest.model(), budget)?.is_none(),
            Some(optimum) => same_solutions(model, optimum, rest, clue_term, budget)?,
        };
        spare.extend(unchanged.then_some(clue));
    }
    Ok(spare)
}

/// The objective's best value, 0 if there is no objective, or `None` if there is no solution.
fn optimum(model: Model, budget: &Budget) -> Result<Option<i64>, Undecided> {
    Ok(match model.objective {
        Some(_) => solver::optimize(model, budget)?.map(|best| best.0),
        None => solver::solve(model, budget)?.map(|_| 0),
    })
}

fn same_solutions(
    model: Model,
    best: i64,
    mut rest: OwnedModel,
    clue: TermId,
    budget: &Budget,
) -> Result<bool, Undecided> {
    // Only a solution that breaks the clue, and is as good as the old ones, can change anything.
    let mut rival = rest.clone();
    rival.reach(best)?;
    rival.require(Node::Not(clue))?;
    if solver::solve(rival.model(), budget)?.is_none() {
        return Ok(true);
    }
    let terms = model.terms;
    if terms.scope(clue).iter().all(|x| !terms.variables()[x.index()].hidden) {
        return Ok(false);
    }

    // The rival may differ from an old solution in nothing but hidden variables.
    let new_best = if model.objective.is_some() { optimum(rest.model(), budget)? } else { None };
    let mut whole = OwnedModel::new(model);
    whole.reach(best)?;
    rest.reach(new_best.unwrap_or(best))?;
    let count = solver::count(whole.model(), budget)?;
    let only_gains = new_best.is_none_or(|new_best| new_best == best);
    if only_gains && count > MAX_LISTED && count < u128::MAX {
        return Ok(solver::count(rest.model(), budget)? == count);
    }
    let limit = usize::try_from(count).unwrap_or(usize::MAX).saturating_add(1);
    let _memory = budget.reserve(limit.saturating_mul(32 * (terms.variables().len() + 4)))?;
    Ok(listed(whole.model(), limit, budget)? == listed(rest.model(), limit, budget)?)
}

fn listed(model: Model, limit: usize, budget: &Budget) -> Result<BTreeSet<Vec<i64>>, Undecided> {
    let visible = |assignment: Vec<i64>| {
        let both = assignment.into_iter().zip(model.terms.variables());
        both.filter(|(_, variable)| !variable.hidden).map(|(value, _)| value).collect()
    };
    Ok(solver::first_solutions(model, limit, budget)?.into_iter().map(visible).collect())
}
