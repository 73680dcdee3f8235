//! Every error's message and help, a file to a topic.
//!
//! A variant names a row of [`super::codes`], which gives its severity. Whoever raises it adds the
//! places and the evidence, through [`super::Locate`] and [`super::Diagnostic`].

pub mod board;
pub mod checks;
pub mod command;
pub mod csp;
pub mod data;
pub mod drawing;
pub mod exchange;
pub mod generation;
pub mod names;
pub mod pencil;
pub mod problem;
pub mod sliding;
pub mod space;
pub mod syntax;
pub mod values;
