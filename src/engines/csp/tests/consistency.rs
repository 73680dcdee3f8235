//! AC-3 against a reference written straight from the language reference.

use std::collections::VecDeque;

use crate::engines::csp::ac3::{Ac3, Step};
use crate::engines::csp::graph::{ConstraintGraph, Vertex};
use crate::engines::csp::testing::{Brute, assignments, holds, random_models};
use crate::engines::csp::{Effort, Model, relation};
use crate::model::{Budget, IntSet, Node, TermId, Terms, VarId};

/// The constraints split by the first rule, with nothing merged or indexed.
pub struct Reference {
    pub terms: Terms,
    pub parts: Vec<(Vec<usize>, TermId)>,
}

/// A variable, and a variable or the number of variables plus the position of a wide part.
pub type Arc = (usize, usize);

impl Reference {
    pub fn new(model: Model) -> Self {
        let mut reference = Self { terms: model.terms.clone(), parts: Vec::new() };
        model.constraints.iter().for_each(|&term| reference.split(term, &mut Vec::new()));
        reference
    }

    fn split(&mut self, term: TermId, seen: &mut Vec<TermId>) {
        if seen.contains(&term) {
            return;
        }
        seen.push(term);
        match self.terms.node(term).clone() {
            Node::And(items) => items.iter().for_each(|&item| self.split(item, seen)),
            Node::AllDifferent { width, items } if items.len() > 2 * width => {
                for (at, a) in items.chunks(width).enumerate() {
                    for b in items.chunks(width).skip(at + 1) {
                        let pair = Node::AllDifferent { width, items: [a, b].concat().into() };
                        let pair = self.terms.add(pair).unwrap();
                        self.split(pair, &mut Vec::new());
                    }
                }
            }
            _ => {
                self.parts.push((self.terms.scope(term).iter().map(|x| x.index()).collect(), term));
            }
        }
    }

    pub fn declared(&self) -> Vec<IntSet> {
        self.terms.variables().iter().map(|variable| variable.domain.clone()).collect()
    }

    fn on(&self, scope: &[usize]) -> Vec<TermId> {
        let same =
            |other: &[usize]| other.len() == scope.len() && other.iter().all(|x| scope.contains(x));
        self.parts.iter().filter(|part| same(&part.0)).map(|part| part.1).collect()
    }

    /// The values of `x` with which the constraints can hold.
    fn kept(&self, x: usize, constraints: &[TermId], domains: &[IntSet]) -> IntSet {
        let holds = |one: &Vec<i64>| holds(&self.terms, constraints, one);
        assignments(domains).into_iter().filter(holds).map(|one| one[x]).collect()
    }

    pub fn prune_unary(&self, domains: &mut [IntSet]) -> bool {
        self.parts.iter().all(|(scope, term)| match scope[..] {
            [] => holds(&self.terms, &[*term], &[]),
            [x] => {
                domains[x] = self.kept(x, &[*term], domains);
                !domains[x].is_empty()
            }
            _ => true,
        })
    }

    /// Every step's arc, the values that it removed, and the queue after it.
    pub fn propagate(&self, domains: &mut [IntSet]) -> Vec<(Arc, IntSet, Vec<Arc>)> {
        let count = domains.len();
        let wide: Vec<_> = self.parts.iter().filter(|part| part.0.len() > 2).collect();
        let mut arcs = Vec::new();
        for x in 0..count {
            let is_linked = |&y: &usize| y != x && !self.on(&[x, y]).is_empty();
            let wides = (0..wide.len()).filter(|&w| wide[w].0.contains(&x)).map(|w| count + w);
            arcs.extend((0..count).filter(is_linked).chain(wides).map(|y| (x, y)));
        }
        let mut queue = VecDeque::from(arcs.clone());
        let mut steps = Vec::new();
        while let Some((x, y)) = queue.pop_front() {
            let constraints = if y < count { self.on(&[x, y]) } else { vec![wide[y - count].1] };
            let kept = self.kept(x, &constraints, domains);
            let removed = domains[x].difference(&kept);
            domains[x] = kept;
            if !removed.is_empty() && !domains[x].is_empty() {
                for &(z, w) in &arcs {
                    let is_binary = w < count && w == x && z != y;
                    let is_wide = w >= count && w != y && z != x && wide[w - count].0.contains(&x);
                    if (is_binary || is_wide) && !queue.contains(&(z, w)) {
                        queue.push_back((z, w));
                    }
                }
            }
            steps.push(((x, y), removed, queue.iter().copied().collect()));
            if domains[x].is_empty() {
                break;
            }
        }
        steps
    }
}

fn trace(graph: &ConstraintGraph, run: &Ac3) -> Vec<(Arc, IntSet, Vec<Arc>)> {
    let wide: Vec<_> = graph.wide_links().map(|(id, _)| id).collect();
    let numbered = |&arc| match graph.ends(arc) {
        (x, Vertex::Variable(y)) => (x.index(), y.index()),
        (x, Vertex::Wide(w)) => (x.index(), run.domains.len() + wide.binary_search(&w).unwrap()),
    };
    let queued: Vec<Arc> = run.queued.iter().map(numbered).collect();
    let step = |(at, step): (usize, &Step)| {
        (queued[at], step.removed.clone(), queued[at + 1..step.queue_end].to_vec())
    };
    run.steps.iter().enumerate().map(step).collect()
}

#[test]
fn every_step_matches_the_reference_however_supports_are_found() {
    let budget = Budget::unlimited(1);
    let efforts = [
        Effort::default(),
        Effort { combinations: 0, evaluations: 0, ..Effort::default() },
        Effort { combinations: u64::MAX, evaluations: 60, ..Effort::default() },
    ];
    for case in random_models(2000) {
        let reference = Reference::new(case.model());
        let mut domains = reference.declared();
        let started = reference.prune_unary(&mut domains);
        let steps = if started { reference.propagate(&mut domains) } else { Vec::new() };
        let graph = ConstraintGraph::new(case.model(), &budget).unwrap();
        for effort in efforts {
            let run = Ac3::run(&graph, effort, &budget).unwrap();
            assert_eq!(run.domains, domains, "{case}");
            assert_eq!(run.consistent, started && !domains.iter().any(IntSet::is_empty), "{case}");
            assert_eq!(trace(&graph, &run), steps, "{case}");
        }
        for solution in Brute::new(case.model()).feasible {
            assert!(started && domains.iter().zip(solution).all(|(d, v)| d.contains(v)), "{case}");
        }
    }
}

#[test]
fn a_relation_is_the_pairs_that_the_constraints_on_two_variables_allow() {
    let budget = Budget::unlimited(1);
    for case in random_models(1000).filter(|case| case.terms.variables().len() >= 2) {
        let reference = Reference::new(case.model());
        let mut allowed = assignments(&reference.declared());
        allowed.retain(|one| holds(&reference.terms, &reference.on(&[0, 1]), one));
        let mut pairs: Vec<_> = allowed.iter().map(|one| (one[1], one[0])).collect();
        pairs.sort_unstable();
        pairs.dedup();
        let graph = ConstraintGraph::new(case.model(), &budget).unwrap();
        assert_eq!(relation(&graph, VarId(1), VarId(0), &budget), Ok(pairs), "{case}");
    }
}
