//! Linear inequalities over literals, propagated by their slack and explained lazily.
//!
//! Each term of a sum is in the order encoding: literals that each imply the one before, with
//! rising values. The term has the value of the last true one.

use std::ops::Range;

use super::trail::{Clause, Literal, Reason, Trail};

pub type OrderedTerm = Vec<(Literal, i64)>;

struct Inequality {
    /// Ranges of `steps`, the largest first.
    terms: Vec<Range<usize>>,
    steps: Vec<(Literal, i64)>,
    bound: i64,
}

#[derive(Clone, Copy)]
struct Slack {
    /// The bound, less the values of the literals that have been counted.
    left: i64,
    largest: i64,
    is_waiting: bool,
}

#[derive(Default)]
pub struct Inequalities {
    all: Vec<Inequality>,
    slacks: Vec<Slack>,
    /// For each literal, the inequalities that it is in, and what it adds to each.
    uses: Vec<Vec<(u32, i64)>>,
    waiting: Vec<u32>,
}

impl Inequalities {
    /// Requires that the terms, whose literals have not been counted yet, add up to at most `bound`.
    pub fn add(&mut self, mut terms: Vec<OrderedTerm>, bound: i64) {
        let greatest = |term: &OrderedTerm| term.last().map_or(0, |step| step.1);
        terms.sort_by_key(|term| -greatest(term));
        let id = self.all.len() as u32;
        let largest = terms.first().map_or(0, greatest);
        self.slacks.push(Slack { left: bound, largest, is_waiting: true });
        self.waiting.push(id);
        let mut inequality = Inequality { terms: Vec::new(), steps: Vec::new(), bound };
        for term in terms {
            let mut below = 0;
            for &(literal, value) in &term {
                self.uses.resize(self.uses.len().max(literal.index() + 1), Vec::new());
                self.uses[literal.index()].push((id, value - std::mem::replace(&mut below, value)));
            }
            inequality.terms.push(inequality.steps.len()..inequality.steps.len() + term.len());
            inequality.steps.extend(term);
        }
        self.all.push(inequality);
    }

    #[inline]
    pub fn count(&mut self, literal: Literal) {
        for &(id, increase) in self.uses.get(literal.index()).into_iter().flatten() {
            let state = &mut self.slacks[id as usize];
            state.left -= increase;
            if state.left < state.largest && !state.is_waiting {
                state.is_waiting = true;
                self.waiting.push(id);
            }
        }
    }

    #[inline]
    pub fn uncount(&mut self, literal: Literal) {
        for &(id, increase) in self.uses.get(literal.index()).into_iter().flatten() {
            self.slacks[id as usize].left += increase;
        }
    }

    pub fn forget_waiting(&mut self) {
        self.waiting.drain(..).for_each(|id| self.slacks[id as usize].is_waiting = false);
    }

    /// Propagates one waiting inequality, if there is one. The clauses must be at a fixed point,
    /// and every true literal counted. A conflict is written to `conflict`.
    pub fn propagate_next(&mut self, trail: &mut Trail, conflict: &mut Clause) -> Option<bool> {
        let id = self.waiting.pop()?;
        let (inequality, state) = (&self.all[id as usize], &mut self.slacks[id as usize]);
        state.is_waiting = false;
        let slack = state.left;
        if slack < 0 {
            self.explain(id, None, trail, conflict);
            return Some(false);
        }
        for range in &inequality.terms {
            let term = &inequality.steps[range.clone()];
            if term[term.len() - 1].1 <= slack {
                break;
            }
            trail.work += 2;
            let reached = term.partition_point(|step| trail.is_true(step.0));
            let ceiling = slack + reached.checked_sub(1).map_or(0, |top| term[top].1);
            let first = reached + term[reached..].partition_point(|step| step.1 <= ceiling);
            if let Some(step) = term.get(first).filter(|step| trail.truth(step.0).is_none()) {
                trail.assign(!step.0, Reason::Sum(id, (range.start + first) as u32));
            }
        }
        Some(true)
    }

    /// Adds the false literals, from earlier on the trail, that ruled out a step, or without one
    /// that break the inequality. Each is as weak a bound as will do.
    pub fn explain(&self, id: u32, step: Option<u32>, trail: &mut Trail, out: &mut Clause) {
        let Inequality { terms, steps, bound } = &self.all[id as usize];
        trail.work += 4 * terms.len() as u64;
        let position = |literal: Literal| trail.data[literal.atom()].position;
        let end = step.map_or(u32::MAX, |step| position(steps[step as usize].0));
        let was_true = |step: &(Literal, i64)| trail.is_true(step.0) && position(step.0) < end;
        let mut excess = step.map_or(0, |step| steps[step as usize].1) - bound - 1;
        let start = out.len();
        // Until the excess is known, `out` holds the numbers of terms and of their top steps.
        let is_other = |term: &&Range<usize>| step.is_none_or(|it| !term.contains(&(it as usize)));
        for range in terms.iter().rev().filter(is_other) {
            let reached = steps[range.clone()].partition_point(was_true);
            if reached > 0 {
                excess += steps[range.start + reached - 1].1;
                out.extend([range.start, range.start + reached].map(|at| Literal(at as u32)));
            }
        }
        let mut kept = start;
        for at in (start..out.len()).step_by(2) {
            let term = &steps[out[at].index()..out[at + 1].index()];
            let (top, value) = term[term.len() - 1];
            if trail.level_of(top) == 0 {
                continue;
            }
            if value <= excess {
                excess -= value;
                continue;
            }
            let weakest = term[term.partition_point(|step| step.1 < value - excess)];
            let (literal, lower) = if was_true(&weakest) { weakest } else { (top, value) };
            excess -= value - lower;
            out[kept] = !literal;
            kept += 1;
        }
        out.truncate(kept);
    }
}
