//! Value interchangeability (Freuder, 1991), as of the colours of a map.
//!
//! Where variables are only ever compared with each other for equality, values that the same
//! variables may take can be renamed. It is then enough to search one solution of each such family.

use std::collections::BTreeMap;

use super::super::problem::{Builder, Constraint, Interchange, Problem, Var, View, classes};
use crate::model::{Budget, Decided, IntSet};

/// The order of first appearance is imposed on this many variables of a class.
const MOST_ORDERED: usize = 48;
const MOST_VALUES: u64 = 1024;
/// From how many variables a large clique is sought.
const CLIQUE_TRIES: usize = 16;

/// What has to stay the same, which decides how far symmetry may be used.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Preserve {
    Solutions,
    /// The number of solutions, once it is multiplied by a factor.
    Count,
    /// Whether there is a solution, and the optimum.
    Optimum,
}

/// How many solutions each that is left stands for in a count; `None` if no symmetry was broken.
type Factor = Option<u128>;

pub fn break_symmetry(builder: &mut Builder, keep: Preserve, budget: &Budget) -> Decided<Factor> {
    if keep == Preserve::Solutions {
        return Ok(None);
    }
    let graph = Graph::new(&builder.problem);
    let mut factor = None;
    for class in symmetric_classes(&builder.problem) {
        budget.check()?;
        let mut holders: BTreeMap<i64, Vec<Var>> = BTreeMap::new();
        for &var in &class {
            let values = builder.problem.values(var);
            values.for_each(|value| holders.entry(value).or_default().push(var));
        }
        let mut groups: BTreeMap<Vec<Var>, Vec<i64>> = BTreeMap::new();
        for (value, vars) in holders {
            groups.entry(vars).or_default().push(value);
        }
        for (mut vars, values) in groups.into_iter().filter(|group| group.1.len() > 1) {
            budget.check()?;
            let factor: &mut u128 = factor.get_or_insert(1);
            if keep == Preserve::Optimum {
                let clique = graph.clique(&vars);
                let (size, leaders) = (clique.len(), graph.order(clique, &vars));
                let interchange = Interchange { vars, values, leaders };
                if interchange.vars.iter().all(|&var| builder.problem.small(var).is_some()) {
                    builder.bound_leaders(&interchange, size);
                    builder.problem.interchanges.push(interchange);
                } else {
                    builder.order_appearances(&interchange);
                }
                continue;
            }
            let (problem, size) = (&builder.problem, values.len() as u64);
            vars.retain(|&var| problem.is_visible(var) && problem.domain(var).size() == size);
            for (at, (var, &value)) in graph.clique(&vars).into_iter().zip(&values).enumerate() {
                builder.restrict(var.into(), &IntSet::range(value, value));
                *factor = factor.saturating_mul((values.len() - at) as u128);
            }
        }
    }
    Ok(factor)
}

/// The groups of variables that nothing but comparisons among themselves constrains.
fn symmetric_classes(problem: &Problem) -> Vec<Vec<Var>> {
    let mut partition = petgraph::unionfind::UnionFind::new(problem.domains.len());
    let mut other_uses = vec![0; problem.domains.len()];
    let mut is_compared = vec![false; problem.domains.len()];
    let mut compare = |items: &[View]| {
        for item in items {
            partition.union(items[0].var.0, item.var.0);
            is_compared[item.var.index()] = true;
        }
    };
    let is_plain = |items: &[View]| items.iter().all(|item| item.offset == items[0].offset);
    for constraint in &problem.constraints {
        match constraint {
            Constraint::AllDifferent(items) if is_plain(items) => compare(items),
            &Constraint::Equal { truth, a, b } if is_plain(&[a, b]) => {
                compare(&[a, b]);
                other_uses[truth.var.index()] += 1;
            }
            _ => constraint.for_each_var(|var| other_uses[var.index()] += 1),
        }
    }
    let mut classes = classes(partition, problem.vars().filter(|var| is_compared[var.index()]));
    let minimized = minimized_maximum(problem)
        .filter(|(_, result)| other_uses[result.index()] == 1 && !is_compared[result.index()]);
    classes.retain(|class| {
        let is_among = |vars: &[Var]| class.iter().all(|var| vars.binary_search(var).is_ok());
        let is_minimized = minimized.as_ref().is_some_and(|(vars, _)| is_among(vars));
        class.iter().all(|&var| {
            other_uses[var.index()] == usize::from(is_minimized)
                && problem.objective != Some(var)
                && problem.domain(var).size() <= MOST_VALUES
        })
    });
    classes
}

