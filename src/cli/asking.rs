//! Runs a spec with one question, asked of each puzzle, in place of its own.

use std::ops::Range;

use super::find::Spec;
use super::runner::Runner;
use crate::outcome::source::SourceId;
use crate::outcome::{Diagnostic, FileOutcome};
use crate::syntax;
use crate::syntax::ir::{Stmt, StmtKind};

/// The shortest question, which stands in for each one that is not to run.
const IDLE: &[u8] = b"ask 0";

/// With no question, only the set-up runs. A puzzle that does not know the question is not asked,
/// unless none does.
pub fn run(runner: &Runner, spec: &Spec, text: String, question: Option<&str>) -> FileOutcome {
    let (statements, mistakes) = syntax::parse(SourceId(0), &text);
    if !mistakes.is_empty() {
        return runner.run(spec, Ok(text));
    }
    let (mut bytes, mut ends) = (text.into_bytes(), Vec::new());
    Stmt::walk(&statements, &mut |statement| {
        if let StmtKind::Ask(_) | StmtKind::Expect(_) = statement.kind {
            silence(&mut bytes[statement.span.range()]);
        } else if let Some((_, span)) = statement.puzzle() {
            ends.extend(bytes[..span.end as usize].iter().rposition(|&byte| byte == b'}'));
        }
    });
    let silent = String::from_utf8_lossy(&bytes);
    let Some(question) = question else { return runner.run(spec, Ok(silent.into_owned())) };
    loop {
        let (text, places) = with_question(&silent, &ends, question);
        let outcome = runner.run(spec, Ok(text));
        let is_refused = |place: &Range<usize>| {
            let mut spans = outcome.diagnostics.iter().filter_map(Diagnostic::span);
            spans.any(|span| span.source == SourceId(0) && place.contains(&span.range().start))
        };
        let kept = ends.iter().zip(&places).filter(|(_, place)| !is_refused(place));
        let kept: Vec<usize> = kept.map(|(&end, _)| end).collect();
        if kept.is_empty() || kept.len() == ends.len() {
            return outcome;
        }
        ends = kept;
    }
}

/// Every line and column after it stays where it was.
fn silence(question: &mut [u8]) {
    for (at, byte) in question.iter_mut().enumerate() {
        let blank = if matches!(byte, b'\n' | b'\r') { *byte } else { b' ' };
        *byte = IDLE.get(at).copied().unwrap_or(blank);
    }
}

/// The text with the question before each of these closing braces, and where each copy lies.
fn with_question(text: &str, ends: &[usize], question: &str) -> (String, Vec<Range<usize>>) {
    let (mut asked, mut places, mut done) = (String::new(), Vec::new(), 0);
    for &end in ends {
        asked.push_str(&text[done..end]);
        let start = asked.len();
        asked.extend(["  ask ", question, " "]);
        places.push(start..asked.len());
        done = end;
    }
    (asked + &text[done..], places)
}
