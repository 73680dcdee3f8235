//! A run, as the page shows it: the report, and the marks in the editor.

use serde::Deserialize;
use serde_json::{Value, json};

use super::clocks::Limits;
use super::host::Spec;
use super::offsets::Offsets;
use crate::dispatch::resolve::{Analysis, Program};
use crate::editor::{Document, Markup, Outline};
use crate::outcome::codes::checks::{OUT_OF_MEMORY, OUT_OF_TIME};
use crate::outcome::{CheckError, Diagnostic, FileOutcome};
use crate::report::Tally;
use crate::report::html::{Chapter, Page};

/// Why a worker ended with no reply.
#[derive(Deserialize)]
#[serde(tag = "reason", rename_all = "camelCase")]
pub enum Crash {
    Stack,
    Memory,
    Stopped,
    Bug { detail: String },
}

pub fn run(spec: &Spec, limits: Limits) -> FileOutcome {
    let mut outcome = spec.run(limits);
    let of_puzzles = outcome.puzzles.iter_mut().flat_map(|puzzle| {
        puzzle.results.iter_mut().flat_map(|it| &mut it.diagnostics).chain(&mut puzzle.diagnostics)
    });
    of_puzzles.chain(&mut outcome.diagnostics).for_each(reword);
    outcome
}

pub fn crashed(spec: &Spec, crash: Crash) -> FileOutcome {
    let mut fault = match crash {
        Crash::Stack => CheckError::OutOfStack.into(),
        Crash::Memory => CheckError::OutOfMemory.into(),
        Crash::Stopped => CheckError::Interrupted.into(),
        Crash::Bug { detail } => Diagnostic::from(CheckError::Bug).note(detail),
    };
    reword(&mut fault);
    FileOutcome::refused(&spec.name, spec.text.clone(), vec![fault])
}

/// The page has no `--timeout` and no `--memory`.
fn reword(diagnostic: &mut Diagnostic) {
    let help = match diagnostic.help.as_deref() {
        Some(help) if *diagnostic.code == OUT_OF_TIME && help.contains("`--") => {
            "choose a longer time limit, and run it again"
        }
        Some(help) if *diagnostic.code == OUT_OF_MEMORY && help.contains("`--") => {
            "the command line can use more memory than a page can"
        }
        _ => return,
    };
    diagnostic.help = Some(help.to_owned());
}

pub fn page(outcome: &FileOutcome) -> Page {
    Page { title: outcome.name().to_owned(), chapters: vec![Chapter::of(outcome)] }
}

/// Gives the outcome back, for the downloads.
pub fn shown(text: &str, outcome: FileOutcome) -> (Value, FileOutcome) {
    let mut report = String::new();
    page(&outcome).write_body(&mut report, &[]);
    let counts = Tally::of(&outcome);
    let summary = counts.by_gravity().into_iter().filter(|it| it.0 > 0);
    let summary: Vec<_> = summary.map(|(number, word)| format!("{number} {word}")).collect();
    let has_started = outcome.params.is_some();

    // What a run found needs no outline, and the text is not analysed twice.
    let (sources, program) = (outcome.sources.clone(), Program::default());
    let outline = Outline::of(Analysis { sources, program, diagnostics: Vec::new() });
    let (document, offsets) = (Document { outline, run: Some(outcome) }, Offsets::of(text));
    let findings = document.findings().into_iter().map(|finding| {
        json!({
            "from": offsets.units(finding.place.range().start),
            "to": offsets.units(finding.place.range().end),
            "severity": finding.diagnostic.severity.name(),
            "code": finding.diagnostic.code.name,
            "message": finding.message(),
        })
    });
    let hints = document.hints(0..=u32::MAX, Markup::Plain).into_iter();
    let hints =
        hints.map(|it| json!({ "at": offsets.units(it.offset as usize), "label": it.label }));
    let reply = json!({
        "report": report,
        "summary": summary.join(", "),
        "exitCode": counts.exit_code(),
        "hasStarted": has_started,
        "findings": findings.collect::<Value>(),
        "hints": hints.collect::<Value>(),
    });
    (reply, document.run.unwrap_or_default())
}
