//! Domains too wide to list.

use crate::engines::csp::stretch::Stretch;
use crate::engines::csp::testing::{Brute, holds, random_models};
use crate::ground::term::VarId;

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
