//! Finds a few solutions, or the best: by one plain attempt, and then by an algorithm portfolio
//! (Gomes and Selman, 2001).

mod depth_first;
mod learning;
mod restarts;
mod results;
mod scheduler;
mod shares;
mod streamlining;

use super::config::Config;
use super::lcg::Lcg;
use super::presolve::{Preserve, presolve};
use super::problem::{Condition, Problem};
use super::search::Search;
use crate::model::{Budget, Decided};
use learning::Learner;
use restarts::Restarts;
pub use results::Goal;
use results::Results;
use scheduler::Scheduler;

/// How many times over the first attempt may spend its effort, while it has few failures.
const FIRST_EXTENSIONS: u32 = 64;
/// In how many slices it spends that on a large problem.
const SLICES: u32 = 8;
const FEW_FAILURES: u64 = 400;
/// How many first efforts clause learning has to itself, where it goes first.
const HEAD_START: u64 = 300;

/// A problem, and the searches that have been built for it so far.
pub struct Portfolio<'a> {
    pub problem: Problem,
    /// The first attempt, and its work.
    first: Option<Restarts>,
    effort: u64,
    /// Clause learning on the problem as it is, which goes first where there are regions or paths. A
    /// plain search meets the same dead end in one corner of a grid for every way to fill the others.
    early: Option<Learner>,
    goal: Goal,
    /// Whether it will be asked again, under other assumptions.
    pub is_reused: bool,
    scheduler: Option<Scheduler>,
    config: Config,
    budget: &'a Budget,
}

impl<'a> Portfolio<'a> {
    pub fn new(problem: Problem, goal: Goal, config: Config, budget: &'a Budget) -> Self {
        let learns_first =
            config.method.is_none() && problem.objective.is_none() && problem.has_regions();
        let size = learns_first.then(|| Lcg::size(&problem, budget)).flatten();
        let (early, effort) = (size.map(|_| Learner::new(0, false)), config.first_effort(&problem));
        Self {
            problem,
            first: None,
            effort,
            early,
            goal,
            is_reused: false,
            scheduler: None,
            config,
            budget,
        }
    }

    /// The problem, and the search of the first attempt.
    pub fn first(&mut self) -> Decided<(&Problem, &mut Restarts)> {
        let Self { ref problem, ref mut first, goal, config, budget, .. } = *self;
        first_attempt(first, problem, goal, config, budget).map(|first| (problem, first))
    }

    /// The solutions that the goal asks for, or all there are.
    pub fn solve(&mut self, assumptions: &[Condition]) -> Decided<Vec<Vec<i64>>> {
        let Self { ref problem, goal, is_reused, config, budget, .. } = *self;
        let mut results = Results::new(goal, problem, budget);
        if let Some(early) = &mut self.early {
            early.assume(assumptions);
            early.run(HEAD_START * self.effort, problem, &mut results)?;
        }
        if !results.is_complete() {
            let first = first_attempt(&mut self.first, problem, goal, config, budget)?;
            first.assume(assumptions);
            let failures = first.search.failures;
            // A search that meets few dead ends is getting somewhere, however slow its steps.
            for _ in 0..FIRST_EXTENSIONS * SLICES {
                first.run(config.effort.max(self.effort / u64::from(SLICES)), &mut results)?;
                let is_stalled = first.search.failures - failures > FEW_FAILURES;
                if results.is_complete() || is_stalled || results.bound().is_some() {
                    break;
                }
            }
        }
        if !results.is_complete() && self.scheduler.is_none() {
            let needs_all = is_reused || goal.is_distinct();
            let preserve = if needs_all { Preserve::Solutions } else { Preserve::Optimum };
            let Some(presolved) = presolve(problem, preserve, budget)? else { return Ok(vec![]) };
            self.scheduler = Some(Scheduler::new(presolved, config, &results)?);
        }
        if let Some(scheduler) = self.scheduler.as_mut().filter(|_| !results.is_complete()) {
            scheduler.solve(&mut results, assumptions, !is_reused, self.early.as_mut())?;
        }
        Ok(results.solutions)
    }
}

fn first_attempt<'a>(
    slot: &'a mut Option<Restarts>,
    problem: &Problem,
    goal: Goal,
    config: Config,
    budget: &Budget,
) -> Decided<&'a mut Restarts> {
    let build = || {
        Search::new(problem, config.first_strategy(), goal.is_distinct(), budget).map(Restarts::new)
    };
    let first = slot.take().map_or_else(build, Ok)?;
    Ok(slot.insert(first))
}
