//! Short depth-first searches, each guided by the failures of those before it.

use super::super::problem::{Condition, Problem};
use super::super::random::luby;
use super::super::search::{Search, Step, Tactic, Task, Values};
use super::Findings;
use crate::model::budget::{Budget, Undecided};

/// The failures allowed in the shortest run.
const SHORTEST_RUN: u64 = 100;
/// The work between two looks at the number of failures.
const GLANCE: u64 = 5000;

pub struct Restarter {
    pub search: Search,
    /// The order of values in the first run.
    pub first_values: Values,
    task: Task,
    runs: u64,
    /// The number of failures at which this run ends.
    deadline: u64,
    /// How much better than the best a solution has to be in this run. It doubles with each
    /// success, so that a wide objective does not improve one step at a time.
    stride: i64,
    /// The bound that this run began from.
    bound: Option<i64>,
}

impl Restarter {
    pub fn new(
        problem: &Problem,
        tactic: Tactic,
        distinct: bool,
        budget: &Budget,
    ) -> Result<Self, Undecided> {
        let search = Search::new(problem, tactic, distinct, budget)?;
        Ok(Self {
            search,
            first_values: Values::Ascending,
            task: Task::whole(),
            runs: 1,
            deadline: SHORTEST_RUN,
            stride: 1,
            bound: None,
        })
    }

    pub fn assume(&mut self, conditions: &[Condition]) {
        self.task = Task::assuming(conditions);
        (self.runs, self.deadline) = (1, self.search.failures + SHORTEST_RUN);
        self.search.choose_values(self.first_values);
        self.search.start(&self.task);
    }

    /// How many dead ends it has met.
    pub fn failures(&self) -> u64 {
        self.search.failures
    }

    pub fn run(
        &mut self,
        work: u64,
        findings: &mut Findings,
        problem: &Problem,
        budget: &Budget,
    ) -> Result<(), Undecided> {
        let limit = self.search.work() + work;
        while !findings.is_complete() && self.search.work() < limit {
            if findings.bound().map(|bound| bound.1) != self.bound {
                self.search.follow(&findings.solutions[0]);
                self.restart(findings);
            }
            match self.search.advance(limit.min(self.search.work() + GLANCE), budget)? {
                Step::Solution => {
                    self.stride =
                        if self.bound.is_some() { self.stride.min(1 << 60) * 2 } else { 1 };
                    findings.record(self.search.solution(problem), problem);
                }
                Step::Exhausted if self.stride == 1 => findings.is_exhausted = true,
                Step::Paused if self.search.failures < self.deadline => {}
                step => {
                    self.runs += u64::from(step == Step::Paused);
                    self.stride = (self.stride / 4).max(1);
                    self.restart(findings);
                }
            }
        }
        Ok(())
    }

    fn restart(&mut self, findings: &Findings) {
        self.deadline = self.search.failures + SHORTEST_RUN * luby(self.runs);
        self.bound = findings.bound().map(|bound| bound.1);
        let cycle = [Values::Central, Values::Ascending, Values::Varied, Values::Varied];
        self.search.choose_values(cycle[self.runs as usize % cycle.len()]);
        self.search.restart(&self.task);
        if let Some((var, most)) = findings.bound() {
            self.search.tighten(var, most - (self.stride - 1));
        }
    }
}
