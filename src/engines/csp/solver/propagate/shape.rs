//! A [`Shape`] as a propagator.

use super::super::problem::Lit;
use super::super::shapes::{Deductions, Shape};
use super::{Outcome, Propagator, Store};

pub struct Pattern {
    truth: Lit,
    cells: Vec<Lit>,
    shape: Shape,
    states: Vec<Option<bool>>,
    deductions: Deductions,
}

impl Pattern {
    pub fn new(truth: Lit, cells: &[Lit], shape: &Shape) -> Self {
        Self {
            truth,
            cells: cells.to_vec(),
            shape: shape.clone(),
            states: Vec::new(),
            deductions: Deductions::default(),
        }
    }
}

impl Propagator for Pattern {
    fn propagate(&mut self, store: &mut Store) -> Outcome {
        self.states.clear();
        self.states.extend(self.cells.iter().map(|&cell| store.truth(cell)));
        store.work += 4 * self.cells.len() as u64;
        if !self.shape.deduce(&self.states, &mut self.deductions) {
            return store.assert(!self.truth);
        }
        if store.truth(self.truth) == Some(true) {
            let mut found = self.deductions.found.iter();
            return found.try_for_each(|it| store.assert(self.cells[it.cell].is(it.value)));
        }
        if self.states.contains(&None) { Ok(()) } else { store.assert(self.truth) }
    }
}
