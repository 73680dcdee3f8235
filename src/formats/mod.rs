//! The formats that `load` reads, as one tree with spans.

mod doubts;
mod fields;
mod json;
mod table;
#[cfg(test)]
mod tests;
mod tree;
mod yaml;

use std::borrow::Cow;
use std::path::Path;

use crate::model::budget::Budget;
use crate::outcome::Diagnostic;
use crate::outcome::source::{SourceId, Span};
use tree::Meter;

#[derive(Clone, Debug)]
pub struct Datum {
    pub kind: DatumKind,
    /// Its place in the data file.
    pub span: Span,
}

#[derive(Clone, Debug)]
pub enum DatumKind {
    None,
    Bool(bool),
    Int(i64),
    Text(String),
    List(Vec<Datum>),
    /// In the file's order, with no key twice.
    Map(Vec<(Datum, Datum)>),
}

/// Reads decoded text in the format that the extension of `name` stands for.
pub fn read(
    name: &str,
    source: SourceId,
    text: &str,
    budget: &Budget,
) -> Result<Datum, Diagnostic> {
    let (text, meter) = (&*without_fence(text), Meter::new(budget));
    match extension(name).as_str() {
        "yaml" | "yml" => yaml::read(source, text, None, meter),
        "json" => json::read(source, text, meter),
        "csv" => table::read(source, text, b',', meter),
        "tsv" => table::read(source, text, b'\t', meter),
        _ => lines(source, text, meter),
    }
}

/// A warning, if what [`read`] gave for this file may not be what its author meant.
pub fn doubt(name: &str, datum: &Datum) -> Option<Diagnostic> {
    matches!(extension(name).as_str(), "csv" | "tsv").then(|| doubts::number_as_text(datum))?
}

fn extension(name: &str) -> String {
    Path::new(name).extension().unwrap_or_default().to_string_lossy().to_lowercase()
}

/// Blanks out a Markdown code fence that was copied with the data, keeping every offset.
fn without_fence(text: &str) -> Cow<'_, str> {
    const FENCE: &str = "```";
    let inside = text.trim().strip_prefix(FENCE).and_then(|rest| rest.strip_suffix(FENCE));
    let Some(body) = inside.and_then(|inside| Some(&inside[inside.find(['\n', '\r'])?..])) else {
        return Cow::Borrowed(text);
    };
    let before = text.trim_end().len() - FENCE.len() - body.len();
    Cow::Owned(" ".repeat(before) + body)
}

/// Reads YAML in which the value of the top-level key `timeout` may be a fraction, kept as text.
pub fn read_settings(source: SourceId, text: &str, budget: &Budget) -> Result<Datum, Diagnostic> {
    yaml::read(source, text, Some("timeout"), Meter::new(budget))
}

fn lines(source: SourceId, text: &str, mut meter: Meter) -> Result<Datum, Diagnostic> {
    let mut items = Vec::new();
    let mut start = 0;
    for whole in text.split(['\n', '\r']) {
        let line = whole.trim_end_matches(is_padding);
        if !line.is_empty() {
            let span = Span::new(source, start..start + line.len());
            meter.count(tree::weight_of(line), span)?;
            items.push(Datum { kind: DatumKind::Text(line.to_owned()), span });
        }
        start += whole.len() + 1;
    }
    Ok(Datum { kind: DatumKind::List(items), span: Span::new(source, 0..text.len()) })
}

/// White space, the zero-width characters that pasting leaves, and the end-of-file mark of DOS.
fn is_padding(character: char) -> bool {
    character.is_whitespace() || matches!(character, '\u{200b}' | '\u{feff}' | '\u{1a}')
}
