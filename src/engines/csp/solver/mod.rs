//! The constraint solver.
//!
//! A model is compiled to a flat problem, and a plain search settles most of those at once. A
//! harder one is presolved, and then counted, or given to a portfolio of methods.

mod bitboard;
mod bounds;
mod compile;
mod config;
mod counting;
mod cover;
mod detours;
mod globals;
mod lcg;
mod local;
mod portfolio;
mod prepared;
mod presolve;
mod problem;
mod propagate;
mod random;
mod sampling;
mod search;
mod selective;
mod symmetry;
#[cfg(test)]
mod tests;

use super::formula::{Formula, Scratch};
use super::{Assignment, Model};
use crate::model::{Budget, Decided, IntSet, Reservation, VarId};
use compile::compile;
use config::Config;
use detours::Detours;
use portfolio::{Goal, Portfolio};
pub use prepared::Prepared;
use presolve::{Preserve, presolve};
use problem::{Condition, Domain, Var};
pub use sampling::{Sample, doubt, random_solution};
use search::{SearchSpace, Step, Tuner, ValueOrder};
pub use selective::{Chain, Finding, Hypothesis, SelectiveSolver};

/// Up to this many solutions are found one by one, each excluded from the search for the next.
const FEW_SOLUTIONS: usize = 16;

#[derive(Clone, Copy)]
pub struct Solver<'a> {
    config: Config,
    budget: &'a Budget,
}

impl<'a> Solver<'a> {
    pub fn new(budget: &'a Budget) -> Self {
        Self { config: Config::AUTOMATIC, budget }
    }

    /// Some solution. The objective only has to be defined.
    pub fn solve(self, model: Model) -> Decided<Option<Assignment>> {
        Ok(self.first_solutions(model, 1)?.pop())
    }

    /// The best value of the objective, and a solution that has it. No objective counts as 0.
    pub fn optimize(self, model: Model) -> Decided<Option<(i64, Assignment)>> {
        let (problem, _memory) = compile(model, true, self.budget)?;
        let goal = problem.objective.map_or(Goal::Solutions(1), Goal::Least);
        let best = Portfolio::new(problem, goal, self.config, self.budget).solve(&[])?.pop();
        Ok(best.map(|solution| Checker::new(model).accept(&solution)))
    }

    /// Up to `limit` solutions that differ in their visible variables.
    pub fn first_solutions(self, model: Model, limit: usize) -> Decided<Vec<Assignment>> {
        match (limit <= FEW_SOLUTIONS)
            .then(|| Detours::find(model, self.budget))
            .transpose()?
            .flatten()
        {
            Some(detours) => {
                let direct = self.list(detours.forbidden(model)?.model(), limit)?;
                Ok(detours.expand(direct, limit, model))
            }
            None => self.list(model, limit),
        }
    }

    fn list(self, model: Model, limit: usize) -> Decided<Vec<Assignment>> {
        let Self { config, budget } = self;
        let (problem, mut memory) = compile(model, false, budget)?;
        let (mut checker, goal) = (Checker::new(model), Goal::Solutions(limit.min(FEW_SOLUTIONS)));
        let mut portfolio = Portfolio::new(problem, goal, config, budget);
        let few = portfolio.solve(&[])?;
        if few.len() < FEW_SOLUTIONS || limit <= FEW_SOLUTIONS {
            return Ok(few.iter().map(|solution| checker.accept(solution).1).collect());
        }
        // Many solutions are listed by one depth-first search.
        let presolved = presolve(&portfolio.problem, Preserve::Solutions, budget)?;
        let Some(presolved) = presolved else { return Ok(Vec::new()) };
        let (space, mut found) = (SearchSpace::new(presolved.problem, true, &[]), Vec::new());
        let tuned = || Tuner::new(&space, config.effort, budget)?.run(config.effort);
        let strategy = config.strategy.map_or_else(tuned, Ok)?;
        let mut search = space.search(strategy, budget)?;
        while found.len() < limit && search.advance(u64::MAX, budget)? == Step::Solution {
            memory.grow(8 * space.problem.hidden.len() + 2 * size_of::<Assignment>())?;
            found.push(checker.accept(&search.solution()).1);
        }
        Ok(found)
    }

