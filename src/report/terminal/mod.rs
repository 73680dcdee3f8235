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
use crate::outcome::{Diagnostic, Exhibit, FileOutcome, Sources, count};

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
    let tones = [Tone::Bad, Tone::Bad, Tone::Warning, Tone::Good, Tone::Plain, Tone::Warning];
    let counts = tones.into_iter().zip(tally.by_gravity()).filter(|(_, (number, _))| *number > 0);
    let counts = counts.map(|(tone, (number, word))| tone.of(format!("{number} {word}")));
    let counts = counts.reduce(|all, next| all + ", " + next);
    let mut scope = vec![count(tally.files, "file")];
    scope.extend((tally.puzzles > 0).then(|| count(tally.puzzles, "puzzle")));
    scope.extend((tally.left_out > 0).then(|| format!("{} left out", tally.left_out)));
    let counts = counts.unwrap_or_else(|| "nothing was asked".into());
    verdict.of(sign) + counts + Tone::Faint.of(format!(" ({})", scope.join(", ")))
}

/// One diagnostic, for a command that reports by itself.
pub fn diagnostic(diagnostic: &Diagnostic, sources: &Sources, screen: Screen) -> String {
    render(screen, |page| diagnostic::draw(page, diagnostic, sources))
}

pub fn plain_diagnostic(fault: &Diagnostic, sources: &Sources) -> String {
    diagnostic(fault, sources, Screen::PLAIN)
}

pub fn plain_exhibit(exhibit: &Exhibit) -> String {
    render(Screen::PLAIN, |page| exhibits::draw(page, exhibit))
}

fn render(screen: Screen, draw: impl FnOnce(&mut Page)) -> String {
    let mut page = Page::new(screen);
    draw(&mut page);
    page.finish()
}
