//! The primitive constraints.
//!
//! A new one is a variant here, and a propagator in `bounds`, or a variant of [`Global`] if it is over
//! true-or-false cells. Both kinds of search use those.

use std::sync::Arc;

use super::super::globals::Global;
use super::{Lit, Operation, Sum, Var, View};
use crate::model::{Graph, IntSet};

/// A field named `truth` is true exactly when the rest of its constraint holds.
#[derive(Clone, Debug)]
pub enum Constraint {
    /// At least one is true. Each is on a variable of its own.
    Clause(Vec<Lit>),
    /// A large variable is in a set.
    Member { truth: Lit, var: Var, set: IntSet },
    /// `a == b`.
    Equal { truth: Lit, a: View, b: View },
    /// If `condition` is true, the sum is between `low` and `high`.
    Linear { condition: Lit, sum: Sum, low: i128, high: i128 },
    /// No two are equal.
    AllDifferent(Vec<View>),
    /// Small variables, known to differ, take between them the values of one of the `sets`, in
    /// which bit `i` stands for `base + i`. Other constraints imply this one.
    /// Each of the `peers` differs from the variables at the places in its mask, by other constraints.
    Combination { vars: Vec<Var>, base: i64, sets: Vec<u64>, peers: Vec<(Var, u64)> },
    /// Two small variables: `supports[i]` is what `b` may be when `a` has its bit `i`.
    Pairs { a: Var, b: Var, supports: Vec<u64> },
    /// Different variables take one of the rows, which are laid end to end.
    Table { vars: Vec<Var>, rows: Vec<i64> },
    /// The result is the entry whose key `index` is. Every value of `index` is a key.
    Element { index: Var, entries: Vec<(i64, View)>, result: Var },
    /// The result is the greatest of the items, or the least.
    Extreme { greatest: bool, items: Vec<View>, result: Var },
    /// The result is `otherwise` where the operation is undefined.
    Function { operation: Operation, a: View, b: View, result: Var, otherwise: i64 },
    /// Two lists of values from 1, where the `i`th of one is `j` exactly when the `j`th of the other is `i`.
    Inverse(Vec<View>, Vec<View>),
    /// Starts, durations and demands, the last two not negative, that never need more than the capacity.
    Cumulative { tasks: Vec<[View; 3]>, capacity: View },
    /// Starts and durations, which are not negative, of tasks that never run together.
    Disjunctive(Vec<[View; 2]>),
    /// The start and size on each axis of rectangles that do not overlap. Other constraints imply this one.
    Rectangles(Vec<[[View; 2]; 2]>),
    /// Each point's size is that of its group. The items are a 1 or a 0 for each edge, the sizes, and for
    /// each point a 1 or a 0 for each of the first `listed` sizes.
    GroupSizes { graph: Arc<Graph>, listed: usize, items: Vec<View> },
    /// The cells meet a global constraint.
    Global { truth: Lit, cells: Vec<Lit>, global: Box<Global> },
}

impl Constraint {
    /// Visits the variables, some perhaps more than once.
    pub fn for_each_var(&self, f: impl FnMut(Var)) {
        match self {
            Self::Clause(lits) => lits.iter().map(|lit| lit.var).for_each(f),
            Self::Member { truth, var, .. } => [truth.var, *var].into_iter().for_each(f),
            Self::Equal { truth, a, b } => [truth.var, a.var, b.var].into_iter().for_each(f),
            Self::Linear { condition, sum, .. } => sum.vars().chain([condition.var]).for_each(f),
            Self::AllDifferent(items) | Self::GroupSizes { items, .. } => {
                items.iter().map(|item| item.var).for_each(f);
            }
            Self::Combination { vars, .. } | Self::Table { vars, .. } => {
                vars.iter().copied().for_each(f);
            }
            Self::Pairs { a, b, .. } => [*a, *b].into_iter().for_each(f),
            Self::Element { index, entries, result } => {
                entries.iter().map(|entry| entry.1.var).chain([*index, *result]).for_each(f);
            }
            Self::Extreme { items, result, .. } => {
                items.iter().map(|item| item.var).chain([*result]).for_each(f);
            }
            Self::Function { a, b, result, .. } => [a.var, b.var, *result].into_iter().for_each(f),
            Self::Inverse(a, b) => a.iter().chain(b).map(|item| item.var).for_each(f),
            Self::Cumulative { tasks, capacity } => {
                tasks.iter().flatten().chain([capacity]).map(|item| item.var).for_each(f);
            }
            Self::Disjunctive(tasks) => tasks.iter().flatten().map(|item| item.var).for_each(f),
            Self::Rectangles(all) => {
                all.iter().flatten().flatten().map(|item| item.var).for_each(f);
            }
            Self::Global { truth, cells, .. } => {
                [truth].into_iter().chain(cells).map(|lit| lit.var).for_each(f);
            }
        }
    }

    /// The start of each task, if it has tasks.
    pub fn starts(&self) -> impl Iterator<Item = View> {
        let (views, step) = match self {
            Self::Cumulative { tasks, .. } => (tasks.as_flattened(), 3),
            Self::Disjunctive(tasks) => (tasks.as_flattened(), 2),
            _ => ([].as_slice(), 1),
        };
        views.iter().step_by(step).copied()
    }

    /// Roughly how many numbers it takes to write down.
    pub fn size(&self) -> usize {
        let mut size = match self {
            Self::Table { rows, .. } => rows.len(),
            Self::Pairs { supports, .. } => supports.len(),
            Self::Combination { sets, .. } => sets.len(),
            _ => 0,
        };
        self.for_each_var(|_| size += 1);
        size
    }
}
