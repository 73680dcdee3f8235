//! REVISE: the values of one variable that a link gives no support, exactly.

use super::formula::{Formula, Scratch};
use super::graph::{ConstraintGraph, Link, LinkId};
use super::owned::OwnedModel;
use super::support::{GaveUp, SupportSearch};
use crate::model::{Budget, IntSet, Undecided, VarId};

/// How much one revision may try by hand, and then by the solver.
#[derive(Clone, Copy)]
pub struct Effort {
    /// A wide constraint whose domains have more combinations goes straight to the solver.
    pub combinations: u64,
    /// Terms evaluated.
    pub evaluations: u64,
    pub solves: u64,
}

impl Default for Effort {
    fn default() -> Self {
        Self { combinations: 512, evaluations: 4_000_000, solves: 50_000 }
    }
}

/// Exact revision was given up.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct RevisionError {
    pub why: GaveUp,
    /// The position in the model of the constraint being revised, if one was.
    pub constraint: Option<usize>,
}

pub type Revised<T> = Result<T, RevisionError>;

impl From<Undecided> for RevisionError {
    fn from(reason: Undecided) -> Self {
        Self { why: reason.into(), constraint: None }
    }
}

pub struct Reviser<'a> {
    pub graph: &'a ConstraintGraph,
    pub budget: &'a Budget,
    effort: Effort,
    formulas: Vec<Formula<'a>>,
    scratch: Scratch,
    assignment: Vec<i64>,
    /// For each link, the solutions that the solver has found of it, in the order of its scope.
    witnesses: Vec<Vec<Vec<i64>>>,
}

/// One revision: the variable that it prunes, its link, and the domains that supports come from.
type Revision<'a> = (VarId, LinkId, &'a [IntSet]);

impl<'a> Reviser<'a> {
    pub fn new(graph: &'a ConstraintGraph, effort: Effort, budget: &'a Budget) -> Self {
        let terms = &graph.terms;
        let formulas = graph.links().map(|(_, link)| Formula::new(terms, &link.parts)).collect();
        let (scratch, assignment) = (Scratch::new(terms), vec![0; terms.variables().len()]);
        let witnesses = graph.links().map(|_| Vec::new()).collect();
        Self { graph, budget, effort, formulas, scratch, assignment, witnesses }
    }

    /// The position of the first part that is false in a link whose variables have one value each.
    pub fn broken(&mut self, id: LinkId, domains: &[IntSet]) -> Option<usize> {
        let Link { scope, parts, .. } = self.graph.link(id);
        for x in scope {
            self.assignment[x.index()] = domains[x.index()].min().unwrap_or_default();
        }
        self.formulas[id.0].holds(&self.assignment, &mut self.scratch);
        parts.iter().position(|&part| self.scratch.value(part) != Some(1))
    }

    /// The values of `x` under which the link cannot hold within `domains`, none of them empty.
    pub fn unsupported(&mut self, x: VarId, id: LinkId, domains: &[IntSet]) -> Revised<IntSet> {
        let link = self.graph.link(id);
        let stuck = |why| RevisionError { why, constraint: link.sources.first().copied() };
        self.budget.spend(1)?;
        let size = |y: &VarId| domains[y.index()].len();
        let combinations = link.scope.iter().map(size).fold(1, u64::saturating_mul);
        let evaluations = self.effort.evaluations / self.formulas[id.0].size() as u64;
        let narrow = link.scope.len() <= 2 || combinations <= self.effort.combinations;
        let (failed, open) = if narrow && size(&x) <= evaluations {
            self.enumerate((x, id, domains), evaluations)
        } else {
            (IntSet::default(), domains[x.index()].clone())
        };
        if open.is_empty() {
            return Ok(failed);
        }
        Ok(failed.union(&self.solve((x, id, domains), &open).map_err(stuck)?))
    }

    /// The values found to have no support, and those not reached within `allowance` tests.
    fn enumerate(&mut self, (x, id, domains): Revision, mut allowance: u64) -> (IntSet, IntSet) {
        let scope = &self.graph.link(id).scope;
        let others = || scope.iter().filter(|&&y| y != x).map(|y| (y.index(), &domains[y.index()]));
        let combinations = others().map(|(_, domain)| domain.len()).fold(1, u64::saturating_mul);
        for (y, domain) in others() {
            self.assignment[y] = domain.min().unwrap_or_default();
        }
        let mut failed = Vec::new();
        // Each value starts from the support of the one before, which mostly supports it too.
        'values: for value in domains[x.index()].iter() {
            self.assignment[x.index()] = value;
            for _ in 0..combinations {
                if allowance == 0 {
                    let rest = domains[x.index()].intersection(&IntSet::range(value, i64::MAX));
                    return (failed.into_iter().collect(), rest);
                }
                allowance -= 1;
                if self.formulas[id.0].holds(&self.assignment, &mut self.scratch) {
                    continue 'values;
                }
                others().any(|(y, domain)| advance(&mut self.assignment[y], domain));
            }
            failed.push(value);
        }
        (failed.into_iter().collect(), IntSet::default())
    }

    fn solve(&mut self, (x, id, domains): Revision, open: &IntSet) -> Result<IntSet, GaveUp> {
        let Link { scope, parts, .. } = self.graph.link(id);
        let at = scope.partition_point(|&y| y < x);
        let known = &mut self.witnesses[id.0];
        known.retain(|witness| {
            scope.iter().zip(witness).all(|(y, &v)| domains[y.index()].contains(v))
        });
        let open = open.difference(&known.iter().map(|witness| witness[at]).collect());
        if open.is_empty() {
            return Ok(open);
        }
        let alone = OwnedModel::excerpt(&self.graph.terms, parts, |y| &domains[y.index()])?;
        let mut search = SupportSearch::new(alone.model(), self.effort.solves, self.budget);
        let unsupported = search.unsupported(VarId(at as u32), open)?;
        known.append(&mut search.witnesses);
        Ok(unsupported)
    }
}

/// Moves one wheel of an odometer to its next value; false if that wraps it round.
fn advance(value: &mut i64, domain: &IntSet) -> bool {
    let ranges = domain.ranges();
    let next = ranges.get(ranges.partition_point(|&(_, high)| high <= *value));
    *value = next.map_or(ranges[0].0, |&(low, _)| low.max(*value + 1));
    next.is_some()
}
