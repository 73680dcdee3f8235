//! `JUnit` XML: a suite for each spec, and a case for each question or stray diagnostic.

use std::fmt::Write;

use rustc_hash::FxHashMap;

use super::clean::break_command_marks;
use super::{Report, Tally, clean, terminal};
use crate::outcome::{Diagnostic, FileOutcome, Severity};
use crate::source::{Sources, Span};

pub struct Junit {
    pub stats: bool,
}

impl Report for Junit {
    fn opening(&self) -> String {
        "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites name=\"puz\">\n".to_owned()
    }

    fn part(&self, name: &str, outcome: &FileOutcome) -> String {
        let mut suite = Suite::new(name, &outcome.sources);
        for puzzle in &outcome.puzzles {
            let title = puzzle.name.as_deref().or(puzzle.kind);
            let prefix = title.map(|title| format!("{title}: ")).unwrap_or_default();
            for result in &puzzle.results {
                let mut name = format!("{prefix}{} {}", result.keyword(), result.title());
                if !result.loops.is_empty() {
                    let _ = write!(name, " ({})", result.loops);
                }
                let answer = result.value.as_ref().filter(|_| !result.is_expectation);
                let answer = answer.map(|value| value.text.as_str());
                suite.case(name, Some(result.span), &result.diagnostics, answer);
            }
            suite.strays(&prefix, &puzzle.diagnostics);
        }
        suite.strays("", &outcome.diagnostics);
        let seconds = outcome.puzzles.iter().map(|puzzle| puzzle.time.as_secs_f64()).sum();
        suite.finish(self.stats.then_some(seconds))
    }

    fn closing(&self, _: &Tally, faults: &[Diagnostic]) -> String {
        let sources = Sources::default();
        let mut suite = Suite::new("puz", &sources);
        suite.strays("", faults);
        let suite = if faults.is_empty() { String::new() } else { suite.finish(None) };
        suite + "</testsuites>\n"
    }
}

struct Suite<'a> {
    name: String,
    sources: &'a Sources,
    cases: String,
    /// Viewers merge cases of one name, so repeats are numbered.
    uses_of_name: FxHashMap<String, usize>,
    tests: usize,
    failures: usize,
    errors: usize,
}

impl<'a> Suite<'a> {
    fn new(name: &str, sources: &'a Sources) -> Self {
        let (cases, uses_of_name, tests, failures, errors) = Default::default();
        Self { name: escape(name), sources, cases, uses_of_name, tests, failures, errors }
    }

    fn strays(&mut self, prefix: &str, diagnostics: &[Diagnostic]) {
        for diagnostic in diagnostics {
            let name = format!("{prefix}{}", diagnostic.code.name);
            self.case(name, diagnostic.span(), std::slice::from_ref(diagnostic), None);
        }
    }

    fn case(&mut self, name: String, span: Option<Span>, faults: &[Diagnostic], out: Option<&str>) {
        self.tests += 1;
        let mut case =
            format!("    <testcase classname=\"{}\" name=\"{}", self.name, escape(&name));
        let uses = self.uses_of_name.entry(name).or_default();
        *uses += 1;
        if *uses > 1 {
            let _ = write!(case, " #{uses}");
        }
        if let Some(span) = span {
            let source = self.sources.get(span.source);
            let (file, line) = (escape(&source.name), source.line(span.start));
            let _ = write!(case, "\" file=\"{file}\" line=\"{line}");
        }
        let mut body = self.verdict(faults);
        if let Some(out) = out {
            let _ = writeln!(body, "      <system-out>{}</system-out>", escape(out));
        }
        let _ = if body.is_empty() {
            writeln!(self.cases, "{case}\"/>")
        } else {
            writeln!(self.cases, "{case}\">\n{body}    </testcase>")
        };
    }

    /// Undecided is an error, not a skip, which most CI systems would count as a pass.
    fn verdict(&mut self, faults: &[Diagnostic]) -> String {
        let Some(worst) = faults.iter().max_by_key(|fault| fault.severity) else {
            return String::new();
        };
        let text: String =
            faults.iter().map(|fault| terminal::plain_diagnostic(fault, self.sources)).collect();
        let text = text.lines().map(escape).collect::<Vec<_>>().join("\n");
        let (tag, counter) = match worst.severity {
            Severity::Warning => return format!("      <system-err>{text}</system-err>\n"),
            Severity::Failure => ("failure", &mut self.failures),
            Severity::Undecided | Severity::Error => ("error", &mut self.errors),
        };
        *counter += 1;
        let (code, message) = (worst.code.name, escape(&worst.message));
        format!("      <{tag} type=\"{code}\" message=\"{message}\">{text}</{tag}>\n")
    }

    fn finish(self, seconds: Option<f64>) -> String {
        let Self { name, cases, tests, failures, errors, .. } = self;
        let time = seconds.map(|seconds| format!(" time=\"{seconds:.3}\"")).unwrap_or_default();
        let counts = format!("tests=\"{tests}\" failures=\"{failures}\" errors=\"{errors}\"");
        format!("  <testsuite name=\"{name}\" {counts}{time}>\n{cases}  </testsuite>\n")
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
