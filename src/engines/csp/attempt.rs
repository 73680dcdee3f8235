//! What can be said of values that someone has given to some of the variables.

use super::formula::{Formula, Scratch};
use super::{Model, OwnedModel, Solver};
use crate::model::{Budget, Comparison, Decided, IntSet, VarId, Variable};

/// The positions of the constraints that cannot hold, each taken alone, whatever values the other
/// variables get.
pub fn already_broken(
    model: Model,
    values: &[Option<i64>],
    budget: &Budget,
) -> Decided<Vec<usize>> {
    let narrowed = |(value, x): (&Option<i64>, &Variable)| {
        value.map_or_else(|| x.domain.clone(), |value| IntSet::range(value, value))
    };
    let domains: Vec<IntSet> = values.iter().zip(model.terms.variables()).map(narrowed).collect();
    let lowest: Vec<i64> = domains.iter().filter_map(IntSet::min).collect();
    let mut scratch = Scratch::new(model.terms);
    Formula::of(model).holds(&lowest, &mut scratch);
    let mut broken = Vec::new();
    for (at, &term) in model.constraints.iter().enumerate() {
        if scratch.value(term) != Some(1) {
            let alone = OwnedModel::excerpt(model.terms, &[term], |x| &domains[x.index()])?;
            broken.extend(Solver::new(budget).solve(alone.model())?.is_none().then_some(at));
        }
    }
    Ok(broken)
}

/// The best that the objective can be with these values, which break no constraint. `None` if it
/// is undefined, or there is none.
pub fn objective_with(
    model: Model,
    values: &[Option<i64>],
    budget: &Budget,
) -> Decided<Option<i64>> {
    let Some(objective) = model.objective else { return Ok(None) };
    if let Some(all) = values.iter().copied().collect::<Option<Vec<i64>>>() {
        let mut scratch = Scratch::new(model.terms);
        Formula::of(model).holds(&all, &mut scratch);
        return Ok(scratch.value(objective.term()));
    }
    let mut fixed = OwnedModel::new(model);
    for (x, value) in (0..).map(VarId).zip(values) {
        let equality = value.map(|value| fixed.compare(x, Comparison::Eq, value)).transpose()?;
        fixed.constraints.extend(equality);
    }
    Ok(Solver::new(budget).optimize(fixed.model())?.map(|best| best.0))
}
