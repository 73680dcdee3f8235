//! The constraint graph, AC-3 and the solver, all over one [`Model`].

mod model;

pub use model::{Model, Objective};
