//! Clauses, each watched at two of its literals (Moskewicz and others, 2001).

use super::super::problem::{Lit, Var};
use super::Store;

#[derive(Clone, Copy)]
struct Watch {
    mask: u64,
    clause: u32,
}

pub struct Clauses {
    starts: Vec<usize>,
    /// The first two literals of a clause are the watched ones.
    lits: Vec<Lit>,
    watches: Vec<Vec<Watch>>,
}

impl Clauses {
    pub fn new(vars: usize) -> Self {
        Self { starts: vec![0], lits: Vec::new(), watches: vec![Vec::new(); vars] }
    }

    /// Adds a clause of two or more undecided literals, on different variables.
    pub fn add(&mut self, lits: &[Lit]) {
        let clause = self.starts.len() as u32 - 1;
        for lit in &lits[..2] {
            self.watches[lit.var.index()].push(Watch { mask: lit.mask, clause });
        }
        self.lits.extend(lits);
        self.starts.push(self.lits.len());
    }

    pub fn lits(&self, clause: usize) -> &[Lit] {
        &self.lits[self.starts[clause]..self.starts[clause + 1]]
    }

    /// Follows up a change to a variable. A failure names the clause.
    #[inline]
    pub fn notify(&mut self, var: Var, store: &mut Store) -> Result<(), usize> {
        let mut at = 0;
        while let Some(&watch) = self.watches[var.index()].get(at) {
            at += 1;
            store.work += 1;
            if watch.mask & store.mask(var) != 0 {
                continue;
            }
            let clause = watch.clause as usize;
            let lits = &mut self.lits[self.starts[clause]..self.starts[clause + 1]];
            if lits[0].var == var {
                lits.swap(0, 1);
            }
            if store.mask(lits[0].var) & !lits[0].mask == 0 {
                continue;
            }
            store.work += 4;
            match lits[2..].iter().position(|lit| store.mask(lit.var) & lit.mask != 0) {
                Some(found) => {
                    lits.swap(1, found + 2);
                    at -= 1;
                    self.watches[var.index()].swap_remove(at);
                    self.watches[lits[1].var.index()].push(Watch { mask: lits[1].mask, ..watch });
                }
                None => store.assert(lits[0]).map_err(|_| clause)?,
            }
        }
        Ok(())
    }
}
