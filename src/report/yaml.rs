//! The JSON report's document, as YAML.

use serde::Serialize;
use serde_yaml::Value;

use super::clean::{break_command_marks, is_unsafe};
use super::document::{Closing, Heading, Problem, Question, VERSION};
use super::{Out, Report, Tally};
use crate::outcome::source::Sources;
use crate::outcome::{Diagnostic, FileOutcome};

pub struct Yaml {
    pub stats: bool,
}

impl Report for Yaml {
    fn opening(&self) -> String {
        format!("version: {VERSION}\nfiles:")
    }

    fn write_part(&self, name: &str, outcome: &FileOutcome, out: Out) {
        let sources = &outcome.sources;
        item(&serde_json::json!({ "path": name }), "", out);
        list("diagnostics", outcome.all_diagnostics(), "  ", out, |fault, out| {
            item(&Problem::new(fault, sources), "  ", out);
        });
        list("puzzles", &outcome.puzzles, "  ", out, |puzzle, out| {
            item(&Heading::new(puzzle, sources, self.stats), "  ", out);
            list("results", &puzzle.results, "    ", out, |result, out| {
                item(&Question::new(result, sources), "    ", out);
            });
        });
    }

    fn closing(&self, tally: &Tally, faults: &[Diagnostic]) -> String {
        let no_files = if tally.files == 0 { " []" } else { "" };
        format!("{no_files}\n{}", write(&Closing::new(tally, faults, &Sources::default())))
    }
}

/// One more field of the item just written, whose value is a list.
fn list<T>(
    key: &str,
    items: impl IntoIterator<Item = T>,
    indent: &str,
    out: Out,
    write: impl Fn(T, Out),
) {
    let mut items = items.into_iter().peekable();
    out(&format!("\n{indent}{key}:{}", if items.peek().is_none() { " []" } else { "" }));
    items.for_each(|item| write(item, out));
}

fn item(fields: &impl Serialize, indent: &str, out: Out) {
    for line in write(&[fields]).lines() {
        ["\n", indent, line].into_iter().for_each(&mut *out);
    }
}

/// The writer cannot be asked for double quotes, but chooses them for a string that ends in this.
const QUOTE_ME: char = '\u{1}';
const QUOTE_ME_ESCAPED: &str = "\\x01\"";

fn write(document: &impl Serialize) -> String {
    let mut value = serde_yaml::to_value(document).expect("a report is plain data");
    mark_for_quotes(&mut value);
    let yaml = serde_yaml::to_string(&value).expect("a report is plain data");
    break_command_marks(yaml.replace(QUOTE_ME_ESCAPED, "\""), "\\x23")
}

fn mark_for_quotes(value: &mut Value) {
    match value {
        Value::String(text) if needs_quotes(text) => text.push(QUOTE_ME),
        Value::Sequence(items) => items.iter_mut().for_each(mark_for_quotes),
        Value::Mapping(entries) => {
            for (mut key, mut item) in std::mem::take(entries) {
                mark_for_quotes(&mut key);
                mark_for_quotes(&mut item);
                entries.insert(key, item);
            }
        }
        _ => {}
    }
}

/// Whether a string, left bare, could pass for a CI command, or for no string to a YAML 1.1 reader.
fn needs_quotes(text: &str) -> bool {
    let words = ["y", "n", "yes", "no", "on", "off", "=", "<<"];
    text.contains(is_unsafe)
        || ["::", "##", QUOTE_ME_ESCAPED].iter().any(|mark| text.contains(mark))
        || words.iter().any(|word| text.eq_ignore_ascii_case(word))
        || text
            .trim_start_matches(['-', '+', '.'])
            .starts_with(|first: char| first.is_ascii_digit())
}
