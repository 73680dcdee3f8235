//! A solver with every constraint soft, built when a step first needs it. That costs more than the
//! whole path of an easy puzzle.

use super::state::State;
use crate::engines::csp::Model;
use crate::engines::csp::solver::SelectiveSolver;
use crate::model::{Budget, Decided, IntSet, VarId};

#[derive(Default)]
pub struct LazySolver<'a> {
    is_built: bool,
    solver: Option<SelectiveSolver<'a>>,
}

impl<'a> LazySolver<'a> {
    /// `None` if the numbers are too large for clause learning.
    pub fn get(
        &mut self,
        state: &State<'a>,
        budget: &'a Budget,
    ) -> Decided<Option<&mut SelectiveSolver<'a>>> {
        if !self.is_built {
            let hard = Model { constraints: &[], ..state.model };
            self.solver = SelectiveSolver::new(hard, state.model.constraints, false, budget)?;
            self.is_built = true;
            for (x, variable) in (0..).map(VarId).zip(state.model.terms.variables()) {
                self.remove(x, &variable.domain.difference(&state.domains[x.index()]));
            }
        }
        Ok(self.solver.as_mut())
    }

    pub fn remove(&mut self, x: VarId, values: &IntSet) {
        let Some(solver) = &mut self.solver else { return };
        for &range in values.ranges() {
            solver.remove(x, range);
        }
    }
}
