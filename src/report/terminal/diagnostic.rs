//! A diagnostic for a person: what, where, the evidence and the way forward.

use rustc_hash::FxHashMap;

use super::{Page, Text, Tone, excerpt, exhibits};
use crate::outcome::wording::clip;
use crate::outcome::{Diagnostic, Severity};
use crate::source::{Sources, Span};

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

/// Holds back the diagnostics of a place that a loop has already shown many times.
#[derive(Default)]
pub struct Repeats {
    seen: FxHashMap<(&'static str, Option<Span>), usize>,
    pub held_back: usize,
}

impl Repeats {
    const MOST: usize = 20;

    pub fn admits(&mut self, diagnostic: &Diagnostic) -> bool {
        let seen = self.seen.entry((diagnostic.code.name, diagnostic.span())).or_default();
        *seen += 1;
        self.held_back += usize::from(*seen > Self::MOST);
        *seen <= Self::MOST
    }
}
