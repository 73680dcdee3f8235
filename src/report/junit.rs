//! `JUnit` XML: a suite for each spec, and a case for each question or stray diagnostic.

use std::fmt::Write;
use std::time::Duration;

use quick_junit::{NonSuccessKind, TestCase, TestCaseStatus, TestSuite};
use rustc_hash::FxHashMap;

use super::clean::break_command_marks;
use super::{Out, Place, Report, Tally, clean, terminal};
use crate::outcome::{
    Diagnostic, FileOutcome, PuzzleOutcome, QuestionOutcome, Severity, Sources, Span, Status,
};

/// How many cases are held in memory at once.
const BATCH: usize = 1000;

pub struct Junit {
    pub stats: bool,
}

impl Report for Junit {
    fn opening(&self) -> String {
        "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites name=\"puz\">\n".to_owned()
    }

    fn write_part(&self, name: &str, outcome: &FileOutcome, out: Out) {
        let time = outcome.puzzles.iter().map(|puzzle| puzzle.time).sum();
        let cases =
            || outcome.puzzles.iter().flat_map(cases_of).chain(strays(None, &outcome.diagnostics));
        suite(name, cases, self.stats.then_some(time), &outcome.sources, out);
    }

    fn closing(&self, tally: &Tally, faults: &[Diagnostic]) -> String {
        let mut closing = String::new();
        if !faults.is_empty() {
            let out: Out = &mut |piece| closing.push_str(piece);
            suite("puz", || strays(None, faults), None, &Sources::default(), out);
        } else if tally.exit_code() == 0 && tally.passed + tally.answered + tally.warnings == 0 {
            // Jenkins and others fail a report with no case, which an empty shard would write.
            let mut suite = TestSuite::new("puz");
            let mut case = TestCase::new("nothing to run", TestCaseStatus::skipped());
            case.set_classname("puz");
            suite.add_test_case(case);
            closing = serialize(suite);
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
    time: Option<Duration>,
    sources: &Sources,
    out: Out,
) {
    let mut suite = TestSuite::new(plain(name));
    let with_kind = |kind| cases().filter(|case| case.kind() == Some(kind)).count();
    (suite.tests, suite.time) = (cases().count(), time);
    (suite.failures, suite.errors) =
        (with_kind(NonSuccessKind::Failure), with_kind(NonSuccessKind::Error));
    // Viewers merge cases of one name, so repeats are numbered.
    let mut uses_by_hash: FxHashMap<u64, u32> = FxHashMap::default();
    let mut repeats = terminal::Repeats::default();
    let mut cases = cases().map(|case| {
        let mut test = case.to_test(sources, &mut repeats);
        let uses =
            uses_by_hash.entry(xxhash_rust::xxh3::xxh3_64(test.name.as_bytes())).or_default();
        *uses += 1;
        if *uses > 1 {
            test.name = format!("{} #{uses}", test.name.as_str()).into();
        }
        test.set_classname(suite.name.clone());
        test
    });
    for start in (0..suite.tests.max(1)).step_by(BATCH) {
        let mut batch = suite.clone();
        batch.test_cases.extend(cases.by_ref().take(BATCH));
        // The suite's own tags are the first line and the last.
        let xml = serialize(batch);
        let from = if start == 0 { 0 } else { xml.find('\n').map_or(0, |end| end + 1) };
        let last_line = xml.trim_end().rfind('\n').map_or(0, |end| end + 1);
        out(&xml[from..if start + BATCH < suite.tests { last_line } else { xml.len() }]);
    }
}

/// quick-junit writes only whole reports, and ours come a suite at a time.
fn serialize(suite: TestSuite) -> String {
    let mut report = quick_junit::Report::new("puz");
    report.add_test_suite(suite);
    let xml = report.to_string().expect("writing to memory cannot fail");
    let lines = xml.lines().skip(2).take_while(|line| *line != "</testsuites>");
    break_command_marks(lines.flat_map(|line| [line, "\n"]).collect(), "&#35;")
}

impl Case<'_> {
    fn worst(&self) -> Option<&Diagnostic> {
        self.faults.iter().max_by_key(|fault| fault.severity)
    }

    /// Undecided is an error, not a skip, which most CI systems would count as a pass.
    fn kind(&self) -> Option<NonSuccessKind> {
        match (self.question.map(|question| question.status), self.worst().map(|it| it.severity)) {
            (Some(Status::Failed), _) | (None, Some(Severity::Failure)) => {
                Some(NonSuccessKind::Failure)
            }
            (Some(Status::Undecided | Status::Error), _)
            | (None, Some(Severity::Undecided | Severity::Error)) => Some(NonSuccessKind::Error),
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

    fn to_test(&self, sources: &Sources, repeats: &mut terminal::Repeats) -> TestCase {
        // Drawing source lines is slow, so a place that has been drawn often gets only its notes.
        let describe = |fault: &Diagnostic| {
            if repeats.admits(fault) {
                terminal::plain_diagnostic(fault, sources)
            } else {
                fault.notes.join("\n") + "\n"
            }
        };
        let text: String = self.faults.iter().map(describe).collect();
        let text = text.lines().map(plain).collect::<Vec<_>>().join("\n");
        let status = self.kind().map_or_else(TestCaseStatus::success, TestCaseStatus::non_success);
        let mut test = TestCase::new(plain(&self.name()), status);
        match (self.kind(), self.worst()) {
            (Some(_), Some(worst)) => {
                test.status.set_type(worst.code.name).set_message(plain(&worst.message));
                test.status.set_description(text);
            }
            (Some(_), None) => _ = test.status.set_message("this follows from an earlier fault"),
            (None, worst) => test.system_err = worst.map(|_| text.into()),
        }
        let answer = self.question.filter(|it| !it.is_expectation).and_then(|it| it.value.as_ref());
        test.system_out = answer.map(|answer| plain(&answer.text).into());
        if let Some(Place { path, line, .. }) = self.span().map(|span| Place::of(span, sources)) {
            test.extra.insert("file".into(), plain(path).into());
            test.extra.insert("line".into(), line.to_string().into());
        }
        test
    }
}

/// One line, with stand-ins for the characters that XML 1.0 cannot hold and quick-junit would drop.
fn plain(text: &str) -> String {
    clean(text).replace(['\u{fffe}', '\u{ffff}'], "\u{fffd}")
}
