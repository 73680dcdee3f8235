//! Innies and outies: the rule of 45 in killer sudoku.
//!
//! An `all_different` that uses all its values is a permutation, with a known total. So the cells of
//! some permutations that are in no cage, less those by which cages stick out, have a known total.

use std::collections::{BTreeMap, BTreeSet};

use super::super::problem::{Builder, Lit, Problem, Sum, Var, bits};
use super::cages::{Cage, groups, stated_cages, union};
use crate::model::{Budget, Decided};

/// The most variables of an equation that is added, unless they are all in one permutation.
const MOST_PARTS: usize = 6;
/// How many variables are visited in all.
const MOST_WORK: usize = 150_000;

/// Weighted variables, and their total.
type Equation = (Vec<(i128, Var)>, i128);

pub fn add_remainders(builder: &mut Builder, budget: &Budget) -> Decided<()> {
    let problem = &builder.problem;
    let mut disjoint = DisjointCages::new(stated_cages(problem), problem);
    if disjoint.cages.is_empty() {
        return Ok(());
    }
    let permutations: Vec<_> = groups(problem).filter_map(|it| permutation(problem, it)).collect();
    let mut equations = BTreeSet::new();
    for first in &permutations {
        budget.check()?;
        let innies = disjoint.remainder(first, |inside, size| inside == size);
        equations.extend((innies.0.len() < first.vars.len()).then_some(innies));
    }
    let is_mostly_inside = |inside, size| 2 * inside > size;
    for first in &permutations {
        // Permutations are joined one by one, each time the one that leaves the least.
        let mut region = Some(first.clone());
        while let Some(current) = region.filter(|_| disjoint.work < MOST_WORK) {
            budget.check()?;
            let equation = disjoint.remainder(&current, is_mostly_inside);
            let is_short = equation.0.len() <= MOST_PARTS.min(current.vars.len() - 1);
            equations.extend(is_short.then_some(equation));
            let larger = permutations.iter().filter_map(|other| joined(&current, other));
            let larger = larger.filter(|it| it.vars.len() <= 4 * first.vars.len());
            region = larger.min_by_key(|it| disjoint.remainder(it, is_mostly_inside).0.len());
            disjoint.work += permutations.len();
        }
    }
    for (ints, total) in equations {
        builder.linear(Lit::TRUE, Sum { ints, ..Sum::default() }, total, total);
    }
    Ok(())
}

fn permutation(problem: &Problem, vars: Vec<Var>) -> Option<Cage> {
    let (base, values) = union(problem, &vars).filter(|it| bits(it.1).count() == vars.len())?;
    Some(Cage { vars, total: bits(values).map(|bit| i128::from(base) + bit as i128).sum() })
}

/// Two regions as one, if they do not overlap.
fn joined(a: &Cage, b: &Cage) -> Option<Cage> {
    b.vars.iter().all(|var| a.vars.binary_search(var).is_err()).then(|| {
        let mut vars = [a.vars.as_slice(), &b.vars].concat();
        vars.sort_unstable();
        Cage { vars, total: a.total + b.total }
    })
}

/// Cages that do not overlap.
struct DisjointCages {
    cages: Vec<Cage>,
    cage_of: Vec<Option<usize>>,
    work: usize,
}

impl DisjointCages {
    fn new(stated: Vec<Cage>, problem: &Problem) -> Self {
        let (mut cages, mut cage_of) = (Vec::new(), vec![None; problem.domains.len()]);
        for cage in stated {
            if cage.vars.iter().all(|var| cage_of[var.index()].is_none()) {
                cage.vars.iter().for_each(|var| cage_of[var.index()] = Some(cages.len()));
                cages.push(cage);
            }
        }
        Self { cages, cage_of, work: 0 }
    }

    /// A region less the cages that are chosen by how many of their cells are inside, and their size.
    fn remainder(&mut self, region: &Cage, is_taken: impl Fn(usize, usize) -> bool) -> Equation {
        self.work += region.vars.len();
        let mut overlaps = BTreeMap::new();
        for cage in region.vars.iter().filter_map(|var| self.cage_of[var.index()]) {
            *overlaps.entry(cage).or_insert(0) += 1;
        }
        overlaps.retain(|&cage, &mut inside| is_taken(inside, self.cages[cage].vars.len()));
        let is_left =
            |var: &&Var| self.cage_of[var.index()].is_none_or(|it| !overlaps.contains_key(&it));
        let taken = || overlaps.keys().map(|&cage| &self.cages[cage]);
        let is_outside = |var: &&Var| region.vars.binary_search(var).is_err();
        let outies = taken().flat_map(|cage| &cage.vars).filter(is_outside).map(|&var| (-1, var));
        let parts = region.vars.iter().filter(is_left).map(|&var| (1, var)).chain(outies);
        (parts.collect(), region.total - taken().map(|cage| cage.total).sum::<i128>())
    }
}
