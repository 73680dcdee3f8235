//! The global constraints as propagators that explain eagerly, as in lazy clause generation
//! (Ohrimenko, Stuckey and Codish, 2009).

use super::super::globals::{Deductions, Global};
use super::trail::{Clause, Literal, Reason, Trail};

struct Posted {
    truth: Literal,
    cells: Vec<Literal>,
    global: Global,
    is_waiting: bool,
}

#[derive(Default)]
pub struct Globals {
    all: Vec<Posted>,
    /// For each atom, the constraints that it is in.
    uses: Vec<Vec<u32>>,
    waiting: Vec<u32>,
    states: Vec<Option<bool>>,
    deductions: Deductions,
}

impl Globals {
    pub fn add(&mut self, truth: Literal, cells: Vec<Literal>, global: Global) {
        let id = self.all.len() as u32;
        for literal in cells.iter().chain([&truth]) {
            self.uses.resize(self.uses.len().max(literal.atom() + 1), Vec::new());
            self.uses[literal.atom()].push(id);
        }
        self.all.push(Posted { truth, cells, global, is_waiting: true });
        self.waiting.push(id);
        self.deductions.explaining = true;
    }

    #[inline]
    pub fn notice(&mut self, literal: Literal) {
        for &id in self.uses.get(literal.atom()).into_iter().flatten() {
            if !std::mem::replace(&mut self.all[id as usize].is_waiting, true) {
                self.waiting.push(id);
            }
        }
    }

    pub fn forget_waiting(&mut self) {
        self.waiting.drain(..).for_each(|id| self.all[id as usize].is_waiting = false);
    }

    /// Propagates one waiting constraint, if there is one. A conflict is written to `conflict`.
    pub fn propagate_next(&mut self, trail: &mut Trail, conflict: &mut Clause) -> Option<bool> {
        let Self { all, waiting, states, deductions, .. } = self;
        let Posted { truth, cells, global, is_waiting } = &mut all[waiting.pop()? as usize];
        *is_waiting = false;
        states.clear();
        states.extend(cells.iter().map(|&cell| trail.truth(cell)));
        trail.work += 5 * cells.len() as u64;
        let against = |&cell: &usize| cells[cell].is(states[cell] == Some(false));
        if !global.deduce(states, deductions) {
            let causes = list(trail, deductions.failure().iter().map(against));
            return Some(infer(!*truth, causes, trail, conflict));
        }
        if !trail.is_true(*truth) {
            if states.contains(&None) {
                return Some(true);
            }
            let causes = list(trail, (0..cells.len()).map(|cell| against(&cell)));
            return Some(infer(*truth, causes, trail, conflict));
        }
        for group in deductions.found.chunk_by(|a, b| a.causes == b.causes) {
            let causes = deductions.causes[group[0].causes.clone()].iter().map(against);
            let causes = list(trail, causes.chain([!*truth]));
            if !group.iter().all(|it| infer(cells[it.cell].is(it.value), causes, trail, conflict)) {
                return Some(false);
            }
        }
        Some(true)
    }
}

fn list(trail: &mut Trail, causes: impl Iterator<Item = Literal>) -> (u32, u32) {
    let start = trail.causes.len() as u32;
    trail.causes.extend(causes);
    (start, trail.causes.len() as u32)
}

/// Makes a literal true because of some listed causes, or else writes the conflict.
fn infer(literal: Literal, causes: (u32, u32), trail: &mut Trail, conflict: &mut Clause) -> bool {
    match trail.truth(literal) {
        None => trail.assign(literal, Reason::Listed(causes.0, causes.1)),
        Some(true) => {}
        Some(false) => conflict.extend(trail.listed(causes.0, causes.1).iter().chain([&literal])),
    }
    !trail.is_false(literal)
}
