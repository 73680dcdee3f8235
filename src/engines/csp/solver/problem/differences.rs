//! The constraints that are about the difference of two variables.

use super::{Builder, Constraint, Problem, Var};
use crate::model::IntSet;

/// How many steps the search for a contradictory cycle may take.
const MOST_WORK: usize = 10_000_000;
/// The most variables whose distances are all worked out.
const MOST_CLOSED: usize = 100;
const FAR: i128 = i128::MAX / 4;

/// That the auxiliary `result` is `a - b + offset`.
#[derive(Clone, Copy, Debug)]
pub struct Difference {
    pub result: Var,
    pub a: Var,
    pub b: Var,
    pub offset: i64,
}

impl Problem {
    pub fn as_difference(&self, constraint: &Constraint) -> Option<Difference> {
        let (sum, total) = self.as_equation(constraint).filter(|it| it.0.lits.is_empty())?;
        let (a, b, sign, result) = match sum.ints[..] {
            [(1, a), (-1, b), (-1, result)] | [(-1, b), (1, a), (-1, result)] => (a, b, -1, result),
            [(-1, a), (1, b), (1, result)] | [(1, b), (-1, a), (1, result)] => (a, b, 1, result),
            _ => return None,
        };
        let offset = i32::try_from(sign * total).ok()?.into();
        (!self.is_declared(result)).then_some(Difference { result, a, b, offset })
    }

    /// Each `a - b <= most` that is required, as `(a, b, most)`.
    fn precedences(&self) -> Vec<(Var, Var, i128)> {
        let mut found = Vec::new();
        for constraint in &self.constraints {
            let (truth, a, b, low, high) = match constraint {
                Constraint::Linear { condition, sum, low, high } if sum.lits.is_empty() => {
                    let ([(1, a), (-1, b)] | [(-1, b), (1, a)]) = sum.ints[..] else { continue };
                    (*condition, a, b, *low, *high)
                }
                Constraint::Equal { truth, a, b } => {
                    let gap = i128::from(b.offset) - i128::from(a.offset);
                    (*truth, a.var, b.var, gap, gap)
                }
                _ => continue,
            };
            if self.truth(truth) == Some(true) {
                found.extend([(a, b, high), (b, a, -low)]);
            }
        }
        found
    }

    /// Whether large variables are each required to be below the next, all the way round.
    /// Propagation would find that too, but a step at a time (Bellman, 1958).
    pub fn has_impossible_cycle(&self) -> bool {
        let mut edges = self.precedences();
        edges.retain(|edge| self.mask(edge.0) | self.mask(edge.1) == 0);
        let rounds = edges.len() + 1;
        let mut ceilings = vec![0; if edges.is_empty() { 0 } else { self.domains.len() }];
        rounds * edges.len() <= MOST_WORK
            && (0..rounds).all(|_| {
                edges.iter().fold(false, |is_changed, &(a, b, most)| {
                    let (old, new) = (ceilings[a.index()], ceilings[b.index()] + most);
                    ceilings[a.index()] = new.min(old);
                    is_changed || new < old
                })
            })
    }
}

impl Builder {
    /// Narrows each difference to what chains of precedences allow (Floyd, 1962).
    pub fn bound_differences(&mut self) {
        let problem = &self.problem;
        let differences: Vec<_> =
            problem.constraints.iter().filter_map(|it| problem.as_difference(it)).collect();
        let edges = problem.precedences();
        let mut vars: Vec<Var> = edges.iter().map(|edge| edge.0).collect();
        vars.sort_unstable();
        vars.dedup();
        if differences.is_empty() || vars.len() > MOST_CLOSED {
            return;
        }
        let size = vars.len();
        let position = |var: Var| vars.binary_search(&var).ok();
        let place = |a: Var, b: Var| Some(position(a)? * size + position(b)?);
        let mut most = vec![FAR; size * size];
        for (at, limit) in edges.iter().filter_map(|&(a, b, limit)| Some((place(a, b)?, limit))) {
            most[at] = most[at].min(limit);
        }
        for via in 0..size {
            for (a, b) in (0..size).flat_map(|a| (0..size).map(move |b| (a, b))) {
                let (first, second) = (most[a * size + via], most[via * size + b]);
                if first < FAR && second < FAR {
                    most[a * size + b] = most[a * size + b].min(first + second).max(-FAR);
                }
            }
        }
        for Difference { result, a, b, offset } in differences {
            let Some((forwards, backwards)) = place(a, b).zip(place(b, a)) else { continue };
            let ends = [-most[backwards], most[forwards]].map(|end| end + i128::from(offset));
            let [low, high] = ends.map(|end| end.clamp(i64::MIN.into(), i64::MAX.into()) as i64);
            self.restrict(result.into(), &IntSet::range(low, high));
        }
    }
}
