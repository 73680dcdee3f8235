//! The language as a whole, through the library's public face.

mod bugs;
mod examples;
mod language;
mod manual;
mod printing;
mod variables;

use crate::{Outcome, Spec, Verdict};

fn run(text: &str) -> Outcome {
    Spec::new("spec.puz", text).run()
}

#[track_caller]
fn passes(text: &str) {
    let outcome = run(text);
    assert!(
        outcome.verdict() == Verdict::Passed && codes(&outcome).is_empty(),
        "{text}\n{outcome}"
    );
}

/// Checks that a spec causes just these diagnostics.
#[track_caller]
fn reports(text: &str, expected: &[&str]) -> String {
    let outcome = run(text);
    assert_eq!(codes(&outcome), expected, "{text}\n{outcome}");
    outcome.to_string()
}

fn codes(outcome: &Outcome) -> Vec<&'static str> {
    outcome.file.all_diagnostics().map(|diagnostic| diagnostic.code.name).collect()
}
