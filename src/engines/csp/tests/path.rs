//! The solving path, held against brute force.

use crate::engines::csp::path::{Step, Technique, solving_path};
use crate::engines::csp::testing::{Brute, assignments, holds, random_models};
use crate::engines::csp::{Model, OwnedModel};
use crate::model::{Budget, Comparison, IntSet, Node, TermId};

/// Whether every assignment within the domains that meets these constraints agrees with the step.
fn forces(model: Model, constraints: &[TermId], step: &Step, domains: &[IntSet]) -> bool {
    let mut left =
        assignments(domains).into_iter().filter(|it| holds(model.terms, constraints, it));
    left.all(|one| step.narrowed.iter().all(|(x, values)| values.contains(one[x.index()])))
}

/// Checks that each step follows from its reasons and from no smaller part of them, and that the steps
/// end at what all solutions share.
fn checked_path(model: Model, case: &dyn std::fmt::Display) -> Vec<Step> {
    let (solutions, variables) = (Brute::new(model).feasible, model.terms.variables());
    if solutions.is_empty() {
        return Vec::new();
    }
    let values =
        |at: usize| solutions.iter().filter(|_| !variables[at].hidden).map(|it| it[at]).collect();
    let possible: Vec<IntSet> = (0..variables.len()).map(values).collect();
    let mut domains: Vec<IntSet> = variables.iter().map(|it| it.domain.clone()).collect();
    let steps = solving_path(model, &domains, &possible, |_| true, &Budget::unlimited(1)).unwrap();
    for step in &steps {
        let reasons: Vec<TermId> = step.because.iter().map(|&at| model.constraints[at]).collect();
        assert!(forces(model, &reasons, step, &domains), "{step:?} in {case}");
        for at in 0..reasons.len() {
            let fewer = [&reasons[..at], &reasons[at + 1..]].concat();
            assert!(!forces(model, &fewer, step, &domains), "{step:?} in {case}");
        }
        for (x, left) in &step.narrowed {
            domains[x.index()].clone_from(left);
        }
    }
    assert!(domains.iter().zip(&possible).all(|it| it.1.is_empty() || it.0 == it.1), "{case}");
    steps
}

/// Many constraints that each say little, and that one planted assignment meets.
fn loose_puzzle(seed: u64) -> OwnedModel {
    let (mut rng, mut builder) = (fastrand::Rng::with_seed(seed), OwnedModel::default());
    let (count, high) = [(8, 1), (5, 2)][rng.usize(..2)];
    let mut cells = builder.vars(count - 1, 0, high);
    cells.push(builder.declare(IntSet::range(0, high), rng.bool()));
    let planted: Vec<i64> = (0..count).map(|_| rng.i64(0..=high)).collect();
    while builder.constraints.len() < 14 {
        rng.shuffle(&mut cells);
        let constant = builder.term(Node::Const(rng.i64(1..=2 * high)));
        let (sum, two) = (builder.sum(&cells[..3]), builder.term(Node::Const(2)));
        let node = match rng.u8(..5) {
            0 if high > 1 => {
                Node::AllDifferent { width: 1, items: cells[..rng.usize(2..=3)].into() }
            }
            0..=2 => Node::Compare(Comparison::Ne, sum, constant),
            _ => Node::Member(
                builder.term(Node::Mod(sum, two)),
                [rng.i64(0..=1)].into_iter().collect(),
            ),
        };
        let term = builder.term(node);
        builder.constraints.extend(holds(&builder.terms, &[term], &planted).then_some(term));
    }
    builder
}

#[test]
fn on_random_terms() {
    let steps = random_models(600)
        .flat_map(|it| checked_path(Model { objective: None, ..it.model() }, &it));
    assert!(steps.count() > 200);
}

#[test]
fn on_puzzles_that_take_several_constraints_at_once() {
    let seeds = random_models(80).map(|case| case.seed);
    let steps: Vec<Step> =
        seeds.flat_map(|seed| checked_path(loose_puzzle(seed).model(), &seed)).collect();
    assert!(steps.iter().any(|step| step.technique == Technique::Lookahead));
    assert!(steps.iter().any(|step| matches!(step.technique, Technique::Search(_))));
}
