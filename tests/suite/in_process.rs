//! Runs a spec through the library's public face.

use puzspec::{Outcome, Spec, Verdict};
use serde_json::Value;

pub fn run(text: &str) -> Outcome {
    Spec::new("spec.puz", text).run()
}

#[track_caller]
pub fn passes(text: &str) {
    let outcome = run(text);
    assert!(
        outcome.verdict() == Verdict::Passed && codes(&outcome).is_empty(),
        "{text}\n{outcome}"
    );
}

/// Checks that a spec causes just these diagnostics.
#[track_caller]
pub fn reports(text: &str, expected: &[&str]) -> String {
    let outcome = run(text);
    assert_eq!(codes(&outcome), expected, "{text}\n{outcome}");
    outcome.to_string()
}

/// The code of each diagnostic, in the order in which they arose.
pub fn codes(outcome: &Outcome) -> Vec<String> {
    let document: Value = serde_json::from_str(&outcome.to_json()).unwrap();
    let file = &document["files"][0];
    let items = |value: &Value, key: &str| value[key].as_array().cloned().unwrap_or_default();
    let puzzles = items(file, "puzzles").into_iter();
    let holders = puzzles.flat_map(|puzzle| items(&puzzle, "results").into_iter().chain([puzzle]));
    let diagnostics = holders.chain([file.clone()]).flat_map(|it| items(&it, "diagnostics"));
    diagnostics.map(|it| it["code"].as_str().unwrap().to_owned()).collect()
}
