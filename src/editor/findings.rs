//! Diagnostics and answers, placed in a document.

use std::ops::RangeInclusive;

use rustc_hash::FxHashMap;

use super::{Document, Markup};
use crate::outcome::{
    Diagnostic, FileOutcome, Label, QuestionOutcome, Severity, SourceId, Sources, Span, Status,
    clip,
};
use crate::report::clean;
use crate::report::terminal::plain_exhibit;

/// A loop can fail a million times, and an editor needs only the first few.
const MOST_AT_ONE_PLACE: usize = 3;
const MOST_DIAGNOSTICS: usize = 500;
const MOST_VALUES_IN_A_HINT: usize = 12;
const LONGEST_HINT: usize = 60;
const LONGEST_TOOLTIP: usize = 4000;

fn is_own(span: &Span) -> bool {
    span.source == SourceId(0)
}

/// A diagnostic as an editor shows it: at one place in the spec, with all its text in one message.
pub struct Finding<'a> {
    pub diagnostic: &'a Diagnostic,
    /// What the diagnostic's labels point into.
    pub sources: &'a Sources,
    pub place: Span,
}

impl Finding<'_> {
    pub fn message(&self) -> String {
        let Self { diagnostic, sources, place } = *self;
        let mut lines = vec![diagnostic.message.clone()];
        for Label { span, text } in diagnostic.labels.iter().filter(|it| !it.text.is_empty()) {
            // The labels of a failed expectation are the values of its parts.
            let part = sources.text(*span);
            if diagnostic.severity == Severity::Failure && part != text {
                lines.push(format!("{}: {text}", clip(part, LONGEST_HINT)));
            } else if diagnostic.severity != Severity::Failure && *span == place {
                lines.push(text.clone());
            }
        }
        lines.extend(diagnostic.notes.iter().cloned());
        lines.extend(diagnostic.exhibits.iter().map(|it| plain_exhibit(it).trim_end().to_owned()));
        lines.extend(diagnostic.help.iter().map(|help| format!("help: {help}")));
        lines.retain(|line| !line.is_empty());
        clip(&lines.join("\n"), LONGEST_TOOLTIP)
    }
}

/// The answer of an `ask`, to stand after it.
pub struct Hint {
    pub offset: u32,
    pub label: String,
    pub tooltip: String,
}

impl Document {
    /// What the last run found, or else what can be known without one.
    pub fn findings(&self) -> Vec<Finding<'_>> {
        let analysis = &self.outline.analysis;
        let (sources, found): (_, Vec<_>) = match &self.run {
            Some(run) => (&run.sources, with_surroundings(run).collect()),
            None => (&analysis.sources, analysis.diagnostics.iter().map(|it| (it, None)).collect()),
        };
        let mut seen = FxHashMap::<Span, usize>::default();
        let shown = found.into_iter().filter_map(|(diagnostic, around)| {
            let own = diagnostic.labels.iter().map(|label| label.span).chain(around).find(is_own);
            let place =
                own.or_else(|| mention(sources, diagnostic.span()?.source)).unwrap_or_default();
            let times = seen.entry(place).or_default();
            *times += 1;
            (*times <= MOST_AT_ONE_PLACE).then_some(Finding { diagnostic, sources, place })
        });
        shown.take(MOST_DIAGNOSTICS).collect()
    }

    pub fn hints(&self, wanted: RangeInclusive<u32>, markup: Markup) -> Vec<Hint> {
        let mut asks = indexmap::IndexMap::<Span, Vec<&QuestionOutcome>>::new();
        for result in self.run.iter().flat_map(|run| &run.puzzles).flat_map(|it| &it.results) {
            let is_shown = !result.is_expectation && result.status != Status::Error;
            if is_shown && is_own(&result.span) && wanted.contains(&result.span.end) {
                asks.entry(result.span).or_default().push(result);
            }
        }
        let hint = |(span, results): (Span, Vec<&QuestionOutcome>)| {
            let answer = |result: &QuestionOutcome| {
                clip(result.value.as_ref().map_or("undecided", |it| &it.text), LONGEST_TOOLTIP)
            };
            let turns = results.iter().take(MOST_VALUES_IN_A_HINT);
            let mut answers: Vec<String> = turns.clone().map(|result| answer(result)).collect();
            answers.extend((results.len() > MOST_VALUES_IN_A_HINT).then(|| "…".to_owned()));
            let details = turns.map(|result| match &result.exhibits[..] {
                [] if result.loops.is_empty() => answer(result),
                [] => format!("{}: {}", result.loops, answer(result)),
                exhibits => exhibits.iter().map(plain_exhibit).collect(),
            });
            let details = clip(&details.collect::<Vec<_>>().join("\n"), LONGEST_TOOLTIP);
            let label = format!("= {}", clean(&clip(&answers.join(" · "), LONGEST_HINT)));
            Hint { offset: span.end, label, tooltip: markup.code("text", &details) }
        };
        asks.into_iter().map(hint).collect()
    }
}

/// Each diagnostic of a run, with the statement in which it arose.
fn with_surroundings(run: &FileOutcome) -> impl Iterator<Item = (&Diagnostic, Option<Span>)> {
    let of_puzzles = run.puzzles.iter().flat_map(|puzzle| {
        let of_results = puzzle.results.iter().flat_map(move |result| {
            let around = Some(result.span).filter(is_own).unwrap_or(puzzle.span);
            result.diagnostics.iter().map(move |it| (it, Some(around)))
        });
        of_results.chain(puzzle.diagnostics.iter().map(|it| (it, Some(puzzle.span))))
    });
    run.diagnostics.iter().map(|it| (it, None)).chain(of_puzzles)
}

/// Where the spec names another file, for a fault that lies wholly in that one.
fn mention(sources: &Sources, file: SourceId) -> Option<Span> {
    let name = sources.get(file).name.rsplit('/').next()?;
    let start = sources.get(SourceId(0)).text.find(&format!("{name}\""))?;
    Some(Span::new(SourceId(0), start..start + name.len()))
}
