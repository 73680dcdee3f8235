//! One spec's part of the page: an entry for each puzzle, with its source, pictures and results.

use super::listing::Listing;
use super::students::Handout;
use super::{cut_note, exhibits, paragraphs};
use crate::outcome::wording::clip;
use crate::outcome::{Diagnostic, Exhibit, FileOutcome, PuzzleOutcome, QuestionOutcome, Severity, Status};
use crate::report::markup::{Escaped, put};
use crate::report::{Tally, terminal};
use crate::source::{SourceId, Sources};

/// The most entries on a page, and the most bytes in all their bodies.
pub const MAX_ENTRIES: usize = 5_000;
pub const MAX_BYTES: usize = 40 << 20;
const MAX_BYTES_OF_A_PUZZLE: usize = 3 << 20;
const MAX_RESULTS: usize = 200;
const LONGEST_VALUE: usize = 10_000;
const LONGEST_TITLE: usize = 300;

pub struct Chapter {
    pub name: String,
    pub entries: Vec<Entry>,
    pub entries_left_out: usize,
    pub tally: Tally,
    /// The whole spec, as markup, where its puzzles are not all of it.
    pub source: Option<String>,
}

pub struct Entry {
    pub title: String,
    pub kind: &'static str,
    pub standing: Standing,
    /// What its gravest diagnostic says.
    pub remark: String,
    /// `None` where the page has no room for it.
    pub body: Option<String>,
}

/// The gravest first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Standing {
    Error,
    Failed,
    Undecided,
    Passed,
    /// Nothing was expected, or the page is not to say.
    Plain,
}

impl Standing {
    fn of_status(status: Status) -> Self {
        match status {
            Status::Error => Self::Error,
            Status::Failed => Self::Failed,
            Status::Undecided => Self::Undecided,
            Status::Passed => Self::Passed,
            Status::Answered => Self::Plain,
        }
    }

    fn of_diagnostic(diagnostic: &Diagnostic) -> Self {
        match diagnostic.severity {
            Severity::Error => Self::Error,
            Severity::Failure => Self::Failed,
            Severity::Undecided => Self::Undecided,
            Severity::Warning => Self::Plain,
        }
    }

    fn of_puzzle(puzzle: &PuzzleOutcome) -> Self {
        let of_results = puzzle.results.iter().map(|result| Self::of_status(result.status));
        of_results.chain(diagnostics(puzzle).map(Self::of_diagnostic)).min().unwrap_or(Self::Plain)
    }

    pub fn is_fault(self) -> bool {
        self < Self::Passed
    }

    pub fn badge(self) -> &'static str {
        match self {
            Self::Error => "<span class=\"badge bad\">✗ error</span>",
            Self::Failed => "<span class=\"badge bad\">✗ failed</span>",
            Self::Undecided => "<span class=\"badge warn\">? undecided</span>",
            Self::Passed => "<span class=\"badge good\">✓ passed</span>",
            Self::Plain => "",
        }
    }
}

impl Chapter {
    pub fn with_answers(outcome: &FileOutcome) -> Self {
        let listing = listing(outcome);
        let mut chapter =
            Self::of(outcome, outcome.puzzles.iter().collect(), Standing::of_puzzle, |puzzle| {
                let mut body = String::new();
                write_puzzle(&mut body, puzzle, &outcome.sources, listing.as_ref());
                (gravest(diagnostics(puzzle)), body)
            });
        chapter.tally = Tally::of(outcome);
        chapter.entries.extend(Entry::of_diagnostics(
            outcome.name(),
            &outcome.diagnostics,
            &outcome.sources,
        ));
        let is_in_a_puzzle = |offset: usize| {
            outcome.puzzles.iter().take(100).any(|puzzle| puzzle.span.range().contains(&offset))
        };
        chapter.source = listing
            .filter(|it| !it.tokens.iter().all(|token| is_in_a_puzzle(token.range.start)))
            .map(|listing| {
                let mut source = String::new();
                listing.block(&mut source, 0..listing.text.len());
                source
            });
        chapter
    }

