//! What the JSON and YAML reports hold. `docs/report.schema.json` describes it; fields may be added,
//! never changed.

use serde::Serialize;

use super::{Place, Tally, terminal};
use crate::outcome::{Diagnostic, PuzzleOutcome, QuestionOutcome, Sources, Status};

pub const VERSION: u32 = 1;

/// A puzzle's fields, bar its `results`.
#[derive(Serialize)]
pub struct Heading<'a> {
    name: Option<&'a str>,
    kind: Option<&'a str>,
    line: usize,
    #[serde(skip_serializing_if = "Option::is_none")]
    stats: Option<Stats>,
}

impl<'a> Heading<'a> {
    pub fn new(puzzle: &'a PuzzleOutcome, sources: &Sources, stats: bool) -> Self {
        let line = sources.get(puzzle.span.source).line(puzzle.span.start);
        let stats =
            stats.then_some(Stats { nodes: puzzle.nodes, seconds: puzzle.time.as_secs_f64() });
        Self { name: puzzle.name.as_deref(), kind: puzzle.kind, line, stats }
    }
}

#[derive(Serialize)]
struct Stats {
    nodes: u64,
    seconds: f64,
}

#[derive(Serialize)]
pub struct Question<'a> {
    statement: &'static str,
    source: &'a str,
    label: Option<&'a str>,
    loops: Option<&'a str>,
    line: usize,
    status: &'static str,
    value: Option<&'a serde_json::Value>,
    printed: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    sides: Option<&'a [String; 2]>,
}

impl<'a> Question<'a> {
    pub fn new(result: &'a QuestionOutcome, sources: &Sources) -> Self {
        Self {
            statement: result.keyword(),
            source: &result.text,
            label: result.label.as_deref(),
            loops: Some(result.loops.as_str()).filter(|loops| !loops.is_empty()),
            line: sources.get(result.span.source).line(result.span.start),
            status: match result.status {
                Status::Answered => "answered",
                Status::Passed => "passed",
                Status::Failed => "failed",
                Status::Undecided => "undecided",
                Status::Error => "error",
            },
            value: result.value.as_ref().map(|value| &value.json),
            printed: result.value.as_ref().map(|value| value.text.as_str()),
            sides: result.sides.as_ref(),
        }
    }
}

#[derive(Serialize)]
pub struct Problem<'a> {
    code: &'static str,
    severity: &'static str,
    message: &'a str,
    path: Option<&'a str>,
    line: Option<usize>,
    column: Option<usize>,
    labels: Vec<Label<'a>>,
    notes: &'a [String],
    evidence: Vec<String>,
    help: Option<&'a str>,
}

#[derive(Serialize)]
struct Label<'a> {
    #[serde(flatten)]
    place: Place<'a>,
    text: &'a str,
}

impl<'a> Problem<'a> {
    pub fn new(diagnostic: &'a Diagnostic, sources: &'a Sources) -> Self {
        let labels: Vec<Label> = (diagnostic.labels.iter())
            .map(|label| Label { place: Place::of(label.span, sources), text: &label.text })
            .collect();
        let place = labels.first().map(|label| &label.place);
        Self {
            code: diagnostic.code.name,
            severity: diagnostic.severity.name(),
            message: &diagnostic.message,
            path: place.map(|place| place.path),
            line: place.map(|place| place.line),
            column: place.map(|place| place.column),
            labels,
            notes: &diagnostic.notes,
            evidence: diagnostic.exhibits.iter().map(terminal::plain_exhibit).collect(),
            help: diagnostic.help.as_deref(),
        }
    }
}

/// The fields that follow `files`.
#[derive(Serialize)]
pub struct Closing<'a> {
    diagnostics: Vec<Problem<'a>>,
    summary: Summary,
}

#[derive(Serialize)]
struct Summary {
    #[serde(flatten)]
    tally: Tally,
    exit_code: u8,
}

impl<'a> Closing<'a> {
    pub fn new(tally: &Tally, faults: &'a [Diagnostic], sources: &'a Sources) -> Self {
        let diagnostics = faults.iter().map(|fault| Problem::new(fault, sources)).collect();
        Self { diagnostics, summary: Summary { tally: *tally, exit_code: tally.exit_code() } }
    }
}
