//! The constraint solver.
//!
//! A model is compiled to a flat problem. A plain search settles most of those at once. A harder
//! one is strengthened, and then counted, or given to a portfolio of methods.

mod check;
mod compile;
mod counting;
mod learn;
mod partition;
mod plan;
mod portfolio;
mod problem;
mod propagate;
mod random;
mod search;
mod shapes;
mod strengthen;
mod symmetry;
#[cfg(test)]
mod tests;

use super::Model;
use crate::model::budget::{Budget, Reservation, Undecided};
use crate::model::int_set::IntSet;
use crate::model::term::VarId;
use check::Checker;
use compile::{Compiled, compile};
use plan::Plan;
use portfolio::{Goal, Portfolio};
use problem::{Condition, Domain, Problem, Var};
use search::{Setting, Step, Task, Tuner, Values};
use strengthen::{Preserve, strengthen};

/// Up to this many solutions are found one by one, each excluded from the search for the next.
const FEW_SOLUTIONS: usize = 16;

/// A value for every variable, hidden ones included, indexed by [`VarId`].
pub type Assignment = Vec<i64>;

/// Some solution. The objective only has to be defined.
pub fn solve(model: Model, budget: &Budget) -> Result<Option<Assignment>, Undecided> {
    Ok(first_solutions(model, 1, budget)?.pop())
}

/// The best value of the objective, and a solution that has it. No objective counts as 0.
pub fn optimize(model: Model, budget: &Budget) -> Result<Option<(i64, Assignment)>, Undecided> {
    let Compiled { problem, memory: _memory } = compile(model, true, budget)?;
    let goal = problem.objective.map_or(Goal::Solutions(1), Goal::Least);
    let best = Portfolio::new(problem, goal, false, budget)?.pursue(goal, &[], budget)?.pop();
    let mut checker = Checker::new(model);
    let assignment = best.map(|solution| checker.accept(&solution));
    Ok(checker.objective().zip(assignment))
}

/// Up to `limit` solutions that differ in their visible variables.
pub fn first_solutions(
    model: Model,
    limit: usize,
    budget: &Budget,
) -> Result<Vec<Assignment>, Undecided> {
    let Compiled { problem, mut memory } = compile(model, false, budget)?;
    let mut checker = Checker::new(model);
    let goal = Goal::Solutions(limit.min(FEW_SOLUTIONS));
    let mut portfolio = Portfolio::new(problem, goal, false, budget)?;
    let few = portfolio.pursue(goal, &[], budget)?;
    if few.len() == FEW_SOLUTIONS && limit > FEW_SOLUTIONS {
        return list(&portfolio.problem, limit, &mut checker, &mut memory, budget);
    }
    Ok(few.iter().map(|solution| checker.accept(solution)).collect())
}

/// Many solutions, by one depth-first search.
fn list(
    problem: &Problem,
    limit: usize,
    checker: &mut Checker,
    memory: &mut Reservation,
    budget: &Budget,
) -> Result<Vec<Assignment>, Undecided> {
    let (plan, mut found) = (Plan::current(), Vec::new());
    let Some(strengthened) = strengthen(problem, Preserve::Solutions, budget)? else {
        return Ok(found);
    };
    let setting = Setting { problem: strengthened.problem, is_distinct: true, symmetries: None };
    let tactic = if let Some(forced) = plan.tactic {
        forced
    } else {
        let mut tuner = Tuner::new(&setting, &Task::whole(), plan.effort, budget)?;
        tuner.run(plan.effort)?;
        tuner.tactic
    };
    let (problem, mut search) = (&setting.problem, setting.search(tactic, budget)?);
    while found.len() < limit && search.advance(u64::MAX, budget)? == Step::Solution {
        memory.grow(8 * problem.hidden.len() + 2 * size_of::<Assignment>())?;
        found.push(checker.accept(&search.solution(problem)));
    }
    Ok(found)
}

/// The number of solutions that differ in their visible variables, or `u128::MAX` if it is more.
pub fn count(model: Model, budget: &Budget) -> Result<u128, Undecided> {
    let compiled = compile(model, false, budget)?;
    counting::count(&compiled.problem, budget)
}

/// Something that holds for one call of [`Session::solve`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Assumption {
    Is(VarId, i64),
    IsNot(VarId, i64),
}

/// A model compiled once, to be solved under many sets of assumptions.
pub struct Session<'a> {
    portfolio: Portfolio,
    checker: Checker<'a>,
    budget: &'a Budget,
    _memory: Reservation,
}

impl<'a> Session<'a> {
    pub fn new(model: Model<'a>, budget: &'a Budget) -> Result<Self, Undecided> {
        let Compiled { problem, memory } = compile(model, false, budget)?;
        let portfolio = Portfolio::new(problem, Goal::Solutions(1), true, budget)?;
        Ok(Self { portfolio, checker: Checker::new(model), budget, _memory: memory })
    }

    /// The declared variables' domains, less what propagation alone rules out.
    pub fn domains(&mut self) -> Vec<IntSet> {
        let Portfolio { problem, first_attempt, .. } = &mut self.portfolio;
        let narrowed = first_attempt.search.narrowed(problem);
        let domain = |var| match narrowed.as_ref().map(|narrowed| narrowed.domain(var)) {
            Some(Domain::Large(values)) => values.clone(),
            small => small.into_iter().flat_map(Domain::values).collect(),
        };
        problem.declared().map(domain).collect()
    }

    /// Has later searches try these values of the declared variables first.
    pub fn prefer(&mut self, values: impl Iterator<Item = Option<i64>>) {
        let values = [None].into_iter().chain(values).map(|value| value.unwrap_or(i64::MIN));
        let first_attempt = &mut self.portfolio.first_attempt;
        first_attempt.search.follow(&values.collect::<Vec<_>>());
        first_attempt.first_values = Values::Varied;
    }

    pub fn solve(&mut self, assumptions: &[Assumption]) -> Result<Option<Assignment>, Undecided> {
        let conditions = assumptions.iter().map(|assumption| match *assumption {
            Assumption::Is(id, value) => Condition::Is(Var::declared(id.index()), value),
            Assumption::IsNot(id, value) => Condition::IsNot(Var::declared(id.index()), value),
        });
        let conditions: Vec<Condition> = conditions.collect();
        let Some(solution) =
            self.portfolio.pursue(Goal::Solutions(1), &conditions, self.budget)?.pop()
        else {
            return Ok(None);
        };
        let assignment = self.checker.accept(&solution);
        let is_kept = |assumption: &Assumption| match *assumption {
            Assumption::Is(id, value) => assignment[id.index()] == value,
            Assumption::IsNot(id, value) => assignment[id.index()] != value,
        };
        assert!(
            assumptions.iter().all(is_kept),
            "the solver found an assignment that breaks an assumption"
        );
        Ok(Some(assignment))
    }
}
