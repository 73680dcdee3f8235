//! Counts solutions. Independent parts multiply, and each is counted by depth-first search, unless
//! exact cover or clause learning shows itself faster.

mod parallel;
mod race;

use super::config::{Config, Method, SYMMETRY_EFFORT};
use super::cover::CoverSearch;
use super::lcg::Lcg;
use super::portfolio::{Goal, Portfolio};
use super::presolve::{Preserve, Presolved, presolve};
use super::problem::{Domain, Problem, Var, classes};
use super::search::{Search, SearchSpace, Step, Subproblem, Tuner};
use super::symmetry::Symmetries;
use crate::model::{Budget, Decided};
use race::{Counter, Finish};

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
    let symmetries = Symmetries::find(&plain, 4 * SYMMETRY_EFFORT, budget)?.0;
    let space = SearchSpace { symmetries, ..SearchSpace::new(problem, true, &[]) };
    let (strategy, estimate) = if let Some(forced) = config.strategy {
        (forced, 0.0)
    } else {
        let mut tuner = Tuner::new(&space, 2 * config.effort, budget)?;
        tuner.run(2 * config.effort)?;
        if found < 2 && tuner.estimate() > LONG_COUNT * config.effort as f64 {
            let solutions = Portfolio::new(plain, Goal::Solutions(2), config, budget).solve(&[])?;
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
        (tuner.strategy, tuner.estimate())
    };
    let mut search = space.counter(strategy, budget)?;
    search.start(&Subproblem::whole());
    let mut counters = vec![(Counter::DepthFirst(Box::new(search)), 1.0)];
    counters.extend(rivals(&space.problem, estimate, config, budget)?);
    let count = match race::run(counters, &space.problem, config.unit(), budget)? {
        Finish::Counted(count) => count,
        Finish::Alone(search) => {
            parallel::finish(*search, &space, strategy, config.effort / 4 + 20, budget)?
        }
    };
    Ok(count.saturating_mul(factor))
}

/// The counters that might beat a depth-first search with this estimate, and the odds on each.
fn rivals(
    problem: &Problem,
    estimate: f64,
    config: Config,
    budget: &Budget,
) -> Decided<Vec<(Counter, f64)>> {
    let mut rivals = Vec::new();
    let odds = |method, odds| {
        config.method.map_or(odds, |forced| if forced == method { 1e9 } else { 0.0 })
    };
    if problem.declared().all(|var| problem.is_visible(var))
        && let Some(mut search) = CoverSearch::new(problem, budget)?
    {
        let odds = odds(
            Method::Cover,
            search.estimate(config.effort).map_or(5.0, |own| (estimate / own).min(20.0)),
        );
        search.rest.is_counting = true;
        rivals.extend((odds > 0.005).then_some((Counter::Cover(Box::new(search)), odds.max(0.5))));
    }
    let odds = odds(
        Method::Learning,
        if estimate > LONG_COUNT * config.effort as f64 { 0.5 } else { 0.0 },
    );
    if odds > 0.0 && Lcg::size(problem, budget).is_some() {
        rivals.push((Counter::Learning(Box::new(Lcg::new(problem, false, budget)?), 0), odds));
    }
    Ok(rivals)
}
