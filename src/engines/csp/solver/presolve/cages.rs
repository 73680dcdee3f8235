//! Sums and tables of variables that are known to differ.
//!
//! Such a cage can hold only certain sets of values.

use std::collections::{BTreeMap, BTreeSet};

use super::super::problem::{
    Builder, Constraint, Problem, Var, bit_at, bits, highest, lowest, shifted,
};
use crate::model::{Budget, Decided};

const MOST_SETS: usize = 512;
const MOST_STEPS: usize = 50_000;
/// A table with more sets of values than this seldom comes to need any one value.
const MOST_SETS_OF_TABLE: usize = 16;
const MOST_PEERS: usize = 63;

/// Open variables, in order, and their total.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub struct Cage {
    pub vars: Vec<Var>,
    pub total: i128,
}

pub fn add_combinations(builder: &mut Builder, budget: &Budget) -> Decided<()> {
    let problem = &builder.problem;
    let mut starting_at = vec![Vec::new(); problem.domains.len()];
    for cage in stated_cages(problem) {
        starting_at[cage.vars[0].index()].push(cage);
    }
    let (mut cages, groups) = (BTreeSet::new(), groups(problem).collect::<Vec<_>>());
    let mut groups_of = vec![Vec::new(); problem.domains.len()];
    for group in &groups {
        budget.check()?;
        let is_inside = |cage: &&Cage| cage.vars.iter().all(|var| group.binary_search(var).is_ok());
        let starting = group.iter().flat_map(|var| &starting_at[var.index()]);
        cages.extend(starting.filter(is_inside).cloned());
        for var in group {
            groups_of[var.index()].push(group.as_slice());
        }
    }
    let of_sums = cages.into_iter().map(|cage| sets_of_sum(problem, cage));
    let of_tables = problem.constraints.iter().map(|it| sets_of_table(problem, it, &groups_of));
    let mut added = Vec::new();
    for found in of_sums.chain(of_tables) {
        budget.check()?;
        added.extend(found.map(|(vars, base, sets)| {
            let peers = peers(&vars, &groups_of);
            Constraint::Combination { vars, base, sets, peers }
        }));
    }
    builder.problem.constraints.extend(added);
    Ok(())
}

/// Variables, a least value, and the sets of values that they can have, as masks from it.
type Sets = (Vec<Var>, i64, Vec<u64>);

/// The other variables that differ from several of these, each with a mask of which.
fn peers(vars: &[Var], groups_of: &[Vec<&[Var]>]) -> Vec<(Var, u64)> {
    let mut seen = BTreeMap::<Var, u64>::new();
    for (at, var) in vars.iter().enumerate() {
        for &other in groups_of[var.index()].iter().copied().flatten() {
            *seen.entry(other).or_default() |= 1 << at;
        }
    }
    let is_peer = |(other, mask): &(Var, u64)| mask.count_ones() > 1 && !vars.contains(other);
    seen.into_iter().filter(is_peer).take(MOST_PEERS).collect()
}

/// For a table over part of an `all_different`, in which the order of the values matters little.
fn sets_of_table(problem: &Problem, table: &Constraint, groups_of: &[Vec<&[Var]>]) -> Option<Sets> {
    let Constraint::Table { vars, rows } = table else { return None };
    let holds_all = |group: &&[Var]| vars.iter().all(|var| group.binary_search(var).is_ok());
    (vars.len() > 2 && groups_of[vars[0].index()].iter().any(holds_all)).then_some(())?;
    let base = union(problem, vars)?.0;
    let set_of = |row: &[i64]| row.iter().fold(0, |set, value| set | bit_at(value - base));
    let is_whole = |set: &u64| set.count_ones() as usize == vars.len();
    let sets: BTreeSet<u64> = rows.chunks(vars.len()).map(set_of).filter(is_whole).collect();
    (sets.len() <= MOST_SETS_OF_TABLE).then(|| (vars.clone(), base, sets.into_iter().collect()))
}

