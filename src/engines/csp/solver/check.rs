//! Checks each solution against the constraints as written, before anyone is told of it.

use super::Assignment;
use crate::engines::csp::Model;
use crate::model::term::TermId;

pub struct Checker<'a> {
    model: Model<'a>,
    /// The terms that are needed, children first.
    order: Vec<TermId>,
    values: Vec<Option<i64>>,
}

impl<'a> Checker<'a> {
    pub fn new(model: Model<'a>) -> Self {
        Self { model, order: model.reachable(), values: vec![None; model.terms.len()] }
    }

    /// The declared variables' part of a solution to the flat problem.
    ///
    /// # Panics
    /// If it is no solution of the model, which is a fault in the solver.
    pub fn accept(&mut self, solution: &[i64]) -> Assignment {
        let variables = self.model.terms.variables();
        let assignment = solution[1..=variables.len()].to_vec();
        for &term in &self.order {
            let node = self.model.terms.node(term);
            self.values[term.index()] =
                node.value(|child| self.values[child.index()], |id| assignment[id.index()]);
        }
        assert!(
            variables
                .iter()
                .zip(&assignment)
                .all(|(variable, &value)| variable.domain.contains(value))
                && self.model.constraints.iter().all(|&term| self.values[term.index()] == Some(1))
                && self.objective().is_some(),
            "the solver found an assignment that breaks a constraint"
        );
        assignment
    }

    /// The objective in the last solution, or 0 if the model has none.
    pub fn objective(&self) -> Option<i64> {
        self.model.objective.map_or(Some(0), |it| self.values[it.term().index()])
    }
}