    /// The number of solutions that differ in their visible variables, or `u128::MAX` if it is more.
    pub fn count(self, model: Model) -> Decided<u128> {
        let (problem, _memory) = compile(model, false, self.budget)?;
        counting::count(&problem, self.config, self.budget)
    }
}

/// Checks each solution against the constraints as written, before anyone is told of it.
struct Checker<'a>(Model<'a>, Formula<'a>, Scratch);

impl<'a> Checker<'a> {
    fn new(model: Model<'a>) -> Self {
        Self(model, Formula::of(model), Scratch::new(model.terms))
    }

    /// The objective, or 0, and the declared variables' part of a solution to the flat problem.
    fn accept(&mut self, solution: &[i64]) -> (i64, Assignment) {
        let Self(model, formula, scratch) = self;
        let variables = model.terms.variables();
        let assignment = solution[1..=variables.len()].to_vec();
        let holds = variables.iter().zip(&assignment).all(|(x, &value)| x.domain.contains(value))
            && formula.holds(&assignment, scratch);
        let objective = model.objective.map_or(Some(0), |it| scratch.value(it.term()));
        let objective = objective.filter(|_| holds);
        (objective.expect("the solver found an assignment that breaks a constraint"), assignment)
    }
}

/// Something that holds for one call of [`Session::solve`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Assumption {
    Is(VarId, i64),
    IsNot(VarId, i64),
}

/// A model compiled once, to be solved under many sets of assumptions.
pub struct Session<'a> {
    portfolio: Portfolio<'a>,
    checker: Checker<'a>,
    _memory: Reservation,
}

impl<'a> Session<'a> {
    pub fn new(model: Model<'a>, Solver { config, budget }: Solver<'a>) -> Decided<Self> {
        let (problem, memory) = compile(model, false, budget)?;
        let mut portfolio = Portfolio::new(problem, Goal::Solutions(1), config, budget);
        portfolio.is_reused = true;
        Ok(Self { portfolio, checker: Checker::new(model), _memory: memory })
    }

    /// The declared variables' domains, less what propagation alone rules out.
    pub fn domains(&mut self) -> Decided<Vec<IntSet>> {
        let (problem, first) = self.portfolio.first()?;
        let narrowed = first.search.narrowed(problem);
        let domain = |var| match narrowed.as_ref().map(|narrowed| narrowed.domain(var)) {
            Some(Domain::Large(values)) => values.clone(),
            small => small.into_iter().flat_map(Domain::values).collect(),
        };
        Ok(problem.declared().map(domain).collect())
    }

    /// Has later searches try these values of the declared variables first.
    pub fn prefer(&mut self, values: impl Iterator<Item = Option<i64>>) -> Decided<()> {
        let values = [None].into_iter().chain(values).map(|value| value.unwrap_or(i64::MIN));
        let first = self.portfolio.first()?.1;
        first.search.branching.guide = values.collect();
        first.first_values = ValueOrder::Varied;
        Ok(())
    }

    pub fn solve(&mut self, assumptions: &[Assumption]) -> Decided<Option<Assignment>> {
        let conditions = assumptions.iter().map(|assumption| match *assumption {
            Assumption::Is(id, value) => Condition::Is(Var::declared(id.index()), value),
            Assumption::IsNot(id, value) => Condition::IsNot(Var::declared(id.index()), value),
        });
        let conditions: Vec<Condition> = conditions.collect();
        let Some(solution) = self.portfolio.solve(&conditions)?.pop() else { return Ok(None) };
        let assignment = self.checker.accept(&solution).1;
        let is_kept = |assumption: &Assumption| match *assumption {
            Assumption::Is(id, value) => assignment[id.index()] == value,
            Assumption::IsNot(id, value) => assignment[id.index()] != value,
        };
        assert!(assumptions.iter().all(is_kept), "the solver broke an assumption");
        Ok(Some(assignment))
    }
}
