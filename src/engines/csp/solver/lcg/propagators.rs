//! The propagators that both kinds of search share. Here they explain each inference as they make it.

use std::collections::VecDeque;

use super::super::bounds::{Bounds, BoundsPropagator, Fact};
use super::super::globals::{Deductions, Global};
use super::literal::{Affine, Lists, Literal, Signed};
use super::trail::{Outcome, Trail};

pub enum Propagator {
    OnBounds(Box<dyn BoundsPropagator>, Vec<Affine>),
    OnCells { truth: Literal, cells: Vec<Literal>, global: Global },
}

#[derive(Default)]
pub struct Propagators {
    all: Vec<Propagator>,
    /// For each, whether it is in a queue, and which: those with few items run first.
    states: Vec<(bool, usize)>,
    queues: [VecDeque<u32>; 2],
    uses: Lists<u32>,
    bounds: Bounds,
    truths: Vec<Option<bool>>,
    deductions: Deductions,
}

impl Propagators {
    pub fn add(&mut self, propagator: Propagator) {
        let mut vars: Vec<usize> = match &propagator {
            Propagator::OnBounds(_, items) => items.iter().map(|it| it.signed.var()).collect(),
            Propagator::OnCells { truth, cells, .. } => {
                cells.iter().chain([truth]).map(|cell| cell.var()).collect()
            }
        };
        vars.sort_unstable();
        vars.dedup();
        let (id, queue) = (self.all.len() as u32, usize::from(vars.len() > 4));
        for signed in vars.into_iter().map(Signed::of) {
            self.uses.push(signed, id);
            self.uses.push(-signed, id);
        }
        self.all.push(propagator);
        self.states.push((true, queue));
        self.queues[queue].push_back(id);
        (self.bounds.explaining, self.deductions.explaining) = (true, true);
    }

    #[inline]
    pub fn notice(&mut self, signed: Signed) {
        for &id in self.uses.get(signed) {
            let (is_waiting, queue) = &mut self.states[id as usize];
            if !std::mem::replace(is_waiting, true) {
                self.queues[*queue].push_back(id);
            }
        }
    }

    pub fn forget_waiting(&mut self) {
        for id in self.queues.iter_mut().flat_map(|queue| queue.drain(..)) {
            self.states[id as usize].0 = false;
        }
    }

    /// Runs one that is waiting, if there is one.
    pub fn propagate_next(&mut self, trail: &mut Trail) -> Option<Outcome> {
        let id = self.queues.iter_mut().find_map(VecDeque::pop_front)? as usize;
        self.states[id].0 = false;
        Some(match &mut self.all[id] {
            Propagator::OnBounds(propagator, items) => {
                on_bounds(propagator.as_mut(), items, &mut self.bounds, trail)
            }
            Propagator::OnCells { truth, cells, global } => {
                self.truths.clear();
                self.truths.extend(cells.iter().map(|&cell| trail.truth(cell)));
                let is_possible = global.deduce(&self.truths, &mut self.deductions);
                on_cells(*truth, cells, is_possible, &self.truths, &self.deductions, trail)
            }
        })
    }
}

fn on_bounds(
    propagator: &mut dyn BoundsPropagator,
    items: &[Affine],
    bounds: &mut Bounds,
    trail: &mut Trail,
) -> Outcome {
    let range = |it: &Affine| (trail.low(it.signed) + it.offset, trail.high(it.signed) + it.offset);
    bounds.load(items.iter().map(range));
    // A failure is among the inferences.
    let _ = propagator.propagate(bounds);
    trail.work += bounds.work;
    let literal = |fact: &Fact| {
        items[fact.item.place()].negated_if(fact.item.is_negated()).at_least(fact.low)
    };
    bounds.inferred.iter().try_for_each(|(fact, causes)| {
        let reason = trail.list(bounds.causes[causes.clone()].iter().map(literal));
        trail.enforce(fact.as_ref().map_or(Literal::FALSE, literal), reason)
    })
}

fn on_cells(
    truth: Literal,
    cells: &[Literal],
    is_possible: bool,
    truths: &[Option<bool>],
    deductions: &Deductions,
    trail: &mut Trail,
) -> Outcome {
    trail.work += deductions.work;
    let known = |&cell: &usize| cells[cell].is(truths[cell] == Some(true));
    if !is_possible {
        let reason = trail.list(deductions.failure().iter().map(known));
        return trail.enforce(!truth, reason);
    }
    if !trail.is_true(truth) {
        if truths.contains(&None) {
            return Ok(());
        }
        let reason = trail.list((0..cells.len()).map(|cell| known(&cell)));
        return trail.enforce(truth, reason);
    }
    for group in deductions.found.chunk_by(|a, b| a.causes == b.causes) {
        let causes = deductions.causes[group[0].causes.clone()].iter().map(known);
        let reason = trail.list(causes.chain([truth]));
        group.iter().try_for_each(|it| trail.enforce(cells[it.cell].is(it.value), reason))?;
    }
    Ok(())
}
