//! Domains too wide to list.

use crate::engines::csp::intervals::IntervalCheck;
use crate::engines::csp::testing::{Brute, holds, random_models};
use crate::engines::csp::{
    Effort, GaveUp, OwnedModel, RevisionError, ac3::Ac3, graph::ConstraintGraph,
};
use crate::model::{Budget, Comparison, IntSet, Node, VarId, Variable};

#[test]
fn a_widened_solution_holds_over_the_whole_range() {
    let mut gained = 0;
    for case in random_models(2000) {
        let mut intervals = IntervalCheck::new(&case.terms, &case.constraints);
        let domain = &case.terms.variables()[0].domain;
        let limits = domain.min().zip(domain.max()).unwrap();
        for mut solution in Brute::new(case.model()).feasible.into_iter().step_by(7) {
            let (low, high) = intervals.around(&solution, VarId(0), limits);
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

#[test]
fn too_much_work_names_its_constraint() {
    let mut model = OwnedModel::default();
    let variable = Variable { domain: IntSet::range(1, 1_000_000_000), hidden: false };
    let [a, b] = [(); 2].map(|()| model.terms.declare(variable.clone()).unwrap().1);
    let large = model.compare(VarId(0), Comparison::Gt, 5).unwrap();
    model.constraints.push(large);
    let double = model.add(Node::Linear { parts: [(2, b)].into(), constant: 0 }).unwrap();
    model.require(Node::Compare(Comparison::Eq, a, double)).unwrap();
    let budget = Budget::unlimited(1);
    let graph = ConstraintGraph::new(model.model(), &budget).unwrap();
    let run = Ac3::run(&graph, Effort { solves: 100, ..Effort::default() }, &budget);
    assert_eq!(run.err(), Some(RevisionError { why: GaveUp::TooMuchWork, constraint: Some(1) }));
}
