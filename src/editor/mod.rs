//! What changes or explains a spec's text. Answers are plain data, with places as spans.

pub mod bless;
mod completion;
mod document;
mod findings;
pub mod format;
mod hover;
mod outline;

pub use completion::Icon;
pub use document::{Document, Markup};
pub use findings::Finding;
pub use outline::Outline;
