//! `puz import` and `puz export` for pencil puzzles. `tests/pzpr` checks addresses against pzpr itself.

mod fpuzzles;
mod puzzlink;
mod refusals;
mod text;

use serde_json::Value;

use crate::common::{Folder, Said};

fn import(text: &str) -> Said {
    Folder::new().puz_reading(&["import", "-"], text)
}

/// The spec for a text, which must be laid out as `puz fmt` would.
fn imported(text: &str) -> String {
    let spec = import(text).exits(0).stdout.clone();
    assert_eq!(Folder::new().puz_reading(&["fmt", "-"], &spec).exits(0).stdout, spec);
    spec
}

/// An imported spec without its comments and titles.
fn statements(text: &str) -> String {
    let spec = import(text).exits(0).stdout.clone();
    let lines = spec.lines().filter(|line| !line.is_empty() && !line.starts_with(['#', 'c']));
    lines.collect::<Vec<_>>().join("\n")
}

fn export(spec: &str, format: &str) -> Said {
    Folder::new().puz_reading(&["export", "-", "--format", format], spec)
}

/// Each puzzle's answer to a question, which takes the place of `expect unique`.
fn answers(spec: &str, question: &str) -> Vec<Value> {
    let asking = spec.replace("expect unique", &format!("ask {question}"));
    let report =
        Folder::new().puz_reading(&["run", "-", "--format", "json"], &asking).exits(0).json();
    let last =
        |puzzle: &Value| puzzle["results"].as_array().unwrap().last().unwrap()["value"].clone();
    report["files"][0]["puzzles"].as_array().unwrap().iter().map(last).collect()
}
