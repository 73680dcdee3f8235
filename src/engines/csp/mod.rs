//! The constraint graph, AC-3 and the solver, all over one [`Model`].

mod model;
pub mod solver;

pub use model::{Model, Objective};
