//! A bug of ours costs one puzzle, and is not blamed on the spec.

use std::time::Duration;

use crate::dispatch;
use crate::eval::{File, Host};
use crate::model::Budget;
use crate::outcome::{Diagnostic, Status};

struct PanicsOnReading;

impl Host for PanicsOnReading {
    fn read(&self, _from: &str, path: &str) -> Result<File, Diagnostic> {
        panic!("planted in {path}")
    }

    fn start_clock(&self, _title: &str) -> Budget {
        Budget::unlimited(1)
    }

    fn stop_clock(&self) -> Duration {
        Duration::ZERO
    }
}

#[test]
fn the_puzzles_after_a_panic_still_run() {
    let spec = r#"
        csp "first" { var a in load("values.yaml"); expect satisfiable }
        csp "second" { var a in 1..3; expect solution_count == 3 }"#;
    let outcome = dispatch::run(
        "spec.puz",
        spec.to_owned(),
        &PanicsOnReading,
        &crate::kinds::Caches::default(),
    );
    let [first, second] = &outcome.puzzles[..] else { panic!("{outcome:?}") };
    let [bug] = &first.diagnostics[..] else { panic!("{first:?}") };
    assert_eq!(bug.message, "this is a bug in puz, not a mistake in the spec");
    assert!(bug.notes.iter().any(|note| note.contains("planted in values.yaml")), "{bug:?}");
    assert!(first.results.is_empty());
    assert_eq!(second.results[0].status, Status::Passed);
}
