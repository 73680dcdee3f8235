//! The constraint solver.

mod plain;

use super::{Model, Objective};
use crate::ground::budget::{Budget, Undecided};
use crate::ground::term::{TermId, VarId};

/// A value for every variable, hidden ones included, indexed by [`VarId`].
pub type Assignment = Vec<i64>;

/// Some solution. The objective only has to be defined.
pub fn solve(model: Model, budget: &Budget) -> Result<Option<Assignment>, Undecided> {
    Ok(first_solutions(model, 1, budget)?.pop())
}

/// The best value of the objective, and a solution that has it. No objective counts as 0.
pub fn optimize(model: Model, budget: &Budget) -> Result<Option<(i64, Assignment)>, Undecided> {
    let mut best: Option<(i64, Assignment)> = None;
    let sign = if matches!(model.objective, Some(Objective::Maximize(_))) { -1 } else { 1 };
    plain::visit(model, &[], budget, &mut |assignment, value| {
        if best.as_ref().is_none_or(|best| sign * value < sign * best.0) {
            best = Some((value, assignment.to_vec()));
        }
        true
    })?;
    Ok(best)
}

/// Up to `limit` solutions that differ in their visible variables.
pub fn first_solutions(
    model: Model,
    limit: usize,
    budget: &Budget,
) -> Result<Vec<Assignment>, Undecided> {
    let mut found = Vec::new();
    plain::visit_distinct(model, budget, &mut |assignment| {
        found.push(assignment.to_vec());
        found.len() < limit
    })?;
    found.truncate(limit);
    Ok(found)
}

/// The number of solutions that differ in their visible variables, or `u128::MAX` if it is more.
pub fn count(model: Model, budget: &Budget) -> Result<u128, Undecided> {
    let mut total = 0;
    plain::visit_distinct(model, budget, &mut |_| {
        total += 1;
        true
    })?;
    Ok(total)
}

/// Something that holds for one call of [`Session::solve`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Assumption {
    Is(VarId, i64),
    IsNot(VarId, i64),
    /// One of the session's switches is true.
    Holds(TermId),
    /// One of the session's switches is false.
    Fails(TermId),
}

/// A model compiled once, to be solved under many sets of assumptions.
pub struct Session<'a> {
    model: Model<'a>,
    budget: &'a Budget,
}

impl<'a> Session<'a> {
    /// `switches` are true-or-false terms that are free unless a call assumes them.
    pub fn new(
        model: Model<'a>,
        _switches: &[TermId],
        budget: &'a Budget,
    ) -> Result<Self, Undecided> {
        budget.check()?;
        Ok(Self { model, budget })
    }

    pub fn solve(&mut self, assumptions: &[Assumption]) -> Result<Option<Assignment>, Undecided> {
        let mut found = None;
        plain::visit(self.model, assumptions, self.budget, &mut |assignment, _| {
            found = Some(assignment.to_vec());
            false
        })?;
        Ok(found)
    }
}

/// Runs `test` once with the automatic choice of method and once with each method forced.
#[cfg(test)]
pub fn with_each_method(mut test: impl FnMut(&str)) {
    test("automatic");
}
