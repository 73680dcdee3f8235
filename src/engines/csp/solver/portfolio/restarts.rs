//! Depth-first search with restarts (Gomes, Selman and Kautz, 1998) on the Luby sequence. The
//! weights of dom/wdeg carry over from run to run.

use super::super::problem::Condition;
use super::super::random::luby;
use super::super::search::{Search, Step, Subproblem, ValueOrder};
use super::results::Results;
use crate::model::Decided;

/// The failures allowed in the shortest run.
const SHORTEST_RUN: u64 = 100;
/// The work between two looks at the number of failures.
const CHECK_INTERVAL: u64 = 5000;

pub struct Restarts {
    pub search: Search,
    /// The order of values in the first run.
    pub first_values: ValueOrder,
    task: Subproblem,
    runs: u64,
    /// The number of failures at which this run ends.
    deadline: u64,
    /// How much better than the best a solution has to be in this run. It doubles with each
    /// success, so that a wide objective does not improve one step at a time.
    stride: i64,
    /// The bound that this run began from.
    bound: Option<i64>,
}

impl Restarts {
    pub fn new(search: Search) -> Self {
        let (task, first_values) = (Subproblem::whole(), ValueOrder::Ascending);
        Self { search, first_values, task, runs: 1, deadline: SHORTEST_RUN, stride: 1, bound: None }
    }

    pub fn assume(&mut self, conditions: &[Condition]) {
        self.task = Subproblem::assuming(conditions);
        (self.runs, self.deadline) = (1, self.search.failures + SHORTEST_RUN);
        self.search.branching.values = self.first_values;
        self.search.start(&self.task);
    }

    pub fn run(&mut self, work: u64, results: &mut Results) -> Decided<()> {
        let limit = self.search.work() + work;
        while !results.is_complete() && self.search.work() < limit {
            if results.bound().map(|bound| bound.1) != self.bound {
                self.search.branching.guide.clone_from(&results.solutions[0]);
                self.restart(results);
            }
            let pause = limit.min(self.search.work() + CHECK_INTERVAL);
            match self.search.advance(pause, results.budget)? {
                Step::Solution => {
                    self.stride =
                        if self.bound.is_some() { self.stride.min(1 << 60) * 2 } else { 1 };
                    results.record(self.search.solution());
                }
                Step::Exhausted if self.stride == 1 => results.is_exhausted = true,
                Step::Paused if self.search.failures < self.deadline => {}
                step => {
                    self.runs += u64::from(step == Step::Paused);
                    self.stride = (self.stride / 4).max(1);
                    self.restart(results);
                }
            }
        }
        Ok(())
    }

    fn restart(&mut self, results: &Results) {
        self.deadline = self.search.failures + SHORTEST_RUN * luby(self.runs);
        self.bound = results.bound().map(|bound| bound.1);
        let cycle =
            [ValueOrder::Central, ValueOrder::Ascending, ValueOrder::Varied, ValueOrder::Varied];
        self.search.branching.values = cycle[self.runs as usize % cycle.len()];
        self.search.branching.restart();
        self.search.start(&self.task);
        if let Some((var, most)) = results.bound() {
            self.search.tighten(var, most - (self.stride - 1));
        }
    }
}
