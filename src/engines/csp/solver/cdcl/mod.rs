//! Conflict-driven clause learning (Marques-Silva and Sakallah, 1999).
//!
//! Variables become true-or-false atoms and most constraints become clauses. Linear sums and the
//! global constraints stay propagators, and give clauses only as explanations.

mod analysis;
mod clauses;
mod constraints;
mod encoding;
mod globals;
mod linear;
mod restarts;
mod sat;
mod seen;
mod trail;
mod vsids;

use super::problem::{Condition, Problem, Var};
use super::search::Step;
use crate::model::{Budget, Decided, Reservation};
pub use clauses::SharedClause;
use encoding::Encoding;
use trail::Literal;

/// The largest encoding that is built, in literals.
const MOST_LITERALS: u64 = 30_000_000;
const BYTES_PER_LITERAL: usize = 24;

pub struct Cdcl {
    encoding: Encoding,
    assumptions: Vec<Literal>,
    /// The atoms before this one mean the same in every search of the problem.
    common_atoms: usize,
    memory: Reservation,
    /// How many words of clauses `memory` covers.
    words: usize,
}

impl Cdcl {
    /// About how many literals a problem's clauses would have, unless that is too many.
    pub fn size(problem: &Problem, budget: &Budget) -> Option<u64> {
        let size = constraints::size(problem);
        (size <= MOST_LITERALS && size as usize * BYTES_PER_LITERAL <= budget.memory_left() / 2)
            .then_some(size)
    }

    /// For a problem that has a [`Self::size`]. Different seeds search differently.
    pub fn new(problem: &Problem, seed: u64, budget: &Budget) -> Decided<Self> {
        let memory = budget.reserve(constraints::size(problem) as usize * BYTES_PER_LITERAL)?;
        let mut encoding = Encoding::new(problem, seed);
        for constraint in &problem.constraints {
            budget.check()?;
            encoding.constraint(constraint, problem);
        }
        let (words, common_atoms) = (encoding.sat.clauses.words(), encoding.sat.trail.data.len());
        Ok(Self { encoding, assumptions: Vec::new(), common_atoms, memory, words })
    }

    /// Replaces the assumptions. What has been learned does not depend on them.
    pub fn assume(&mut self, conditions: &[Condition]) {
        self.encoding.sat.backtrack(0);
        self.assumptions = conditions.iter().map(|&it| self.encoding.condition(it)).collect();
    }

    /// From now on, one of the conditions must hold.
    pub fn require_any(&mut self, conditions: impl Iterator<Item = Condition>) {
        self.encoding.sat.backtrack(0);
        let clause: Vec<_> = conditions.map(|it| self.encoding.condition(it)).collect();
        self.encoding.sat.add_clause(&clause, 0);
    }

    /// Prefers the values of this solution.
    pub fn follow(&mut self, solution: &[i64]) {
        self.encoding.sat.backtrack(0);
        (0..).map(Var).zip(solution).for_each(|(var, &value)| self.encoding.prefer(var, value));
    }

    /// The best clauses that it has learned since the last call.
    pub fn take_shared(&mut self) -> Vec<SharedClause> {
        let mut shared = std::mem::take(&mut self.encoding.sat.shared);
        shared.retain(|clause| clause.0.iter().all(|literal| literal.atom() < self.common_atoms));
        shared
    }

    /// Takes a clause from another search that has been told of no other solutions than this one.
    pub fn learn(&mut self, clause: &SharedClause) {
        self.encoding.sat.backtrack(0);
        self.encoding.sat.add_clause(&clause.0, clause.1);
    }

    pub fn work(&self) -> u64 {
        self.encoding.sat.trail.work
    }

    /// Searches until it has a solution, or until its work has reached `limit`.
    pub fn advance(&mut self, limit: u64, budget: &Budget) -> Decided<Step> {
        let step = self.encoding.sat.solve(&self.assumptions, limit, budget)?;
        let grown = self.encoding.sat.clauses.words().saturating_sub(self.words);
        self.words += grown;
        self.memory.grow(grown * 8).map(|()| step)
    }

    /// The value of every variable of the problem, just after [`Step::Solution`].
    pub fn solution(&self, problem: &Problem) -> Vec<i64> {
        problem.vars().map(|var| self.encoding.value(var)).collect()
    }
}
