//! What is sought, and what has been found so far.

use super::super::problem::{Condition, Problem, Var};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Goal {
    /// So many solutions, which is only a few, that differ in their visible variables.
    Solutions(usize),
    /// A solution in which this variable is as small as it can be.
    Least(Var),
}

#[derive(Clone, Debug)]
pub struct Findings {
    pub goal: Goal,
    /// For [`Goal::Least`], only the best.
    pub solutions: Vec<Vec<i64>>,
    /// Whether it is proved that there is no other solution, or no better one.
    pub is_exhausted: bool,
}

impl Findings {
    pub fn new(goal: Goal) -> Self {
        Self { goal, solutions: Vec::new(), is_exhausted: false }
    }

    pub fn is_complete(&self) -> bool {
        self.is_exhausted
            || matches!(self.goal, Goal::Solutions(limit) if self.solutions.len() >= limit)
    }

    /// Whether solutions have to be told apart.
    pub fn is_distinct(&self) -> bool {
        matches!(self.goal, Goal::Solutions(2..))
    }

    /// The objective, and the most that it may be in a better solution than the best.
    pub fn bound(&self) -> Option<(Var, i64)> {
        let Goal::Least(var) = self.goal else { return None };
        Some((var, self.solutions.first()?[var.index()] - 1))
    }

    /// Keeps a solution if it is new and wanted.
    pub fn record(&mut self, solution: Vec<i64>, problem: &Problem) {
        if let Goal::Least(var) = self.goal {
            if self.bound().is_none_or(|(_, most)| solution[var.index()] <= most) {
                self.solutions = vec![solution];
            }
        } else if !self.is_complete()
            && self.solutions.iter().all(|known| {
                visible(problem).any(|var| known[var.index()] != solution[var.index()])
            })
        {
            self.solutions.push(solution);
        }
    }

    /// Takes in what one method has found, starting from a copy of this.
    pub fn merge(&mut self, other: Self, problem: &Problem) {
        other.solutions.into_iter().for_each(|solution| self.record(solution, problem));
        self.is_exhausted |= other.is_exhausted;
    }
}

fn visible(problem: &Problem) -> impl Iterator<Item = Var> {
    problem.declared().filter(|&var| problem.is_visible(var))
}

/// The ways in which another solution could differ from this one.
pub fn differences(solution: &[i64], problem: &Problem) -> impl Iterator<Item = Condition> {
    visible(problem).map(|var| Condition::IsNot(var, solution[var.index()]))
}
