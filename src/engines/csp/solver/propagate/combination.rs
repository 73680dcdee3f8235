//! Different values with a given sum, as in a cage of a killer sudoku or a run of a kakuro.

use super::super::problem::{Var, is_single};
use super::{Fail, Outcome, Propagator, Store};

pub struct Combination {
    /// Each variable, and the rotation that lines its mask up with the sets.
    items: Vec<(Var, u32)>,
    /// Those that still fit come first.
    sets: Vec<u64>,
    /// The store's cell for how many still fit.
    live: usize,
    domains: Vec<u64>,
}

impl Combination {
    pub fn new(vars: &[Var], base: i64, sets: &[u64], store: &mut Store) -> Self {
        let lifted = |&var: &Var| (var, (store.base(var) - base).rem_euclid(64) as u32);
        let items = vars.iter().map(lifted).collect();
        let live = store.allocate([sets.len() as u64]);
        Self { items, sets: sets.to_vec(), live, domains: Vec::new() }
    }
}

impl Propagator for Combination {
    fn propagate(&mut self, store: &mut Store) -> Outcome {
        self.domains.clear();
        let (mut settled, mut once, mut twice) = (0, 0, 0);
        for &(var, lift) in &self.items {
            let values = store.mask(var).rotate_left(lift);
            twice |= once & values;
            once |= values;
            if is_single(values) { settled |= values } else { self.domains.push(values) }
        }
        let before = store.cell(self.live) as usize;
        let (mut live, mut possible, mut needed) = (0, 0, u64::MAX);
        for at in 0..before {
            let set = self.sets[at];
            let fits = settled & !set | set & !once == 0;
            if fits && self.domains.iter().all(|values| values & set != 0) {
                self.sets.swap(at, live);
                live += 1;
                possible |= set;
                needed &= set;
            }
        }
        store.work += (before + 2 * self.items.len()) as u64;
        if live == 0 {
            return Err(Fail);
        }
        if live < before {
            store.write(self.live, live as u64);
        }
        for &(var, lift) in &self.items {
            let own = store.mask(var) & (needed & !twice).rotate_right(lift);
            store.keep(var, if own == 0 { possible.rotate_right(lift) } else { own })?;
        }
        Ok(())
    }
}
