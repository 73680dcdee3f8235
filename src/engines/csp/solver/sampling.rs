//! What a generator asks of a model many times over: a random solution, and where solutions differ.
//! Both count dead ends, and so give up at the same point on every machine.

use super::compile::compile;
use super::lcg::Lcg;
use super::problem::{Condition, Var};
use super::search::Step;
use super::{Checker, Solver};
use crate::engines::csp::{Assignment, Model};
use crate::model::{Budget, Decided, Random, VarId};

const CONFLICTS: u64 = 5000;
const CONFLICTS_PER_WISH: u64 = 30;

pub enum Sample {
    Solution(Assignment),
    Unsatisfiable,
    GaveUp,
}

/// Grants each wish in turn, if that is soon found to fit those granted before.
pub fn random_solution(
    model: Model,
    wishes: &[(VarId, i64)],
    random: &mut Random,
    budget: &Budget,
) -> Decided<Sample> {
    let (problem, _memory) = compile(model, false, budget)?;
    if Lcg::size(&problem, budget).is_none() {
        return Ok(Sample::GaveUp);
    }
    let mut lcg = Lcg::new(&problem, false, budget)?;
    let var = |x: VarId| Var::declared(x.index());
    let literals = lcg.literals(wishes.iter().map(|&(x, value)| Condition::Is(var(x), value)));
    let domains = model.terms.variables().iter().map(|it| &it.domain);
    let values = domains.map(|it| it.nth(random.below(it.len())).unwrap_or_default());
    let mut solution: Vec<i64> = [0].into_iter().chain(values).collect();
    wishes.iter().rev().for_each(|&(x, value)| solution[var(x).index()] = value);
    lcg.follow(&solution);
    match lcg.solve_under(&[], u64::MAX, CONFLICTS, budget)? {
        Step::Paused => return Ok(Sample::GaveUp),
        Step::Exhausted => return Ok(Sample::Unsatisfiable),
        Step::Solution => solution = lcg.solution(&problem),
    }
    let (mut granted, mut is_settled) = (Vec::new(), vec![false; solution.len()]);
    for (&(x, value), literal) in wishes.iter().zip(literals) {
        let at = var(x).index();
        if is_settled[at] {
            continue;
        }
        granted.push(literal);
        if solution[at] != value {
            lcg.follow(&solution);
            if lcg.solve_under(&granted, u64::MAX, CONFLICTS_PER_WISH, budget)? != Step::Solution {
                granted.pop();
                continue;
            }
            solution = lcg.solution(&problem);
        }
        is_settled[at] = true;
    }
    Ok(Sample::Solution(Checker::new(model).accept(&solution).1))
}

/// Where the solutions of a model differ.
#[derive(Default)]
pub struct Doubt {
    /// On how many visible variables.
    pub count: usize,
    /// For some other solutions, the variables on which each differs from the first.
    pub differences: Vec<Vec<VarId>>,
}

/// The first solution has the `intended` values, if it can. Counting stops past `most`, or where other
/// solutions are hard to find. `None` if there is no solution, or not even that much is known.
pub fn doubt(
    model: Model,
    intended: &[(VarId, i64)],
    most: usize,
    budget: &Budget,
) -> Decided<Option<Doubt>> {
    let variables = (0..).map(VarId).zip(model.terms.variables());
    let visible: Vec<VarId> = variables.filter(|it| !it.1.hidden).map(|it| it.0).collect();
    let (problem, _memory) = compile(model, false, budget)?;
    if Lcg::size(&problem, budget).is_none() {
        let found = Solver::new(budget).first_solutions(model, 2)?;
        let differs = |x: &VarId| found.iter().any(|it| it[x.index()] != found[0][x.index()]);
        let difference: Vec<VarId> = visible.into_iter().filter(differs).collect();
        let (count, differences) = (difference.len(), vec![difference]);
        return Ok((!found.is_empty()).then_some(Doubt { count, differences }));
    }
    let (mut lcg, var) = (Lcg::new(&problem, false, budget)?, |x: &VarId| Var::declared(x.index()));
    let intended = lcg.literals(intended.iter().map(|(x, value)| Condition::Is(var(x), *value)));
    if lcg.solve_under(&intended, u64::MAX, CONFLICTS, budget)? != Step::Solution
        && (intended.is_empty()
            || lcg.solve_under(&[], u64::MAX, CONFLICTS, budget)? != Step::Solution)
    {
        return Ok(None);
    }
    let (first, mut agreed, mut doubt) =
        (lcg.solution(&problem), visible.clone(), Doubt::default());
    while doubt.count <= most && !agreed.is_empty() {
        lcg.require_any(agreed.iter().map(|x| Condition::IsNot(var(x), first[var(x).index()])));
        lcg.follow(&first);
        let conflicts = if doubt.count == 0 { CONFLICTS } else { CONFLICTS / 20 };
        match lcg.solve_under(&[], u64::MAX, conflicts, budget)? {
            Step::Paused if doubt.count == 0 => return Ok(None),
            Step::Paused => return Ok(Some(Doubt { count: visible.len(), ..doubt })),
            Step::Exhausted => break,
            Step::Solution => {}
        }
        let other = lcg.solution(&problem);
        let differs = |x: &VarId| other[var(x).index()] != first[var(x).index()];
        doubt.differences.push(visible.iter().copied().filter(differs).collect());
        agreed.retain(|x| !differs(x));
        doubt.count = visible.len() - agreed.len();
    }
    Ok(Some(doubt))
}
