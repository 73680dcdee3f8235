//! Lets a long sum sleep while it has slack, so that a descent does not add it up at every node.

use rustc_hash::FxHashMap;

use super::super::problem::{Problem, Sum};
use super::Store;

/// A shorter sum is added up about as fast as it is woken.
const MIN_PARTS: usize = 1024;

#[derive(Clone, Copy)]
pub struct Sleep {
    /// The most slack that one change to a variable can use up.
    step: i64,
    /// The store's cell for the length of the trail at which the slack may have run out.
    until: usize,
}

impl Sleep {
    /// For a sum of small variables, whose every change is on the trail.
    pub fn if_long(sum: &Sum, problem: &Problem, store: &mut Store) -> Option<Self> {
        (sum.len() >= MIN_PARTS).then_some(())?;
        let mut steps = FxHashMap::default();
        for &(weight, var) in &sum.ints {
            let (low, high) = problem.bounds(var);
            *steps.entry(var).or_default() += weight.abs() as i64 * (high - low);
        }
        for &(weight, lit) in &sum.lits {
            *steps.entry(lit.var).or_default() += weight.abs() as i64;
        }
        Some(Self { step: steps.into_values().fold(1, i64::max), until: store.allocate([0]) })
    }

    #[inline]
    pub fn lasts(self, store: &Store) -> bool {
        (store.top as u64) < store.cell(self.until)
    }

    pub fn begin(self, slack: i64, store: &mut Store) {
        if slack / self.step > 2 {
            store.write(self.until, store.top as u64 + (slack / self.step) as u64);
        }
    }
}
