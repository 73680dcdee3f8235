//! A short way to write models by hand.

use crate::engines::csp::OwnedModel;
use crate::model::{Comparison, EdgeShape, IntSet, Node, TermId, Variable};

impl OwnedModel {
    pub fn declare(&mut self, domain: IntSet, hidden: bool) -> TermId {
        self.terms.declare(Variable { domain, hidden }).expect("a modest domain").1
    }

    pub fn vars(&mut self, count: usize, low: i64, high: i64) -> Vec<TermId> {
        (0..count).map(|_| self.declare(IntSet::range(low, high), false)).collect()
    }

    pub fn term(&mut self, node: Node) -> TermId {
        self.add(node).expect("no overflow")
    }

    pub fn post(&mut self, node: Node) {
        self.require(node).expect("no overflow");
    }

    pub fn relate(&mut self, a: TermId, comparison: Comparison, b: TermId) {
        self.post(Node::Compare(comparison, a, b));
    }

    pub fn linear(&mut self, parts: &[(i64, TermId)], constant: i64) -> TermId {
        self.term(Node::Linear { parts: parts.into(), constant })
    }

    pub fn sum(&mut self, items: &[TermId]) -> TermId {
        self.linear(&items.iter().map(|&item| (1, item)).collect::<Vec<_>>(), 0)
    }

    /// Requires a term to compare so with a constant.
    pub fn bound(&mut self, term: TermId, comparison: Comparison, value: i64) {
        let value = self.term(Node::Const(value));
        self.relate(term, comparison, value);
    }

    pub fn total(&mut self, items: &[TermId], total: i64) {
        let sum = self.sum(items);
        self.bound(sum, Comparison::Eq, total);
    }

    pub fn distinct(&mut self, items: &[TermId]) {
        self.post(Node::AllDifferent { width: 1, items: items.into() });
    }

    pub fn not_both(&mut self, a: TermId, b: TermId) {
        let both = self.term(Node::And([a, b].into()));
        self.post(Node::Not(both));
    }

    /// A square of variables, as its rows and then its columns.
    pub fn lines(&mut self, side: usize, low: i64, high: i64) -> Vec<Vec<TermId>> {
        let cells = self.vars(side * side, low, high);
        let cols = (0..side).map(|col| cells.iter().skip(col).step_by(side).copied().collect());
        cells.chunks(side).map(<[_]>::to_vec).chain(cols).collect()
    }

    /// A variable for each edge of a lattice of points, which must form a loop.
    pub fn lattice_loop(&mut self, rows: usize, cols: usize) -> Vec<(usize, usize, TermId)> {
        let mut edges = Vec::new();
        for point in 0..rows * cols {
            let right = (point % cols + 1 < cols).then_some(point + 1);
            let others = right.into_iter().chain(Some(point + cols).filter(|&it| it < rows * cols));
            edges.extend(others.map(|other| (point, other, self.vars(1, 0, 1)[0])));
        }
        self.post(Node::Edges {
            shape: EdgeShape::Loop,
            points: rows * cols,
            edges: edges.as_slice().into(),
        });
        edges
    }
}

pub fn pairs(count: usize) -> impl Iterator<Item = (usize, usize)> {
    (0..count).flat_map(move |a| (a + 1..count).map(move |b| (a, b)))
}
