//! Divides each round of work among restarts, a complete search and clause learning.

use super::super::config::{Config, SYMMETRY_EFFORT, Shares};
use super::super::presolve::Presolved;
use super::super::problem::{Condition, Constraint, Problem};
use super::super::propagate::Consistency;
use super::super::search::{Search, Strategy};
use super::super::symmetry::Symmetries;
use super::depth_first::DepthFirst;
use super::learning::CdclPortfolio;
use super::restarts::Restarts;
use super::results::{Job, Results};
use crate::model::Decided;

/// In units of effort: the longest round, and the shortest that is worth threads.
const LONGEST_ROUND: u64 = 40;
const THREADED_ROUND: u64 = 4;

/// The longest `all_different` that restarts can afford to match at every node.
const MOST_MATCHED: usize = 64;

pub struct Scheduler {
    problem: Problem,
    plain: Problem,
    config: Config,
    restarts: Restarts,
    cdcl: Option<CdclPortfolio>,
}

impl Scheduler {
    pub fn new(presolved: Presolved, config: Config, results: &Results) -> Decided<Self> {
        let Presolved { problem, plain, .. } = presolved;
        let is_long = |it: &Constraint| matches!(it, Constraint::AllDifferent(items) if items.len() > MOST_MATCHED);
        let can_match = !problem.constraints.iter().any(is_long);
        let consistency = if can_match { Consistency::Domain } else { Consistency::Standard };
        let strategy = config.strategy.unwrap_or(Strategy { consistency, ..Strategy::DEFAULT });
        let search = Search::new(&problem, strategy, results.goal.is_distinct(), results.budget)?;
        let cdcl = CdclPortfolio::new(&problem, config, results.budget);
        Ok(Self { problem, plain, config, restarts: Restarts::new(search), cdcl })
    }

    fn shares(&self, spent: u64, depth_first: &DepthFirst) -> Shares {
        let can_learn = self.cdcl.is_some();
        let left = depth_first.remaining() / spent as f64;
        match self.config.shares {
            Some(forced) if can_learn || forced.learning == 0 => forced,
            _ if !can_learn && left < 30.0 => Shares::new(10, 90),
            _ if !can_learn => Shares::new(50, 50),
            _ if left < 6.0 => Shares::new(3, 85),
            _ if left < 20.0 => Shares::new(6, 52),
            _ if left < 40.0 => Shares::new(6, 25),
            _ if spent < 50 * self.config.effort => Shares::new(25, 10),
            _ => Shares::new(7, 5),
        }
    }

    /// Works until the results are complete. Unless this is the `last` call, it has to leave the
    /// searches in a state that does not depend on threads, and to keep every solution.
    pub fn solve(&mut self, results: &mut Results, given: &[Condition], last: bool) -> Decided<()> {
        self.restarts.assume(given);
        self.cdcl.iter_mut().for_each(|cdcl| cdcl.assume(given));
        let mut depth_first = DepthFirst::new(&self.problem, self.config, given, results.goal);
        let (unit, budget, mut spent) = (self.config.unit(), results.budget, 0);
        let mut next_tuning = if self.config.shares.is_some() { 0 } else { 8 * unit };
        // Two ways of leaving out solutions could each count on the other to keep one.
        let can_break_symmetry =
            last && !results.goal.is_distinct() && self.plain.interchanges.is_empty();
        while !results.is_complete() {
            if spent >= next_tuning {
                if can_break_symmetry && depth_first.space.symmetries.is_none() {
                    let effort = spent / 8 + SYMMETRY_EFFORT;
                    depth_first.space.symmetries = Symmetries::find(&self.plain, effort, budget)?;
                }
                depth_first.retune(2 * unit + spent / 16, results, budget)?;
                next_tuning = 3 * spent.max(unit);
                continue;
            }
            let round = (spent / 4).clamp(unit, LONGEST_ROUND * unit);
            let shares = self.shares(spent, &depth_first);
            let [restarting, searching, learning] =
                [shares.restarts, shares.depth_first, shares.learning].map(|it| round * it / 100);
            let threads = if last && round >= THREADED_ROUND * unit { budget.threads() } else { 1 };
            let mut jobs: Vec<Job> = Vec::new();
            if let Some(cdcl) = self.cdcl.as_mut().filter(|_| learning > 0) {
                let spare_threads = if learning > searching { threads - 1 } else { 0 };
                jobs.extend(cdcl.jobs(learning, spare_threads, &self.problem, budget)?);
            }
            jobs.extend(depth_first.jobs(searching, budget)?);
            jobs.push(Box::new(|it| self.restarts.run(restarting, it)));
            results.run(jobs, threads)?;
            results.is_exhausted |= depth_first.is_finished();
            spent += round;
        }
        Ok(())
    }
}
