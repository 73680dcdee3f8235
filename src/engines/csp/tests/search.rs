//! The textbook search against a recursive reference that copies its domains.

use super::consistency::Reference;
use crate::engines::csp::Model;
use crate::engines::csp::backtrack::{Backtrack, Inference, VariableOrder};
use crate::engines::csp::graph::ConstraintGraph;
use crate::engines::csp::testing::{Brute, holds, random_models};
use crate::model::{Budget, IntSet};

struct Recursive {
    reference: Reference,
    inference: Inference,
    order: VariableOrder,
    /// Each try's depth, variable and value, and whether it was a dead end.
    tries: Vec<(usize, usize, i64, bool)>,
}

impl Recursive {
    /// The values of `x` that break nothing together with the assigned variables.
    fn legal(&self, x: usize, assigned: &[usize], domains: &[IntSet]) -> IntSet {
        let closed = |scope: &[usize]| scope.iter().all(|y| *y == x || assigned.contains(y));
        let parts: Vec<_> =
            self.reference.parts.iter().filter(|p| closed(&p.0)).map(|p| p.1).collect();
        let mut values: Vec<i64> = domains.iter().filter_map(IntSet::min).collect();
        let allowed = |&value: &i64| {
            values[x] = value;
            holds(&self.reference.terms, &parts, &values)
        };
        domains[x].iter().filter(allowed).collect()
    }

    fn survives(&self, x: usize, assigned: &[usize], domains: &mut [IntSet]) -> bool {
        match self.inference {
            Inference::None => !self.legal(x, assigned, domains).is_empty(),
            Inference::ForwardChecking => (0..domains.len()).all(|z| {
                domains[z] = self.legal(z, assigned, domains);
                !domains[z].is_empty()
            }),
            Inference::Ac3 => {
                self.reference.propagate(domains);
                !domains.iter().any(IntSet::is_empty)
            }
        }
    }

    fn search(&mut self, assigned: &[usize], domains: &[IntSet]) -> Option<Vec<i64>> {
        let open = (0..domains.len()).filter(|x| !assigned.contains(x));
        let fewest = self.order == VariableOrder::FewestValues;
        let size = |&x: &usize| if fewest { self.legal(x, assigned, domains).len() } else { 0 };
        let Some(x) = open.min_by_key(size) else {
            return domains.iter().map(IntSet::min).collect();
        };
        let deeper = [assigned, &[x]].concat();
        domains[x].iter().find_map(|value| {
            let mut domains = domains.to_vec();
            domains[x] = IntSet::range(value, value);
            let alive = self.survives(x, &deeper, &mut domains);
            self.tries.push((assigned.len(), x, value, !alive));
            if alive { self.search(&deeper, &domains) } else { None }
        })
    }

    fn solve(&mut self) -> Option<Vec<i64>> {
        let mut domains = self.reference.declared();
        let started = self.reference.prune_unary(&mut domains)
            && (self.inference != Inference::Ac3 || self.survives(0, &[], &mut domains));
        if started { self.search(&[], &domains) } else { None }
    }
}

#[test]
fn every_try_matches_the_reference() {
    let budget = Budget::unlimited(1);
    for case in random_models(600) {
        let model = Model { objective: None, ..case.model() };
        let first = Brute::new(model).feasible.into_iter().next();
        let graph = ConstraintGraph::new(model, &budget).unwrap();
        for inference in [Inference::None, Inference::ForwardChecking, Inference::Ac3] {
            for order in [VariableOrder::Declared, VariableOrder::FewestValues] {
                let run = Backtrack::run(&graph, inference, order, &[], &budget).unwrap();
                let mut reference =
                    Recursive { reference: Reference::new(model), inference, order, tries: vec![] };
                assert_eq!(run.solution, reference.solve(), "{case}");
                let tries = run.tries.iter().map(|one| {
                    (one.depth, one.variable.index(), one.value, one.inferred.dead_end.is_some())
                });
                let tries: Vec<_> = tries.collect();
                assert_eq!(tries, reference.tries, "{inference:?} {order:?} {case}");
                assert_eq!(run.solution.is_some(), first.is_some(), "{case}");
                assert!(order != VariableOrder::Declared || run.solution == first, "{case}");
            }
        }
    }
}
