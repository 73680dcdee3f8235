//! New puzzles from a rule set: fill a grid at random, then blank every cell that can go.

use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{Rng, SeedableRng};

use super::solver::{Assumption, Session, Solver};
use super::support::without;
use super::{Assignment, Model, OwnedModel};
use crate::model::{Budget, Comparison, Decided, IntSet, Node, VarId};

/// After this many random values that fit no solution, a cell keeps one that is known to fit.
const TRIES_PER_CELL: usize = 8;

/// A value or a blank for each cell.
type Grid = Vec<Option<i64>>;

/// Values for some of `vars`, which are distinct, that leave exactly one solution and none of which
/// could go. `None` if there are no such values.
pub fn generate(model: Model, vars: &[VarId], seed: u64, budget: &Budget) -> Decided<Option<Grid>> {
    if has_free_variable(model, vars) {
        return Ok(None);
    }
    let mut generator = Generator { cells: vars, rng: ChaCha8Rng::seed_from_u64(seed), budget };
    let mut untried = OwnedModel::new(model);
    loop {
        let Some(filled) = generator.fill(untried.model())? else { return Ok(None) };
        let (mut given, mut differences) = (OwnedModel::new(model), Vec::new());
        for &cell in vars {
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
            return generator.dig(others.model(), &filled).map(Some);
        }
        untried.require(Node::Or(differences.into()))?;
    }
}

/// Whether some visible variable outside the grid can change in every solution.
fn has_free_variable(model: Model, cells: &[VarId]) -> bool {
    let mut bound = vec![false; model.terms.variables().len()];
    let used = model.reachable().into_iter().filter_map(|term| match model.terms.node(term) {
        Node::Var(id) => Some(id),
        _ => None,
    });
    used.chain(cells).for_each(|id| bound[id.index()] = true);
    let mut variables = model.terms.variables().iter().zip(bound);
    variables.any(|(variable, bound)| !bound && !variable.hidden && variable.domain.len() > 1)
}

struct Generator<'a> {
    cells: &'a [VarId],
    rng: ChaCha8Rng,
    budget: &'a Budget,
}

impl Generator<'_> {
    /// A solution whose cells were given random values, one by one in a random order.
    fn fill(&mut self, model: Model) -> Decided<Option<Assignment>> {
        let Self { cells, rng, budget } = self;
        budget.announce("filling the grid".to_owned());
        let mut session = Session::new(model, Solver::new(budget))?;
        let Some(mut solution) = session.solve(&[])? else { return Ok(None) };
        let mut fixed = Vec::new();
        for cell in shuffled(cells.len(), rng).into_iter().map(|at| cells[at]) {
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
    fn dig(&mut self, others: Model, filled: &[i64]) -> Decided<Vec<Option<i64>>> {
        let Self { cells, rng, budget } = self;
        let mut session = Session::new(others, Solver::new(budget))?;
        let mut clues: Vec<_> = cells.iter().map(|cell| Some(filled[cell.index()])).collect();
        for (done, at) in shuffled(cells.len(), rng).into_iter().enumerate() {
            budget.announce(format!("cell {} of {}", done + 1, cells.len()));
            let value = filled[cells[at].index()];
            clues[at] = None;
            // The clue left one solution, so any other that its going lets in differs in this cell.
            let mut assumptions = vec![Assumption::IsNot(cells[at], value)];
            let kept = cells.iter().zip(&clues);
            assumptions.extend(kept.filter_map(|(&cell, &clue)| Some(Assumption::Is(cell, clue?))));
            clues[at] = session.solve(&assumptions)?.map(|_| value);
        }
        Ok(clues)
    }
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
