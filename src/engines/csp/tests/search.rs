//! The textbook search against a recursive reference that copies its domains.

use super::consistency::Reference;
use crate::engines::csp::Model;
use crate::engines::csp::backtrack::{Backtrack, Inference, Method, ValueOrder, VariableOrder};
use crate::engines::csp::graph::ConstraintGraph;
use crate::engines::csp::testing::{Brute, holds, random_models};
use crate::model::{Budget, IntSet, VarId};

struct Recursive {
    reference: Reference,
    method: Method,
    /// Each try's depth, variable and value, and whether it was a dead end.
    tries: Vec<(usize, usize, i64, bool)>,
}

impl Recursive {
    /// The values of `x` that break nothing together with the assigned variables.
    fn legal(&self, x: usize, assigned: &[usize], domains: &[IntSet]) -> IntSet {
        let closed = |scope: &[usize]| {
            scope.contains(&x) && scope.iter().all(|y| *y == x || assigned.contains(y))
        };
        let parts: Vec<_> =
            self.reference.parts.iter().filter(|p| closed(&p.0)).map(|p| p.1).collect();
        let mut values: Vec<i64> = domains.iter().filter_map(IntSet::min).collect();
        let allowed = |&value: &i64| {
            values[x] = value;
            holds(&self.reference.terms, &parts, &values)
        };
        domains[x].iter().filter(allowed).collect()
    }

    /// All the parts on one pair count once.
    fn degree(&self, x: usize, assigned: &[usize]) -> i64 {
        let is_open = |scope: &&Vec<usize>| {
            scope.contains(&x) && scope.iter().any(|y| *y != x && !assigned.contains(y))
        };
        let scopes = self.reference.parts.iter().map(|part| &part.0).filter(is_open);
        let (pairs, wide): (Vec<_>, Vec<_>) = scopes.partition(|scope| scope.len() == 2);
        (pairs.into_iter().collect::<std::collections::BTreeSet<_>>().len() + wide.len()) as i64
    }

    fn survives(&self, x: usize, assigned: &[usize], domains: &mut [IntSet]) -> bool {
        match self.method.inference {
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
        let rank = |&x: &usize| match &self.method.variables {
            VariableOrder::Fixed(order) => {
                (order.iter().position(|it| it.index() == x).map_or(u64::MAX, |at| at as u64), 0)
            }
            VariableOrder::FewestValues => (self.legal(x, assigned, domains).len(), 0),
            VariableOrder::Degree => {
                (self.legal(x, assigned, domains).len(), -self.degree(x, assigned))
            }
        };
        let Some(x) = open.min_by_key(rank) else {
            return domains.iter().map(IntSet::min).collect();
        };
        let deeper = [assigned, &[x]].concat();
        let mut values: Vec<i64> = domains[x].iter().collect();
        if self.method.values == ValueOrder::LeastConstraining {
            values.sort_by_key(|&value| {
                let mut domains = domains.to_vec();
                domains[x] = IntSet::range(value, value);
                let others = (0..domains.len()).filter(|z| !deeper.contains(z));
                std::cmp::Reverse(
                    others.map(|z| self.legal(z, &deeper, &domains).len()).sum::<u64>(),
                )
            });
        }
        values.into_iter().find_map(|value| {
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
            && (self.method.inference != Inference::Ac3 || self.survives(0, &[], &mut domains));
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
            let last = model.terms.variables().len().checked_sub(1).map(|x| VarId(x as u32));
            let declared = VariableOrder::Fixed(Vec::new());
            for (variables, values) in [
                (declared.clone(), ValueOrder::Listed),
                (VariableOrder::FewestValues, ValueOrder::Listed),
                (VariableOrder::Degree, ValueOrder::LeastConstraining),
                (VariableOrder::Fixed(last.into_iter().collect()), ValueOrder::LeastConstraining),
            ] {
                let is_plain = variables == declared && values == ValueOrder::Listed;
                let method = Method { inference, variables, values };
                let run = Backtrack::run(&graph, method.clone(), &[], &budget).unwrap();
                let mut reference =
                    Recursive { reference: Reference::new(model), method, tries: vec![] };
                assert_eq!(run.solution, reference.solve(), "{case}");
                let tries = run.tries.iter().map(|one| {
                    (one.depth, one.variable.index(), one.value, one.inferred.dead_end.is_some())
                });
                let tries: Vec<_> = tries.collect();
                assert_eq!(tries, reference.tries, "{:?} {case}", reference.method);
                assert_eq!(run.solution.is_some(), first.is_some(), "{case}");
                assert!(!is_plain || run.solution == first, "{case}");
            }
        }
    }
}
