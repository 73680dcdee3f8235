//! The layout of a pencil puzzle: its symmetry, and random regions and paths.

mod partition;
mod regions;
mod size;
mod symmetry;
mod walk;

pub use partition::{Partition, Shape};
pub use regions::{groups, reshape};
pub use size::Size;
pub use symmetry::Symmetry;
pub use walk::random_path;
