//! Linear inequalities over literals, explained only when a conflict asks.
//!
//! Each part of a sum is a ladder: literals that each imply the one before, with rising heights.
//! The part's value is the height of the last true one.

use std::ops::Range;

use super::trail::{Literal, Reason, Trail};

pub type Ladder = Vec<(Literal, i64)>;

struct Inequality {
    /// Ranges of `steps`, the tallest first.
    ladders: Vec<Range<usize>>,
    steps: Vec<(Literal, i64)>,
    bound: i64,
}

#[derive(Clone, Copy)]
struct Gauge {
    /// The bound, less the heights of the literals that have been counted.
    slack: i64,
    tallest: i64,
    is_waiting: bool,
}

#[derive(Default)]
pub struct Sums {
    inequalities: Vec<Inequality>,
    gauges: Vec<Gauge>,
    /// For each literal, the inequalities that it is in, and what it adds to each.
    uses: Vec<Vec<(u32, i64)>>,
    waiting: Vec<u32>,
}

impl Sums {
    /// Requires that the ladders, whose literals have not been counted yet, add up to at most `bound`.
    pub fn add(&mut self, mut ladders: Vec<Ladder>, bound: i64) {
        let height = |ladder: &Ladder| ladder.last().map_or(0, |step| step.1);
        ladders.sort_by_key(|ladder| -height(ladder));
        let id = self.inequalities.len() as u32;
        self.gauges.push(Gauge {
            slack: bound,
            tallest: ladders.first().map_or(0, height),
            is_waiting: true,
        });
        self.waiting.push(id);
        let mut inequality = Inequality { ladders: Vec::new(), steps: Vec::new(), bound };
        for ladder in ladders {
            let mut below = 0;
            for &(literal, height) in &ladder {
                if self.uses.len() <= literal.index() {
                    self.uses.resize(literal.index() + 1, Vec::new());
                }
                self.uses[literal.index()]
                    .push((id, height - std::mem::replace(&mut below, height)));
            }
            inequality.ladders.push(inequality.steps.len()..inequality.steps.len() + ladder.len());
            inequality.steps.extend(ladder);
        }
        self.inequalities.push(inequality);
    }

    #[inline]
    pub fn count(&mut self, literal: Literal) {
        for &(id, rise) in self.uses.get(literal.index()).into_iter().flatten() {
            let gauge = &mut self.gauges[id as usize];
            gauge.slack -= rise;
            if gauge.slack < gauge.tallest && !gauge.is_waiting {
                gauge.is_waiting = true;
                self.waiting.push(id);
            }
        }
    }

    #[inline]
    pub fn uncount(&mut self, literal: Literal) {
        for &(id, rise) in self.uses.get(literal.index()).into_iter().flatten() {
            self.gauges[id as usize].slack += rise;
        }
    }

    pub fn forget_waiting(&mut self) {
        for id in self.waiting.drain(..) {
            self.gauges[id as usize].is_waiting = false;
        }
    }

    /// Propagates one waiting inequality, if there is one. The clauses must be at a fixed point,
    /// and every true literal counted. A conflict is written to `conflict`.
    pub fn propagate_next(
        &mut self,
        trail: &mut Trail,
        conflict: &mut Vec<Literal>,
    ) -> Option<bool> {
        let id = self.waiting.pop()?;
        let (inequality, gauge) = (&self.inequalities[id as usize], &mut self.gauges[id as usize]);
        gauge.is_waiting = false;
        let slack = gauge.slack;
        if slack < 0 {
            self.explain(id, None, trail.literals.len() as u32, trail, conflict);
            return Some(false);
        }
        for range in &inequality.ladders {
            let ladder = &inequality.steps[range.clone()];
            if ladder[ladder.len() - 1].1 <= slack {
                break;
            }
            trail.work += 2;
            let climbed = ladder.partition_point(|step| trail.is_true(step.0));
            let ceiling = slack + climbed.checked_sub(1).map_or(0, |top| ladder[top].1);
            let first = climbed + ladder[climbed..].partition_point(|step| step.1 <= ceiling);
            if let Some(step) = ladder.get(first).filter(|step| trail.truth(step.0).is_none()) {
                trail.assign(!step.0, Reason::Sum(id, (range.start + first) as u32));
            }
        }
        Some(true)
    }

    /// Adds the false literals, from before `position` on the trail, that rule out a step, or
    /// without one that break the inequality. They are as low on their ladders as they can be.
    pub fn explain(
        &self,
        id: u32,
        step: Option<u32>,
        position: u32,
        trail: &mut Trail,
        out: &mut Vec<Literal>,
    ) {
        let Inequality { ladders, steps, bound } = &self.inequalities[id as usize];
        trail.work += 4 * ladders.len() as u64;
        let was_true = |step: &(Literal, i64)| {
            trail.is_true(step.0) && trail.origins[step.0.atom()].position < position
        };
        let mut excess = step.map_or(0, |step| steps[step as usize].1) - bound - 1;
        let start = out.len();
        // Until the excess is known, `out` holds the numbers of ladders and of their top steps.
        for range in ladders
            .iter()
            .rev()
            .filter(|range| step.is_none_or(|step| !range.contains(&(step as usize))))
        {
            let climbed = steps[range.clone()].partition_point(was_true);
            if climbed > 0 {
                excess += steps[range.start + climbed - 1].1;
                out.extend([range.start, range.start + climbed].map(|at| Literal(at as u32)));
            }
        }
        let mut kept = start;
        for at in (start..out.len()).step_by(2) {
            let ladder = &steps[out[at].index()..out[at + 1].index()];
            let (top, height) = ladder[ladder.len() - 1];
            if trail.level_of(top) == 0 {
                continue;
            }
            if height <= excess {
                excess -= height;
                continue;
            }
            let (literal, lower) = ladder[ladder.partition_point(|step| step.1 < height - excess)];
            let (literal, lower) =
                if was_true(&(literal, lower)) { (literal, lower) } else { (top, height) };
            excess -= height - lower;
            out[kept] = !literal;
            kept += 1;
        }
        out.truncate(kept);
    }
}
