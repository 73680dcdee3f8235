//! The forms that a term can take.

use std::hash::{Hash, Hasher};
use std::sync::Arc;

use super::automaton::Automaton;
use super::graph::{EdgeShape, Graph};
use crate::model::int_set::IntSet;

/// A variable, numbered in the order of declaration.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct VarId(pub u32);

/// A term in a [`Terms`]. Its children have smaller numbers, and equal terms have the same one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct TermId(pub u32);

impl VarId {
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

impl TermId {
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

/// A graph whose points fall into groups. Many terms ask about the same one, and share it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Groups {
    pub graph: Arc<Graph>,
    /// Whether the items say which edges are drawn. Otherwise they are the values of the points, and
    /// an edge joins equal ones.
    pub by_edges: bool,
    pub items: Arc<[TermId]>,
}

impl Hash for Groups {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.items.hash(state);
    }
}

/// One operation. A child that stands for a truth value is 0 or 1, and always defined.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Node {
    Const(i64),
    Var(VarId),
    /// Defined under no assignment.
    Undefined,
    /// `constant + Σ weight × term`. A term may repeat, and a weight may be 0.
    Linear {
        parts: Box<[(i64, TermId)]>,
        constant: i64,
    },
    Mul(TermId, TermId),
    /// Rounds down; undefined for a divisor of 0.
    Div(TermId, TermId),
    /// Has the divisor's sign; undefined for a divisor of 0.
    Mod(TermId, TermId),
    /// Undefined for a negative exponent.
    Pow(TermId, TermId),
    Abs(TermId),
    /// Never negative, and 0 of two zeros.
    Gcd(TermId, TermId),
    /// Of at least one term.
    Min(Box<[TermId]>),
    /// Of at least one term.
    Max(Box<[TermId]>),
    /// Condition, then, else. Only the branch taken has to be defined.
    If(TermId, TermId, TermId),
    /// The entry whose key equals `index`; undefined if there is none. Keys ascend, and only the
    /// entry chosen has to be defined.
    Element {
        index: TermId,
        entries: Box<[(i64, TermId)]>,
    },

    /// How many points are in one point's group, or how many of some points, which ascend.
    GroupSize {
        groups: Box<Groups>,
        point: u32,
        among: Option<Box<[u32]>>,
    },

    Not(TermId),
    /// The one node that AC-3 splits into its parts. It may have none.
    And(Box<[TermId]>),
    Or(Box<[TermId]>),
    Compare(Comparison, TermId, TermId),
    /// Compares two lists of one length, given as pairs of items, in lexicographic order.
    Lex(Comparison, Box<[(TermId, TermId)]>),
    Member(TermId, IntSet),
    /// The items are one of the rows, which are laid end to end. There is at least one item.
    Table {
        items: Box<[TermId]>,
        rows: Box<[i64]>,
    },
    /// The items, taken `width` at a time as tuples, are all different.
    AllDifferent {
        width: usize,
        items: Box<[TermId]>,
    },
    /// The runs of true cells have these lengths, each at least 1.
    Runs {
        cells: Box<[TermId]>,
        lengths: Box<[usize]>,
    },
    /// The true cells of a grid, given row by row, form at most one group, side to side.
    Connected {
        cols: usize,
        cells: Box<[TermId]>,
    },
    /// The true edges have this shape. Points are numbered from 0; an edge joins two different points,
    /// and no two edges join the same.
    Edges {
        shape: EdgeShape,
        points: usize,
        edges: Box<[(usize, usize, TermId)]>,
    },
    SameGroup(Box<Groups>, [u32; 2]),
    /// Following the items from index 1 visits every index once and returns. There is at least one.
    Circuit(Box<[TermId]>),
    /// Each task is a start, a duration and a demand, and covers the times from its start to just
    /// before its end. No duration, demand or capacity is negative, and at every time the demands
    /// of the tasks that cover it sum to at most the capacity.
    Cumulative {
        tasks: Box<[[TermId; 3]]>,
        capacity: TermId,
    },
    /// A start and a size for each of at least one axis, box after box. No size is negative, and no
    /// two boxes share a point; one with a size of 0 has none.
    NoOverlap {
        axes: usize,
        boxes: Box<[(TermId, TermId)]>,
    },
    Regular {
        items: Box<[TermId]>,
        automaton: Automaton,
    },
    /// Two lists of one length n, with values from 1 to n, where `f[i] == j` exactly when `g[j] == i`.
    Inverse(Box<[TermId]>, Box<[TermId]>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Comparison {
    Eq,
    Ne,
    Lt,
    Le,
    Gt,
    Ge,
}

impl Comparison {
    /// The same with its sides swapped.
    pub fn reversed(self) -> Self {
        match self {
            Self::Lt => Self::Gt,
            Self::Le => Self::Ge,
            Self::Gt => Self::Lt,
            Self::Ge => Self::Le,
            Self::Eq | Self::Ne => self,
        }
    }

    pub fn accepts(self, ordering: std::cmp::Ordering) -> bool {
        match self {
            Self::Eq => ordering.is_eq(),
            Self::Ne => ordering.is_ne(),
            Self::Lt => ordering.is_lt(),
            Self::Le => ordering.is_le(),
            Self::Gt => ordering.is_gt(),
            Self::Ge => ordering.is_ge(),
        }
    }
}

impl Node {
    /// Whether this is a true-or-false node: one that is false, not undefined, when a child is.
    pub fn is_predicate(&self) -> bool {
        matches!(
            self,
            Self::Not(_)
                | Self::And(_)
                | Self::Or(_)
                | Self::Compare(..)
                | Self::Lex(..)
                | Self::Member(..)
                | Self::Table { .. }
                | Self::AllDifferent { .. }
                | Self::Runs { .. }
                | Self::Connected { .. }
                | Self::Edges { .. }
                | Self::SameGroup(..)
                | Self::Circuit(_)
                | Self::Cumulative { .. }
                | Self::NoOverlap { .. }
                | Self::Regular { .. }
                | Self::Inverse(..)
        )
    }

    pub fn for_each_child(&self, mut visit: impl FnMut(TermId)) {
        match self {
            Self::Const(_) | Self::Var(_) | Self::Undefined => {}
            Self::Abs(a) | Self::Not(a) | Self::Member(a, _) => visit(*a),
            Self::Mul(a, b)
            | Self::Div(a, b)
            | Self::Mod(a, b)
            | Self::Pow(a, b)
            | Self::Gcd(a, b)
            | Self::Compare(_, a, b) => {
                [*a, *b].into_iter().for_each(visit);
            }
            Self::If(a, b, c) => [*a, *b, *c].into_iter().for_each(visit),
            Self::Linear { parts, .. } => parts.iter().map(|part| part.1).for_each(visit),
            Self::Element { index, entries } => {
                visit(*index);
                entries.iter().map(|entry| entry.1).for_each(visit);
            }
            Self::Cumulative { tasks, capacity } => {
                tasks.iter().flatten().chain([capacity]).copied().for_each(visit);
            }
            Self::Inverse(f, g) => f.iter().chain(g).copied().for_each(visit),
            Self::Lex(_, pairs) | Self::NoOverlap { boxes: pairs, .. } => {
                pairs.iter().flat_map(|&(a, b)| [a, b]).for_each(visit);
            }
            Self::Edges { edges, .. } => edges.iter().map(|edge| edge.2).for_each(visit),
            Self::GroupSize { groups, .. } | Self::SameGroup(groups, _) => {
                groups.items.iter().copied().for_each(visit);
            }
            Self::Min(items)
            | Self::Max(items)
            | Self::And(items)
            | Self::Or(items)
            | Self::Circuit(items)
            | Self::Table { items, .. }
            | Self::Regular { items, .. }
            | Self::AllDifferent { items, .. }
            | Self::Runs { cells: items, .. }
            | Self::Connected { cells: items, .. } => items.iter().copied().for_each(visit),
        }
    }
}
