//! Minimal unsatisfiable subsets by QUICKXPLAIN (Junker, 2004), and the constraints that an
//! assignment breaks.

use super::formula::{Formula, Scratch};
use super::rotation::{Rotation, Status};
use super::{Model, OwnedModel, Solver};
use crate::model::{Budget, Decided, IntSet, Variable};

/// The positions of a minimal set of constraints that cannot hold together, ascending, in a model
/// that has no solution. It prefers those written first.
///
/// Each test compiles its constraints afresh, since a selector would weaken a global constraint.
pub fn conflict(model: Model, budget: &Budget) -> Decided<Vec<usize>> {
    let all: Vec<usize> = (0..model.constraints.len()).collect();
    let mut search =
        QuickXplain { model, budget, kept: Vec::new(), rotation: Rotation::new(model) };
    let mut needed = search.needed(true, &all)?;
    needed.sort_unstable();
    Ok(needed)
}

struct QuickXplain<'a> {
    model: Model<'a>,
    budget: &'a Budget,
    kept: Vec<usize>,
    rotation: Rotation<'a>,
}

impl QuickXplain<'_> {
    /// A minimal part of `candidates` that fails together with `kept`, given that all of them do.
    fn needed(&mut self, kept_grew: bool, candidates: &[usize]) -> Decided<Vec<usize>> {
        let is_necessary = |&at: &usize| self.rotation.status[at] == Status::Necessary;
        if kept_grew && !candidates.iter().any(is_necessary) {
            let kept: Vec<_> = self.kept.iter().map(|&at| self.model.constraints[at]).collect();
            let model = Model { constraints: &kept, ..self.model };
            let Some(solution) = Solver::new(self.budget).solve(model)? else {
                for &at in candidates {
                    self.rotation.status[at] = Status::Dropped;
                }
                return Ok(Vec::new());
            };
            self.rotation.rotate(&solution, self.budget)?;
        }
        if candidates.len() <= 1 {
            return Ok(candidates.to_vec());
        }
        let (early, late) = candidates.split_at(candidates.len() / 2);
        let mark = self.kept.len();
        self.kept.extend(early);
        let mut found = self.needed(true, late)?;
        self.kept.truncate(mark);
        self.kept.extend(&found);
        found.extend(self.needed(!found.is_empty(), early)?);
        self.kept.truncate(mark);
        Ok(found)
    }
}

/// The positions of the constraints that some values break, ascending.
///
/// Variables without a value may take any. Where none will do, the constraints of a conflict among
/// them count as broken, and of another, until the rest can hold.
pub fn violations(model: Model, values: &[Option<i64>], budget: &Budget) -> Decided<Vec<usize>> {
    let Model { terms, constraints, .. } = model;
    let is_settled =
        |&at: &usize| terms.scope(constraints[at]).iter().all(|x| values[x.index()].is_some());
    let (mut broken, mut open): (Vec<_>, Vec<_>) = (0..constraints.len()).partition(is_settled);
    let lowest = |(value, x): (&Option<i64>, &Variable)| value.or(x.domain.min());
    let filled: Vec<i64> = values.iter().zip(terms.variables()).filter_map(lowest).collect();
    let mut scratch = Scratch::new(terms);
    Formula::new(terms, constraints).holds(&filled, &mut scratch);
    broken.retain(|&at| scratch.value(constraints[at]) != Some(1));

    let narrowed = |(value, x): (&Option<i64>, &Variable)| {
        value.map_or_else(|| x.domain.clone(), |value| IntSet::range(value, value))
    };
    let domains: Vec<IntSet> = values.iter().zip(terms.variables()).map(narrowed).collect();
    while !open.is_empty() {
        let chosen: Vec<_> = open.iter().map(|&at| constraints[at]).collect();
        let rest = OwnedModel::excerpt(terms, &chosen, |x| &domains[x.index()])?;
        if Solver::new(budget).solve(rest.model())?.is_some() {
            break;
        }
        broken.extend(conflict(rest.model(), budget)?.into_iter().rev().map(|at| open.remove(at)));
    }
    broken.sort_unstable();
    Ok(broken)
}
