//! Forward checking (Haralick and Elliott, 1980): what fixing a small variable removes from the others.

use super::super::problem::{Problem, Var, bits};
use super::store::{Change, Store};

/// Lists laid end to end.
struct Lists<T> {
    starts: Vec<u32>,
    items: Vec<(Var, T)>,
}

impl<T: Copy + Default + std::ops::BitOrAssign> Lists<T> {
    /// Sorts entries into their lists, with one item for each variable that a list mentions.
    fn new(lists: usize, vars: usize, entries: &[(u32, Var, T)]) -> Self {
        let mut ends = vec![0; lists + 1];
        for entry in entries {
            ends[entry.0 as usize + 1] += 1;
        }
        for list in 0..lists {
            ends[list + 1] += ends[list];
        }
        let mut items = vec![(Var::ZERO, T::default()); entries.len()];
        for &(list, var, item) in entries {
            items[ends[list as usize]] = (var, item);
            ends[list as usize] += 1;
        }
        let (mut starts, mut places, mut kept, mut next) = (vec![0], vec![usize::MAX; vars], 0, 0);
        for &end in &ends[..lists] {
            let start = kept;
            for at in std::mem::replace(&mut next, end)..end {
                let (var, item) = items[at];
                let place = &mut places[var.index()];
                if (start..kept).contains(place) {
                    items[*place].1 |= item;
                } else {
                    (*place, items[kept]) = (kept, (var, item));
                    kept += 1;
                }
            }
            starts.push(kept as u32);
        }
        items.truncate(kept);
        Self { starts, items }
    }

    #[inline]
    fn get(&self, list: usize) -> &[(Var, T)] {
        &self.items[self.starts[list] as usize..self.starts[list + 1] as usize]
    }
}

/// Gathers forward checks before they are sorted.
pub struct ForwardChecksBuilder {
    /// The number of each variable's first value.
    firsts: Vec<u32>,
    by_distance: Vec<(u32, Var, u128)>,
    by_value: Vec<(u32, Var, u64)>,
}

impl ForwardChecksBuilder {
    pub fn new(problem: &Problem) -> Self {
        let mut firsts = vec![0];
        for var in 0..problem.domains.len() {
            firsts.push(firsts[var] + 64 - problem.mask(Var(var as u32)).leading_zeros());
        }
        Self { firsts, by_distance: Vec::new(), by_value: Vec::new() }
    }

    /// Bit `i` of `a` excludes bit `i + distance` of `b`, and the reverse.
    pub fn add_distance(&mut self, a: Var, b: Var, distance: i64) {
        if (-63..64).contains(&distance) {
            self.by_distance.push((a.0, b, 1 << (64 + distance)));
            self.by_distance.push((b.0, a, 1 << (64 - distance)));
        }
    }

    /// Each of the `values` of `a` excludes the `unwanted` values of `b`.
    pub fn add_values(&mut self, a: Var, values: u64, b: Var, unwanted: u64) {
        if unwanted != 0 {
            let first = self.firsts[a.index()];
            self.by_value.extend(bits(values).map(|bit| (first + bit as u32, b, unwanted)));
        }
    }

    pub fn finish(self) -> ForwardChecks {
        let vars = self.firsts.len() - 1;
        let by_distance = Lists::new(vars, vars, &self.by_distance);
        let by_value = Lists::new(self.firsts[vars] as usize, vars, &self.by_value);
        ForwardChecks { firsts: self.firsts, by_distance, by_value }
    }
}

pub struct ForwardChecks {
    firsts: Vec<u32>,
    /// For each variable, masks that slide with its value. Their middle bit is at no distance.
    by_distance: Lists<u128>,
    by_value: Lists<u64>,
}

impl ForwardChecks {
    /// Follows up the fixing of `var` to the one bit of `value`. A failure names the other variable.
    #[inline]
    pub fn apply(&self, var: Var, value: u64, store: &mut Store) -> Result<(), Var> {
        let bit = value.trailing_zeros() & 63;
        let sliding = self.by_distance.get(var.index());
        let listed = self.by_value.get((self.firsts[var.index()] + bit) as usize);
        store.make_room(sliding.len() + listed.len());
        store.work += (sliding.len() + listed.len()) as u64 / 2;
        let slid = sliding.iter().map(|&(other, pattern)| (other, (pattern << bit >> 64) as u64));
        remove(store, slid)?;
        remove(store, listed.iter().copied())
    }
}

/// Whether a removal changes anything is hard to predict, so each is written to the trail and
/// kept there only if it does.
#[inline]
fn remove(store: &mut Store, removals: impl Iterator<Item = (Var, u64)>) -> Result<(), Var> {
    let (cells, trail, mut top) = (&mut store.cells[..], &mut store.trail[..], store.top);
    for (var, unwanted) in removals {
        let old = cells[var.index()];
        let new = old & !unwanted;
        if new == 0 {
            store.top = top;
            return Err(var);
        }
        cells[var.index()] = new;
        trail[top] = Change { cell: var.0, old, new };
        top += usize::from(new != old);
    }
    store.top = top;
    Ok(())
}
