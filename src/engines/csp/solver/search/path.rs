//! Paths from the root of the search tree.

use super::super::problem::Condition;

/// One step of a path through the tree.
#[derive(Clone, Copy, Debug)]
pub struct Branch {
    pub condition: Condition,
    /// Whether it is a second branch, whose first is searched elsewhere.
    pub is_refutation: bool,
}

impl Branch {
    pub fn opposite(self) -> Self {
        Self { condition: !self.condition, is_refutation: true }
    }
}

/// A part of the search tree.
#[derive(Clone, Debug)]
pub struct Subproblem {
    pub path: Vec<Branch>,
    /// How many solutions each of its own stands for.
    pub multiplier: u128,
}

impl Subproblem {
    pub fn assuming(conditions: &[Condition]) -> Self {
        let path = conditions.iter().map(|&condition| Branch { condition, is_refutation: false });
        Self { path: path.collect(), multiplier: 1 }
    }

    pub fn whole() -> Self {
        Self::assuming(&[])
    }
}
