//! Counts solutions by depth-first search, in constant memory. Independent parts multiply, and idle
//! cores take the top of the tree by work stealing.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Mutex, PoisonError};

use super::config::{Config, SYMMETRY_EFFORT};
use super::portfolio::{Goal, Portfolio};
use super::presolve::{Preserve, Presolved, presolve};
use super::problem::{Domain, Problem, Var, classes};
use super::search::{Search, SearchSpace, Step, Strategy, Subproblem, Tuner};
use super::symmetry::Symmetries;
use crate::model::{Budget, Decided};

/// A count that is expected to take more than this many units of effort is first tried as a proof
/// that there is no solution, or just one, which the other methods are better at.
const LONG_COUNT: f64 = 500.0;

/// The most units of effort that are spent on choosing a strategy.
const MOST_TUNING: u64 = 200;

/// The product of the counts of the parts that no constraint joins.
pub fn count(problem: &Problem, config: Config, budget: &Budget) -> Decided<u128> {
    let mut search = Search::new(problem, config.first_strategy(), true, budget)?;
    let Some(problem) = search.narrowed(problem) else { return Ok(0) };
    search.is_counting = true;
    let (mut total, mut hard, effort) = (1_u128, Vec::new(), config.first_effort(&problem));
    for part in parts(&problem) {
        search.focus(&problem, part.iter().copied().filter(|&var| problem.is_declared(var)), true);
        search.start(&Subproblem::whole());
        let step = search.advance(search.work() + effort, budget)?;
        match (step, std::mem::take(&mut search.count)) {
            (Step::Exhausted, 0) => return Ok(0),
            (Step::Exhausted, count) => total = total.saturating_mul(count),
            (_, found) => hard.push((found, part)),
        }
    }
    hard.sort_by_key(|part| part.0);
    for (found, part) in hard {
        if total > 0 {
            let count = count_hard(&isolated(&problem, &part), found, config, budget)?;
            total = total.saturating_mul(count);
        }
    }
    Ok(total)
}

/// The open variables, in groups that share no constraint.
fn parts(problem: &Problem) -> Vec<Vec<Var>> {
    let is_open = |var: Var| problem.fixed(var).is_none();
    let mut partition = petgraph::unionfind::UnionFind::new(problem.domains.len());
    for constraint in &problem.constraints {
        let mut first = None;
        constraint.for_each_var(|var| {
            if is_open(var) {
                partition.union(first.get_or_insert(var).0, var.0);
            }
        });
    }
    classes(partition, problem.vars().filter(|&var| is_open(var)))
}

/// One of the [`parts`] as a problem, in which every other variable is fixed and unconstrained.
fn isolated(problem: &Problem, part: &[Var]) -> Problem {
    let mut isolated = problem.clone();
    isolated.constraints.retain(|constraint| {
        let mut is_inside = false;
        constraint.for_each_var(|var| is_inside |= part.binary_search(&var).is_ok());
        is_inside
    });
    for (var, domain) in (0..).map(Var).zip(&mut isolated.domains) {
        if domain.size() > 1 && part.binary_search(&var).is_err() {
            *domain = Domain::Small { base: domain.bounds().0, mask: 1 };
        }
    }
    isolated
}

/// Counts a problem in which the first attempt found only so many solutions before it gave up.
fn count_hard(problem: &Problem, found: u128, config: Config, budget: &Budget) -> Decided<u128> {
    let Some(presolved) = presolve(problem, Preserve::Count, budget)? else { return Ok(0) };
    let Presolved { problem, plain, factor } = presolved;
    let symmetries = Symmetries::find(&plain, 4 * SYMMETRY_EFFORT, budget)?;
    let space = SearchSpace { symmetries, ..SearchSpace::new(problem, true, &[]) };
    let strategy = if let Some(forced) = config.strategy {
        forced
    } else {
        let mut tuner = Tuner::new(&space, 2 * config.effort, budget)?;
        tuner.run(2 * config.effort)?;
        if found < 2 && tuner.estimate() > LONG_COUNT * config.effort as f64 {
            let solutions = Portfolio::new(plain, Goal::Solutions(2), config, budget)?.solve(&[])?;
            if solutions.len() < 2 {
                return Ok(solutions.len() as u128 * factor);
            }
        }
        // A longer search deserves a more careful choice.
        while !tuner.is_settled()
            && tuner.spent < MOST_TUNING * config.effort
            && (tuner.spent as f64) < tuner.estimate() / 15.0
        {
            tuner.run(2 * tuner.spent)?;
        }
        tuner.strategy
    };
    let (slice, mut search) = (config.effort / 4 + 20, space.counter(strategy, budget)?);
    search.start(&Subproblem::whole());
    while budget.threads() == 1 {
        if search.advance(search.work() + slice, budget)? != Step::Paused {
            return Ok(search.count.saturating_mul(factor));
        }
    }
    let (running, idle) = (AtomicUsize::new(1), Mutex::default());
    let count = ParallelCount { space, strategy, slice, budget, running, idle };
    rayon::scope(|scope| count.finish(Ok(search), scope));
    budget.status()?;
    let searches = count.idle.into_inner().unwrap_or_else(PoisonError::into_inner);
    Ok(searches.iter().map(|it| it.count).fold(0, u128::saturating_add).saturating_mul(factor))
}

struct ParallelCount<'a> {
    space: SearchSpace,
    strategy: Strategy,
    /// The work between two looks for an idle core.
    slice: u64,
    budget: &'a Budget,
    running: AtomicUsize,
    /// The searches that have finished a subproblem, each with its count so far.
    idle: Mutex<Vec<Search>>,
}

impl ParallelCount<'_> {
    /// Runs a search to its end, and gives a part of it away whenever a core is idle.
    fn finish<'s>(&'s self, search: Decided<Search>, scope: &rayon::Scope<'s>) {
        let finished = search.and_then(|mut search| {
            while search.advance(search.work() + self.slice, self.budget)? == Step::Paused {
                if self.running.load(Relaxed) < self.budget.threads()
                    && let Some(task) = search.donate()
                {
                    self.running.fetch_add(1, Relaxed);
                    scope.spawn(move |scope| self.finish(self.start(&task), scope));
                }
            }
            Ok(search)
        });
        match finished {
            Ok(search) => self.idle.lock().unwrap_or_else(PoisonError::into_inner).push(search),
            Err(reason) => self.budget.stop(reason),
        }
        self.running.fetch_sub(1, Relaxed);
    }

    fn start(&self, task: &Subproblem) -> Decided<Search> {
        let idle = self.idle.lock().unwrap_or_else(PoisonError::into_inner).pop();
        let mut search = idle.map_or_else(|| self.space.counter(self.strategy, self.budget), Ok)?;
        search.start(task);
        Ok(search)
    }
}
