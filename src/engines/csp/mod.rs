//! The constraint graph, AC-3 and the solver, all over one [`Model`].

pub mod ac3;
mod attempt;
pub mod backtrack;
mod conflict;
mod cores;
mod formula;
mod generate;
pub mod graph;
mod intervals;
pub mod min_conflicts;
mod model;
mod owned;
pub mod path;
mod relation;
mod revise;
mod rotation;
mod series;
mod solver;
mod spare;
mod structure;
mod support;
#[cfg(test)]
mod testing;
#[cfg(test)]
mod tests;

pub use attempt::{already_broken, objective_with};
pub use conflict::{conflict, violations};
pub use cores::{clashing_clues, conflict_of_clues, is_large};
pub use generate::{Dug, droppable, generate};
pub use model::{Assignment, Model, Objective};
pub use owned::OwnedModel;
pub use relation::relation;
pub use revise::{Effort, RevisionError};
pub use series::Series;
pub use solver::{Sample, Solver, doubt, random_solution};
pub use spare::{has_other_conflict, spare_clues};
pub use structure::{box_size, fixed_by};
pub use support::{GaveUp, can_differ, can_hold, possible};
