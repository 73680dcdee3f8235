//! Which methods are used. Only the tests ever change it.

use super::problem::Problem;
use super::search::Tactic;

/// The least work that is spent on looking for symmetries.
pub const SYMMETRY_EFFORT: u64 = 1_000_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Method {
    Restarts,
    Exhaustion,
    Learning,
}

#[derive(Clone, Copy, Debug)]
pub struct Plan {
    /// The work of the first, plain, attempt on a small problem, and the unit of all later efforts.
    pub effort: u64,
    /// The tactic of every depth-first search, if it is not to be chosen.
    pub tactic: Option<Tactic>,
    /// The one method to use, where it applies.
    pub only: Option<Method>,
}

impl Plan {
    pub const AUTOMATIC: Self = Self { effort: 200_000, tactic: None, only: None };

    #[cfg(not(test))]
    pub fn current() -> Self {
        Self::AUTOMATIC
    }

    #[cfg(test)]
    pub fn current() -> Self {
        super::tests::FORCED.get()
    }

    /// The work of the first attempt, which is about what preparing the others would cost.
    pub fn first_effort(self, problem: &Problem) -> u64 {
        self.effort + self.effort / 4000 * problem.size() as u64
    }

    pub fn first_tactic(self) -> Tactic {
        self.tactic.unwrap_or(Tactic::USUAL)
    }
}
