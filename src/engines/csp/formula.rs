//! Evaluating terms under an assignment, each shared term once.

use rustc_hash::FxHashMap;

use super::Model;
use crate::model::{Node, TermId, Terms};

/// Some true-or-false terms, made ready to be tested under many assignments.
pub struct Formula<'a> {
    terms: &'a Terms,
    roots: &'a [TermId],
    /// What the roots are made of, children first.
    order: Vec<TermId>,
}

/// The value of each term under the last assignment tested.
pub struct Scratch(Vec<Option<i64>>);

impl Scratch {
    pub fn new(terms: &Terms) -> Self {
        Self(vec![None; terms.len()])
    }

    pub fn value(&self, term: TermId) -> Option<i64> {
        self.0[term.index()]
    }

    /// Whether every root is true. `order` is what the roots are made of, children first.
    pub fn holds(
        &mut self,
        terms: &Terms,
        order: &[TermId],
        roots: &[TermId],
        assignment: &[i64],
    ) -> bool {
        for &term in order {
            let child = |child: TermId| self.value(child);
            self.0[term.index()] = terms.node(term).value(child, |id| assignment[id.index()]);
        }
        roots.iter().all(|&root| self.value(root) == Some(1))
    }
}

impl<'a> Formula<'a> {
    pub fn new(terms: &'a Terms, roots: &'a [TermId]) -> Self {
        Self { terms, roots, order: terms.reachable(roots) }
    }

    /// The constraints of a model. Its objective is evaluated along with them.
    pub fn of(model: Model<'a>) -> Self {
        Self { terms: model.terms, roots: model.constraints, order: model.reachable() }
    }

    /// The number of terms that one test evaluates.
    pub fn size(&self) -> usize {
        self.order.len()
    }

    /// Whether every root is true.
    pub fn holds(&self, assignment: &[i64], scratch: &mut Scratch) -> bool {
        scratch.holds(self.terms, &self.order, self.roots, assignment)
    }
}

/// The same operation on other children.
pub fn with_children(node: &Node, renamed: &FxHashMap<TermId, TermId>) -> Node {
    let mut node = node.clone();
    let rename = |term: &mut TermId| *term = renamed[term];
    match &mut node {
        Node::Const(_) | Node::Var(_) | Node::Undefined => {}
        Node::Abs(a) | Node::Not(a) | Node::Member(a, _) => rename(a),
        Node::Mul(a, b)
        | Node::Div(a, b)
        | Node::Mod(a, b)
        | Node::Pow(a, b)
        | Node::Gcd(a, b)
        | Node::Compare(_, a, b) => [a, b].into_iter().for_each(rename),
        Node::If(a, b, c) => [a, b, c].into_iter().for_each(rename),
        Node::Linear { parts, .. } => parts.iter_mut().map(|part| &mut part.1).for_each(rename),
        Node::Element { index, entries } => {
            entries.iter_mut().map(|entry| &mut entry.1).chain([index]).for_each(rename);
        }
        Node::Cumulative { tasks, capacity } => {
            tasks.iter_mut().flatten().chain([capacity]).for_each(rename);
        }
        Node::Inverse(f, g) => f.iter_mut().chain(g).for_each(rename),
        Node::Lex(_, pairs) | Node::NoOverlap { boxes: pairs, .. } => {
            pairs.iter_mut().flat_map(|(a, b)| [a, b]).for_each(rename);
        }
        Node::Edges { edges, .. } => edges.iter_mut().map(|edge| &mut edge.2).for_each(rename),
        Node::GroupSize { groups, .. } | Node::SameGroup(groups, _) => {
            groups.items = groups.items.iter().map(|item| renamed[item]).collect();
        }
        Node::Min(items)
        | Node::Max(items)
        | Node::And(items)
        | Node::Or(items)
        | Node::Circuit(items)
        | Node::Table { items, .. }
        | Node::Regular { items, .. }
        | Node::AllDifferent { items, .. }
        | Node::Runs { cells: items, .. }
        | Node::Connected { cells: items, .. } => items.iter_mut().for_each(rename),
    }
    node
}
