//! One spec's part of the page: an entry for each puzzle, as far as there is room.

use std::collections::{BTreeMap, BTreeSet};

use super::badge::Badge;
use super::listing::Listing;
use super::{LONGEST_TITLE, results};
use crate::outcome::{Diagnostic, FileOutcome, PuzzleOutcome, SourceId, Sources, Span, clip};
use crate::report::Tally;
use crate::report::markup::Escaped;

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
    title: String,
    /// The values of the loops around it.
    loops: String,
    pub kind: &'static str,
    pub badge: Badge,
    /// What its gravest diagnostic says, and in which turn of a loop.
    pub remark: String,
    /// `None` where the page has no room for it.
    pub body: Option<String>,
}

impl Chapter {
    pub fn of(outcome: &FileOutcome) -> Self {
        let (listing, sources) = (listing(outcome), &outcome.sources);
        let mut chapter = Self::of_puzzles(outcome, listing.as_ref());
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

    /// Where room runs out, the faults keep their bodies.
    fn of_puzzles(outcome: &FileOutcome, listing: Option<&Listing>) -> Self {
        let badged = |(at, (title, puzzle))| (Badge::of_puzzle(puzzle), at, title, puzzle);
        let mut ranked: Vec<_> = outcome.titled().enumerate().map(badged).collect();
        ranked.sort_by_key(|(badge, ..)| !badge.is_fault());
        let (mut entries, mut bytes) = (BTreeMap::new(), 0);
        for (badge, at, title, puzzle) in ranked.into_iter().take(MAX_ENTRIES) {
            let loose = if puzzle.results.is_empty() { "Text" } else { LOOSE_QUESTIONS };
            let title = clip(title.as_deref().unwrap_or(loose), LONGEST_TITLE);
            let mut body = (bytes < MAX_BYTES).then(String::new);
            if let Some(body) = &mut body {
                results::write(body, puzzle, &outcome.sources, listing);
                bytes += body.len();
            }
            let (kind, remark) = (puzzle.kind.unwrap_or_default(), remark(puzzle));
            let loops = clip(&puzzle.loops, LONGEST_TITLE);
            entries.insert(at, Entry { title, loops, kind, badge, remark, body });
        }
        Self {
            name: outcome.name().to_owned(),
            entries_left_out: outcome.puzzles.len() - entries.len(),
            entries: entries.into_values().collect(),
            tally: Tally::of(outcome),
            source: None,
        }
    }
}

impl Entry {
    /// Its title, with the values of its loops, as markup.
    pub fn heading(&self) -> String {
        let (title, loops) = (Escaped(&self.title), Escaped(&self.loops));
        if self.loops.is_empty() {
            title.to_string()
        } else {
            format!("{title} <span class=\"loops\">({loops})</span>")
        }
    }

    /// `None` if there are none.
    pub fn of_diagnostics(title: &str, all: &[Diagnostic], sources: &Sources) -> Option<Self> {
        let badge = all.iter().map(Badge::of_diagnostic).min()?;
        let mut body = String::new();
        results::write_diagnostics(&mut body, all, sources);
        let (title, remark) = (title.to_owned(), gravest(all.iter().map(|it| (it, ""))));
        Some(Self { title, loops: String::new(), kind: "", badge, remark, body: Some(body) })
    }
}

fn listing(outcome: &FileOutcome) -> Option<Listing<'_>> {
    outcome.params.as_ref().map(|_| Listing::new(&outcome.sources.get(SourceId(0)).text))
}

fn remark(puzzle: &PuzzleOutcome) -> String {
    let of_results = puzzle.results.iter().flat_map(|result| {
        result.diagnostics.iter().map(|diagnostic| (diagnostic, result.loops.as_str()))
    });
    gravest(of_results.chain(puzzle.diagnostics.iter().map(|it| (it, ""))))
}

fn gravest<'a>(all: impl Iterator<Item = (&'a Diagnostic, &'a str)>) -> String {
    let Some((gravest, loops)) = all.min_by_key(|it| Badge::of_diagnostic(it.0)) else {
        return String::new();
    };
    let [message, loops] = [&gravest.message, loops].map(|it| clip(it, LONGEST_TITLE));
    if loops.is_empty() { message } else { format!("{message} ({loops})") }
}
