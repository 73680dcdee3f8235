//! Help play and series play. Nobody resists, so a solution is one line, and every line counts.

mod depth_first;
mod schedule;
mod survey;

pub use depth_first::{Guide, LineSearch, Lines};
pub use schedule::Schedule;
pub use survey::Survey;
