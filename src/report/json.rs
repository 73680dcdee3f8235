//! One JSON document. `docs/report.schema.json` describes it; fields may be added, never changed.

use std::fmt::Write;

use serde::Serialize;

use super::clean::{break_command_marks, is_unsafe};
use super::{Place, Report, Tally, terminal};
use crate::outcome::{Diagnostic, FileOutcome, PuzzleOutcome, QuestionOutcome, Status};
use crate::source::Sources;

pub const VERSION: u32 = 1;

pub struct Json {
    pub stats: bool,
}

impl Report for Json {
    fn opening(&self) -> String {
        format!("{{\n  \"version\": {VERSION},\n  \"files\": [")
    }

    fn separator(&self) -> &'static str {
        ","
    }

    fn part(&self, name: &str, outcome: &FileOutcome) -> String {
        format!("\n{}", pretty(&File::new(name, outcome, self.stats))).replace('\n', "\n    ")
    }

    fn closing(&self, tally: &Tally, faults: &[Diagnostic]) -> String {
        let closing = pretty(&Closing::new(tally, faults, &Sources::default()));
        format!("\n  ],{}\n", &closing[1..])
    }
}

fn pretty(value: &impl Serialize) -> String {
    escape_unsafe(serde_json::to_string_pretty(value).expect("a report has only string keys"))
}

/// Escapes what JSON allows raw but a terminal or a CI log should not get. It lies only in strings.
fn escape_unsafe(json: String) -> String {
    let json = break_command_marks(json, "\\u0023");
    let needs_escape = |character| character != '\n' && is_unsafe(character);
    if !json.contains(needs_escape) {
        return json;
    }
    let mut escaped = String::with_capacity(json.len());
    for character in json.chars() {
        if needs_escape(character) {
            let _ = write!(escaped, "\\u{:04x}", character as u32);
        } else {
            escaped.push(character);
        }
    }
    escaped
}

#[derive(Serialize)]
pub struct File<'a> {
    path: &'a str,
    diagnostics: Vec<Problem<'a>>,
    puzzles: Vec<Puzzle<'a>>,
}

impl<'a> File<'a> {
    pub fn new(path: &'a str, outcome: &'a FileOutcome, stats: bool) -> Self {
        let sources = &outcome.sources;
        let puzzle = |puzzle: &'a PuzzleOutcome| Puzzle {
            name: puzzle.name.as_deref(),
            kind: puzzle.kind,
            line: sources.get(puzzle.span.source).line(puzzle.span.start),
            results: puzzle.results.iter().map(|result| Question::new(result, sources)).collect(),
            stats: stats.then(|| Stats { nodes: puzzle.nodes, seconds: puzzle.time.as_secs_f64() }),
        };
        Self {
            path,
            diagnostics: outcome.all_diagnostics().map(|it| Problem::new(it, sources)).collect(),
            puzzles: outcome.puzzles.iter().map(puzzle).collect(),
        }
    }
}

#[derive(Serialize)]
struct Puzzle<'a> {
    name: Option<&'a str>,
    kind: Option<&'a str>,
    line: usize,
    results: Vec<Question<'a>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    stats: Option<Stats>,
}

#[derive(Serialize)]
struct Stats {
    nodes: u64,
    seconds: f64,
}

#[derive(Serialize)]
struct Question<'a> {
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
    fn new(result: &'a QuestionOutcome, sources: &Sources) -> Self {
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
struct Problem<'a> {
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
    fn new(diagnostic: &'a Diagnostic, sources: &'a Sources) -> Self {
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
        Self {
            diagnostics: faults.iter().map(|fault| Problem::new(fault, sources)).collect(),
            summary: Summary { tally: *tally, exit_code: tally.exit_code() },
        }
    }
}
