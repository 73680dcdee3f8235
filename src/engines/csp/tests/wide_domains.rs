//! Domains too wide to list.

use crate::engines::csp::stretch::Stretch;
use crate::engines::csp::testing::{Brute, holds, random_models};
use crate::engines::csp::{
    Effort, GaveUp, OwnedModel, Stuck, ac3::Ac3, graph::ConstraintGraph, possible,
};
use crate::model::budget::Budget;
use crate::model::int_set::IntSet;
use crate::model::term::{Comparison, Node, Terms, VarId, Variable};

#[test]
fn a_stretched_solution_holds_over_the_whole_range() {
    let mut gained = 0;
    for case in random_models(2000) {
        let mut stretch = Stretch::new(&case.terms, &case.constraints);
        let domain = &case.terms.variables()[0].domain;
        let limits = domain.min().zip(domain.max()).unwrap();
        for mut solution in Brute::new(case.model()).feasible.into_iter().step_by(7) {
            let (low, high) = stretch.around(&solution, VarId(0), limits);
            assert!((low..=high).contains(&solution[0]) && limits.0 <= low && high <= limits.1);
            for value in domain.iter().filter(|value| (low..=high).contains(value)) {
                solution[0] = value;
                assert!(holds(&case.terms, &case.constraints, &solution), "{case}");
            }
            gained += high - low;
        }
    }
    assert!(gained > 0);
}

const BILLION: i64 = 1_000_000_000;

/// Variables from 1 to a billion, under constraints `Σ weight × variable <comparison> constant`.
fn linear_model(constraints: &[([i64; 3], Comparison, i64)]) -> OwnedModel {
    let mut model = OwnedModel { terms: Terms::default(), constraints: vec![], objective: None };
    let variables = [(); 3].map(|()| {
        let variable = Variable { domain: IntSet::range(1, BILLION), hidden: false };
        model.terms.declare(variable).unwrap().1
    });
    for &(weights, comparison, constant) in constraints {
        let parts = weights.into_iter().zip(variables).filter(|part| part.0 != 0).collect();
        let sum = model.add(Node::Linear { parts, constant: 0 }).unwrap();
        let constant = model.add(Node::Const(constant)).unwrap();
        model.require(Node::Compare(comparison, sum, constant)).unwrap();
    }
    model
}

fn ac3_domains(model: &OwnedModel, effort: Effort) -> Result<Vec<IntSet>, Stuck> {
    let budget = Budget::unlimited(1);
    let graph = ConstraintGraph::new(model.model(), &budget)?;
    Ok(Ac3::run(&graph, effort, &budget)?.domains)
}

#[test]
fn inequalities_over_a_billion_values_are_revised_exactly() {
    let model = linear_model(&[
        ([1, 0, 0], Comparison::Gt, 5),
        ([1, -1, 0], Comparison::Lt, 0),
        ([1, 1, -1], Comparison::Le, 0),
    ]);
    let budget = Budget::unlimited(1);
    let ranges = |ends: [(i64, i64); 3]| ends.map(|(low, high)| IntSet::range(low, high)).to_vec();
    let consistent = ranges([(6, BILLION - 7), (7, BILLION - 6), (13, BILLION)]);
    assert_eq!(ac3_domains(&model, Effort::default()), Ok(consistent));
    let in_solutions = ranges([(6, BILLION / 2 - 1), (7, BILLION - 6), (13, BILLION)]);
    assert_eq!(possible(model.model(), &budget), Ok(in_solutions));
}

#[test]
fn too_much_work_names_its_constraint() {
    let model = linear_model(&[([1, 0, 0], Comparison::Gt, 5), ([1, -2, 0], Comparison::Eq, 0)]);
    let stuck = Stuck { why: GaveUp::TooMuchWork, constraint: Some(1) };
    assert_eq!(ac3_domains(&model, Effort { solves: 100, ..Effort::default() }), Err(stuck));
}
