//! What can be wrong with expectations and limits.

use crate::model::budget::Undecided;
use crate::outcome::Diagnostic;

#[derive(Debug, thiserror::Error, miette::Diagnostic)]
pub enum CheckError {
    #[error("the time ran out")]
    #[diagnostic(code("out-of-time"))]
    #[diagnostic(help("allow more with `--timeout SECONDS`, or `--timeout 0` for no limit"))]
    OutOfTime,
    #[error("the memory ran out")]
    #[diagnostic(code("out-of-memory"), help("allow more with `--memory SIZE`"))]
    OutOfMemory,
    #[error("the run was interrupted")]
    #[diagnostic(code("interrupted"))]
    Interrupted,
}

impl From<Undecided> for Diagnostic {
    fn from(reason: Undecided) -> Self {
        Self::from(match reason {
            Undecided::Time => CheckError::OutOfTime,
            Undecided::Memory => CheckError::OutOfMemory,
            Undecided::Interrupted => CheckError::Interrupted,
        })
    }
}
