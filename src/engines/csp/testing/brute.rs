//! Backtracking with no propagation, straight from the definition of each node.

use std::collections::BTreeSet;

use crate::engines::csp::{Model, Objective};
use crate::model::{IntSet, TermId, Terms};

pub fn value(terms: &Terms, term: TermId, assignment: &[i64]) -> Option<i64> {
    terms.node(term).value(|child| value(terms, child, assignment), |id| assignment[id.index()])
}

pub fn holds(terms: &Terms, constraints: &[TermId], assignment: &[i64]) -> bool {
    constraints.iter().all(|&constraint| value(terms, constraint, assignment) == Some(1))
}

/// Every way to take one value from each domain, in lexicographic order.
pub fn assignments<'a>(domains: impl IntoIterator<Item = &'a IntSet>) -> Vec<Vec<i64>> {
    let empty = vec![Vec::new()];
    domains.into_iter().fold(empty, |starts, domain| extended(&starts, domain).collect())
}

fn extended(starts: &[Vec<i64>], domain: &IntSet) -> impl Iterator<Item = Vec<i64>> {
    starts.iter().flat_map(|start| domain.iter().map(|value| [start, &[value][..]].concat()))
}

/// All that there is to know about a small model.
pub struct Brute<'a> {
    terms: &'a Terms,
    /// The assignments, hidden variables included, that meet every constraint and under which
    /// the objective is defined. In lexicographic order.
    pub feasible: Vec<Vec<i64>>,
    pub optimum: Option<i64>,
    /// Those of `feasible` that reach the optimum; all of them where there is no objective.
    pub optimal: Vec<Vec<i64>>,
}

impl<'a> Brute<'a> {
    pub fn new(model: Model<'a>) -> Self {
        let terms = model.terms;
        let score =
            |one: &Vec<i64>| model.objective.map_or(Some(0), |it| value(terms, it.term(), one));
        // Each constraint is tested as soon as its last variable has a value.
        let mut ready = vec![Vec::new(); terms.variables().len() + 1];
        for &constraint in model.constraints {
            ready[terms.scope(constraint).last().map_or(0, |x| x.index() + 1)].push(constraint);
        }
        let mut feasible = Vec::from_iter(holds(terms, &ready[0], &[]).then(Vec::new));
        for (variable, ready) in terms.variables().iter().zip(&ready[1..]) {
            let longer = extended(&feasible, &variable.domain);
            feasible = longer.filter(|one| holds(terms, ready, one)).collect();
        }
        feasible.retain(|one| score(one).is_some());
        let scores = feasible.iter().filter_map(score);
        let is_maximized = matches!(model.objective, Some(Objective::Maximize(_)));
        let best = if is_maximized { scores.max() } else { scores.min() };
        let optimal = feasible.iter().filter(|one| score(one) == best).cloned().collect();
        Self { terms, feasible, optimum: model.objective.and(best), optimal }
    }

    /// The distinct values that some assignments give to the visible variables.
    pub fn visible(&self, assignments: &[Vec<i64>]) -> BTreeSet<Vec<i64>> {
        let project = |assignment: &Vec<i64>| {
            let both = assignment.iter().zip(self.terms.variables());
            both.filter(|(_, variable)| !variable.hidden).map(|(&value, _)| value).collect()
        };
        assignments.iter().map(project).collect()
    }

    /// The solutions as the language defines them: optimal, and over the visible variables.
    pub fn solutions(&self) -> BTreeSet<Vec<i64>> {
        self.visible(&self.optimal)
    }
}
