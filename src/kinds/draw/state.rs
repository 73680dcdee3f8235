//! What a drawing may know of the variables.

use rustc_hash::FxHashMap;

use crate::model::{IntSet, VarId};
use crate::outcome::drawing::Highlight;

#[derive(Clone, Copy)]
pub enum Knowledge<'a> {
    /// No more than the givens: the puzzle as it is set.
    Givens,
    /// The values that each variable has left.
    Partial(&'a [IntSet]),
    Solution(&'a [i64]),
}

pub struct State<'a> {
    pub knowledge: Knowledge<'a>,
    /// What depends on these alone is a part of the puzzle.
    pub givens: &'a FxHashMap<VarId, i64>,
    pub highlights: &'a [(VarId, Highlight)],
}

impl State<'_> {
    /// The values that a variable may have, if there are from 1 to `most`.
    pub(super) fn values(&self, x: VarId, most: usize) -> Option<Vec<i64>> {
        match (self.knowledge, self.givens.get(&x)) {
            (Knowledge::Solution(values), _) => Some(vec![values[x.index()]]),
            (_, Some(&given)) => Some(vec![given]),
            (Knowledge::Givens, None) => None,
            (Knowledge::Partial(sets), None) => {
                let set = &sets[x.index()];
                (1..=most as u64).contains(&set.len()).then(|| set.iter().collect())
            }
        }
    }
}