    /// Nothing here depends on an answer: not the order, not a count, not a mark.
    pub fn for_students(outcome: &FileOutcome) -> Self {
        let handout = listing(outcome).map(Handout::new);
        let puzzles = outcome.puzzles.iter().filter(|puzzle| puzzle.kind.is_some()).collect();
        Self::of(
            outcome,
            puzzles,
            |_| Standing::Plain,
            |puzzle| {
                let mut body = String::new();
                exhibits::write(&mut body, &puzzle.exhibits);
                handout.iter().for_each(|handout| handout.write(&mut body, puzzle.span));
                (String::new(), body)
            },
        )
    }

    /// `write` gives an entry's remark and body. Where room runs out, the gravest keep theirs.
    fn of(
        outcome: &FileOutcome,
        puzzles: Vec<&PuzzleOutcome>,
        standing: fn(&PuzzleOutcome) -> Standing,
        write: impl Fn(&PuzzleOutcome) -> (String, String),
    ) -> Self {
        let (all, mut bytes) = (puzzles.len(), 0);
        let mut ranked: Vec<_> =
            puzzles.into_iter().enumerate().map(|(at, it)| (standing(it), at, it)).collect();
        ranked.sort_by_key(|(standing, ..)| !standing.is_fault());
        let entry = |(standing, at, puzzle): (Standing, usize, &PuzzleOutcome)| {
            let (remark, body) = (bytes < MAX_BYTES).then(|| write(puzzle)).unzip();
            bytes += body.as_ref().map_or(0, String::len);
            let title = match (&puzzle.name, puzzle.kind) {
                (Some(name), _) => clip(name, LONGEST_TITLE),
                (None, Some(_)) => format!("Puzzle {}", at + 1),
                (None, None) => "Questions outside any puzzle".to_owned(),
            };
            (
                at,
                Entry {
                    title,
                    kind: puzzle.kind.unwrap_or_default(),
                    standing,
                    remark: remark.unwrap_or_default(),
                    body,
                },
            )
        };
        let mut entries: Vec<(usize, Entry)> =
            ranked.into_iter().take(MAX_ENTRIES).map(entry).collect();
        entries.sort_by_key(|entry| entry.0);
        Self {
            name: outcome.name().to_owned(),
            entries_left_out: all - entries.len(),
            entries: entries.into_iter().map(|entry| entry.1).collect(),
            tally: Tally { files: 1, puzzles: all, ..Tally::default() },
            source: None,
        }
    }
}

impl Entry {
    /// `None` if there are none.
    pub fn of_diagnostics(title: &str, all: &[Diagnostic], sources: &Sources) -> Option<Self> {
        let standing = all.iter().map(Standing::of_diagnostic).min()?;
        let mut body = String::new();
        write_diagnostics(&mut body, all, sources);
        Some(Self {
            title: title.to_owned(),
            kind: "",
            standing,
            remark: gravest(all.iter()),
            body: Some(body),
        })
    }
}

fn listing(outcome: &FileOutcome) -> Option<Listing<'_>> {
    outcome.params.as_ref().map(|_| Listing::new(&outcome.sources.get(SourceId(0)).text))
}

fn diagnostics(puzzle: &PuzzleOutcome) -> impl Iterator<Item = &Diagnostic> {
    puzzle.results.iter().flat_map(|result| &result.diagnostics).chain(&puzzle.diagnostics)
}

fn gravest<'a>(all: impl Iterator<Item = &'a Diagnostic>) -> String {
    all.min_by_key(|it| Standing::of_diagnostic(it))
        .map(|it| clip(&it.message, LONGEST_TITLE))
        .unwrap_or_default()
}

