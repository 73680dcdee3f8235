//! A diagnostic for a person: what, where, the evidence and the way forward.

use rustc_hash::FxHashMap;

use super::{Page, Text, Tone, excerpt, exhibits};
use crate::outcome::{Diagnostic, Severity, Sources, Span, clip};

/// In characters, for a message, a note or a hint.
const LONGEST: usize = 4_000;

pub fn draw(page: &mut Page, diagnostic: &Diagnostic, sources: &Sources) {
    let heading = format!("{}[{}]", diagnostic.severity.name(), diagnostic.code.name);
    let message = Tone::Strong.of(format!(": {}", clip(&diagnostic.message, LONGEST)));
    let tone = if diagnostic.severity >= Severity::Failure { Tone::Bad } else { Tone::Warning };
    page.wrapped(tone.of(heading) + message);
    excerpt::draw(page, &diagnostic.labels, sources);
    page.indented(|page| {
        diagnostic.notes.iter().for_each(|note| paragraph(page, "note: ", note));
        diagnostic.exhibits.iter().for_each(|exhibit| exhibits::draw(page, exhibit));
        diagnostic.help.iter().for_each(|help| paragraph(page, "help: ", help));
    });
}

fn paragraph(page: &mut Page, lead: &str, text: &str) {
    for (index, line) in clip(text, LONGEST).lines().enumerate() {
        let lead = if index == 0 { Tone::Accent.of(lead) } else { Text::spaces(lead.len()) };
        page.hanging(lead, line);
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
        let code = diagnostic.code.name;
        let of_code = self.of_code.entry(code).or_default();
        let admitted = *of_code < Self::MOST_OF_A_CODE && {
            let at_place = self.at_place.entry((code, diagnostic.span())).or_default();
            *at_place += 1;
            *at_place <= Self::MOST_AT_A_PLACE
        };
        *(if admitted { of_code } else { &mut self.held_back }) += 1;
        admitted
    }
}
