//! New puzzles from a rule set: fill a grid at random, then blank every cell that can go.

use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{Rng, SeedableRng};

use super::solver::{Assumption, Finding, Hypothesis, SelectiveSolver, Session, Solver};
use super::support::without;
use super::{Assignment, Model, OwnedModel};
use crate::model::{Budget, Comparison, Decided, Node, VarId};

/// After this many random values that fit no solution, a cell keeps one that is known to fit.
const TRIES_PER_CELL: usize = 8;

/// A group of clues stays if it takes more dead ends than this to show that it could go.
const CONFLICTS_PER_GROUP: u64 = 200;

pub struct Dug {
    /// A value for each cell.
    pub filled: Vec<i64>,
    /// The orbits that can all be blanked, in the order in which they went.
    pub dropped: Vec<usize>,
}

/// Values for `vars`, which are distinct, that leave exactly one solution, and as many `orbits` of
/// their positions as can go. `None` if there are no such values.
pub fn generate(
    model: Model,
    vars: &[VarId],
    orbits: &[Vec<usize>],
    seed: u64,
    budget: &Budget,
) -> Decided<Option<Dug>> {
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
            return generator.dig(others.model(), &filled, orbits).map(Some);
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
                let value = values.nth(below(values.len(), rng)).expect("the known value stays");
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
    fn dig(&mut self, others: Model, solution: &[i64], orbits: &[Vec<usize>]) -> Decided<Dug> {
        let Self { cells, rng, budget } = self;
        let mut session = Session::new(others, Solver::new(budget))?;
        let filled: Vec<i64> = cells.iter().map(|cell| solution[cell.index()]).collect();
        let (mut is_kept, mut dropped) = (vec![true; cells.len()], Vec::new());
        'orbits: for (done, orbit) in shuffled(orbits.len(), rng).into_iter().enumerate() {
            budget.announce(format!("cell {} of {}", done + 1, orbits.len()));
            for &at in &orbits[orbit] {
                is_kept[at] = false;
                // The clue left one solution, so any other that its going lets in differs in this cell.
                let mut assumptions = vec![Assumption::IsNot(cells[at], filled[at])];
                let kept = (0..cells.len()).filter(|&it| is_kept[it]);
                assumptions.extend(kept.map(|it| Assumption::Is(cells[it], filled[it])));
                if session.solve(&assumptions)?.is_some() {
                    orbits[orbit].iter().for_each(|&it| is_kept[it] = true);
                    continue 'orbits;
                }
            }
            dropped.push(orbit);
        }
        Ok(Dug { filled, dropped })
    }
}

/// Takes groups of constraints out in turn, each if the others imply it, and tells which went. `None`
/// if the numbers are too large for clause learning.
pub fn droppable(
    model: Model,
    groups: &[Vec<usize>],
    budget: &Budget,
) -> Decided<Option<Vec<usize>>> {
    let (mut rest, mut soft) = (OwnedModel::new(model), Vec::new());
    let mut is_hard = vec![true; model.constraints.len()];
    for group in groups {
        for &at in group {
            is_hard[at] = false;
        }
        soft.push(match group[..] {
            [only] => model.constraints[only],
            _ => rest.add(Node::And(group.iter().map(|&at| model.constraints[at]).collect()))?,
        });
    }
    let hard = model.constraints.iter().zip(is_hard).filter(|it| it.1);
    rest.constraints = hard.map(|it| *it.0).collect();
    let Some(mut solver) = SelectiveSolver::new(rest.model(), &soft, true, budget)? else {
        return Ok(None);
    };
    let (mut kept, mut dropped) = ((0..groups.len()).collect::<Vec<_>>(), Vec::new());
    // The solution, once found, guides the searches for others.
    solver.solve(&kept, Hypothesis::Nothing, CONFLICTS_PER_GROUP)?;
    for group in 0..groups.len() {
        let others: Vec<usize> = kept.iter().copied().filter(|&it| it != group).collect();
        if let Finding::Core(_) =
            solver.solve(&others, Hypothesis::Breaks(group), CONFLICTS_PER_GROUP)?
        {
            kept = others;
            dropped.push(group);
        }
    }
    Ok(Some(dropped))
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
