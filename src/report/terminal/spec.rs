//! One spec's puzzles, answers and diagnostics, in the order in which they ran.

use super::{Page, Repeats, Screen, Text, Tone, diagnostic, exhibits};
use crate::outcome::{
    Diagnostic, FileOutcome, Part, PuzzleOutcome, QuestionOutcome, SourceId, Sources, Status, clip,
    count, grouped,
};
use crate::report::Out;

/// In characters. The machine formats have every value in full.
const LONGEST_VALUE: usize = 1_000_000;
const LONGEST_TITLE: usize = 400;

#[derive(Clone, Copy)]
pub struct Terminal {
    pub screen: Screen,
    /// Whether to show answers and what passed, besides what is wrong.
    pub everything: bool,
    /// Whether to put each spec's path above its answers.
    pub headings: bool,
    pub stats: bool,
}

pub fn draw(options: Terminal, name: &str, outcome: &FileOutcome, out: Out) {
    let (sources, repeats) = (&outcome.sources, Repeats::default());
    let mut writer = Writer { options, sources, repeats, out, ends_in_text: false };
    // A diagnostic with no place in the spec does not say whose it is.
    let is_elsewhere = |it: &Diagnostic| it.labels.iter().all(|at| at.span.source != SourceId(0));
    if options.headings && (options.everything || outcome.all_diagnostics().any(is_elsewhere)) {
        writer.write(0, |page| {
            let rule = "─".repeat(page.width().saturating_sub(Text::from(name).width() + 4));
            page.line(Tone::Faint.of("── ") + Tone::Accent.of(name) + " " + Tone::Faint.of(rule));
        });
    }
    for puzzle in &outcome.puzzles {
        if options.everything {
            writer.answers(puzzle);
            writer.gap();
        } else {
            writer.faults(name, puzzle);
        }
    }
    writer.diagnostics(0, &outcome.diagnostics);
    if let more @ 1.. = writer.repeats.held_back {
        let notice = format!("… and {more} more like those above; `--format json` lists them");
        writer.write(0, |page| page.wrapped(notice));
    }
    writer.gap();
}

/// Writes a page at a time, so that a long report is never held whole.
struct Writer<'a> {
    options: Terminal,
    sources: &'a Sources,
    repeats: Repeats,
    out: Out<'a>,
    ends_in_text: bool,
}

impl Writer<'_> {
    fn write(&mut self, depth: usize, draw: impl FnOnce(&mut Page)) {
        let mut page = Page::new(self.options.screen);
        page.indented_by(depth, draw);
        if !page.is_empty() {
            self.ends_in_text = page.ends_in_text();
            (self.out)(&page.finish());
        }
    }

    fn gap(&mut self) {
        if std::mem::take(&mut self.ends_in_text) {
            (self.out)("\n");
        }
    }

    fn answers(&mut self, puzzle: &PuzzleOutcome) {
        let depth = usize::from(puzzle.kind.is_some());
        self.write(0, |page| title(puzzle).into_iter().for_each(|title| page.wrapped(title)));
        let prose = |page: &mut Page, text: &str| text.lines().for_each(|line| page.wrapped(line));
        self.write(depth, |page| puzzle.introduction().for_each(|text| prose(page, text)));
        self.write(depth, |page| puzzle.exhibits.iter().for_each(|it| exhibits::draw(page, it)));
        for part in puzzle.parts() {
            match part {
                Part::Text(text) => self.write(depth, |page| prose(page, text)),
                Part::Result(result) => {
                    self.write(depth, |page| question(page, result));
                    self.diagnostics(depth + 1, &result.diagnostics);
                }
            }
        }
        self.diagnostics(depth, &puzzle.diagnostics);
        if self.options.stats && puzzle.kind.is_some() {
            self.write(depth, |page| page.line(stats(puzzle)));
        }
    }

    fn faults(&mut self, name: &str, puzzle: &PuzzleOutcome) {
        let of_results = puzzle.results.iter().flat_map(|result| &result.diagnostics);
        let shown: Vec<&Diagnostic> =
            of_results.chain(&puzzle.diagnostics).filter(|it| self.repeats.admits(it)).collect();
        if self.options.stats {
            if let Some(title) = title(puzzle) {
                let line = Text::from(name) + ": " + title + "  " + stats(puzzle);
                self.write(0, |page| page.line(line));
            }
        } else if puzzle.name.is_some() && !shown.is_empty() {
            self.write(0, |page| page.wrapped(title(puzzle).unwrap_or_default()));
        }
        for fault in shown {
            self.diagnostic(0, fault);
        }
    }

    fn diagnostics(&mut self, depth: usize, diagnostics: &[Diagnostic]) {
        for fault in diagnostics {
            if self.repeats.admits(fault) {
                self.diagnostic(depth, fault);
            }
        }
    }

    fn diagnostic(&mut self, depth: usize, fault: &Diagnostic) {
        let sources = self.sources;
        self.write(depth, |page| diagnostic::draw(page, fault, sources));
        self.gap();
    }
}

fn title(puzzle: &PuzzleOutcome) -> Option<Text> {
    let kind = puzzle.kind?;
    let Some(name) = &puzzle.name else { return Some(Tone::Strong.of(kind)) };
    Some(Tone::Strong.of(clip(name, LONGEST_TITLE)) + Tone::Faint.of(format!(" ({kind})")))
}

fn stats(puzzle: &PuzzleOutcome) -> Text {
    let nodes = count(grouped(puzzle.nodes), "node");
    Tone::Faint.of(format!("{nodes} in {:.3} s", puzzle.time.as_secs_f64()))
}

fn question(page: &mut Page, result: &QuestionOutcome) {
    let tone = if result.status == Status::Answered { Tone::Accent } else { Tone::Plain };
    let mut title = tone.of(clip(result.title(), LONGEST_TITLE));
    if !result.loops.is_empty() {
        title += Tone::Faint.of(format!(" ({})", clip(&result.loops, LONGEST_TITLE)));
    }
    match result.status {
        Status::Answered => answer(page, title, result),
        Status::Passed => page.hanging(Tone::Good.of("✓ "), title),
        Status::Undecided => page.hanging(Tone::Warning.of("? "), title),
        Status::Failed | Status::Error => page.hanging(Tone::Bad.of("✗ "), title),
    }
}

fn answer(page: &mut Page, title: Text, result: &QuestionOutcome) {
    if !result.exhibits.is_empty() {
        page.wrapped(title);
        page.indented(|page| result.exhibits.iter().for_each(|it| exhibits::draw(page, it)));
        return;
    }
    let whole = result.value.as_ref().map_or("", |value| &value.text);
    let value = clip(whole, LONGEST_VALUE);
    let is_cut = value != whole;
    let value = Text::from(value);
    if title.width() + " = ".len() + value.width() <= page.width() {
        let sign = if result.label.is_some() { ": " } else { " = " };
        return page.line(title + Tone::Faint.of(sign) + value);
    }
    page.wrapped(title);
    page.indented(|page| {
        page.wrapped(value);
        if is_cut {
            page.line(Tone::Faint.of("The rest is left out here; `--format json` has it all."));
        }
    });
}
