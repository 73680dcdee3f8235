//! How a piece moves. One definition serves attacks, move generation and `threatens`.

mod betza;
mod line;
mod movement;
#[cfg(test)]
mod tests;

pub use betza::BetzaError;
pub use line::{Hop, Line};
pub use movement::{Movement, ORTHODOX_PIECES};
