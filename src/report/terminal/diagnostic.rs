//! A diagnostic for a person: what, where, the evidence and the way forward.

use rustc_hash::FxHashMap;

use super::{Page, Text, Tone, excerpt, exhibits};
use crate::outcome::source::{Sources, Span};
use crate::outcome::wording::clip;
use crate::outcome::{Diagnostic, Severity};

/// In characters, for a message, a note or a hint.
const LONGEST: usize = 4_000;

pub fn draw(page: &mut Page, diagnostic: &Diagnostic, sources: &Sources) {
    let heading = format!("{}[{}]", diagnostic.severity.name(), diagnostic.code.name);
    let message = Tone::Strong.of(format!(": {}", clip(&diagnostic.message, LONGEST)));
    page.wrapped(tone(diagnostic.severity).of(heading) + message);
    excerpt::draw(page, &diagnostic.labels, sources);
    page.indented(|page| {
        for note in &diagnostic.notes {
            paragraph(page, "note: ", note);
        }
        for exhibit in &diagnostic.exhibits {
            exhibits::draw(page, exhibit);
        }
        if let Some(help) = &diagnostic.help {
            paragraph(page, "help: ", help);
        }
    });
}

fn tone(severity: Severity) -> Tone {
    if severity >= Severity::Failure { Tone::Bad } else { Tone::Warning }
}

fn paragraph(page: &mut Page, lead: &str, text: &str) {
    for (index, line) in clip(text, LONGEST).lines().enumerate() {
        page.hanging(
            if index == 0 { Tone::Accent.of(lead) } else { Text::spaces(lead.len()) },
            line,
        );
    }
}

/// Holds back the diagnostics of a file that nobody would read: one more at a place that a loop has
/// shown many times, or one more of a code that has filled many screens.
#[derive(Default)]
pub struct Repeats {
    at_place: FxHashMap<(&'static str, Option<Span>), usize>,
    of_code: FxHashMap<&'static str, usize>,
    pub held_back: usize,
}

impl Repeats {
    const MOST_AT_A_PLACE: usize = 20;
    const MOST_OF_A_CODE: usize = 500;

    pub fn admits(&mut self, diagnostic: &Diagnostic) -> bool {
        let of_code = self.of_code.entry(diagnostic.code.name).or_default();
        let admitted = *of_code < Self::MOST_OF_A_CODE && {
            let at_place =
                self.at_place.entry((diagnostic.code.name, diagnostic.span())).or_default();
            *at_place += 1;
            *at_place <= Self::MOST_AT_A_PLACE
        };
        *(if admitted { of_code } else { &mut self.held_back }) += 1;
        admitted
    }
}
