//! Taking clues out of a puzzle for as long as it keeps its one solution.

use rustc_hash::FxHashSet;

use super::clues::Optional;
use super::plans::{Plan, Planner};
use crate::eval::Result;
use crate::model::Random;

/// A plan with every clue, and the orbits of those that may go, in the order to try them.
pub struct Dig {
    plan: Plan,
    pub optional: Vec<Optional>,
    /// Each is a position in `optional`, and one among its orbits.
    orbits: Vec<(usize, usize)>,
}

impl Dig {
    pub fn new(planner: &Planner, plan: &Plan, random: &mut Random) -> Result<Self> {
        let optional = planner.optional(plan)?;
        let orbits = optional
            .iter()
            .enumerate()
            .flat_map(|(at, it)| (0..it.orbits.len()).map(move |it| (at, it)));
        let orbits = random.shuffled(&orbits.collect::<Vec<_>>());
        Ok(Self { plan: plan.clone(), optional, orbits })
    }

    pub fn without(&self, dropped: &[usize]) -> Plan {
        let mut plan = self.plan.clone();
        for (at, clues) in self.optional.iter().enumerate() {
            let own = dropped.iter().map(|&it| self.orbits[it]).filter(|it| it.0 == at);
            plan[clues.position] = clues.without(own.map(|it| it.1));
        }
        plan
    }

    /// The orbits that can all go, found with one solver. `None` if dropping a clue does more than take
    /// its own constraints away.
    pub fn quickly(&self, planner: &mut Planner) -> Result<Option<Vec<usize>>> {
        if self.orbits.is_empty() {
            return Ok(Some(Vec::new()));
        }
        let full = planner.draft(&self.without(&[]))?;
        let constraints = full.fingerprints(&mut planner.runner.cx);
        let known: FxHashSet<u64> = constraints.iter().copied().collect();
        // Group testing: a run for each bit of the orbits' numbers leaves out those that have the bit,
        // so the runs that lack a constraint spell the number of its orbit.
        let mut owners = vec![0; constraints.len()];
        for bit in (0..=self.orbits.len().ilog2()).map(|at| 1 << at) {
            let dropped: Vec<usize> =
                (0..self.orbits.len()).filter(|at| (at + 1) & bit != 0).collect();
            let left = planner.draft(&self.without(&dropped))?.fingerprints(&mut planner.runner.cx);
            let left: FxHashSet<u64> = left.into_iter().collect();
            if !left.is_subset(&known) {
                return Ok(None);
            }
            owners
                .iter_mut()
                .zip(&constraints)
                .filter(|it| !left.contains(it.1))
                .for_each(|it| *it.0 |= bit);
        }
        let mut groups = vec![Vec::new(); self.orbits.len()];
        for (constraint, owner) in owners.into_iter().enumerate().filter(|it| it.1 > 0) {
            let Some(group) = groups.get_mut(owner - 1) else { return Ok(None) };
            group.push(constraint);
        }
        if groups.iter().any(Vec::is_empty) {
            return Ok(None);
        }
        full.droppable(&groups, &planner.runner.cx)
    }

    /// The same, by setting the puzzle up again for each orbit.
    pub fn slowly(&self, planner: &mut Planner) -> Result<Vec<usize>> {
        let mut dropped = Vec::new();
        for orbit in 0..self.orbits.len() {
            dropped.push(orbit);
            let doubt =
                planner.draft(&self.without(&dropped))?.doubt(None, 0, &planner.runner.cx)?;
            if doubt.is_none_or(|it| it.0 > 0) {
                dropped.pop();
            }
        }
        Ok(dropped)
    }
}
