//! What is sought, and what has been found so far.

use std::collections::BTreeMap;

use rayon::iter::{ParallelBridge, ParallelIterator};

use super::super::problem::{Problem, Var};
use crate::model::{Budget, Decided};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Goal {
    /// So many solutions, which is only a few, that differ in their visible variables.
    Solutions(usize),
    /// A solution in which this variable is as small as it can be.
    Least(Var),
}

impl Goal {
    /// Whether solutions have to be told apart.
    pub fn is_distinct(self) -> bool {
        matches!(self, Self::Solutions(2..))
    }
}

/// A counted amount of work by one search.
pub type Job<'a> = Box<dyn FnOnce(&mut Results) -> Decided<()> + Send + 'a>;

#[derive(Clone)]
pub struct Results<'a> {
    pub problem: &'a Problem,
    pub budget: &'a Budget,
    pub goal: Goal,
    /// For [`Goal::Least`], only the best.
    pub solutions: Vec<Vec<i64>>,
    /// Whether it is proved that there is no other solution, or no better one.
    pub is_exhausted: bool,
}

impl<'a> Results<'a> {
    pub fn new(goal: Goal, problem: &'a Problem, budget: &'a Budget) -> Self {
        Self { problem, budget, goal, solutions: Vec::new(), is_exhausted: false }
    }

    pub fn is_complete(&self) -> bool {
        self.is_exhausted
            || matches!(self.goal, Goal::Solutions(limit) if self.solutions.len() >= limit)
    }

    /// The objective, and the most that it may be in a better solution than the best.
    pub fn bound(&self) -> Option<(Var, i64)> {
        let Goal::Least(var) = self.goal else { return None };
        Some((var, self.solutions.first()?[var.index()] - 1))
    }

    /// Keeps a solution if it is new and wanted.
    pub fn record(&mut self, solution: Vec<i64>) {
        let is_new = |known: &Vec<i64>| {
            self.problem.visible().any(|var| known[var.index()] != solution[var.index()])
        };
        if let Goal::Least(var) = self.goal {
            if self.bound().is_none_or(|(_, most)| solution[var.index()] <= most) {
                self.solutions = vec![solution];
            }
        } else if !self.is_complete() && self.solutions.iter().all(is_new) {
            self.solutions.push(solution);
        }
    }

    /// Runs one round. Each job starts from a copy of this, and theirs are merged in a fixed order,
    /// so the outcome is the same whether they run one by one or side by side.
    pub fn run(&mut self, jobs: Vec<Job>, threads: usize) -> Decided<()> {
        let before = self.clone();
        let run = |job: Job| {
            let mut own = before.clone();
            job(&mut own).map(|()| own)
        };
        if threads.min(jobs.len()) < 2 {
            return self.merge(jobs.into_iter().map(run));
        }
        let queue = jobs.into_iter().enumerate().par_bridge();
        let done: BTreeMap<_, _> = queue.map(|(place, job)| (place, run(job))).collect();
        self.merge(done.into_values())
    }

    /// Once this is complete no later outcome can change it, so none is asked for.
    fn merge(&mut self, mut outcomes: impl Iterator<Item = Decided<Self>>) -> Decided<()> {
        while !self.is_complete()
            && let Some(other) = outcomes.next().transpose()?
        {
            other.solutions.into_iter().for_each(|solution| self.record(solution));
            self.is_exhausted |= other.is_exhausted;
        }
        Ok(())
    }
}
