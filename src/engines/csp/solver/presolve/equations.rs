//! Long sums that contain most of an equation, shortened by taking it away.
//!
//! With `count(a) == count(b)` and `cost == count(a)`, the first becomes `cost == count(b)`. That
//! is cheaper, hears of a bound on the cost at once, and shows that `a` and `b` can change places.

use super::super::problem::{Builder, Constraint, Lit, Problem, Sum};
use crate::model::{Budget, Decided};

const FEWEST_PARTS: usize = 8;
/// Each long sum is tried against each other, so there must be few.
const MOST_SUMS: usize = 12;

/// Says whether it changed anything.
pub fn shorten_sums(builder: &mut Builder, budget: &Budget) -> Decided<bool> {
    let is_long =
        |it: &Constraint| matches!(it, Constraint::Linear { sum, .. } if sum.len() >= FEWEST_PARTS);
    let constraints = &builder.problem.constraints;
    let long: Vec<usize> = (0..constraints.len()).filter(|&at| is_long(&constraints[at])).collect();
    let mut is_changed = false;
    for &target in long.iter().filter(|_| long.len() <= MOST_SUMS) {
        budget.check()?;
        let (problem, all) = (&builder.problem, &builder.problem.constraints);
        let Constraint::Linear { condition, ref sum, low, high } = all[target] else { continue };
        let mut others = long.iter().filter(|&&other| other != target);
        if let Some(shorter) = others.find_map(|&other| shortened(sum, &all[other], problem)) {
            builder.problem.constraints[target] = Constraint::Clause(vec![Lit::TRUE]);
            builder.linear(condition, shorter, low, high);
            is_changed = true;
        }
    }
    Ok(is_changed)
}

/// An equal sum with far fewer parts, if the constraint is an equation that gives one.
fn shortened(sum: &Sum, constraint: &Constraint, problem: &Problem) -> Option<Sum> {
    let (known, total) = problem.as_equation(constraint)?;
    let [plain, less, more] = [0, -1, 1].map(|factor| {
        let mut sum = sum.clone();
        sum.add(factor, known);
        sum.constant -= factor * total;
        sum.simplify(problem);
        sum
    });
    [less, more].into_iter().find(|it| it.len() + known.len() / 2 < plain.len())
}
