//! One spec's puzzles, answers and diagnostics, in the order in which they ran.

use super::{Page, Repeats, Terminal, Text, Tone, diagnostic, exhibits};
use crate::outcome::wording::{clip, count, grouped};
use crate::outcome::{Diagnostic, FileOutcome, PuzzleOutcome, QuestionOutcome, Status};
use crate::source::{SourceId, Sources};

/// In characters. The machine formats have every value in full.
const LONGEST_VALUE: usize = 1_000_000;
const LONGEST_TITLE: usize = 400;

pub fn draw(options: Terminal, name: &str, outcome: &FileOutcome) -> String {
    let mut page = Page::new(options.screen);
    let mut writer = Writer { options, sources: &outcome.sources, repeats: Repeats::default() };
    // A diagnostic with no place in the spec does not say whose it is.
    let is_unsigned =
        |it: &Diagnostic| it.labels.iter().all(|label| label.span.source != SourceId(0));
    if options.headings && (options.everything || outcome.all_diagnostics().any(is_unsigned)) {
        let rule = "─".repeat(page.width().saturating_sub(Text::from(name).width() + 4));
        page.line(Tone::Faint.of("── ") + Tone::Accent.of(name) + " " + Tone::Faint.of(rule));
    }
    for puzzle in &outcome.puzzles {
        if options.everything {
            writer.answers(&mut page, puzzle);
        } else {
            writer.faults(&mut page, name, puzzle);
        }
        page.gap();
    }
    writer.diagnostics(&mut page, &outcome.diagnostics);
    if writer.repeats.held_back > 0 {
        let more = writer.repeats.held_back;
        page.wrapped(format!(
            "… and {more} more at the same places; `--format json` lists them all"
        ));
    }
    page.gap();
    page.finish()
}

struct Writer<'a> {
    options: Terminal,
    sources: &'a Sources,
    repeats: Repeats,
}

impl Writer<'_> {
    fn answers(&mut self, page: &mut Page, puzzle: &PuzzleOutcome) {
        let mut body = |page: &mut Page| {
            for exhibit in &puzzle.exhibits {
                exhibits::draw(page, exhibit);
            }
            for result in &puzzle.results {
                question(page, result);
                if !result.diagnostics.is_empty() {
                    page.indented(|page| self.diagnostics(page, &result.diagnostics));
                }
            }
            self.diagnostics(page, &puzzle.diagnostics);
            if self.options.stats && puzzle.kind.is_some() {
                page.line(stats(puzzle));
            }
        };
        if let Some(title) = title(puzzle) {
            page.wrapped(title);
            page.indented(body);
        } else {
            body(page);
        }
    }

    fn faults(&mut self, page: &mut Page, name: &str, puzzle: &PuzzleOutcome) {
        let of_results = puzzle.results.iter().flat_map(|result| &result.diagnostics);
        let shown: Vec<&Diagnostic> =
            of_results.chain(&puzzle.diagnostics).filter(|it| self.repeats.admits(it)).collect();
        if self.options.stats {
            if let Some(title) = title(puzzle) {
                page.line(Text::from(name) + ": " + title + "  " + stats(puzzle));
            }
        } else if puzzle.name.is_some() && !shown.is_empty() {
            page.wrapped(title(puzzle).unwrap_or_default());
        }
        for fault in shown {
            diagnostic::draw(page, fault, self.sources);
            page.gap();
        }
    }

    fn diagnostics(&mut self, page: &mut Page, diagnostics: &[Diagnostic]) {
        for fault in diagnostics.iter().filter(|it| self.repeats.admits(it)) {
            diagnostic::draw(page, fault, self.sources);
            page.gap();
        }
    }
}

fn title(puzzle: &PuzzleOutcome) -> Option<Text> {
    let kind = puzzle.kind?;
    Some(match &puzzle.name {
        Some(name) => {
            Tone::Strong.of(clip(name, LONGEST_TITLE)) + Tone::Faint.of(format!(" ({kind})"))
        }
        None => Tone::Strong.of(kind),
    })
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
        page.line(
            title + Tone::Faint.of(if result.label.is_some() { ": " } else { " = " }) + value,
        );
        return;
    }
    page.wrapped(title);
    page.indented(|page| {
        page.wrapped(value);
        if is_cut {
            page.line(Tone::Faint.of("The rest is left out here; `--format json` has it all."));
        }
    });
}
