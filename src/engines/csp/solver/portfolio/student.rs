//! The learning search, told of each solution that any method finds.

use super::super::learn::Learner;
use super::super::problem::{Condition, Problem};
use super::super::search::Step;
use super::findings::{Findings, differences};
use crate::ground::budget::{Budget, Undecided};

pub struct Student {
    learner: Learner,
    /// The solutions that it has been told not to find again.
    excluded: Vec<Vec<i64>>,
    bound: Option<i64>,
}

impl Student {
    pub fn new(
        problem: &Problem,
        assumptions: &[Condition],
        seed: u64,
        budget: &Budget,
    ) -> Result<Self, Undecided> {
        let mut student = Self {
            learner: Learner::new(problem, seed, budget)?,
            excluded: Vec::new(),
            bound: None,
        };
        student.assume(assumptions);
        Ok(student)
    }

    pub fn assume(&mut self, conditions: &[Condition]) {
        self.learner.assume(conditions);
    }

    pub fn run(
        &mut self,
        work: u64,
        findings: &mut Findings,
        problem: &Problem,
        budget: &Budget,
    ) -> Result<(), Undecided> {
        let limit = self.learner.work() + work;
        while !findings.is_complete() {
            self.catch_up(findings, problem);
            match self.learner.advance(limit, budget)? {
                Step::Solution => findings.record(self.learner.solution(problem), problem),
                Step::Exhausted => findings.is_exhausted = true,
                Step::Paused => break,
            }
        }
        Ok(())
    }

    fn catch_up(&mut self, findings: &Findings, problem: &Problem) {
        if let Some((var, most)) = findings.bound() {
            if self.bound.replace(most) != Some(most) {
                self.learner.require_any([Condition::AtMost(var, most)].into_iter());
                self.learner.follow(&findings.solutions[0]);
            }
            return;
        }
        for solution in &findings.solutions {
            if !self.excluded.contains(solution) {
                self.learner.require_any(differences(solution, problem));
                self.learner.follow(solution);
                self.excluded.push(solution.clone());
            }
        }
    }
}
