//! One spec's part of the page: an entry for each puzzle, as far as there is room.

use std::collections::{BTreeMap, BTreeSet};

use super::badge::{Badge, diagnostics};
use super::listing::Listing;
use super::students::{Given, Handout};
use super::{LONGEST_TITLE, exhibits, results};
use crate::outcome::{Diagnostic, FileOutcome, PuzzleOutcome, SourceId, Sources, Span, clip};
use crate::report::Tally;

/// The most entries on a page, and the most bytes in all their bodies.
pub const MAX_ENTRIES: usize = 5_000;
pub const MAX_BYTES: usize = 40 << 20;
const LOOSE_QUESTIONS: &str = "Questions outside any puzzle";

#[derive(Default)]
pub struct Chapter {
    pub name: String,
    pub entries: Vec<Entry>,
    pub entries_left_out: usize,
    pub tally: Tally,
    /// The whole spec, as markup, where its puzzles are not all of it.
    pub source: Option<String>,
}

pub struct Entry {
    name: Option<String>,
    /// Among the puzzles of its file, from 1.
    number: usize,
    pub kind: &'static str,
    pub badge: Badge,
    /// What its gravest diagnostic says.
    pub remark: String,
    /// `None` where the page has no room for it.
    pub body: Option<String>,
}

impl Chapter {
    pub fn with_answers(outcome: &FileOutcome) -> Self {
        let (listing, sources) = (listing(outcome), &outcome.sources);
        let fill = |puzzle: &PuzzleOutcome, entry: &mut Entry| {
            entry.remark = gravest(diagnostics(puzzle));
            if let Some(body) = &mut entry.body {
                results::write(body, puzzle, sources, listing.as_ref());
            }
        };
        let mut chapter = Self::of(outcome, true, fill);
        chapter.tally = Tally::of(outcome);
        let faults = Entry::of_diagnostics(outcome.name(), &outcome.diagnostics, sources);
        chapter.entries.extend(faults);
        let Some(listing) = listing else { return chapter };
        let spans: BTreeSet<Span> = outcome.puzzles.iter().map(|puzzle| puzzle.span).collect();
        let own = spans.iter().filter(|it| it.source == SourceId(0));
        let in_puzzles: usize = own.map(|it| listing.tokens_in(&it.range()).len()).sum();
        if in_puzzles < listing.tokens.len() {
            listing.block(chapter.source.insert(String::new()), 0..listing.text.len());
        }
        chapter
    }

    /// Nothing here depends on an answer: not the order, not a count, not a mark.
    pub fn for_students(outcome: &FileOutcome, given: Given) -> Self {
        let handout = listing(outcome).map(|it| Handout::new(it, &outcome.sources, given));
        Self::of(outcome, false, |puzzle, entry| {
            let Some(handout) = &handout else { return };
            if handout.name_reveals_answer(puzzle.span) {
                entry.name = None;
            }
            if let Some(body) = &mut entry.body {
                exhibits::write(body, &puzzle.exhibits);
                handout.write(body, puzzle.span);
            }
        })
    }

    /// The answer key or the students' copy, whose entries `fill` writes into. Where room runs out,
    /// the faults keep their bodies.
    fn of(outcome: &FileOutcome, is_key: bool, fill: impl Fn(&PuzzleOutcome, &mut Entry)) -> Self {
        let (mut ranked, mut number, mut bytes) = (Vec::new(), 0, 0);
        let wanted = outcome.puzzles.iter().filter(|it| is_key || it.kind.is_some());
        for (at, puzzle) in wanted.enumerate() {
            number += usize::from(puzzle.kind.is_some());
            let badge = if is_key { Badge::of_puzzle(puzzle) } else { Badge::Plain };
            ranked.push((badge, at, number, puzzle));
        }
        ranked.sort_by_key(|(badge, ..)| !badge.is_fault());
        let mut entries = BTreeMap::new();
        for &(badge, at, number, puzzle) in ranked.iter().take(MAX_ENTRIES) {
            let name = puzzle.name.as_deref().or(puzzle.kind.is_none().then_some(LOOSE_QUESTIONS));
            let name = name.map(|name| clip(name, LONGEST_TITLE));
            let (kind, body) =
                (puzzle.kind.unwrap_or_default(), (bytes < MAX_BYTES).then(String::new));
            let mut entry = Entry { name, number, kind, badge, remark: String::new(), body };
            fill(puzzle, &mut entry);
            bytes += entry.body.as_ref().map_or(0, String::len);
            entries.insert(at, entry);
        }
        Self {
            name: outcome.name().to_owned(),
            entries_left_out: ranked.len() - entries.len(),
            entries: entries.into_values().collect(),
            tally: Tally { files: 1, puzzles: number, ..Tally::default() },
            source: None,
        }
    }
}

impl Entry {
    pub fn title(&self) -> String {
        self.name.clone().unwrap_or_else(|| format!("Puzzle {}", self.number))
    }

    /// `None` if there are none.
    pub fn of_diagnostics(title: &str, all: &[Diagnostic], sources: &Sources) -> Option<Self> {
        let badge = all.iter().map(Badge::of_diagnostic).min()?;
        let mut body = String::new();
        results::write_diagnostics(&mut body, all, sources);
        let (name, remark) = (Some(title.to_owned()), gravest(all.iter()));
        Some(Self { name, number: 0, kind: "", badge, remark, body: Some(body) })
    }
}

fn listing(outcome: &FileOutcome) -> Option<Listing<'_>> {
    outcome.params.as_ref().map(|_| Listing::new(&outcome.sources.get(SourceId(0)).text))
}

fn gravest<'a>(all: impl Iterator<Item = &'a Diagnostic>) -> String {
    let gravest = all.min_by_key(|it| Badge::of_diagnostic(it));
    gravest.map(|it| clip(&it.message, LONGEST_TITLE)).unwrap_or_default()
}
