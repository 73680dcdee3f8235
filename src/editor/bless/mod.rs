//! `puz bless`: today's answers, written into a spec as expectations.

mod literal;
mod statement;

use std::collections::{BTreeMap, BTreeSet};

use crate::outcome::{FileOutcome, QuestionOutcome, SourceId, Span, Status};
use crate::syntax::Encoding;

/// A run of a spec, and what may be done to it.
pub struct Blessing<'a> {
    pub outcome: &'a FileOutcome,
    pub encoding: Encoding,
    /// Whether to turn each `ask` into an `expect`.
    pub asks: bool,
    /// Whether the name at a place stands for a fixed word or square, as `Left` and `e4` do.
    pub is_constant: &'a dyn Fn(Span) -> bool,
}

pub struct Blessed {
    pub text: String,
    /// The statements that were rewritten, in the old text.
    pub rewritten: Vec<Span>,
    /// Those that could not be, each with the reason.
    pub left_alone: Vec<(Span, &'static str)>,
    /// The run of the new text, if it differs.
    pub outcome: Option<FileOutcome>,
}

impl Blessing<'_> {
    /// Makes the edits, and keeps those that a second run shows to pass.
    pub fn apply(&self, run: impl Fn(String) -> FileOutcome) -> Blessed {
        const DID_NOT_PASS: &str = "the new expectation did not pass when it was run";
        let (mut edits, mut left_alone) = (Vec::new(), Vec::new());
        let old = &self.outcome.sources.get(SourceId(0)).text;
        for (span, results) in self.candidates() {
            let inside_last = edits.last().is_some_and(|(last, _): &(Span, _)| last.contains(span));
            match self.edit(old, &results) {
                Ok(_) if inside_last => left_alone.push((span, "it is inside another question")),
                Ok(edit) => edits.push((span, edit)),
                Err(reason) => left_alone.push((span, reason)),
            }
        }
        let (text, outcome) = loop {
            if edits.is_empty() {
                break (old.clone(), None);
            }
            let (text, starts) = splice(old, &edits);
            let outcome = run(text.clone());
            let passed = results(&outcome)
                .filter(|it| it.span.source == SourceId(0) && it.status == Status::Passed);
            let passed: BTreeSet<usize> = passed.map(|it| it.span.range().start).collect();
            let (before, mut starts) = (edits.len(), starts.iter());
            let failed =
                edits.extract_if(.., |_| !starts.next().is_some_and(|it| passed.contains(it)));
            left_alone.extend(failed.map(|(span, _)| (span, DID_NOT_PASS)));
            if edits.len() == before {
                break (text, Some(outcome));
            }
        };
        left_alone.sort_unstable();
        let rewritten = edits.into_iter().map(|(span, _)| span).collect();
        Blessed { text, rewritten, left_alone, outcome }
    }

    /// The runs of each statement that is to be blessed, in the order of the text.
    fn candidates(&self) -> BTreeMap<Span, Vec<&QuestionOutcome>> {
        let mut runs = BTreeMap::<Span, Vec<_>>::new();
        for result in results(self.outcome) {
            runs.entry(result.span).or_default().push(result);
        }
        let is_wanted = |it: &&QuestionOutcome| {
            if it.is_expectation { it.status != Status::Passed } else { self.asks }
        };
        runs.retain(|_, results| results.iter().any(is_wanted));
        runs
    }

    fn edit(&self, spec: &str, results: &[&QuestionOutcome]) -> Result<String, &'static str> {
        let result = match results {
            [first, ..] if first.span.source != SourceId(0) => Err("it is in an imported file"),
            [only] if !only.repeats => Ok(only),
            _ => Err("it is in a loop or a rule, where one answer may not fit every turn"),
        }?;
        match result.status {
            Status::Undecided => Err("its answer is undecided"),
            Status::Error => Err("it has an error"),
            _ if result.one_of_several => Err("its answer is one of several right ones"),
            _ => Ok(self.encodable(&statement::blessed(spec, result, self.is_constant)?)),
        }
    }

    /// Escapes what the file's encoding cannot hold.
    fn encodable(&self, text: &str) -> String {
        let spell = |c: char| {
            if self.encoding.can_hold(c) { c.to_string() } else { c.escape_unicode().to_string() }
        };
        text.chars().map(spell).collect()
    }
}

/// The new text, and where each edited statement starts in it.
fn splice(old: &str, edits: &[(Span, String)]) -> (String, Vec<usize>) {
    let (mut text, mut starts, mut done) = (String::new(), Vec::new(), 0);
    for (span, new) in edits {
        text += &old[done..span.range().start];
        starts.push(text.len());
        text += new;
        done = span.range().end;
    }
    (text + &old[done..], starts)
}

fn results(outcome: &FileOutcome) -> impl Iterator<Item = &QuestionOutcome> {
    outcome.puzzles.iter().flat_map(|puzzle| &puzzle.results)
}
