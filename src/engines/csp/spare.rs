//! Redundant constraints: clues that a puzzle could do without.

use std::collections::BTreeSet;

use super::rotation::{Rotation, Status};
use super::solver::{Finding, Hypothesis, SelectiveSolver};
use super::{Model, OwnedModel, Solver, cores};
use crate::model::{Budget, Decided, Node, TermId, VarId};

/// Up to this many solutions are listed to be compared; more are only counted.
const MAX_LISTED: u128 = 10_000;
/// The search nodes for a proof from a clue's neighbours alone.
const LOCAL_NODES: u64 = 1000;
/// So many clues are tested in one search, in which the others are posted outright. A clue on the size of
/// a group is dear to leave open, as the group could then reach anywhere.
const BLOCK: usize = 256;
const BLOCK_OF_SIZES: usize = 2;
/// With fewer clues, in a large model or in a small one, each gets a search of its own.
const FEW_CLUES: (usize, usize) = (16, 64);
/// The conflicts that a clue may take there, before it is left to the whole portfolio.
const CONFLICTS: u64 = 20_000;

/// Those of `clues`, which are positions in the model, that could each go alone and leave the
/// solutions as they are.
pub fn spare_clues(model: Model, clues: &[usize], budget: &Budget) -> Decided<Vec<usize>> {
    spare_among(
        model,
        clues,
        if cores::is_large(model) { FEW_CLUES.0 } else { FEW_CLUES.1 },
        budget,
    )
}

/// With at least `least` clues, they are tested in blocks first.
pub(super) fn spare_among(
    model: Model,
    clues: &[usize],
    least: usize,
    budget: &Budget,
) -> Decided<Vec<usize>> {
    let best = Solver::new(budget).optimize(model)?;
    let mut optimal = OwnedModel::new(model);
    if let Some((optimum, _)) = best {
        optimal.reach(optimum)?;
    }
    let mut rotation = Rotation::new(optimal.model());
    if let Some((_, solution)) = &best {
        rotation.rotate(solution, budget)?;
    }
    let implied = if clues.len() >= least {
        test_in_blocks(&mut rotation, clues, best.as_ref().map(|it| &it.1[..]), budget)?
    } else {
        Vec::new()
    };
    let mut spare = Vec::new();
    for (done, &clue) in clues.iter().enumerate() {
        budget.announce(format!("clue {} of {}", done + 1, clues.len()));
        let is_hidden = |x: &VarId| model.terms.variables()[x.index()].hidden;
        let has_hidden = || model.terms.scope(model.constraints[clue]).iter().any(is_hidden);
        let is_spare = match best {
            _ if implied.binary_search(&clue).is_ok()
                || is_implied(&mut rotation, clue, budget)? =>
            {
                true
            }
            // What breaks the clue may differ from a solution in nothing but hidden variables.
            Some((optimum, _)) if has_hidden() => same_solutions(model, optimum, clue, budget)?,
            _ => false,
        };
        spare.extend(is_spare.then_some(clue));
    }
    Ok(spare)
}

/// The clues that the other constraints are found to imply. Those that they do not are marked.
/// What is learned about the rest of the puzzle serves a whole block.
fn test_in_blocks(
    rotation: &mut Rotation,
    clues: &[usize],
    solution: Option<&[i64]>,
    budget: &Budget,
) -> Decided<Vec<usize>> {
    let (model, mut implied) = (rotation.model, Vec::new());
    let is_size = |term: TermId| matches!(model.terms.node(term), Node::GroupSize { .. });
    let mut has_sizes = false;
    for &clue in clues {
        model.terms.node(model.constraints[clue]).for_each_child(|it| has_sizes |= is_size(it));
    }
    let mut waiting = clues.iter().copied();
    loop {
        budget.announce(format!("clue {} of {}", clues.len() - waiting.len() + 1, clues.len()));
        let open = waiting.by_ref().filter(|&at| rotation.status[at] == Status::Unknown);
        let block: &[usize] =
            &open.take(if has_sizes { BLOCK_OF_SIZES } else { BLOCK }).collect::<Vec<_>>();
        if block.is_empty() {
            break;
        }
        let (hard, soft) = (
            cores::others(model, block),
            block.iter().map(|&at| model.constraints[at]).collect::<Vec<_>>(),
        );
        let solver =
            SelectiveSolver::new(Model { constraints: &hard, ..model }, &soft, true, budget)?;
        let Some(mut solver) = solver else { break };
        let all: Vec<usize> = (0..block.len()).collect();
        if let Some(solution) = solution {
            solver.start_from(solution)?;
        }
        for (at, &clue) in block.iter().enumerate() {
            if rotation.status[clue] != Status::Unknown {
                continue;
            }
            let others = [&all[..at], &all[at + 1..]].concat();
            match solver.solve(&others, Hypothesis::Breaks(at), CONFLICTS)? {
                Finding::Core(_) => implied.push(clue),
                Finding::Solution => rotation.note(clue, &solver.witness, budget)?,
                Finding::Unknown => {}
            }
        }
    }
    Ok(implied)
}

/// Whether a model that has no solution has a minimal conflict besides this one. Any other leaves
/// out a member of it.
pub fn has_other_conflict(model: Model, conflict: &[usize], budget: &Budget) -> Decided<bool> {
    let mut rotation = Rotation::new(model);
    for &member in conflict {
        if is_implied(&mut rotation, member, budget)? {
            return Ok(true);
        }
    }
    Ok(false)
}

/// Whether no assignment breaks this constraint alone.
fn is_implied(rotation: &mut Rotation, position: usize, budget: &Budget) -> Decided<bool> {
    let model = rotation.model;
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
        if Solver::new(&budget.limited(LOCAL_NODES)).solve(part.model()) == Ok(None) {
            return Ok(true);
        }
    }
    let negated = negating(OwnedModel::new(model), position)?;
    let Some(witness) = Solver::new(budget).solve(negated.model())? else { return Ok(true) };
    rotation.rotate(&witness, budget).map(|()| false)
}

fn same_solutions(model: Model, best: i64, clue: usize, budget: &Budget) -> Decided<bool> {
    let (mut whole, mut rest) = (OwnedModel::new(model), OwnedModel::new(model));
    rest.constraints.remove(clue);
    let new_best = match model.objective {
        Some(_) => Solver::new(budget).optimize(rest.model())?.map_or(best, |found| found.0),
        None => best,
    };
    whole.reach(best)?;
    rest.reach(new_best)?;
    let count = Solver::new(budget).count(whole.model())?;
    if new_best == best && count > MAX_LISTED && count < u128::MAX {
        return Ok(Solver::new(budget).count(rest.model())? == count);
    }
    let limit = usize::try_from(count).unwrap_or(usize::MAX).saturating_add(1);
    let _memory = budget.reserve(limit.saturating_mul(32 * (model.terms.variables().len() + 4)))?;
    Ok(listed(whole.model(), limit, budget)? == listed(rest.model(), limit, budget)?)
}

fn listed(model: Model, limit: usize, budget: &Budget) -> Decided<BTreeSet<Vec<i64>>> {
    let visible = |assignment: Vec<i64>| {
        let both = assignment.into_iter().zip(model.terms.variables());
        both.filter(|(_, variable)| !variable.hidden).map(|(value, _)| value).collect()
    };
    Ok(Solver::new(budget).first_solutions(model, limit)?.into_iter().map(visible).collect())
}
