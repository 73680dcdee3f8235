//! One depth-first search of the whole tree, with the tactic that is expected to finish soonest.

use super::super::plan::Plan;
use super::super::problem::{Condition, Problem};
use super::super::search::{Estimate, Search, Step, Task, tune};
use super::Findings;
use crate::ground::budget::{Budget, Undecided};

pub struct Exhauster {
    plan: Plan,
    task: Task,
    current: Option<(Search, Estimate)>,
}

impl Exhauster {
    pub fn new(plan: Plan, assumptions: &[Condition]) -> Self {
        Self { plan, task: Task::new(assumptions.to_vec()), current: None }
    }

    /// The work that the rest of the search is expected to take.
    pub fn remaining(&self) -> f64 {
        self.current.as_ref().map_or(f64::INFINITY, |(search, estimate)| {
            let (spent, progress) = (search.work() as f64, search.progress());
            if spent < 2.0 * estimate.work {
                (estimate.work - spent).max(0.0)
            } else {
                spent * (1.0 - progress) / progress
            }
        })
    }

    /// Estimates the tactics again, and starts afresh if another is far better.
    pub fn reconsider(
        &mut self,
        effort: u64,
        findings: &Findings,
        problem: &Problem,
        budget: &Budget,
    ) -> Result<(), Undecided> {
        let mut task = self.task.clone();
        task.conditions.extend(findings.bound().map(|(var, most)| Condition::AtMost(var, most)));
        let estimate =
            tune(problem, &task, findings.is_distinct(), effort, self.plan.tactic, budget)?;
        match &mut self.current {
            Some((_, old)) if old.tactic == estimate.tactic => *old = estimate,
            Some((search, _))
                if search.work() as f64 > estimate.work / 2.0 && search.progress() > 0.3 => {}
            _ => {
                let mut search =
                    Search::new(problem, estimate.tactic, findings.is_distinct(), budget)?;
                search.start(&task);
                self.current = Some((search, estimate));
            }
        }
        Ok(())
    }

    pub fn run(
        &mut self,
        work: u64,
        findings: &mut Findings,
        problem: &Problem,
        budget: &Budget,
    ) -> Result<(), Undecided> {
        let Some((search, _)) = &mut self.current else { return Ok(()) };
        let limit = search.work() + work;
        while !findings.is_complete() {
            if let Some((var, most)) = findings.bound() {
                search.tighten(var, most);
            }
            match search.advance(limit, budget)? {
                Step::Solution => findings.record(search.solution(problem), problem),
                Step::Exhausted => findings.is_exhausted = true,
                Step::Paused => break,
            }
        }
        Ok(())
    }
}
