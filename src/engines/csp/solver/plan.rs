//! Which methods are used. Only the tests ever change it.

use super::problem::Problem;
use super::search::Tactic;

/// The least work that is spent on looking for symmetries.
pub const SYMMETRY_EFFORT: u64 = 1_000_000;

/// The percentages of a round that each method gets.
#[derive(Clone, Copy, Debug)]
pub struct Shares {
    pub restarts: u64,
    pub exhaustion: u64,
    pub learning: u64,
}

impl Shares {
    /// Learning gets the rest.
    pub const fn new(restarts: u64, exhaustion: u64) -> Self {
        Self { restarts, exhaustion, learning: 100 - restarts - exhaustion }
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Plan {
    /// The work of the first, plain, attempt on a small problem, and the unit of all later efforts.
    pub effort: u64,
    /// The tactic of every depth-first search, if it is not to be chosen.
    pub tactic: Option<Tactic>,
    /// The shares of the methods, if they are not to be chosen.
    pub shares: Option<Shares>,
}

impl Plan {
    pub const AUTOMATIC: Self = Self { effort: 200_000, tactic: None, shares: None };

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

    /// The unit of effort, which is never nothing.
    pub fn unit(self) -> u64 {
        self.effort.max(100)
    }

    pub fn first_tactic(self) -> Tactic {
        self.tactic.unwrap_or(Tactic::USUAL)
    }
}
