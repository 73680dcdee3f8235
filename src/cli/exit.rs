//! How a command ends.

use crate::outcome::{Diagnostic, Sources};

pub type Result<T, E = Diagnostic> = std::result::Result<T, E>;

/// A command's exit code, or why it could not do its job at all.
pub type Exit = Result<u8, Refusal>;

/// Ends a command with exit code 2.
pub struct Refusal {
    pub diagnostic: Diagnostic,
    pub sources: Sources,
}

impl<E: Into<Diagnostic>> From<E> for Refusal {
    fn from(error: E) -> Self {
        Self { diagnostic: error.into(), sources: Sources::default() }
    }
}
