//! A puzzle in the answer key: its source, pictures, answers, expectations and diagnostics.

use super::badge::Badge;
use super::listing::Listing;
use super::{LONGEST_TITLE, cut_note, excerpt, exhibits, paragraphs, prose};
use crate::outcome::{
    Diagnostic, Exhibit, Part, PuzzleOutcome, QuestionOutcome, Severity, SourceId, Sources, clip,
};
use crate::report::markup::{Escaped, Worded, put};

const MAX_BYTES_OF_A_PUZZLE: usize = 3 << 20;
const MAX_RESULTS: usize = 200;
const LONGEST_VALUE: usize = 10_000;

pub fn write(out: &mut String, puzzle: &PuzzleOutcome, sources: &Sources, spec: Option<&Listing>) {
    prose(out, puzzle.introduction());
    out.push_str("<div class=\"statement\">");
    let is_listed = puzzle.kind.is_some() && puzzle.span.source == SourceId(0);
    if let Some(listing) = spec.filter(|_| is_listed) {
        out.push_str("<div class=\"source\">");
        listing.block(out, puzzle.span.range());
        out.push_str("</div>");
    }
    // The graph comes last, and is not drawn twice.
    let has_graph = |it: &Exhibit| {
        matches!(
            it,
            Exhibit::ConstraintGraph(_)
                | Exhibit::Ac3(_)
                | Exhibit::SearchTree(_)
                | Exhibit::Repairs(_)
                | Exhibit::StateGraph(_)
                | Exhibit::Search(_)
                | Exhibit::GameTree(_)
        )
    };
    let is_drawn_below = puzzle.results.iter().flat_map(|result| &result.exhibits).any(has_graph);
    match puzzle.exhibits.split_last() {
        Some((last, others)) if has_graph(last) && is_drawn_below => exhibits::write(out, others),
        _ => exhibits::write(out, puzzle.own_exhibits()),
    }
    out.push_str("</div>");
    write_diagnostics(out, &puzzle.diagnostics, sources);

    let mut parts: Vec<Part> = puzzle.parts().collect();
    if puzzle.results.len() > MAX_RESULTS {
        let is_fault = |it: &QuestionOutcome| Badge::of_status(it.status).is_fault();
        parts.sort_by_key(|part| !matches!(part, Part::Result(it) if is_fault(it)));
    }
    let mut shown = 0;
    for part in parts {
        match part {
            _ if shown == MAX_RESULTS || out.len() >= MAX_BYTES_OF_A_PUZZLE => break,
            Part::Text(text) => prose(out, [text]),
            Part::Result(result) => {
                write_result(out, result, sources);
                shown += 1;
            }
        }
    }
    cut_note(out, puzzle.results.len() - shown, "result");
}

fn write_result(out: &mut String, result: &QuestionOutcome, sources: &Sources) {
    let badge = Badge::of_status(result.status).markup();
    put!(out, "<div class=\"result\"><h4>{badge}<span>");
    if let Some(label) = &result.label {
        put!(out, "{} ", Escaped(&clip(label, LONGEST_TITLE)));
    }
    let (keyword, text) = (result.keyword(), Escaped(&clip(&result.text, LONGEST_TITLE)));
    put!(out, "<code><span class=\"keyword\">{keyword}</span> {text}</code>");
    if !result.loops.is_empty() {
        let loops = Escaped(&clip(&result.loops, LONGEST_TITLE));
        put!(out, " <span class=\"faint\">({loops})</span>");
    }
    out.push_str("</span></h4>");
    match &result.value {
        Some(value) if !result.is_expectation && result.exhibits.is_empty() => {
            let answer = Escaped(&clip(&value.text, LONGEST_VALUE));
            put!(out, "<p class=\"answer\"><code>{answer}</code></p>");
            cut_note(out, value.text.chars().count().saturating_sub(LONGEST_VALUE), "character");
        }
        _ => exhibits::write(out, &result.exhibits),
    }
    write_diagnostics(out, &result.diagnostics, sources);
    out.push_str("</div>");
}

pub fn write_diagnostics(out: &mut String, all: &[Diagnostic], sources: &Sources) {
    for diagnostic in all.iter().take(MAX_RESULTS) {
        let tone = if diagnostic.severity >= Severity::Failure { "bad" } else { "warn" };
        let (severity, code) = (diagnostic.severity.name(), diagnostic.code.name);
        let message = Worded(&clip(&diagnostic.message, LONGEST_VALUE));
        put!(out, "<div class=\"diagnostic is-{tone}\"><p><code class=\"{tone}\">");
        put!(out, "{severity}[{code}]</code> <b>{message}</b></p>");
        excerpt::write(out, &diagnostic.labels, sources);
        paragraphs(out, diagnostic.notes.iter().map(|note| clip(note, LONGEST_VALUE)));
        exhibits::write(out, &diagnostic.exhibits);
        paragraphs(out, diagnostic.help.iter().map(|help| format!("Help: {help}")));
        out.push_str("</div>");
    }
    cut_note(out, all.len().saturating_sub(MAX_RESULTS), "diagnostic");
}
