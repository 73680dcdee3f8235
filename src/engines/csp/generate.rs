//! New puzzles from a rule set: fill a grid at random, then blank every cell that can go.

use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{Rng, SeedableRng};

use super::solver::{Assumption, Session, Solver};
use super::support::without;
use super::{Assignment, Model, OwnedModel};
use crate::model::budget::{Budget, Decided};
use crate::model::int_set::IntSet;
use crate::model::term::{Comparison, Node, VarId};

/// After this many random values that fit no solution, a cell keeps one that is known to fit.
const TRIES_PER_CELL: usize = 8;

/// A value or a blank for each of `cells`, which are distinct, such that the values leave exactly
/// one solution and none of them could go. `None` if there are no such values.
pub fn generate(
    model: Model,
    cells: &[VarId],
    seed: u64,
    budget: &Budget,
) -> Decided<Option<Vec<Option<i64>>>> {
    if has_free_variable(model, cells) {
        return Ok(None);
    }
    let mut rng = ChaCha8Rng::seed_from_u64(seed);
    let mut untried = OwnedModel::new(model);
    loop {
        let Some(filled) = fill(untried.model(), cells, &mut rng, budget)? else { return Ok(None) };
        let mut given = OwnedModel::new(model);
        let mut differences = Vec::new();
        for &cell in cells {
            let agrees = given.compare(cell, Comparison::Eq, filled[cell.index()])?;
            given.constraints.push(agrees);
            differences.push(untried.compare(cell, Comparison::Ne, filled[cell.index()])?);
        }
        // The best solution with this grid is the one that the clues have to single out.
        let mut others = OwnedModel::new(model);
        if model.objective.is_some()
            && let Some((best, _)) = Solver::new(budget).optimize(given.model())?
        {
            given.reach(best)?;
            others.reach(best)?;
        }
        if Solver::new(budget).first_solutions(given.model(), 2)?.len() == 1 {
            return dig(others.model(), cells, &filled, &mut rng, budget).map(Some);
        }
        untried.require(Node::Or(differences.into()))?;
    }
}

/// Whether some visible variable outside the grid can change in every solution.
fn has_free_variable(model: Model, cells: &[VarId]) -> bool {
    let mut bound = vec![false; model.terms.variables().len()];
    for term in model.reachable() {
        if let Node::Var(id) = model.terms.node(term) {
            bound[id.index()] = true;
        }
    }
    for cell in cells {
        bound[cell.index()] = true;
    }
    let mut variables = model.terms.variables().iter().zip(bound);
    variables.any(|(variable, bound)| !bound && !variable.hidden && variable.domain.len() > 1)
}

/// A solution whose cells were given random values, one by one in a random order.
fn fill(
    model: Model,
    cells: &[VarId],
    rng: &mut ChaCha8Rng,
    budget: &Budget,
) -> Decided<Option<Assignment>> {
    budget.announce("filling the grid".to_owned());
    let mut session = Session::new(model, Solver::new(budget))?;
    let Some(mut solution) = session.solve(&[])? else { return Ok(None) };
    let mut fixed = Vec::new();
    for at in shuffled(cells.len(), rng) {
        let cell = cells[at];
        let mut values = model.terms.variables()[cell.index()].domain.clone();
        for _ in 0..TRIES_PER_CELL {
            let value = pick(&values, rng);
            if value == solution[cell.index()] {
                break;
            }
            let tried = [fixed.as_slice(), &[Assumption::Is(cell, value)]].concat();
            if let Some(other) = session.solve(&tried)? {
                solution = other;
                break;
            }
            values = without(&values, value);
        }
        fixed.push(Assumption::Is(cell, solution[cell.index()]));
    }
    Ok(Some(solution))
}

/// One pass is enough: a clue that is needed stays needed as others go.
fn dig(
    others: Model,
    cells: &[VarId],
    filled: &[i64],
    rng: &mut ChaCha8Rng,
    budget: &Budget,
) -> Decided<Vec<Option<i64>>> {
    let mut session = Session::new(others, Solver::new(budget))?;
    let mut clues: Vec<Option<i64>> = cells.iter().map(|cell| Some(filled[cell.index()])).collect();
    for (done, at) in shuffled(cells.len(), rng).into_iter().enumerate() {
        budget.announce(format!("cell {} of {}", done + 1, cells.len()));
        let value = filled[cells[at].index()];
        clues[at] = None;
        // The clue left one solution, so any other that its going lets in differs in this cell.
        let mut assumptions = vec![Assumption::IsNot(cells[at], value)];
        let kept = cells.iter().zip(&clues);
        assumptions.extend(kept.filter_map(|(&cell, &clue)| Some(Assumption::Is(cell, clue?))));
        if session.solve(&assumptions)?.is_some() {
            clues[at] = Some(value);
        }
    }
    Ok(clues)
}

/// Lemire's multiply-and-shift, whose bias is at most `limit` in 2^64.
fn below(limit: u64, rng: &mut ChaCha8Rng) -> u64 {
    ((u128::from(rng.next_u64()) * u128::from(limit)) >> 64) as u64
}

fn shuffled(count: usize, rng: &mut ChaCha8Rng) -> Vec<usize> {
    let mut order: Vec<usize> = (0..count).collect();
    for last in (1..count).rev() {
        order.swap(last, below(last as u64 + 1, rng) as usize);
    }
    order
}

fn pick(values: &IntSet, rng: &mut ChaCha8Rng) -> i64 {
    let mut skip = below(values.len(), rng);
    for &(low, high) in values.ranges() {
        match skip.checked_sub(high.abs_diff(low) + 1) {
            Some(rest) => skip = rest,
            None => return low + skip as i64,
        }
    }
    unreachable!("the value known to fit is never struck out")
}
