//! The formats that `load` reads, as one tree with spans, and those of other puzzle programs.

mod column_names;
mod datum;
mod dialect;
pub mod exchange;
mod header;
mod json;
mod rows;
mod scalar;
mod summary_rows;
mod table;
#[cfg(test)]
mod tests;
mod tree;
mod yaml;

use std::borrow::Cow;
use std::path::Path;

use crate::model::Budget;
use crate::outcome::{SourceId, Span, TableError};
use datum::Result;
pub use datum::{Datum, DatumKind};
pub use dialect::{Header, TableOptions};
use rows::Input;
use scalar::is_padding;
use tree::Meter;

/// Reads decoded text in the format that the extension of `name` stands for.
pub fn read(name: &str, source: SourceId, text: &str, budget: &Budget) -> Result<Datum> {
    read_with(TableOptions::default(), name, source, text, budget)
}

/// With any option, a file whose extension says nothing is a table.
pub fn read_with(
    options: TableOptions,
    name: &str,
    source: SourceId,
    text: &str,
    budget: &Budget,
) -> Result<Datum> {
    let (text, meter) = (&*without_fence(text), Meter::new(budget));
    let extension = Path::new(name).extension().unwrap_or_default().to_ascii_lowercase();
    let input = Input { source, text, at: 0, budget };
    match (&*extension.to_string_lossy(), options != TableOptions::default()) {
        ("yaml" | "yml" | "json", true) => Err(TableError::NotATable.into()),
        ("yaml" | "yml", _) => yaml::read(source, text, None, meter),
        ("json", _) => json::read(source, text, meter),
        ("tsv", _) => table::read(input, b'\t', options, meter),
        ("csv", _) | (_, true) => table::read(input, b',', options, meter),
        _ => lines(source, text, meter),
    }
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
pub fn read_settings(source: SourceId, text: &str, budget: &Budget) -> Result<Datum> {
    yaml::read(source, text, Some("timeout"), Meter::new(budget))
}

fn lines(source: SourceId, text: &str, mut meter: Meter) -> Result<Datum> {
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
