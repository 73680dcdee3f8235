//! A constraint puzzle as it was written.

use crate::model::term::{TermId, Terms};

/// What the constraint graph, AC-3 and the solver all start from.
#[derive(Clone, Copy)]
pub struct Model<'a> {
    /// The variables, and every expression over them. It may hold terms that no constraint uses.
    pub terms: &'a Terms,
    /// True-or-false terms that must all hold, in the order written.
    pub constraints: &'a [TermId],
    pub objective: Option<Objective>,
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
