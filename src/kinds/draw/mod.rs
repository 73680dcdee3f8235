//! `draw`: how a puzzle looks. A statement is read into a [`Layer`], and a [`Template`] makes the
//! layers into a drawing of the puzzle, of a solution, or of any state between them.

mod formula;
mod layer;
mod marks;
mod places;
mod state;
mod template;
mod words;

pub use layer::Layer;
pub use state::{Knowledge, State};
pub use template::Template;
pub use words::{SHAPES, Shape, check, styles};
