//! Min-conflicts, and what is said of given values, against plain evaluation.

use super::consistency::Reference;
use crate::engines::csp::graph::ConstraintGraph;
use crate::engines::csp::min_conflicts::MinConflicts;
use crate::engines::csp::testing::{Brute, holds, random_models};
use crate::engines::csp::{Model, already_broken};
use crate::model::{Budget, Random};

/// The scope of each broken link: all the parts on one pair are one.
fn conflicts(reference: &Reference, values: &[i64]) -> Vec<Vec<usize>> {
    let mut scopes = Vec::new();
    for (scope, part, ..) in &reference.parts {
        let is_new = scope.len() != 2 || !scopes.contains(scope);
        scopes
            .extend((is_new && !holds(&reference.terms, &[*part], values)).then(|| scope.clone()));
    }
    scopes
}

#[test]
fn each_repair_gives_a_conflicted_variable_a_value_with_the_fewest_conflicts() {
    let (budget, mut repairs) = (Budget::unlimited(1), 0);
    for (case, seed) in random_models(400).zip(0..) {
        let model = Model { objective: None, ..case.model() };
        let (graph, reference) =
            (ConstraintGraph::new(model, &budget).unwrap(), Reference::new(model));
        let run =
            MinConflicts::run(&graph, &[], &[], 12, Random::from_number(seed), &budget).unwrap();
        let mut domains = reference.declared();
        if !reference.prune_unary(&mut domains) {
            assert!(run.solution.is_none() && run.steps.is_empty(), "{case}");
            continue;
        }
        let mut values = run.start.clone();
        assert!(values.iter().zip(&domains).all(|(&it, domain)| domain.contains(it)), "{case}");
        for step in &run.steps {
            let x = step.variable.index();
            assert!(conflicts(&reference, &values).iter().any(|it| it.contains(&x)), "{case}");
            let mut count = |value| {
                values[x] = value;
                conflicts(&reference, &values).len()
            };
            let least = domains[x].iter().map(&mut count).min();
            assert_eq!([Some(count(step.value)), Some(step.broken.len())], [least; 2], "{case}");
            repairs += 1;
        }
        let is_solved = holds(model.terms, model.constraints, &values);
        assert!(is_solved || run.steps.len() == 12, "{case}");
        assert_eq!(run.solution, is_solved.then_some(values), "{case}");
    }
    assert!(repairs > 200, "{repairs}");
}

#[test]
fn a_constraint_is_already_broken_if_no_other_values_meet_it() {
    let (budget, mut random) = (Budget::unlimited(1), fastrand::Rng::with_seed(1));
    for case in random_models(200) {
        let model = Model { objective: None, ..case.model() };
        let some = model
            .terms
            .variables()
            .iter()
            .map(|x| x.domain.iter().nth(random.usize(..2 * x.domain.len() as usize)));
        let values: Vec<Option<i64>> = some.collect();
        let agrees =
            |all: &Vec<i64>| all.iter().zip(&values).all(|(a, b)| b.is_none_or(|b| *a == b));
        let is_broken = |&at: &usize| {
            let alone = Model { constraints: &model.constraints[at..=at], ..model };
            !Brute::new(alone).feasible.iter().any(agrees)
        };
        let broken: Vec<usize> = (0..model.constraints.len()).filter(is_broken).collect();
        assert_eq!(already_broken(model, &values, &budget), Ok(broken), "{values:?} {case}");
    }
}
