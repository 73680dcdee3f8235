//! Reified equality and membership.

use super::super::problem::{Lit, Var, View, mask_of};
use super::{Fail, Outcome, Propagator, Store};
use crate::model::IntSet;

/// Whether two views may have a value in common.
pub fn can_meet(a: View, b: View, store: &Store) -> bool {
    let ((a_low, a_high), (b_low, b_high)) = (store.bounds(a), store.bounds(b));
    let (low, high) = (a_low.max(b_low), a_high.min(b_high));
    low <= high && (high - low >= 64 || store.window(a, low) & store.window(b, low) != 0)
}

pub fn make_equal(a: View, b: View, store: &mut Store) -> Outcome {
    for (from, to) in [(a, b), (b, a)] {
        let (low, high) = store.bounds(from);
        store.narrow(to, low, high)?;
    }
    let (low, high) = store.bounds(a);
    if high - low < 64 || store.is_listed(a.var) && store.is_listed(b.var) {
        for start in (low..=high).step_by(64) {
            let common = store.window(a, start) & store.window(b, start);
            store.remove_window(a, start, !common)?;
            store.remove_window(b, start, !common)?;
            store.work += 4;
        }
    }
    Ok(())
}

pub struct Equal {
    pub truth: Lit,
    pub a: View,
    pub b: View,
}

impl Propagator for Equal {
    fn propagate(&mut self, store: &mut Store) -> Outcome {
        let Self { truth, a, b } = *self;
        match (store.truth(truth), store.fixed(a), store.fixed(b)) {
            (_, Some(x), Some(y)) => store.assert(truth.is(x == y)),
            (Some(true), ..) => make_equal(a, b, store),
            (Some(false), Some(x), _) => store.remove(b, x),
            (Some(false), _, Some(y)) => store.remove(a, y),
            (None, ..) if !can_meet(a, b, store) => store.assert(!truth),
            _ => Ok(()),
        }
    }
}

/// For a large variable.
pub struct Member {
    truth: Lit,
    var: Var,
    /// The values that make it false, and those that make it true.
    sets: [IntSet; 2],
}

impl Member {
    pub fn new(truth: Lit, var: Var, set: &IntSet) -> Self {
        Self { truth, var, sets: [set.complement(), set.clone()] }
    }

    /// The ranges that make it so, among those that overlap the variable's bounds.
    fn ranges(&self, truth: bool, store: &Store) -> &[(i64, i64)] {
        let (low, high) = store.bounds(self.var);
        let all = self.sets[usize::from(truth)].ranges();
        &all[all.partition_point(|it| it.1 < low)..all.partition_point(|it| it.0 <= high)]
    }

    fn can_be(&self, truth: bool, store: &Store) -> bool {
        let (low, ranges) = (store.bounds(self.var).0, self.ranges(truth, store));
        ranges.iter().any(|range| store.next(self.var, range.0.max(low)) <= range.1)
    }
}

impl Propagator for Member {
    fn propagate(&mut self, store: &mut Store) -> Outcome {
        store.work += 6;
        let Some(truth) = store.truth(self.truth) else {
            let impossible = [true, false].into_iter().find(|&truth| !self.can_be(truth, store));
            return impossible.map_or(Ok(()), |truth| store.assert(self.truth.is(!truth)));
        };
        if !self.can_be(!truth, store) {
            return Ok(());
        }
        let ranges = self.ranges(truth, store);
        let (first, last) = ranges.first().zip(ranges.last()).ok_or(Fail)?;
        store.narrow(self.var, first.0, last.1)?;
        if store.is_listed(self.var) {
            let (low, high) = store.bounds(self.var);
            for start in (low..=high).step_by(64) {
                let unwanted = mask_of(&self.sets[usize::from(!truth)], start);
                store.remove_window(self.var, start, unwanted)?;
            }
        }
        Ok(())
    }

    fn is_entailed(&self, store: &Store) -> bool {
        store.truth(self.truth).is_some_and(|truth| !self.can_be(!truth, store))
    }
}
