//! Backtracking with no propagation: each term is evaluated as soon as its variables have values.

use super::{Assumption, Model, Objective};
use crate::ground::budget::{Budget, Undecided};
use crate::ground::term::{Node, TermId};

/// Calls `found` with each solution and its objective, until it returns false. The visible
/// variables change slowest.
pub fn visit(
    model: Model,
    assumptions: &[Assumption],
    budget: &Budget,
    found: &mut dyn FnMut(&[i64], i64) -> bool,
) -> Result<(), Undecided> {
    let variables = model.terms.variables();
    let mut order: Vec<usize> = (0..variables.len()).collect();
    order.sort_by_key(|&var| variables[var].hidden);
    let mut ready = vec![Vec::new(); order.len() + 1];
    let mut stage = Vec::new();
    for term in (0..model.terms.len() as u32).map(TermId) {
        let mut at = 0;
        model.terms.node(term).for_each_child(|child| at = at.max(stage[child.index()]));
        if let Node::Var(id) = model.terms.node(term) {
            at = 1 + order.iter().take_while(|&&var| var != id.index()).count();
        }
        stage.push(at);
        ready[at].push(term);
    }
    let mut required = vec![false; stage.len()];
    model.constraints.iter().for_each(|term| required[term.index()] = true);
    let mut values = vec![None; stage.len()];
    let mut assignment = vec![0; order.len()];
    let mut choices = Vec::new();
    loop {
        budget.check()?;
        let depth = choices.len();
        let consistent = ready[depth].iter().all(|&term| {
            let node = model.terms.node(term);
            let value = node.value(|child| values[child.index()], |id| assignment[id.index()]);
            values[term.index()] = value;
            (!required[term.index()] || value == Some(1))
                && assumptions.iter().all(|&assumption| match assumption {
                    Assumption::Is(id, it) => *node != Node::Var(id) || value == Some(it),
                    Assumption::IsNot(id, it) => *node != Node::Var(id) || value != Some(it),
                    Assumption::Holds(switch) => switch != term || value == Some(1),
                    Assumption::Fails(switch) => switch != term || value == Some(0),
                })
        });
        if consistent && depth < order.len() {
            choices.push(variables[order[depth]].domain.iter());
        } else if consistent {
            let objective = match model.objective {
                Some(Objective::Minimize(term) | Objective::Maximize(term)) => values[term.index()],
                None => Some(0),
            };
            if objective.is_some_and(|value| !found(&assignment, value)) {
                return Ok(());
            }
        }
        loop {
            let Some(choice) = choices.last_mut() else { return Ok(()) };
            if let Some(value) = choice.next() {
                assignment[order[choices.len() - 1]] = value;
                break;
            }
            choices.pop();
        }
    }
}

/// Like [`visit`], with one call for the solutions that agree on their visible variables.
pub fn visit_distinct(
    model: Model,
    budget: &Budget,
    found: &mut dyn FnMut(&[i64]) -> bool,
) -> Result<(), Undecided> {
    let mut last = None;
    visit(model, &[], budget, &mut |assignment, _| {
        let pairs = assignment.iter().zip(model.terms.variables());
        let visible: Vec<i64> = pairs.filter(|pair| !pair.1.hidden).map(|pair| *pair.0).collect();
        last.replace(visible.clone()) == Some(visible) || found(assignment)
    })
}
