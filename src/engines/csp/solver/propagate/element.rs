//! `element`, `maximum` and `minimum`: a result that is one of several entries.

use super::super::problem::{Var, View};
use super::equal::{can_meet, make_equal};
use super::{Fail, Outcome, Propagator, Store};

pub struct Element {
    pub index: Var,
    pub entries: Vec<(i64, View)>,
    pub result: Var,
}

impl Propagator for Element {
    fn propagate(&mut self, store: &mut Store) -> Outcome {
        if let Some(key) = store.fixed(self.index) {
            let at = self.entries.binary_search_by_key(&key, |entry| entry.0).map_err(|_| Fail)?;
            return make_equal(self.entries[at].1, self.result.into(), store);
        }
        store.work += 3 * self.entries.len() as u64;
        let start = store.bounds(self.result).0;
        let (mut low, mut high, mut window) = (i64::MAX, i64::MIN, 0);
        for &(key, entry) in &self.entries {
            if !store.contains(self.index, key) {
                continue;
            }
            if can_meet(entry, self.result.into(), store) {
                let (least, most) = store.bounds(entry);
                (low, high) = (low.min(least), high.max(most));
                window |= store.window(entry, start);
            } else {
                store.remove(self.index, key)?;
            }
        }
        store.narrow(self.result, low, high)?;
        store.remove_window(self.result, start, !window)
    }
}

pub struct Extreme {
    greatest: bool,
    items: Vec<View>,
    result: Var,
    /// The store's cell that is 1 once an item is known to be the result.
    settled: usize,
}

impl Extreme {
    pub fn new(greatest: bool, items: &[View], result: Var, store: &mut Store) -> Self {
        Self { greatest, items: items.to_vec(), result, settled: store.allocate([0]) }
    }

    /// A range seen from the side on which the result is the greatest.
    fn facing(&self, (low, high): (i64, i64)) -> (i64, i64) {
        if self.greatest { (low, high) } else { (-high, -low) }
    }

    fn narrow(&self, view: View, range: (i64, i64), store: &mut Store) -> Outcome {
        let (low, high) = self.facing(range);
        store.narrow(view, low, high)
    }
}

impl Propagator for Extreme {
    fn propagate(&mut self, store: &mut Store) -> Outcome {
        if self.is_entailed(store) {
            return Ok(());
        }
        store.work += 2 * self.items.len() as u64;
        let (low, high) = self.facing(store.bounds(self.result));
        let (mut floor, mut ceiling) = (-i64::MAX, -i64::MAX);
        let (mut supports, mut support) = (0, self.result.into());
        for &item in &self.items {
            let (least, most) = self.facing(store.bounds(item));
            if most > high {
                self.narrow(item, (least, high), store)?;
            }
            (floor, ceiling) = (floor.max(least), ceiling.max(most));
            if most >= low {
                (supports, support) = (supports + 1, item);
            }
        }
        if floor == high {
            store.write(self.settled, 1);
        }
        if supports == 1 {
            self.narrow(support, (low, high), store)?;
        }
        self.narrow(self.result.into(), (floor, ceiling), store)
    }

    fn is_entailed(&self, store: &Store) -> bool {
        store.cell(self.settled) == 1
    }
}
