//! `JUnit` XML: a suite for each spec, and a case for each question or stray diagnostic.

use std::fmt::Write;

use rustc_hash::FxHashMap;

use super::clean::break_command_marks;
use super::{Out, Report, Tally, clean, terminal};
use crate::outcome::source::{Sources, Span};
use crate::outcome::{Diagnostic, FileOutcome, PuzzleOutcome, QuestionOutcome, Severity, Status};

pub struct Junit {
    pub stats: bool,
}

impl Report for Junit {
    fn opening(&self) -> String {
        "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites name=\"puz\">\n".to_owned()
    }

    fn write_part(&self, name: &str, outcome: &FileOutcome, out: Out) {
        let seconds = outcome.puzzles.iter().map(|puzzle| puzzle.time.as_secs_f64()).sum();
        let cases =
            || outcome.puzzles.iter().flat_map(cases_of).chain(strays(None, &outcome.diagnostics));
        suite(name, cases, self.stats.then_some(seconds), &outcome.sources, out);
    }

    fn closing(&self, _: &Tally, faults: &[Diagnostic]) -> String {
        let mut closing = String::new();
        if !faults.is_empty() {
            let out: Out = &mut |piece| closing.push_str(piece);
            suite("puz", || strays(None, faults), None, &Sources::default(), out);
        }
        closing + "</testsuites>\n"
    }
}

/// A question, or else one diagnostic.
struct Case<'a> {
    puzzle: Option<&'a str>,
    question: Option<&'a QuestionOutcome>,
    faults: &'a [Diagnostic],
}

fn cases_of(puzzle: &PuzzleOutcome) -> impl Iterator<Item = Case<'_>> {
    let title = puzzle.name.as_deref().or(puzzle.kind);
    (puzzle.results.iter())
        .map(move |it| Case { puzzle: title, question: Some(it), faults: &it.diagnostics })
        .chain(strays(title, &puzzle.diagnostics))
}

fn strays<'a>(puzzle: Option<&'a str>, faults: &'a [Diagnostic]) -> impl Iterator<Item = Case<'a>> {
    faults.chunks(1).map(move |faults| Case { puzzle, question: None, faults })
}

fn suite<'a, I: Iterator<Item = Case<'a>>>(
    name: &str,
    cases: impl Fn() -> I,
    seconds: Option<f64>,
    sources: &Sources,
    out: Out,
) {
    let (name, tests) = (escape(name), cases().count());
    let with_tag = |tag| cases().filter(|case| case.tag() == Some(tag)).count();
    let (failures, errors) = (with_tag("failure"), with_tag("error"));
    let counts = format!("tests=\"{tests}\" failures=\"{failures}\" errors=\"{errors}\"");
    let time = seconds.map(|seconds| format!(" time=\"{seconds:.3}\"")).unwrap_or_default();
    out(&format!("  <testsuite name=\"{name}\" {counts}{time}>\n"));
    // Viewers merge cases of one name, so repeats are numbered.
    let mut uses_by_hash: FxHashMap<u64, u32> = FxHashMap::default();
    let mut repeats = terminal::Repeats::default();
    for case in cases() {
        let title = escape(&case.name());
        let uses = uses_by_hash.entry(xxhash_rust::xxh3::xxh3_64(title.as_bytes())).or_default();
        *uses += 1;
        let number = if *uses > 1 { format!(" #{uses}") } else { String::new() };
        out(&format!("    <testcase classname=\"{name}\" name=\"{title}{number}\""));
        if let Some(span) = case.span() {
            let source = sources.get(span.source);
            out(&format!(
                " file=\"{}\" line=\"{}\"",
                escape(&source.name),
                source.line(span.start)
            ));
        }
        let body = case.body(sources, &mut repeats);
        out(&if body.is_empty() {
            "/>\n".to_owned()
        } else {
            format!(">\n{body}    </testcase>\n")
        });
    }
    out("  </testsuite>\n");
}

impl Case<'_> {
    fn worst(&self) -> Option<&Diagnostic> {
        self.faults.iter().max_by_key(|fault| fault.severity)
    }

    /// Undecided is an error, not a skip, which most CI systems would count as a pass.
    fn tag(&self) -> Option<&'static str> {
        match (self.question.map(|question| question.status), self.worst().map(|it| it.severity)) {
            (Some(Status::Failed), _) | (None, Some(Severity::Failure)) => Some("failure"),
            (Some(Status::Undecided | Status::Error), _)
            | (None, Some(Severity::Undecided | Severity::Error)) => Some("error"),
            _ => None,
        }
    }

    fn span(&self) -> Option<Span> {
        self.question.map(|question| question.span).or_else(|| self.worst()?.span())
    }

    fn name(&self) -> String {
        let mut name = self.puzzle.map(|title| format!("{title}: ")).unwrap_or_default();
        if let Some(question) = self.question {
            let _ = write!(name, "{} {}", question.keyword(), question.title());
            if !question.loops.is_empty() {
                let _ = write!(name, " ({})", question.loops);
            }
        } else {
            name.extend(self.worst().map(|fault| fault.code.name));
        }
        name
    }

    fn body(&self, sources: &Sources, repeats: &mut terminal::Repeats) -> String {
        // Drawing source lines is slow, so a place that has been drawn often gets only its notes.
        let describe = |fault: &Diagnostic| {
            if repeats.admits(fault) {
                terminal::plain_diagnostic(fault, sources)
            } else {
                fault.notes.join("\n") + "\n"
            }
        };
        let text: String = self.faults.iter().map(describe).collect();
        let text = text.lines().map(escape).collect::<Vec<_>>().join("\n");
        let mut body = match (self.tag(), self.worst()) {
            (Some(tag), Some(worst)) => {
                let (code, message) = (worst.code.name, escape(&worst.message));
                format!("      <{tag} type=\"{code}\" message=\"{message}\">{text}</{tag}>\n")
            }
            (Some(tag), None) => {
                format!("      <{tag} message=\"this follows from an earlier fault\"/>\n")
            }
            (None, Some(_)) => format!("      <system-err>{text}</system-err>\n"),
            (None, None) => String::new(),
        };
        if let Some(answer) =
            self.question.filter(|it| !it.is_expectation).and_then(|it| it.value.as_ref())
        {
            let _ = writeln!(body, "      <system-out>{}</system-out>", escape(&answer.text));
        }
        body
    }
}

/// One line as XML 1.0 text, which has no way at all to write most control characters.
fn escape(text: &str) -> String {
    let mut escaped = String::with_capacity(text.len());
    for character in clean(text).chars() {
        match character {
            '&' => escaped.push_str("&amp;"),
            '<' => escaped.push_str("&lt;"),
            '>' => escaped.push_str("&gt;"),
            '"' => escaped.push_str("&quot;"),
            '\u{fffe}' | '\u{ffff}' => escaped.push('\u{fffd}'),
            _ => escaped.push(character),
        }
    }
    break_command_marks(escaped, "&#35;")
}
