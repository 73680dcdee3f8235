//! One depth-first search of the whole tree, with the tactic that is expected to finish soonest.

use std::sync::Arc;

use super::super::plan::Plan;
use super::super::problem::{Builder, Condition, Problem};
use super::super::search::{Search, Setting, Step, Tactic, Task, Tuner};
use super::super::strengthen::narrow;
use super::super::symmetry::Symmetries;
use super::Findings;
use crate::ground::budget::{Budget, Undecided};
use crate::ground::int_set::IntSet;

pub struct Exhauster {
    plan: Plan,
    whole: Task,
    /// Its domains shrink as the bound on the objective falls.
    setting: Setting,
    tactic: Tactic,
    search: Option<Search>,
    /// What is left after the current search, the next last.
    tasks: Vec<Task>,
    spent: u64,
    estimate: f64,
}

impl Exhauster {
    pub fn new(
        problem: &Problem,
        plan: Plan,
        assumptions: &[Condition],
        findings: &Findings,
    ) -> Self {
        Self {
            plan,
            whole: Task::assuming(assumptions),
            setting: Setting {
                problem: problem.clone(),
                is_distinct: findings.is_distinct(),
                symmetries: None,
            },
            tactic: plan.tactic.unwrap_or(Tactic::FIRST_FAIL),
            search: None,
            tasks: Vec::new(),
            spent: 0,
            estimate: f64::INFINITY,
        }
    }

    /// The work that the rest of the search is expected to take.
    pub fn remaining(&self) -> f64 {
        let spent = self.spent as f64;
        if spent < 10.0 * self.estimate { (self.estimate - spent).max(0.0) } else { f64::INFINITY }
    }

    /// Looks for the symmetries of a problem that has the same solutions, unless it has some.
    pub fn seek_symmetries(
        &mut self,
        plain: &Problem,
        effort: u64,
        budget: &Budget,
    ) -> Result<(), Undecided> {
        if self.setting.symmetries.is_none() {
            self.setting.symmetries = Symmetries::find(plain, effort, budget)?.map(Arc::new);
        }
        Ok(())
    }

    /// Narrows the problem by the best solution so far, and chooses a tactic for what is left.
    pub fn reconsider(
        &mut self,
        effort: u64,
        findings: &mut Findings,
        budget: &Budget,
    ) -> Result<(), Undecided> {
        if let Some((var, most)) = findings.bound() {
            let mut builder = Builder::new(self.setting.problem.clone());
            builder.restrict(var.into(), &IntSet::range(i64::MIN, most));
            let Some(problem) = narrow(&builder.problem, budget)? else {
                findings.is_exhausted = true;
                return Ok(());
            };
            self.setting.problem = problem;
        }
        if self.plan.tactic.is_none() {
            let mut tuner = match self.search {
                Some(_) => Tuner::resume(&self.setting, &self.whole, self.tactic, budget)?,
                None => Tuner::new(&self.setting, &self.whole, effort, budget)?,
            };
            tuner.run(effort)?;
            (self.tactic, self.estimate) = (tuner.tactic, tuner.estimate());
        }
        match self.search.take() {
            Some(search)
                if self.spent as f64 > self.estimate / 4.0 || self.plan.tactic.is_some() =>
            {
                self.tasks.extend(search.into_tasks());
            }
            // Little is lost, and the top of the tree may have been divided badly.
            _ => (self.tasks, self.spent) = (vec![self.whole.clone()], 0),
        }
        let mut search = self.setting.search(self.tactic, budget)?;
        match self.tasks.pop() {
            Some(task) => search.start(&task),
            None => findings.is_exhausted = true,
        }
        self.search = Some(search);
        Ok(())
    }

    pub fn run(
        &mut self,
        work: u64,
        findings: &mut Findings,
        budget: &Budget,
    ) -> Result<(), Undecided> {
        let (Some(search), problem) = (&mut self.search, &self.setting.problem) else {
            return Ok(());
        };
        let limit = search.work() + work;
        self.spent += work;
        while !findings.is_complete() {
            if let Some((var, most)) = findings.bound() {
                search.tighten(var, most);
            }
            match search.advance(limit, budget)? {
                Step::Solution => findings.record(search.solution(problem), problem),
                Step::Exhausted if let Some(task) = self.tasks.pop() => search.start(&task),
                Step::Exhausted => findings.is_exhausted = true,
                Step::Paused => break,
            }
        }
        Ok(())
    }
}
