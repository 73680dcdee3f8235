//! The stable name and the gravity of a diagnostic.

/// A stable name for a kind of diagnostic. The tables are in [`super::codes`].
#[derive(Debug, PartialEq, Eq)]
pub struct Code {
    /// Such as `unknown-name`.
    pub name: &'static str,
    pub severity: Severity,
    /// What it means and what to do, for `puz explain` and the manual.
    pub explanation: &'static str,
    /// A spec that causes it, which the tests run and snapshot. Empty where no short one can.
    pub example: &'static str,
}

/// Ordered from mild to grave.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Severity {
    /// Leaves the exit code alone.
    Warning,
    /// Out of time or memory: exit code 3.
    Undecided,
    /// An expectation does not hold: exit code 1.
    Failure,
    /// The spec is invalid: exit code 2.
    Error,
}

impl Severity {
    pub fn name(self) -> &'static str {
        match self {
            Self::Warning => "warning",
            Self::Undecided => "undecided",
            Self::Failure => "failure",
            Self::Error => "error",
        }
    }
}