pub fn stated_cages(problem: &Problem) -> Vec<Cage> {
    problem.constraints.iter().filter_map(|it| as_cage(problem, it)).collect()
}

/// The open variables of each `all_different`, in order.
pub fn groups(problem: &Problem) -> impl Iterator<Item = Vec<Var>> {
    problem.constraints.iter().filter_map(|constraint| {
        let Constraint::AllDifferent(items) = constraint else { return None };
        let open = items.iter().filter(|&&item| item.offset == 0 && problem.fixed(item).is_none());
        let mut group: Vec<Var> = open.map(|item| item.var).collect();
        group.sort_unstable();
        Some(group)
    })
}

fn as_cage(problem: &Problem, constraint: &Constraint) -> Option<Cage> {
    if let Constraint::Pairs { a, b, supports } = constraint {
        return pair_as_cage(problem, *a, *b, supports);
    }
    let (sum, total) = problem.as_equation(constraint)?;
    let mut sum = sum.clone();
    sum.simplify(problem);
    // A variable with two values may have been written as the literal that it has the higher.
    for (weight, lit) in std::mem::take(&mut sum.lits) {
        let (base, mask) = problem.small(lit.var)?;
        let step = i128::from(highest(mask) - lowest(mask));
        (mask.count_ones() == 2 && weight.abs() == step).then_some(())?;
        sum.ints.push((weight.signum(), lit.var));
        sum.constant -= weight.signum() * i128::from(base + lowest(mask));
    }
    sum.simplify(problem);
    let sign = sum.ints.first()?.0;
    (sign.abs() == 1 && sum.ints.iter().all(|part| part.0 == sign))
        .then(|| Cage { vars: sum.vars().collect(), total: sign * (total - sum.constant) })
}

/// A table of two variables in which every row has the same total.
fn pair_as_cage(problem: &Problem, a: Var, b: Var, supports: &[u64]) -> Option<Cage> {
    let ((a_base, a_mask), (b_base, b_mask)) = (problem.small(a)?, problem.small(b)?);
    let mut totals = bits(a_mask).flat_map(|x| bits(supports[x] & b_mask).map(move |y| x + y));
    let total = totals.next()?;
    let (vars, base) = (vec![a.min(b), a.max(b)], i128::from(a_base) + i128::from(b_base));
    totals.all(|other| other == total).then_some(Cage { vars, total: base + total as i128 })
}

/// The least value of some small variables, and all their values as a mask from it, if they fit.
pub fn union(problem: &Problem, vars: &[Var]) -> Option<(i64, u64)> {
    let low = vars.iter().map(|&var| problem.bounds(var).0).min()?;
    let lifted = |&var: &Var| {
        let (base, mask) = problem.small(var).filter(|_| problem.bounds(var).1 - low < 64)?;
        Some(shifted(mask, base - low))
    };
    Some((low, vars.iter().map(lifted).try_fold(0, |all, mask| Some(all | mask?))?))
}

fn sets_of_sum(problem: &Problem, Cage { vars, total }: Cage) -> Option<Sets> {
    let (base, values) = union(problem, &vars)?;
    let excess = i64::try_from(total - i128::from(base) * vars.len() as i128).ok()?;
    let (mut sets, mut waiting) = (Vec::new(), vec![(0, values, vars.len(), excess)]);
    for _ in 0..MOST_STEPS {
        let Some((set, left, wanted, rest)) = waiting.pop() else {
            return Some((vars, base, sets));
        };
        let count = left.count_ones() as usize;
        let total_from = |skip: usize| bits(left).skip(skip).take(wanted).sum::<usize>() as i64;
        if count < wanted || rest < total_from(0) || rest > total_from(count - wanted) {
            continue;
        }
        if wanted == 0 {
            sets.push(set);
            (sets.len() <= MOST_SETS).then_some(())?;
        } else {
            let (bit, others) = (lowest(left), left & (left - 1));
            waiting.push((set, others, wanted, rest));
            waiting.push((set | 1 << bit, others, wanted - 1, rest - bit));
        }
    }
    None
}
