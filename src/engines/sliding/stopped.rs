//! A search for a shortest solution that ended early.

use crate::model::Undecided;

pub type Result<T, E = Undecided> = std::result::Result<T, E>;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Stopped {
    pub why: Undecided,
    /// No solution is shorter.
    pub at_least: usize,
}

impl From<Undecided> for Stopped {
    fn from(why: Undecided) -> Self {
        Self { why, at_least: 0 }
    }
}
