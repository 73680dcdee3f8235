//! Which methods the solver uses. The tests force each in turn.

use super::problem::Problem;
use super::search::Strategy;

/// The least work that is spent on looking for symmetries.
pub const SYMMETRY_EFFORT: u64 = 1_000_000;

/// The percentages of a round that each method gets.
#[derive(Clone, Copy, Debug)]
pub struct Shares {
    pub restarts: u64,
    pub depth_first: u64,
    pub learning: u64,
}

impl Shares {
    /// Learning gets the rest.
    pub const fn new(restarts: u64, depth_first: u64) -> Self {
        Self { restarts, depth_first, learning: 100 - restarts - depth_first }
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Config {
    /// The work of the first, plain, attempt on a small problem, and the unit of all later efforts.
    pub effort: u64,
    /// The strategy of every depth-first search, if it is not to be chosen.
    pub strategy: Option<Strategy>,
    /// The shares of the methods, if they are not to be chosen.
    pub shares: Option<Shares>,
}

impl Config {
    pub const AUTOMATIC: Self = Self { effort: 200_000, strategy: None, shares: None };

    /// The work of the first attempt, which is about what preparing the others would cost.
    pub fn first_effort(self, problem: &Problem) -> u64 {
        self.effort + self.effort / 4000 * problem.size() as u64
    }

    /// The unit of effort, which is never nothing.
    pub fn unit(self) -> u64 {
        self.effort.max(100)
    }

    pub fn first_strategy(self) -> Strategy {
        self.strategy.unwrap_or(Strategy::DEFAULT)
    }
}
