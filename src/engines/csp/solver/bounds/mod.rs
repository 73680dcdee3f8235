//! Propagators that reason on bounds alone.
//!
//! They are written once for both kinds of search: each reads the bounds of its items and lists
//! what follows, with the bounds that explain it. Once all items are fixed, each is exact.

mod arithmetic;
mod cumulative;
mod disjunctive;
mod extreme;
mod group_sizes;
mod hall;
mod state;
mod tasks;

use super::problem::{Constraint, View};
use arithmetic::Arithmetic;
use cumulative::Cumulative;
use disjunctive::Disjunctive;
use extreme::Extreme;
pub use extreme::Selection;
use group_sizes::GroupSizes;
use hall::HallIntervals;
pub use state::{Bounds, BoundsPropagator, Fact};

/// A constraint's propagator, if it has one, and the views that are its items.
pub fn propagator(constraint: &Constraint) -> Option<(Box<dyn BoundsPropagator>, Vec<View>)> {
    Some(match constraint {
        Constraint::AllDifferent(items) => {
            (Box::new(HallIntervals::new(items.len())), items.clone())
        }
        Constraint::Extreme { greatest, items, result } => {
            let views = items.iter().copied().chain([View::from(*result)]).collect();
            (Box::new(Extreme { greatest: *greatest, count: items.len() }), views)
        }
        &Constraint::Function { operation, a, b, result, otherwise } => {
            (Box::new(Arithmetic { operation, otherwise }), vec![a, b, result.into()])
        }
        Constraint::Cumulative { tasks, capacity } => {
            let views = tasks.iter().flatten().chain([capacity]).copied().collect();
            (Box::new(Cumulative::new(tasks.len())), views)
        }
        Constraint::Disjunctive(tasks) => {
            (Box::new(Disjunctive::new(tasks.len())), tasks.iter().flatten().copied().collect())
        }
        Constraint::GroupSizes { graph, listed, items } => {
            (Box::new(GroupSizes::new(graph.clone(), *listed)), items.clone())
        }
        _ => return None,
    })
}