fn write_puzzle(
    out: &mut String,
    puzzle: &PuzzleOutcome,
    sources: &Sources,
    listing: Option<&Listing>,
) {
    out.push_str("<div class=\"statement\">");
    if let Some(listing) =
        listing.filter(|_| puzzle.kind.is_some() && puzzle.span.source == SourceId(0))
    {
        out.push_str("<div class=\"source\">");
        listing.block(out, puzzle.span.range());
        out.push_str("</div>");
    }
    // The graph comes last, and is not drawn twice.
    let has_graph = |it: &Exhibit| matches!(it, Exhibit::ConstraintGraph(_) | Exhibit::Ac3(_) | Exhibit::SearchTree(_));
    let is_drawn_below = puzzle.results.iter().flat_map(|result| &result.exhibits).any(has_graph);
    match puzzle.exhibits.split_last() {
        Some((last, others)) if has_graph(last) && is_drawn_below => exhibits::write(out, others),
        _ => exhibits::write(out, &puzzle.exhibits),
    }
    out.push_str("</div>");
    write_diagnostics(out, &puzzle.diagnostics, sources);

    let mut results: Vec<&QuestionOutcome> = puzzle.results.iter().collect();
    if results.len() > MAX_RESULTS {
        results.sort_by_key(|result| !Standing::of_status(result.status).is_fault());
    }
    let mut shown = 0;
    while shown < results.len().min(MAX_RESULTS) && out.len() < MAX_BYTES_OF_A_PUZZLE {
        write_result(out, results[shown], sources);
        shown += 1;
    }
    cut_note(out, results.len() - shown, "result");
}

fn write_result(out: &mut String, result: &QuestionOutcome, sources: &Sources) {
    let badge = Standing::of_status(result.status).badge();
    put!(out, "<div class=\"result\"><h4>{badge}<span>");
    if let Some(label) = &result.label {
        put!(out, "{} ", Escaped(&clip(label, LONGEST_TITLE)));
    }
    let text = clip(&result.text, LONGEST_TITLE);
    put!(
        out,
        "<code><span class=\"keyword\">{}</span> {}</code>",
        result.keyword(),
        Escaped(&text)
    );
    if !result.loops.is_empty() {
        put!(
            out,
            " <span class=\"faint\">({})</span>",
            Escaped(&clip(&result.loops, LONGEST_TITLE))
        );
    }
    out.push_str("</span></h4>");
    match &result.value {
        Some(value) if !result.is_expectation && result.exhibits.is_empty() => {
            put!(
                out,
                "<p class=\"answer\"><code>{}</code></p>",
                Escaped(&clip(&value.text, LONGEST_VALUE))
            );
            cut_note(out, value.text.chars().count().saturating_sub(LONGEST_VALUE), "character");
        }
        _ => exhibits::write(out, &result.exhibits),
    }
    write_diagnostics(out, &result.diagnostics, sources);
    out.push_str("</div>");
}

fn write_diagnostics(out: &mut String, all: &[Diagnostic], sources: &Sources) {
    for diagnostic in all.iter().take(MAX_RESULTS) {
        let tone = if diagnostic.severity >= Severity::Failure { "bad" } else { "warn" };
        let (severity, code) = (diagnostic.severity.name(), diagnostic.code.name);
        let message = clip(&diagnostic.message, LONGEST_VALUE);
        put!(
            out,
            "<div class=\"diagnostic is-{tone}\"><p><code class=\"{tone}\">{severity}[{code}]</code> "
        );
        put!(out, "<b>{}</b></p>", Escaped(&message));
        if !diagnostic.labels.is_empty() {
            put!(
                out,
                "<pre tabindex=\"0\">{}</pre>",
                Escaped(&terminal::plain_excerpt(diagnostic, sources))
            );
        }
        paragraphs(out, diagnostic.notes.iter().map(|note| clip(note, LONGEST_VALUE)));
        exhibits::write(out, &diagnostic.exhibits);
        paragraphs(out, diagnostic.help.iter().map(|help| format!("Help: {help}")));
        out.push_str("</div>");
    }
    cut_note(out, all.len().saturating_sub(MAX_RESULTS), "diagnostic");
}
