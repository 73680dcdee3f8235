//! Different values that make one of some sets, as in a cage of a killer sudoku or a run of a kakuro.

use super::super::problem::{Var, bits, is_single};
use super::{Fail, Outcome, Propagator, Store};

pub struct Combination {
    /// Each variable, and the rotation that lines its mask up with the sets.
    items: Vec<(Var, u32)>,
    /// Those that still fit come first.
    sets: Vec<u64>,
    /// The store's cell for how many still fit.
    live: usize,
    domains: Vec<u64>,
    base: i64,
    peers: Vec<Var>,
    /// For each item, the peers that differ from it.
    seen: Vec<u64>,
}

impl Combination {
    pub fn new(
        vars: &[Var],
        base: i64,
        sets: &[u64],
        peers: &[(Var, u64)],
        store: &mut Store,
    ) -> Self {
        let lifted = |&var: &Var| (var, (store.base(var) - base).rem_euclid(64) as u32);
        let items = vars.iter().map(lifted).collect();
        let live = store.allocate([sets.len() as u64]);
        let seen_by = |item| (0..).zip(peers).map(|(at, peer)| (peer.1 >> item & 1) << at).sum();
        let seen = (0..vars.len()).map(seen_by).collect();
        let peers = peers.iter().map(|peer| peer.0).collect();
        Self { items, sets: sets.to_vec(), live, domains: Vec::new(), base, peers, seen }
    }

    /// Locked candidates: a value that has to be here leaves the peers of all its places.
    fn lock(&self, needed: u64, store: &mut Store) -> Outcome {
        for bit in bits(needed) {
            let mut common = u64::MAX;
            for (&(var, lift), &seen) in self.items.iter().zip(&self.seen) {
                common &= if store.mask(var).rotate_left(lift) >> bit & 1 == 1 { seen } else { !0 };
            }
            store.work += self.items.len() as u64;
            if common == u64::MAX {
                return Err(Fail);
            }
            for peer in bits(common) {
                store.remove(self.peers[peer], self.base + bit as i64)?;
            }
        }
        Ok(())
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
        self.lock(if self.peers.is_empty() { 0 } else { needed & twice & !settled }, store)
    }
}
