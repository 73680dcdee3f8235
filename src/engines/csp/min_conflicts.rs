//! Min-conflicts (Minton, Johnston, Philips and Laird, 1992) as it is taught. Specs depend on the
//! order in which it draws its random numbers, so that may never change.

use std::collections::BTreeSet;

use super::Assignment;
use super::ac3::{Unary, prune_unary};
use super::backtrack::in_order;
use super::formula::{Formula, Scratch};
use super::graph::{ConstraintGraph, LinkId};
use super::revise::{Effort, Revised, Reviser};
use crate::model::{Budget, Decided, IntSet, Random, Reservation, VarId};

pub struct MinConflicts {
    pub unary: Unary,
    /// Empty if the constraints on one variable leave nothing to start from.
    pub start: Assignment,
    /// The links that the start breaks.
    pub broken: Vec<LinkId>,
    pub steps: Vec<Repair>,
    pub solution: Option<Assignment>,
    memory: Reservation,
}

pub struct Repair {
    pub variable: VarId,
    pub value: i64,
    /// Each value of the variable, with how many of its links that would break.
    pub scores: Vec<(i64, usize)>,
    /// The links that are broken afterwards.
    pub broken: Vec<LinkId>,
}

struct State<'a> {
    graph: &'a ConstraintGraph,
    formulas: Vec<Formula<'a>>,
    scratch: Scratch,
    values: Assignment,
}

impl MinConflicts {
    /// `given` has the start, as far as that is not random, and `listed` each variable's values in
    /// order, where that is not ascending.
    pub fn run(
        graph: &ConstraintGraph,
        given: &[Option<i64>],
        listed: &[Option<&[i64]>],
        limit: usize,
        mut random: Random,
        budget: &Budget,
    ) -> Revised<Self> {
        let (domains, unary) = prune_unary(&mut Reviser::new(graph, Effort::default(), budget))?;
        let (start, broken, steps, solution) = Default::default();
        let mut run = Self { unary, start, broken, steps, solution, memory: budget.reserve(0)? };
        if run.unary.failed.is_some() {
            return Ok(run);
        }
        let in_order = |x: usize| in_order(&domains[x], listed.get(x).copied().flatten());
        for (x, domain) in domains.iter().enumerate() {
            let draw = || nth(domain, listed.get(x).copied().flatten(), random.below(domain.len()));
            run.start.extend(given.get(x).copied().flatten().or_else(draw));
        }
        let formulas = graph.links().map(|(_, it)| Formula::new(&graph.terms, &it.parts)).collect();
        let (scratch, values) = (Scratch::new(&graph.terms), run.start.clone());
        let mut state = State { graph, formulas, scratch, values };
        let mut links_of = vec![Vec::new(); domains.len()];
        for (id, link) in graph.links() {
            link.scope.iter().for_each(|x| links_of[x.index()].push(id));
        }
        let mut broken: BTreeSet<_> =
            graph.links().map(|it| it.0).filter(|&it| state.breaks(it)).collect();
        run.broken.extend(&broken);
        while !broken.is_empty() && run.steps.len() < limit {
            let variable = state.conflicted(&broken, &mut random);
            let (x, links) = (variable.index(), &links_of[variable.index()]);
            let bytes = size_of::<(i64, usize)>().saturating_mul(domains[x].len() as usize);
            run.memory.grow(bytes.saturating_add(size_of::<Repair>() + 8 * broken.len()))?;
            let scores = state.scores(x, in_order(x), links, budget)?;
            let least = scores.iter().map(|score| score.1).min();
            let best: Vec<_> = scores.iter().filter(|score| Some(score.1) == least).collect();
            let value = best[random.index(best.len())].0;
            state.values[x] = value;
            for &link in links {
                if state.breaks(link) {
                    broken.insert(link)
                } else {
                    broken.remove(&link)
                };
            }
            run.steps.push(Repair {
                variable,
                value,
                scores,
                broken: broken.iter().copied().collect(),
            });
        }
        run.solution = broken.is_empty().then_some(state.values);
        Ok(run)
    }
}

impl State<'_> {
    fn breaks(&mut self, link: LinkId) -> bool {
        !self.formulas[link.0].holds(&self.values, &mut self.scratch)
    }

    fn conflicted(&self, broken: &BTreeSet<LinkId>, random: &mut Random) -> VarId {
        let mut all: Vec<VarId> =
            broken.iter().flat_map(|&it| &self.graph.link(it).scope).copied().collect();
        all.sort_unstable();
        all.dedup();
        all[random.index(all.len())]
    }

    fn scores(
        &mut self,
        x: usize,
        values: impl Iterator<Item = i64>,
        links: &[LinkId],
        budget: &Budget,
    ) -> Decided<Vec<(i64, usize)>> {
        let score = |value| {
            budget.spend(1)?;
            self.values[x] = value;
            Ok((value, links.iter().filter(|&&link| self.breaks(link)).count()))
        };
        values.map(score).collect()
    }
}

/// A wide range is not gone through.
fn nth(domain: &IntSet, listed: Option<&[i64]>, mut at: u64) -> Option<i64> {
    if listed.is_some() {
        return in_order(domain, listed).nth(at as usize);
    }
    domain.ranges().iter().find_map(|&(low, high)| {
        let found = low.checked_add_unsigned(at).filter(|&value| value <= high);
        at = at.wrapping_sub(high.abs_diff(low)).wrapping_sub(1);
        found
    })
}
