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

/// A propagator, and its items as it last read them. A run reads again only those that have changed.
struct Posted {
    propagator: Propagator,
    bounds: Bounds,
    truths: Vec<Option<bool>>,
    stale: Vec<u32>,
    /// The items that were read above level 0, each with the level that its reading lasts for.
    readings: Vec<(u32, (usize, u64))>,
}

#[derive(Default)]
pub struct Propagators {
    all: Vec<Posted>,
    /// For each, whether it is in a queue, and which: those with few items run first.
    states: Vec<(bool, usize)>,
    queues: [VecDeque<u32>; 3],
    /// Each propagator that reads a variable, and as which item.
    uses: Lists<(u32, u32)>,
    deductions: Deductions,
}

impl Propagators {
    pub fn add(&mut self, propagator: Propagator) {
        let (mut bounds, mut truths) = (Bounds::default(), Vec::new());
        let vars: Vec<usize> = match &propagator {
            Propagator::OnBounds(_, items) => {
                bounds.load(items.iter().map(|_| (0, 0)));
                items.iter().map(|it| it.signed.var()).collect()
            }
            Propagator::OnCells { truth, cells, .. } => {
                truths.resize(cells.len() + 1, None);
                cells.iter().chain([truth]).map(|cell| cell.var()).collect()
            }
        };
        let (id, queue) =
            (self.all.len() as u32, usize::from(vars.len() > 4) + usize::from(vars.len() > 256));
        for (item, signed) in (0..).zip(vars.iter().copied().map(Signed::of)) {
            self.uses.push(signed, (id, item));
            self.uses.push(-signed, (id, item));
        }
        (bounds.explaining, self.deductions.explaining) = (true, true);
        let (stale, readings) = ((0..vars.len() as u32).collect(), Vec::new());
        self.all.push(Posted { propagator, bounds, truths, stale, readings });
        self.states.push((true, queue));
        self.queues[queue].push_back(id);
    }

    #[inline]
    pub fn notice(&mut self, signed: Signed) {
        for &(id, item) in self.uses.get(signed) {
            self.all[id as usize].stale.push(item);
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
        let Posted { propagator, bounds, truths, stale, readings } = &mut self.all[id];
        while let Some((item, _)) = readings.pop_if(|it| !trail.is_open(it.1)) {
            stale.push(item);
        }
        bounds.resume();
        for item in stale.drain(..) {
            let signed = match &*propagator {
                Propagator::OnBounds(_, items) => {
                    let Affine { signed, offset } = items[item as usize];
                    bounds.update(
                        item as usize,
                        (trail.low(signed) + offset, trail.high(signed) + offset),
                    );
                    signed
                }
                Propagator::OnCells { truth, cells, .. } => {
                    let cell = *cells.get(item as usize).unwrap_or(truth);
                    truths[item as usize] = trail.truth(cell);
                    cell.signed()
                }
            };
            if trail.level() > 0 && trail.latest(signed) + trail.latest(-signed) > 0 {
                readings.push((item, trail.level_name()));
            }
        }
        Some(match propagator {
            Propagator::OnBounds(propagator, items) => {
                let outcome = on_bounds(propagator.as_mut(), items, bounds, trail);
                stale.extend(
                    bounds.inferred.iter().filter_map(|it| Some(it.0?.item.place() as u32)),
                );
                outcome
            }
            Propagator::OnCells { truth, cells, global } => {
                let truths = &truths[..cells.len()];
                let is_possible = global.deduce(truths, &mut self.deductions);
                on_cells(*truth, cells, is_possible, truths, &self.deductions, trail)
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
