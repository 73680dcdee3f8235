//! Documents to print, as A4 pages of SVG.

pub mod booklet;
mod classroom;
mod layout;
#[cfg(test)]
mod tests;
mod typeset;

pub use classroom::{handout, key};
pub use layout::Paper;
pub use typeset::Style;
