//! State a puzzle and what should be true of it; `puzspec` checks it.
//!
//! This is the library behind the `puz` command. A [`Spec`] goes in, and an [`Outcome`] comes out:
//!
//! ```
//! use puzspec::{Spec, Verdict};
//!
//! let queens = "
//!     param n = 6
//!     csp {
//!       var row[1..n] in 1..n
//!       for slope in -1..1 { require all_different(row[i] + slope * i for i in 1..n) }
//!       expect solution_count == 4
//!     }";
//! let spec = Spec::new("queens.puz", queens);
//! assert_eq!(spec.run().verdict(), Verdict::Passed);
//!
//! let outcome = spec.param("n", "8").run();
//! assert_eq!(outcome.verdict(), Verdict::Failed);
//! assert!(outcome.to_string().contains("92"));
//! ```

#![cfg_attr(
    not(feature = "cli"),
    allow(dead_code, unused_imports, reason = "only a shell uses the editor and most reports")
)]

// Its clock would bring the glue of wasm-bindgen into the playground.
#[cfg(not(playground))]
mod api;
#[cfg(feature = "cli")]
mod cli;
mod dispatch;
mod editor;
mod engines;
mod eval;
mod formats;
#[cfg(fuzzing)]
pub mod fuzzing;
mod kinds;
mod model;
mod outcome;
// Clippy does not link, and so can check it on any target.
#[cfg(any(playground, clippy))]
mod playground;
mod report;
mod search;
mod syntax;
#[cfg(test)]
mod tests;

#[cfg(not(playground))]
pub use api::{Outcome, Spec, Verdict};

/// The `puz` command.
#[cfg(feature = "cli")]
#[doc(hidden)]
#[must_use]
pub fn command_line() -> std::process::ExitCode {
    cli::command_line()
}
