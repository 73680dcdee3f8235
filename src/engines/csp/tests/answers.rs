//! The answers that take many solves, against brute force.

use crate::engines::csp::cores::by_cores;
use crate::engines::csp::spare::spare_among;
use crate::engines::csp::testing::{Brute, holds, random_models};
use crate::engines::csp::{
    Model, OwnedModel, Solver, conflict, generate, possible, spare_clues, violations,
};
use crate::model::{Budget, Comparison, IntSet, VarId};

/// The solutions that are left with only the constraints at these positions.
fn solutions_with(model: Model, kept: impl Iterator<Item = usize>) -> Vec<Vec<i64>> {
    let constraints: Vec<_> = kept.map(|at| model.constraints[at]).collect();
    Brute::new(Model { constraints: &constraints, ..model }).solutions().into_iter().collect()
}

#[test]
fn optima_solutions_counts_and_possible_values_match() {
    let budget = Budget::unlimited(1);
    for case in random_models(2000) {
        let brute = Brute::new(case.model());
        let mut optimal = OwnedModel::new(case.model());
        if case.objective.is_some() {
            let optimum = Solver::new(&budget).optimize(case.model()).unwrap().map(|best| best.0);
            assert_eq!(optimum, brute.optimum, "{case}");
            optimal.reach(optimum.unwrap_or(0)).unwrap();
        }
        let found = Solver::new(&budget).first_solutions(optimal.model(), usize::MAX).unwrap();
        assert_eq!(brute.visible(&found), brute.solutions(), "{case}");
        assert_eq!(found.len(), brute.solutions().len(), "{case}");
        assert_eq!(Solver::new(&budget).count(optimal.model()), Ok(found.len() as u128), "{case}");

        let variables = case.terms.variables().iter().enumerate();
        let values: Vec<IntSet> = variables
            .map(|(at, x)| brute.optimal.iter().filter(|_| !x.hidden).map(|one| one[at]).collect())
            .collect();
        assert_eq!(possible(optimal.model(), &budget), Ok(values), "{case}");
    }
}

#[test]
fn a_conflict_is_unsatisfiable_and_minimal() {
    let budget = Budget::unlimited(1);
    for case in random_models(2000).filter(|case| Brute::new(case.model()).feasible.is_empty()) {
        let clues = (case.seed as usize % 3..case.constraints.len()).collect::<Vec<_>>();
        for named in [conflict(case.model(), &budget), by_cores(case.model(), &clues, &budget)] {
            let named = named.unwrap();
            assert!(solutions_with(case.model(), named.iter().copied()).is_empty(), "{case}");
            for &dropped in &named {
                let rest = named.iter().copied().filter(|&at| at != dropped);
                assert!(!solutions_with(case.model(), rest).is_empty(), "{case}");
            }
        }
    }
}

#[test]
fn violations_are_the_false_constraints() {
    let budget = Budget::unlimited(1);
    for case in random_models(500) {
        let lowest: Vec<_> = case.terms.variables().iter().filter_map(|x| x.domain.min()).collect();
        let mut broken: Vec<usize> = (0..case.constraints.len()).collect();
        broken.retain(|&at| !holds(&case.terms, &[case.constraints[at]], &lowest));
        let mut values: Vec<_> = lowest.iter().copied().map(Some).collect();
        assert_eq!(violations(case.model(), &values, &budget), Ok(broken), "{case}");

        values[0] = None;
        let named = violations(case.model(), &values, &budget).unwrap();
        let can_hold = |constraints: &[_]| {
            let mut domain = case.terms.variables()[0].domain.iter();
            domain.any(|first| holds(&case.terms, constraints, &[&[first], &lowest[1..]].concat()))
        };
        let others = (0..case.constraints.len()).filter(|at| !named.contains(at));
        assert!(can_hold(&others.map(|at| case.constraints[at]).collect::<Vec<_>>()), "{case}");
        assert_eq!(named.is_empty(), can_hold(&case.constraints), "{case}");
    }
}

#[test]
fn a_clue_is_spare_when_the_solutions_stay_without_it() {
    let budget = Budget::unlimited(1);
    for case in random_models(1500) {
        let all: Vec<usize> = (0..case.constraints.len()).collect();
        let without = |clue| solutions_with(case.model(), (0..all.len()).filter(|&at| at != clue));
        let solutions = without(usize::MAX);
        let spare: Vec<usize> = (0..all.len()).filter(|&clue| without(clue) == solutions).collect();
        assert_eq!(spare_clues(case.model(), &all, &budget).as_ref(), Ok(&spare), "{case}");
        assert_eq!(spare_among(case.model(), &all, 0, &budget), Ok(spare), "{case}");
    }
}

/// The solutions that are left when the first variables are given these values.
fn solutions_given(model: Model, givens: &[Option<i64>]) -> Vec<Vec<i64>> {
    let mut given = OwnedModel::new(model);
    for (at, value) in givens.iter().enumerate() {
        let agrees = value.map(|value| given.compare(VarId(at as u32), Comparison::Eq, value));
        given.constraints.extend(agrees.map(Result::unwrap));
    }
    Brute::new(given.model()).solutions().into_iter().collect()
}

#[test]
fn a_generated_grid_leaves_one_solution_and_needs_every_clue() {
    let budget = Budget::unlimited(1);
    for case in random_models(600) {
        let size = case.terms.variables().len() - (case.seed % 2) as usize;
        let cells: Vec<VarId> = (0..size as u32).map(VarId).collect();
        if cells.iter().any(|cell| case.terms.variables()[cell.index()].hidden) {
            continue;
        }
        let orbits: Vec<_> = (0..size).map(|at| vec![at]).collect();
        let Some(dug) = generate(case.model(), &cells, &orbits, case.seed, &budget).unwrap() else {
            let all = Brute::new(case.model()).feasible;
            for alike in all.chunk_by(|a, b| a[..size] == b[..size]) {
                let grid: Vec<_> = alike[0][..size].iter().copied().map(Some).collect();
                assert!(solutions_given(case.model(), &grid).len() > 1, "{case}");
            }
            continue;
        };
        let given = |at: usize| (!dug.dropped.contains(&at)).then(|| dug.filled[at]);
        let givens: Vec<_> = (0..size).map(given).collect();
        let solutions = solutions_given(case.model(), &givens);
        assert_eq!(solutions.len(), 1, "{case}");
        for at in (0..size).filter(|&at| givens[at].is_some()) {
            let mut fewer = givens.clone();
            fewer[at] = None;
            assert_ne!(solutions_given(case.model(), &fewer), solutions, "{case}");
        }
    }
}