/// The variables, in order, whose greatest is the objective, if nothing keeps that from falling.
/// Renaming values in the order of first appearance never raises it.
fn minimized_maximum(problem: &Problem) -> Option<(Vec<Var>, Var)> {
    let objective = problem.objective?;
    let items = problem.constraints.iter().find_map(|constraint| match constraint {
        Constraint::Extreme { greatest, items, result } if *greatest && *result == objective => {
            Some(items)
        }
        _ => None,
    })?;
    let (low, high) = problem.bounds(objective);
    let floor = items.iter().map(|&item| problem.bounds(item).0).max()?;
    let is_free = low <= floor && problem.domain(objective).size() == high.abs_diff(low) + 1;
    let mut vars: Vec<Var> = items.iter().map(|item| item.var).collect();
    vars.sort_unstable();
    (is_free && items.iter().all(|item| item.offset == 0)).then_some((vars, objective))
}

/// Which variables must differ.
struct Graph {
    groups: Vec<Vec<Var>>,
    groups_of: Vec<Vec<usize>>,
}

impl Graph {
    fn new(problem: &Problem) -> Self {
        let (mut groups, mut groups_of) = (Vec::new(), vec![Vec::new(); problem.domains.len()]);
        for constraint in &problem.constraints {
            let group: Vec<Var> = match constraint {
                Constraint::AllDifferent(items) => items.iter().map(|item| item.var).collect(),
                Constraint::Equal { truth, a, b } if problem.is_false(*truth) => vec![a.var, b.var],
                _ => continue,
            };
            for var in &group {
                groups_of[var.index()].push(groups.len());
            }
            groups.push(group);
        }
        Self { groups, groups_of }
    }

    fn neighbors(&self, var: Var) -> Vec<Var> {
        let groups = self.groups_of[var.index()].iter().flat_map(|&group| &self.groups[group]);
        let mut neighbors: Vec<Var> = groups.copied().filter(|&other| other != var).collect();
        neighbors.sort_unstable();
        neighbors.dedup();
        neighbors
    }

    fn degree(&self, var: Var) -> usize {
        self.groups_of[var.index()].iter().map(|&group| self.groups[group].len() - 1).sum()
    }

    /// A large clique among some variables.
    fn clique(&self, vars: &[Var]) -> Vec<Var> {
        let mut vars = vars.to_vec();
        vars.sort_by_cached_key(|&var| std::cmp::Reverse(self.degree(var)));
        let grow = |&seed: &Var| {
            let (mut clique, mut candidates, mut next) = (Vec::new(), vars.clone(), Some(seed));
            while let Some(member) = next {
                clique.push(member);
                let neighbors = self.neighbors(member);
                candidates.retain(|var| neighbors.binary_search(var).is_ok());
                next = candidates.first().copied();
            }
            clique
        };
        vars.iter().take(CLIQUE_TRIES).map(grow).rev().max_by_key(Vec::len).unwrap_or_default()
    }

    /// Extends a clique, always by the variable with the most neighbours among those before it.
    fn order(&self, mut order: Vec<Var>, vars: &[Var]) -> Vec<Var> {
        let mut rest: BTreeMap<_, _> = vars.iter().map(|&it| (it, (0, self.degree(it)))).collect();
        for at in 0..vars.len().min(MOST_ORDERED.max(order.len())) {
            if at == order.len() {
                order.extend(rest.iter().max_by_key(|entry| entry.1).map(|entry| *entry.0));
            }
            rest.remove(&order[at]);
            for neighbor in self.neighbors(order[at]) {
                rest.entry(neighbor).and_modify(|rank| rank.0 += 1);
            }
        }
        order
    }
}
