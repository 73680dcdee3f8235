//! The report as one JSON document.

use std::io;

use serde::{Serialize, Serializer};

use super::clean::{break_command_marks, is_unsafe};
use super::document::{Closing, Heading, Problem, Question, VERSION};
use super::{Out, Report, Tally};
use crate::outcome::{Diagnostic, FileOutcome, Sources};

pub struct Json {
    pub stats: bool,
}

impl Report for Json {
    fn opening(&self) -> String {
        format!("{{\n  \"version\": {VERSION},\n  \"files\": [")
    }

    fn separator(&self) -> &'static str {
        ","
    }

    fn write_part(&self, path: &str, outcome: &FileOutcome, out: Out) {
        const LINE_BREAK: &str = "\n    ";
        let sources = &outcome.sources;
        let diagnostics = Array(|| outcome.all_diagnostics().map(|it| Problem::new(it, sources)));
        let puzzles = Array(|| {
            outcome.puzzles.iter().map(|puzzle| Puzzle {
                heading: Heading::new(puzzle, sources, self.stats),
                results: Array(|| puzzle.results.iter().map(|it| Question::new(it, sources))),
            })
        });
        out(LINE_BREAK);
        write(&File { path, diagnostics, puzzles }, LINE_BREAK, out);
    }

    fn closing(&self, tally: &Tally, faults: &[Diagnostic]) -> String {
        let (mut closing, sources) = (String::new(), Sources::default());
        write(&Closing::new(tally, faults, &sources), "\n", &mut |piece| closing.push_str(piece));
        format!("\n  ],{}\n", &closing[1..])
    }
}

#[derive(Serialize)]
struct File<'a, D, P> {
    path: &'a str,
    diagnostics: D,
    puzzles: P,
}

#[derive(Serialize)]
struct Puzzle<'a, R> {
    #[serde(flatten)]
    heading: Heading<'a>,
    results: R,
}

/// Items that are made one by one as they are written.
struct Array<F>(F);

impl<F: Fn() -> I, I: Iterator<Item: Serialize>> Serialize for Array<F> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.0())
    }
}

pub fn line(scalar: &serde_json::Value) -> String {
    let mut line = String::new();
    write(scalar, "", &mut |piece| line.push_str(piece));
    // YAML has no way to hold these two raw.
    line.replace('\u{fffe}', "\\ufffe").replace('\u{ffff}', "\\uffff")
}

fn write(value: &impl Serialize, line_break: &str, out: Out) {
    serde_json::to_writer_pretty(Escaper { line_break, out }, value)
        .expect("a report is plain data");
}

/// Indents, and escapes what JSON allows raw but a terminal or a CI log should not get. It relies on
/// `serde_json` writing each stretch of a string that it need not escape as one piece.
struct Escaper<'a> {
    line_break: &'a str,
    out: Out<'a>,
}

impl io::Write for Escaper<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let piece = str::from_utf8(bytes).map_err(io::Error::other)?;
        if bytes.iter().all(|&byte| matches!(byte, b' '..=b'~') && byte != b'#') {
            (self.out)(piece);
            return Ok(bytes.len());
        }
        for run in break_command_marks(piece.to_owned(), "\\u0023").split_inclusive(is_unsafe) {
            let safe = run.trim_end_matches(is_unsafe);
            (self.out)(safe);
            match run[safe.len()..].chars().next() {
                Some('\n') => (self.out)(self.line_break),
                Some(other) => (self.out)(&format!("\\u{:04x}", other as u32)),
                None => {}
            }
        }
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
