//! Expressions over decision variables, as the evaluator hands them to the constraint engine.
//!
//! Every term is an integer: false and true are 0 and 1, and strings and tuples are numbered.
//! An integer term may be *undefined* (a divisor is zero, an index falls outside). That spreads
//! to the terms around it, up to the nearest true-or-false term, which is then false.

mod automaton;
mod bounds;
mod graph;
mod intervals;
mod meaning;
mod node;

use std::hash::BuildHasher;

use indexmap::IndexMap;
use indexmap::map::raw_entry_v1::{RawEntryApiV1, RawEntryMut};
use rustc_hash::FxBuildHasher;

use super::int_set::IntSet;
pub use automaton::{Automaton, AutomatonError, MAX_STATES, Regex};
pub use bounds::Bounds;
pub use graph::{EdgeShape, Graph, Square};
pub use meaning::{floor_div, floor_mod, gcd, is_circuit, is_connected, power, run_lengths};
pub use node::{Comparison, Groups, Node, TermId, VarId};

/// No term's value, and no partial sum inside one, is larger in size than this. The solver may
/// therefore add or subtract any two values without overflow.
pub const MAX_MAGNITUDE: i64 = (1 << 62) - 1;

/// How deep terms may nest, so that code may recurse over them.
pub const MAX_DEPTH: u32 = 1000;

#[derive(Clone, Debug)]
pub struct Variable {
    /// Never empty.
    pub domain: IntSet,
    /// Solutions that differ only in hidden variables are one solution.
    pub hidden: bool,
}

/// Why a term cannot be built.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TermError {
    Overflow,
    TooDeep,
}

#[derive(Clone, Copy, Debug)]
struct Facts {
    bounds: Bounds,
    depth: u32,
    partial: bool,
}

/// The variables of one puzzle, and a shared graph of the terms over them.
///
/// Sharing can make a term exponentially smaller than its tree: visit each [`TermId`] once.
#[derive(Clone, Debug, Default)]
pub struct Terms {
    variables: Vec<Variable>,
    nodes: IndexMap<Node, Facts, FxBuildHasher>,
}

impl Terms {
    /// Declares a variable over a domain that is not empty.
    pub fn declare(&mut self, variable: Variable) -> Result<(VarId, TermId), TermError> {
        let id = VarId(self.variables.len() as u32);
        self.variables.push(variable);
        let term = self.add(Node::Var(id)).inspect_err(|_| _ = self.variables.pop())?;
        Ok((id, term))
    }

    /// Adds a term just as it is given, or finds its twin.
    pub fn add(&mut self, node: Node) -> Result<TermId, TermError> {
        let hash = FxBuildHasher.hash_one(&node);
        if let Some(index) = self.nodes.raw_entry_v1().index_from_hash(hash, |it| *it == node) {
            return Ok(TermId(index as u32));
        }
        let (mut depth, mut partial_child) = (0, false);
        node.for_each_child(|child| {
            let facts = &self.nodes[child.index()];
            depth = depth.max(facts.depth + 1);
            partial_child |= facts.partial;
        });
        if depth > MAX_DEPTH {
            return Err(TermError::TooDeep);
        }
        let bounds = self.bounds_of(&node).ok_or(TermError::Overflow)?;
        let partial = !node.is_predicate() && (partial_child || self.may_fail(&node));
        if let RawEntryMut::Vacant(place) = self.nodes.raw_entry_mut_v1().from_hash(hash, |_| false)
        {
            place.insert_hashed_nocheck(hash, node, Facts { bounds, depth, partial });
        }
        Ok(TermId(self.nodes.len() as u32 - 1))
    }

    /// Forgets all but the first `len` terms, which must include the variables.
    pub fn truncate(&mut self, len: usize) {
        self.nodes.truncate(len);
    }

    pub fn variables(&self) -> &[Variable] {
        &self.variables
    }

    /// One more than the largest [`TermId`].
    pub fn len(&self) -> usize {
        self.nodes.len()
    }

    pub fn node(&self, term: TermId) -> &Node {
        self.nodes.get_index(term.index()).expect("a term of this puzzle").0
    }

    /// A range that holds every value that the term can take.
    pub fn bounds(&self, term: TermId) -> Bounds {
        self.nodes[term.index()].bounds
    }

    /// At least the numbers that a term can take; for a string, no number that is not a string's.
    pub fn possible(&self, term: TermId) -> IntSet {
        let (mut ranges, mut seen, mut waiting) =
            (Vec::new(), rustc_hash::FxHashSet::default(), vec![term]);
        while let Some(term) = waiting.pop() {
            if !seen.insert(term) {
                continue;
            }
            match self.node(term) {
                Node::Undefined => {}
                Node::Var(variable) => {
                    ranges.extend(self.variables()[variable.index()].domain.ranges());
                }
                Node::If(_, a, b) => waiting.extend([a, b]),
                Node::Element { entries, .. } => {
                    waiting.extend(entries.iter().map(|entry| entry.1));
                }
                _ => ranges.push((self.bounds(term).low, self.bounds(term).high)),
            }
        }
        IntSet::from_ranges(ranges)
    }

    /// False only if the term is defined under every assignment.
    pub fn is_partial(&self, term: TermId) -> bool {
        self.nodes[term.index()].partial
    }

    /// The terms that `roots` are made of, themselves included, children first.
    pub fn reachable(&self, roots: &[TermId]) -> Vec<TermId> {
        let mut seen = rustc_hash::FxHashSet::default();
        let mut found: Vec<TermId> =
            roots.iter().copied().filter(|&root| seen.insert(root)).collect();
        let mut next = 0;
        while let Some(&term) = found.get(next) {
            next += 1;
            self.node(term).for_each_child(|child| {
                if seen.insert(child) {
                    found.push(child);
                }
            });
        }
        found.sort_unstable();
        found
    }

    /// The constraints as terms and the truth that each must have, with conjunctions taken apart.
    pub fn conjuncts(&self, constraints: &[TermId]) -> Vec<(TermId, bool)> {
        let mut seen =
            rustc_hash::FxHashSet::with_capacity_and_hasher(constraints.len(), FxBuildHasher);
        let mut waiting: Vec<_> = constraints.iter().rev().map(|&term| (term, true)).collect();
        let mut parts = Vec::new();
        while let Some((term, truth)) = waiting.pop() {
            match (self.node(term), truth) {
                _ if !seen.insert((term, truth)) => {}
                (Node::Not(inner), _) => waiting.push((*inner, !truth)),
                (Node::And(items), true) | (Node::Or(items), false) => {
                    waiting.extend(items.iter().rev().map(|&item| (item, truth)));
                }
                _ => parts.push((term, truth)),
            }
        }
        parts
    }

    /// The variables that a term mentions, in the order of declaration.
    pub fn scope(&self, term: TermId) -> Vec<VarId> {
        // A variable's term is added when it is declared, so the two orders agree.
        let variable = |term| if let Node::Var(id) = self.node(term) { Some(*id) } else { None };
        self.reachable(&[term]).into_iter().filter_map(variable).collect()
    }
}
