//! The constraint graph, AC-3 and the solver, all over one [`Model`].

mod model;
pub mod solver;
#[cfg(test)]
mod testing;

pub use model::{Model, Objective};
