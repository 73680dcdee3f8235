//! The JSON report's document, as YAML.

use serde::Serialize;
use serde_json::Value;

use super::clean::is_unsafe;
use super::document::{Closing, Heading, Problem, Question, VERSION};
use super::{Out, Report, Tally, json};
use crate::outcome::{Diagnostic, FileOutcome, Sources};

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
        list("puzzles", outcome.puzzles.iter(), "  ", out, |puzzle, out| {
            item(&Heading::new(puzzle, sources, self.stats), "  ", out);
            list("results", puzzle.results.iter(), "    ", out, |result, out| {
                item(&Question::new(result, sources), "    ", out);
            });
        });
    }

    fn closing(&self, tally: &Tally, faults: &[Diagnostic]) -> String {
        let no_files = if tally.files == 0 { " []" } else { "" };
        format!("{no_files}\n{}\n", write(&Closing::new(tally, faults, &Sources::default())))
    }
}

/// One more field of the item just written, whose value is a list.
fn list<I: Iterator>(key: &str, items: I, indent: &str, out: Out, write: impl Fn(I::Item, Out)) {
    let mut items = items.peekable();
    out(&format!("\n{indent}{key}:{}", if items.peek().is_none() { " []" } else { "" }));
    items.for_each(|item| write(item, out));
}

fn item(fields: &impl Serialize, indent: &str, out: Out) {
    for line in write(&[fields]).split('\n') {
        ["\n", indent, line].into_iter().for_each(&mut *out);
    }
}

fn write(document: &impl Serialize) -> String {
    block(&serde_json::to_value(document).expect("a report is plain data"))
}

/// `serde_yaml` cannot be asked for double quotes, so it writes the parts that need none.
fn block(value: &Value) -> String {
    let nested = |value: &Value| block(value).replace('\n', "\n  ");
    let entry = |(key, value): (&String, &Value)| {
        let key = block(&key.as_str().into());
        // YAML allows a key of over 1,024 characters only after a `?`.
        let key = if key.len() > 1000 { format!("? {key}\n") } else { key };
        match value {
            Value::Array(items) if !items.is_empty() => format!("{key}:\n{}", block(value)),
            Value::Object(map) if !map.is_empty() => format!("{key}:\n  {}", nested(value)),
            _ => format!("{key}: {}", block(value)),
        }
    };
    let lines: Vec<String> = match value {
        // Starting the writer costs far more than a key or a number takes to write.
        Value::String(text) if is_bare_word(text) => return text.clone(),
        Value::Null | Value::Bool(_) | Value::Number(_) => return value.to_string(),
        _ if !has_quotes(value) => {
            let written = serde_yaml::to_string(value).expect("a report is plain data");
            return written.trim_end_matches('\n').into();
        }
        Value::Array(items) => items.iter().map(|item| format!("- {}", nested(item))).collect(),
        Value::Object(map) => map.iter().map(entry).collect(),
        // A JSON string is a YAML one.
        Value::String(_) => return json::line(value),
    };
    lines.join("\n")
}

fn is_bare_word(text: &str) -> bool {
    text.bytes().all(|byte| byte.is_ascii_lowercase() || byte == b'_')
        && !["", "null", "true", "false"].contains(&text)
        && !needs_quotes(text)
}

fn has_quotes(value: &Value) -> bool {
    match value {
        Value::String(text) => needs_quotes(text),
        Value::Array(items) => items.iter().any(has_quotes),
        Value::Object(map) => map.iter().any(|(key, item)| needs_quotes(key) || has_quotes(item)),
        _ => false,
    }
}

/// Whether a string, left bare, could pass for a CI command, or for no string to a YAML 1.1 reader.
fn needs_quotes(text: &str) -> bool {
    let words = ["y", "n", "yes", "no", "on", "off", "=", "<<"];
    text.contains(is_unsafe)
        || ["::", "##"].iter().any(|mark| text.contains(mark))
        || words.iter().any(|word| text.eq_ignore_ascii_case(word))
        || text.trim_start_matches(['-', '+', '.']).starts_with(|it: char| it.is_ascii_digit())
}
