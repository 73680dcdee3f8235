//! A constraint puzzle as it was written.

use crate::model::{TermId, Terms};

/// A value for every variable, hidden ones included, in the order of declaration.
pub type Assignment = Vec<i64>;

/// What the constraint graph, AC-3 and the solver all start from.
#[derive(Clone, Copy)]
pub struct Model<'a> {
    /// The variables, and every expression over them. It may hold terms that no constraint uses.
    pub terms: &'a Terms,
    /// True-or-false terms that must all hold, in the order written.
    pub constraints: &'a [TermId],
    pub objective: Option<Objective>,
}

impl Model<'_> {
    /// The terms that the constraints and the objective are made of, children first.
    pub fn reachable(self) -> Vec<TermId> {
        let mut is_needed = vec![false; self.terms.len()];
        for term in self.constraints.iter().chain(&self.objective.map(Objective::term)) {
            is_needed[term.index()] = true;
        }
        let mut order = Vec::new();
        for term in (0..self.terms.len() as u32).rev().map(TermId) {
            if is_needed[term.index()] {
                order.push(term);
                self.terms.node(term).for_each_child(|child| is_needed[child.index()] = true);
            }
        }
        order.reverse();
        order
    }
}

/// A term to optimise. An assignment under which it is undefined is no solution.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Objective {
    Minimize(TermId),
    Maximize(TermId),
}

impl Objective {
    pub fn term(self) -> TermId {
        let (Self::Minimize(term) | Self::Maximize(term)) = self;
        term
    }
}
