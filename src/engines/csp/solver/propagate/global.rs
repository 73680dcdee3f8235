//! A [`Global`] as a propagator.

use super::super::globals::{Deductions, Global};
use super::super::problem::Lit;
use super::{Outcome, Propagator, Store};

/// One run of `connected` visits every cell. On a grid this large it is run ever more rarely while
/// it finds nothing, until it first fails, so that an easy descent is not quadratic.
const MIN_LAZY_CELLS: usize = 1024;

pub struct GlobalPropagator {
    truth: Lit,
    cells: Vec<Lit>,
    global: Global,
    states: Vec<Option<bool>>,
    deductions: Deductions,
    /// How many calls to skip after a run that finds nothing, and how many of those are left.
    pause: usize,
    skips: usize,
    /// The store's cell for how many of the first cells are known.
    known: usize,
}

impl GlobalPropagator {
    pub fn new(truth: Lit, cells: &[Lit], global: &Global, store: &mut Store) -> Self {
        let is_lazy = matches!(global, Global::Connected(_)) && cells.len() >= MIN_LAZY_CELLS;
        let (cells, global, known) = (cells.to_vec(), global.clone(), store.allocate([0]));
        let (states, deductions, skips) = Default::default();
        Self { truth, cells, global, states, deductions, pause: is_lazy.into(), skips, known }
    }
}

impl Propagator for GlobalPropagator {
    fn propagate(&mut self, store: &mut Store) -> Outcome {
        if self.skips > 0 {
            self.skips -= 1;
            let known = store.cell(self.known) as usize;
            if let Some(more) = self.cells[known..].iter().position(|&it| store.truth(it).is_none())
            {
                store.write(self.known, (known + more) as u64);
                return Ok(());
            }
        }
        self.states.clear();
        self.states.extend(self.cells.iter().map(|&cell| store.truth(cell)));
        let is_possible = self.global.deduce(&self.states, &mut self.deductions);
        store.work += self.deductions.work + self.cells.len() as u64;
        if !is_possible {
            (self.pause, self.skips) = (0, 0);
            return store.assert(!self.truth);
        }
        if self.deductions.found.is_empty() {
            self.pause = (2 * self.pause).min(self.cells.len());
            self.skips = self.pause;
        }
        if store.truth(self.truth) == Some(true) {
            let mut found = self.deductions.found.iter();
            return found.try_for_each(|it| store.assert(self.cells[it.cell].is(it.value)));
        }
        if self.states.contains(&None) { Ok(()) } else { store.assert(self.truth) }
    }
}
