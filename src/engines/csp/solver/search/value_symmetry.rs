//! Dynamic value symmetry breaking: of interchangeable values that no domain tells apart yet, only
//! the least is tried.
//!
//! Unlike value precedence, this suits whichever variable the search takes next.

use super::super::problem::{Interchange, Lit, Problem, Var, bit_at, highest, is_single, shifted};
use super::super::propagate::Store;

pub struct ValueSymmetry {
    interchanges: Vec<Interchange>,
    /// For each variable, its interchanges, each with the mask of its values. Empty if none has any.
    memberships: Vec<Vec<(usize, u64)>>,
}

impl ValueSymmetry {
    pub fn new(problem: &Problem, store: &Store) -> Self {
        let mut memberships = Vec::new();
        for (at, Interchange { vars, values, .. }) in problem.interchanges.iter().enumerate() {
            memberships.resize(problem.domains.len(), Vec::new());
            for &var in vars {
                let bits = values.iter().map(|value| bit_at(value - store.base(var)));
                memberships[var.index()].push((at, bits.fold(0, |mask, bit| mask | bit)));
            }
        }
        Self { interchanges: problem.interchanges.clone(), memberships }
    }

    /// The values of `var` that are worth trying, unless they all are.
    #[inline]
    pub fn worth_trying(&self, var: Var, store: &mut Store) -> Option<Lit> {
        self.memberships.get(var.index())?.iter().find_map(|&(at, values)| {
            let alike = alike_to_highest(var, values, &self.interchanges[at].vars, store)?;
            Some(Lit { var, mask: !(alike & (alike - 1)) })
        })
    }
}

/// Those of `values` that `var` has left and that are in just the same domains as the highest of
/// them, if there are several. Values that are not used yet are the highest.
fn alike_to_highest(var: Var, values: u64, vars: &[Var], store: &mut Store) -> Option<u64> {
    let mut alike = Some(store.mask(var) & values).filter(|&left| left != 0)?;
    let (base, sample) = (store.base(var), 1 << highest(alike));
    for &other in vars {
        if is_single(alike) {
            break;
        }
        let theirs = shifted(store.mask(other), store.base(other) - base);
        alike &= if theirs & sample == 0 { !theirs } else { theirs };
        store.work += 1;
    }
    (!is_single(alike)).then_some(alike)
}
