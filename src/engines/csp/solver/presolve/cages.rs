//! Sums of variables that are known to differ.
//!
//! Such a cage can hold only certain sets of values.

use super::super::problem::{Builder, Constraint, Problem, Var, bits, highest, lowest, shifted};
use crate::model::{Budget, Decided};

const MOST_SETS: usize = 512;
const MOST_STEPS: usize = 50_000;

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
    let mut cages = std::collections::BTreeSet::new();
    for group in groups(problem) {
        budget.check()?;
        let is_inside = |cage: &&Cage| cage.vars.iter().all(|var| group.binary_search(var).is_ok());
        let starting = group.iter().flat_map(|var| &starting_at[var.index()]);
        cages.extend(starting.filter(is_inside).cloned());
    }
    for cage in cages {
        budget.check()?;
        builder.problem.constraints.extend(combination(&builder.problem, cage));
    }
    Ok(())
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

fn combination(problem: &Problem, Cage { vars, total }: Cage) -> Option<Constraint> {
    let (base, values) = union(problem, &vars)?;
    let excess = i64::try_from(total - i128::from(base) * vars.len() as i128).ok()?;
    let (mut sets, mut waiting) = (Vec::new(), vec![(0, values, vars.len(), excess)]);
    for _ in 0..MOST_STEPS {
        let Some((set, left, wanted, rest)) = waiting.pop() else {
            return Some(Constraint::Combination { vars, base, sets });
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
