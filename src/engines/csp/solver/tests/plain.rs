//! Backtracking with no propagation: each term is evaluated as soon as its variables have values.

use std::collections::BTreeSet;

use crate::engines::csp::{Model, Objective};
use crate::model::term::{Node, TermId};

/// The solutions over the visible variables, and the best value of the objective, or 0 for none.
pub fn answers(model: Model) -> (BTreeSet<Vec<i64>>, Option<i64>) {
    let variables = model.terms.variables();
    // The terms that can be evaluated once so many variables have values.
    let mut ready = vec![Vec::new(); variables.len() + 1];
    let mut stage = Vec::new();
    for term in (0..model.terms.len() as u32).map(TermId) {
        let mut at = if let Node::Var(id) = model.terms.node(term) { id.index() + 1 } else { 0 };
        model.terms.node(term).for_each_child(|child| at = at.max(stage[child.index()]));
        stage.push(at);
        ready[at].push((term, model.constraints.contains(&term)));
    }
    let (mut values, mut assignment) = (vec![None; stage.len()], vec![0; variables.len()]);
    let (mut choices, mut solutions, mut scores) = (Vec::new(), BTreeSet::new(), BTreeSet::new());
    loop {
        let depth = choices.len();
        let is_consistent = ready[depth].iter().all(|&(term, is_required)| {
            let node = model.terms.node(term);
            values[term.index()] = node.value(|it| values[it.index()], |id| assignment[id.index()]);
            !is_required || values[term.index()] == Some(1)
        });
        let score = match model.objective {
            Some(Objective::Minimize(term) | Objective::Maximize(term)) => values[term.index()],
            None => Some(0),
        };
        if is_consistent && depth < variables.len() {
            choices.push(variables[depth].domain.iter());
        } else if is_consistent && let Some(score) = score {
            solutions.insert(visible(model, &assignment));
            scores.insert(score);
        }
        loop {
            let Some(choice) = choices.last_mut() else {
                let is_maximum = matches!(model.objective, Some(Objective::Maximize(_)));
                return (
                    solutions,
                    if is_maximum { scores.pop_last() } else { scores.pop_first() },
                );
            };
            if let Some(value) = choice.next() {
                assignment[choices.len() - 1] = value;
                break;
            }
            choices.pop();
        }
    }
}

pub fn visible(model: Model, assignment: &[i64]) -> Vec<i64> {
    let pairs = assignment.iter().zip(model.terms.variables());
    pairs.filter(|pair| !pair.1.hidden).map(|pair| *pair.0).collect()
}
