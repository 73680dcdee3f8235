//! Values that someone gives to the variables: reading them, what they break, and their grade.

mod grade;
mod shaped;
mod text;
mod tokens;

pub use grade::grade;
pub use shaped::{broken, read_assignment};
