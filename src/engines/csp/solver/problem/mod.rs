//! A model flattened into a few primitive constraints, which every method of search starts from.
//!
//! Each auxiliary variable is a function of the declared ones, so flattening changes no count.

mod builder;
mod constraint;
mod definitions;
mod differences;
mod interchange;
mod linear;
mod masks;
mod operation;
mod sum;
mod tables;
mod variable;

use super::globals::Global;
use crate::model::IntSet;
pub use builder::Builder;
pub use constraint::Constraint;
pub use definitions::{Definition, Definitions};
pub use differences::Difference;
pub use linear::UNBOUNDED;
pub use masks::{bit_at, bits, highest, is_single, lowest, mask_of, shifted, up_to};
pub use operation::Operation;
pub use sum::Sum;
pub use variable::{Condition, Domain, Lit, Var, View, classes};

/// Values that can be renamed into each other without changing satisfiability or the optimum.
#[derive(Clone, Debug)]
pub struct Interchange {
    /// Every variable that could take the values.
    pub vars: Vec<Var>,
    /// Ascending.
    pub values: Vec<i64>,
    /// The variables among which the values are made to appear in order, a clique first.
    pub leaders: Vec<Var>,
}

#[derive(Clone, Debug, Default)]
pub struct Problem {
    pub domains: Vec<Domain>,
    /// For each declared variable, whether it is hidden.
    pub hidden: Vec<bool>,
    pub constraints: Vec<Constraint>,
    /// To be made as small as it can be.
    pub objective: Option<Var>,
    /// Among small variables. A search that is given any may leave out solutions.
    pub interchanges: Vec<Interchange>,
}

impl Problem {
    pub fn domain(&self, var: Var) -> &Domain {
        &self.domains[var.index()]
    }

    pub fn declared(&self) -> impl Iterator<Item = Var> + use<> {
        (0..self.hidden.len()).map(Var::declared)
    }

    pub fn visible(&self) -> impl Iterator<Item = Var> {
        self.declared().filter(|&var| self.is_visible(var))
    }

    /// Every variable, auxiliaries included.
    pub fn vars(&self) -> impl Iterator<Item = Var> + use<> {
        (0..self.domains.len() as u32).map(Var)
    }

    pub fn is_declared(&self, var: Var) -> bool {
        (1..=self.hidden.len()).contains(&var.index())
    }

    pub fn is_visible(&self, var: Var) -> bool {
        self.is_declared(var) && !self.hidden[var.index() - 1]
    }

    /// The base and mask of a small variable.
    pub fn small(&self, var: Var) -> Option<(i64, u64)> {
        match *self.domain(var) {
            Domain::Small { base, mask } => Some((base, mask)),
            Domain::Large(_) => None,
        }
    }

    /// The values of a small variable; none for a large one.
    pub fn mask(&self, var: Var) -> u64 {
        self.small(var).map_or(0, |small| small.1)
    }

    pub fn truth(&self, lit: Lit) -> Option<bool> {
        lit.given(self.mask(lit.var))
    }

    pub fn is_true(&self, lit: Lit) -> bool {
        self.truth(lit) == Some(true)
    }

    pub fn is_false(&self, lit: Lit) -> bool {
        self.truth(lit) == Some(false)
    }

    /// A sum and its total, if the constraint requires just that.
    pub fn as_equation<'a>(&self, constraint: &'a Constraint) -> Option<(&'a Sum, i128)> {
        let Constraint::Linear { condition, sum, low, high } = constraint else { return None };
        (low == high && self.is_true(*condition)).then_some((sum, *low))
    }

    pub fn bounds(&self, view: impl Into<View>) -> (i64, i64) {
        let View { var, offset } = view.into();
        let (low, high) = self.domain(var).bounds();
        (low + offset, high + offset)
    }

    pub fn fixed(&self, view: impl Into<View>) -> Option<i64> {
        let (low, high) = self.bounds(view);
        (low == high).then_some(low)
    }

    pub fn values(&self, view: impl Into<View>) -> impl Iterator<Item = i64> {
        let View { var, offset } = view.into();
        self.domain(var).values().map(move |value| value + offset)
    }

    pub fn holds_at(&self, lit: Lit, value: i64) -> bool {
        self.small(lit.var)
            .is_some_and(|(base, _)| lit.mask & bit_at(value.saturating_sub(base)) != 0)
    }

    /// The values that make a literal true.
    pub fn values_of(&self, lit: Lit) -> IntSet {
        let (base, mask) = self.small(lit.var).unwrap_or_default();
        Domain::Small { base, mask: mask & lit.mask }.set()
    }

    /// Whether it has a constraint about what joins up in a graph.
    pub fn has_regions(&self) -> bool {
        self.constraints.iter().any(|constraint| match constraint {
            Constraint::Global { global, .. } => {
                matches!(**global, Global::Connected(_) | Global::Cycles(_))
            }
            other => matches!(other, Constraint::GroupSizes { .. }),
        })
    }

    /// Roughly how many numbers it takes to write the problem down.
    pub fn size(&self) -> usize {
        self.domains.len() + self.constraints.iter().map(Constraint::size).sum::<usize>()
    }
}
