//! How far one variable can move in a solution while the others stay, by interval arithmetic.
//!
//! This is what lets one solution support a billion values of a wide domain.

use rustc_hash::FxHashMap;

use crate::model::{Comparison, IntSet, Node, TermId, Terms, VarId, floor_div};

/// Inclusive ends. Where one is optional, `None` is a term that may be undefined.
type Interval = (i64, i64);

pub struct IntervalCheck<'a> {
    terms: &'a Terms,
    constraints: &'a [TermId],
    order: Vec<TermId>,
    intervals: FxHashMap<TermId, Option<Interval>>,
}

impl<'a> IntervalCheck<'a> {
    pub fn new(terms: &'a Terms, constraints: &'a [TermId]) -> Self {
        let order = terms.reachable(constraints);
        Self { terms, constraints, order, intervals: FxHashMap::default() }
    }

    /// A range within `limits`, around the variable's value in `solution`, over all of which the
    /// constraints still hold.
    pub fn around(&mut self, solution: &[i64], variable: VarId, limits: Interval) -> Interval {
        let value = solution[variable.index()];
        let mut furthest = |limit: i64| {
            let (mut proved, mut doubted) = (value, limit);
            let mut probe = value + (limit - value).signum();
            while proved != doubted {
                if self.holds_over(solution, variable, (value.min(probe), value.max(probe))) {
                    proved = probe;
                } else {
                    doubted = probe - (limit - value).signum();
                }
                probe = doubted - (doubted - proved) / 2;
            }
            proved
        };
        (furthest(limits.0), furthest(limits.1))
    }

    fn holds_over(&mut self, solution: &[i64], variable: VarId, range: Interval) -> bool {
        for &term in &self.order {
            let interval = match self.terms.node(term) {
                Node::Var(id) if *id == variable => Some(range),
                Node::Var(id) => Some((solution[id.index()], solution[id.index()])),
                node => self.interval(node).or(node.is_predicate().then_some((0, 1))),
            };
            self.intervals.insert(term, interval);
        }
        self.constraints.iter().all(|term| self.intervals[term] == Some((1, 1)))
    }

    fn interval(&self, node: &Node) -> Option<Interval> {
        let of = |term: &TermId| self.intervals[term];
        let all = |items: &[TermId]| items.iter().map(of).collect::<Option<Vec<_>>>();
        let mut fixed = true;
        node.for_each_child(|child| fixed &= of(&child).is_some_and(|(low, high)| low == high));
        if fixed {
            let value = node.value(|child| of(&child).map(|ends| ends.0), |_| 0)?;
            return Some((value, value));
        }
        Some(match node {
            Node::Linear { parts, constant } => {
                parts.iter().try_fold((*constant, *constant), |sum, (weight, term)| {
                    let (low, high) = corners(of(term)?, (*weight, *weight), i64::checked_mul)?;
                    Some((sum.0.checked_add(low)?, sum.1.checked_add(high)?))
                })?
            }
            Node::Mul(a, b) => corners(of(a)?, of(b)?, i64::checked_mul)?,
            Node::Div(a, b) => corners(of(a)?, of(b).filter(|b| b.0 > 0 || b.1 < 0)?, floor_div)?,
            Node::Abs(a) => of(a).map(|(low, high)| (low.max(-high).max(0), high.max(-low)))?,
            Node::Min(items) | Node::And(items) => {
                all(items)?.into_iter().reduce(|a, b| (a.0.min(b.0), a.1.min(b.1)))?
            }
            Node::Max(items) | Node::Or(items) => {
                all(items)?.into_iter().reduce(|a, b| (a.0.max(b.0), a.1.max(b.1)))?
            }
            Node::If(condition, a, b) => match of(condition)? {
                (1, 1) => of(a)?,
                (0, 0) => of(b)?,
                _ => (of(a)?.0.min(of(b)?.0), of(a)?.1.max(of(b)?.1)),
            },
            Node::Not(a) => (1 - of(a)?.1, 1 - of(a)?.0),
            Node::Compare(comparison, a, b) => compare(*comparison, of(a)?, of(b)?),
            Node::Member(a, set) => {
                let range = of(a).map(|(low, high)| IntSet::range(low, high))?;
                let shared = range.intersection(set);
                (i64::from(shared == range), i64::from(!shared.is_empty()))
            }
            Node::AllDifferent { width: 1, items } => {
                let mut items = all(items)?;
                items.sort_unstable();
                (i64::from(items.windows(2).all(|pair| pair[0].1 < pair[1].0)), 1)
            }
            _ => return None,
        })
    }
}

/// The range of an operation that is monotone in each argument while the other stays.
fn corners(a: Interval, b: Interval, operation: fn(i64, i64) -> Option<i64>) -> Option<Interval> {
    let values =
        [operation(a.0, b.0)?, operation(a.0, b.1)?, operation(a.1, b.0)?, operation(a.1, b.1)?];
    Some((values.into_iter().min()?, values.into_iter().max()?))
}

fn compare(comparison: Comparison, a: Interval, b: Interval) -> Interval {
    use std::cmp::Ordering::{Equal, Greater, Less};
    let orderings = [(Less, a.0 < b.1), (Equal, a.0 <= b.1 && b.0 <= a.1), (Greater, a.1 > b.0)];
    let truths = orderings.iter().filter(|case| case.1).map(|case| comparison.accepts(case.0));
    (i64::from(truths.clone().all(|truth| truth)), i64::from(truths.clone().any(|truth| truth)))
}
