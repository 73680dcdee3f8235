//! Each method gives the answers of plain backtracking.

use std::collections::BTreeSet;

use super::super::{Assumption, Session, count, first_solutions, optimize, solve};
use super::{genres, plain, with_each_method};
use crate::engines::csp::Model;
use crate::engines::csp::testing::random_models;
use crate::model::budget::Budget;
use crate::model::term::VarId;

fn assert_agrees(model: Model, case: &dyn std::fmt::Display) {
    let (solutions, optimum) = plain::answers(model);
    let budget = Budget::unlimited(1);
    with_each_method(|method| {
        assert_eq!(count(model, &budget), Ok(solutions.len() as u128), "{method}: {case}");
        assert_eq!(
            optimize(model, &budget).map(|best| best.map(|it| it.0)),
            Ok(optimum),
            "{method}: {case}"
        );
        assert_eq!(
            solve(model, &budget).map(|it| it.is_some()),
            Ok(optimum.is_some()),
            "{method}: {case}"
        );
        let listed = first_solutions(model, usize::MAX, &budget).expect("no limit");
        assert_eq!(listed.len(), solutions.len(), "{method}: {case}");
        let listed: BTreeSet<_> = listed.iter().map(|it| plain::visible(model, it)).collect();
        assert_eq!(listed, solutions, "{method}: {case}");
    });
}

#[test]
fn on_random_terms() {
    for case in random_models(250) {
        assert_agrees(case.model(), &case);
    }
}

#[test]
fn on_random_puzzles() {
    for seed in random_models(100).map(|case| case.seed) {
        assert_agrees(genres::puzzle(seed).model(), &format_args!("PUZ_FIRST_SEED={seed}"));
    }
}

#[test]
fn on_graphs_with_interchangeable_colors() {
    for seed in random_models(100).map(|case| case.seed) {
        assert_agrees(genres::list_coloring(seed).model(), &format_args!("PUZ_FIRST_SEED={seed}"));
    }
}

#[test]
fn under_one_assumption_after_another() {
    for seed in random_models(50).map(|case| case.seed) {
        let sketch = genres::puzzle(seed);
        let (model, budget) = (sketch.model(), Budget::unlimited(1));
        if model.terms.variables().iter().any(|variable| variable.hidden) {
            continue;
        }
        let all = plain::answers(model).0;
        with_each_method(|method| {
            let mut rng = fastrand::Rng::with_seed(seed);
            let mut session = Session::new(model, &budget).expect("no limit");
            for pattern in all.iter().step_by(all.len() / 6 + 1) {
                let [first, second, other] = [(); 3].map(|()| rng.usize(..pattern.len()));
                let assumptions = [
                    Assumption::Is(VarId(first as u32), pattern[first]),
                    Assumption::Is(VarId(second as u32), pattern[second]),
                    Assumption::IsNot(VarId(other as u32), pattern[other]),
                ];
                let fits = |it: &Vec<i64>| {
                    [first, second, other].map(|at| it[at] == pattern[at]) == [true, true, false]
                };
                let found = session.solve(&assumptions).expect("no limit");
                assert_eq!(
                    found.is_some(),
                    all.iter().any(fits),
                    "{method}: PUZ_FIRST_SEED={seed}"
                );
            }
        });
    }
}
