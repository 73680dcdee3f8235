//! Each method gives the answers of plain backtracking.

use super::super::{Assumption, Prepared, Session};
use super::{genres, planning, regions, with_each_method};
use crate::engines::csp::Model;
use crate::engines::csp::testing::{Brute, random_models};
use crate::model::{Budget, VarId};

fn assert_agrees(model: Model, case: &dyn std::fmt::Display) {
    let brute = Brute::new(model);
    let solutions = brute.visible(&brute.feasible);
    let optimum = brute.feasible.first().map(|_| brute.optimum.unwrap_or(0));
    with_each_method(&Budget::unlimited(1), |solver, method| {
        let case = format_args!("{method}: {case}");
        assert_eq!(solver.count(model), Ok(solutions.len() as u128), "{case}");
        assert_eq!(solver.optimize(model).map(|best| best.map(|it| it.0)), Ok(optimum), "{case}");
        assert_eq!(solver.solve(model).map(|it| it.is_some()), Ok(optimum.is_some()), "{case}");
        let listed = solver.first_solutions(model, usize::MAX).expect("no limit");
        assert_eq!(listed.len(), solutions.len(), "{case}");
        assert_eq!(brute.visible(&listed), solutions, "{case}");
        let few = brute.visible(&solver.first_solutions(model, 5).expect("no limit"));
        assert!(few.len() == solutions.len().min(5) && few.is_subset(&solutions), "{case}");
    });
}

#[test]
fn on_random_terms() {
    random_models(250).for_each(|case| assert_agrees(case.model(), &case));
}

#[test]
fn on_random_puzzles() {
    for seed in random_models(100).map(|case| case.seed) {
        assert_agrees(genres::puzzle(seed).model(), &format_args!("PUZ_FIRST_SEED={seed}"));
    }
}

#[test]
fn on_random_plans() {
    for seed in random_models(65).map(|case| case.seed) {
        assert_agrees(planning::puzzle(seed).model(), &format_args!("PUZ_FIRST_SEED={seed}"));
    }
}

#[test]
fn on_random_regions() {
    for seed in random_models(24).map(|case| case.seed) {
        assert_agrees(regions::puzzle(seed).model(), &format_args!("PUZ_FIRST_SEED={seed}"));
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
        let builder = genres::puzzle(seed);
        let (model, budget) = (builder.model(), Budget::unlimited(1));
        if model.terms.variables().iter().any(|variable| variable.hidden) {
            continue;
        }
        let all = Brute::new(model).feasible;
        with_each_method(&budget, |solver, method| {
            let mut rng = fastrand::Rng::with_seed(seed);
            let mut session = Session::new(model, solver).expect("no limit");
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
                let case = format_args!("{method}: PUZ_FIRST_SEED={seed}");
                assert_eq!(found.is_some(), all.iter().any(fits), "{case}");
            }
        });
    }
}

#[test]
fn prepared_once_for_many_domains() {
    for seed in random_models(60).map(|case| case.seed) {
        let (mut rng, budget) = (fastrand::Rng::with_seed(seed), Budget::unlimited(1));
        let builder =
            if seed % 2 == 0 { genres::exclusions(seed) } else { genres::puzzle(seed / 2) };
        let model = Model { objective: None, ..builder.model() };
        let (brute, variables) = (Brute::new(model), model.terms.variables());
        let mut prepared = Prepared::new(model, &budget).expect("no limit");
        for _ in 0..8 {
            let [first, second, other] = [(); 3].map(|()| {
                let at = rng.usize(..variables.len());
                (VarId(at as u32), variables[at].domain.min().expect("a value") + rng.i64(0..3))
            });
            let ranges =
                [(first.0, first.1, first.1), (second.0, second.1, second.1 + rng.i64(0..3))];
            let fits = |it: &&Vec<i64>| {
                ranges.iter().all(|range| (range.1..=range.2).contains(&it[range.0.index()]))
                    && it[other.0.index()] != other.1
            };
            let fitting: Vec<_> = brute.feasible.iter().filter(fits).cloned().collect();
            let found = prepared.first_solutions(model.terms, &ranges, &[other], 5, &budget);
            let found = found.expect("no limit").expect("an easy puzzle");
            let (all, distinct) = (brute.visible(&fitting), brute.visible(&found));
            assert!(distinct.is_subset(&all), "PUZ_FIRST_SEED={seed}");
            assert_eq!(
                [found.len(), distinct.len()],
                [all.len().min(5); 2],
                "PUZ_FIRST_SEED={seed}"
            );
        }
    }
}

#[test]
fn on_plans_with_auxiliary_options_and_creeping_bounds() {
    for (genre, seed) in [
        (planning::powers as planning::Genre, 29),
        (planning::powers, 172),
        (planning::intervals, 1033),
    ] {
        assert_agrees(planning::of_genre(genre, seed).model(), &seed);
    }
}
