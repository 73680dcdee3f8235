//! Symmetry breaking during search, SBDS (Gent and Smith, 2000).
//!
//! Once a branch has been searched, its image under each symmetry need not be. So where the images
//! of the decisions on the path all hold, so must the images of its refutations. That leaves one
//! solution of each orbit, whatever the order of branching.

use std::sync::Arc;

use super::super::problem::{Condition, Lit, Problem, Var};
use super::super::propagate::Store;
use super::super::symmetry::Symmetries;
use super::path::Branch;

pub struct Sbds {
    symmetries: Arc<Symmetries>,
    visible: Vec<Var>,
    is_visible: Vec<bool>,
    /// Those under which the path can still hold come first.
    order: Vec<usize>,
    /// The store's cell for how many they are. Then, for each symmetry, how far along the path
    /// it has got.
    cells: usize,
}

impl Sbds {
    pub fn new(symmetries: Arc<Symmetries>, problem: &Problem, store: &mut Store) -> Self {
        let count = symmetries.len();
        let visible = problem.visible().filter(|&var| symmetries.covers(var)).collect();
        let cells = store.allocate([count as u64].into_iter().chain(vec![0; count]));
        let is_visible = problem.vars().map(|var| problem.is_visible(var)).collect();
        Self { symmetries, visible, is_visible, order: (0..count).collect(), cells }
    }

    /// Removes the images of the branches already searched, and says whether the node survives.
    #[inline]
    pub fn prune(&mut self, path: &[Branch], store: &mut Store) -> bool {
        let before = store.cell(self.cells) as usize;
        let mut live = before;
        store.work += 2 * before as u64;
        for at in (0..before).rev() {
            let (symmetry, cell) = (self.order[at], self.cells + 1 + self.order[at]);
            let mut reached = store.cell(cell) as usize;
            while let Some(step) = path.get(reached) {
                let decision = if step.is_refutation { !step.condition } else { step.condition };
                let lit = match decision {
                    Condition::Holds(lit) if self.is_visible[lit.var.index()] => lit,
                    _ => break,
                };
                let image = self.symmetries.image(symmetry, lit);
                match store.truth(image) {
                    _ if step.is_refutation && store.assert(!image).is_err() => return false,
                    _ if step.is_refutation => {}
                    Some(true) => {}
                    Some(false) => {
                        live -= 1;
                        self.order.swap(at, live);
                        break;
                    }
                    None => break,
                }
                reached += 1;
            }
            if reached as u64 != store.cell(cell) {
                store.write(cell, reached as u64);
            }
        }
        if live < before {
            store.write(self.cells, live as u64);
        }
        true
    }

    /// How many solutions are images of the one in the store, itself included.
    pub fn orbit_size(&self, store: &Store) -> u128 {
        let keeps = |&&symmetry: &&usize| {
            let image = |var| self.symmetries.image(symmetry, Lit { var, mask: store.mask(var) });
            self.visible.iter().all(|&var| store.truth(image(var)) == Some(true))
        };
        let stabilizer = self.order[..store.cell(self.cells) as usize].iter().filter(keeps).count();
        ((1 + self.symmetries.len()) / (1 + stabilizer)) as u128
    }
}
