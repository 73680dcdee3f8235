//! The report for a person.

mod diagnostic;
mod excerpt;
mod exhibits;
mod page;
mod spec;
#[cfg(test)]
mod tests;
mod text;

pub use diagnostic::Repeats;
pub use page::{Align, Page, Screen};
pub use spec::Terminal;
pub use text::{Text, Tone};

use super::{Out, Report, Tally};
use crate::outcome::source::Sources;
use crate::outcome::wording::count;
use crate::outcome::{Diagnostic, Exhibit, FileOutcome};

impl Report for Terminal {
    fn write_part(&self, name: &str, outcome: &FileOutcome, out: Out) {
        spec::draw(*self, name, outcome, out);
    }

    fn closing(&self, tally: &Tally, faults: &[Diagnostic]) -> String {
        let mut page = Page::new(self.screen);
        for fault in faults {
            diagnostic::draw(&mut page, fault, &Sources::default());
            page.gap();
        }
        if tally.files > 0 || faults.is_empty() {
            page.line(summary(tally));
        }
        page.finish()
    }
}

fn summary(tally: &Tally) -> Text {
    let (sign, verdict) = match tally.exit_code() {
        0 => ("✓ ", Tone::Good),
        3 => ("? ", Tone::Warning),
        _ => ("✗ ", Tone::Bad),
    };
    let said = |number: usize, word: &str| (number, format!("{number} {word}"));
    let counted = |number: usize, noun: &str| (number, count(number, noun));
    let counts = [
        (Tone::Bad, counted(tally.errors, "error")),
        (Tone::Bad, said(tally.failed, "failed")),
        (Tone::Warning, said(tally.undecided, "undecided")),
        (Tone::Good, said(tally.passed, "passed")),
        (Tone::Plain, said(tally.answered, "answered")),
        (Tone::Warning, counted(tally.warnings, "warning")),
    ];
    let counts = (counts.into_iter())
        .filter(|(_, (number, _))| *number > 0)
        .map(|(tone, (_, words))| tone.of(words))
        .reduce(|all, next| all + ", " + next);
    let mut scope = vec![count(tally.files, "file")];
    scope.extend((tally.puzzles > 0).then(|| count(tally.puzzles, "puzzle")));
    scope.extend((tally.left_out > 0).then(|| format!("{} left out", tally.left_out)));
    verdict.of(sign)
        + counts.unwrap_or_else(|| "nothing was asked".into())
        + Tone::Faint.of(format!(" ({})", scope.join(", ")))
}

/// One diagnostic, for a command that reports by itself.
pub fn diagnostic(diagnostic: &Diagnostic, sources: &Sources, screen: Screen) -> String {
    let mut page = Page::new(screen);
    diagnostic::draw(&mut page, diagnostic, sources);
    page.finish()
}

pub fn plain_diagnostic(fault: &Diagnostic, sources: &Sources) -> String {
    diagnostic(fault, sources, Screen::PLAIN)
}

/// The source lines that a diagnostic points at, with its labels.
pub fn plain_excerpt(diagnostic: &Diagnostic, sources: &Sources) -> String {
    let mut page = Page::new(Screen::PLAIN);
    excerpt::draw(&mut page, &diagnostic.labels, sources);
    page.finish()
}

pub fn plain_exhibit(exhibit: &Exhibit) -> String {
    let mut page = Page::new(Screen::PLAIN);
    exhibits::draw(&mut page, exhibit);
    page.finish()
}
