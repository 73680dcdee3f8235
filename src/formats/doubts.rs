//! Integers that a spreadsheet dressed up. They are read as strings, which equal no integer, so a
//! comparison with one would go wrong without a word.

use super::{Datum, DatumKind};
use crate::outcome::codes::data::NUMBER_AS_TEXT;
use crate::outcome::wording::clip;
use crate::outcome::{Diagnostic, Severity};

/// A warning about the first such field of a table.
pub fn number_as_text(table: &Datum) -> Option<Diagnostic> {
    let DatumKind::List(rows) = &table.kind else { return None };
    let fields = || {
        let entries = rows.iter().filter_map(|row| match &row.kind {
            DatumKind::Map(entries) => Some(entries),
            _ => None,
        });
        entries.flat_map(|entries| entries.iter().map(|(_, field)| field).enumerate())
    };
    let with_integers: rustc_hash::FxHashSet<usize> = fields()
        .filter(|(_, field)| matches!(field.kind, DatumKind::Int(_)))
        .map(|(column, _)| column)
        .collect();
    fields().find_map(|(column, field)| {
        let DatumKind::Text(text) = &field.kind else { return None };
        let is_dressed =
            is_surely_dressed(text) || (with_integers.contains(&column) && may_be_dressed(text));
        is_dressed.then(|| {
            let message = format!("`{}` is read as a string, not an integer", clip(text, 40));
            Diagnostic::new(Severity::Warning, &NUMBER_AS_TEXT, message)
                .label(field.span, "the first such field")
                .help("if it is a number, save the column as plain digits: no decimals, separators or exponent")
        })
    })
}

fn is_digits(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

/// `57.0`, `5.7E+01`, `−3` or `５７`.
fn is_surely_dressed(text: &str) -> bool {
    let unsigned = text.strip_prefix('-').unwrap_or(text);
    unsigned.strip_suffix(".0").or(unsigned.strip_suffix(".00")).is_some_and(is_digits)
        || (text.contains("E+") && text.replace(',', ".").parse::<f64>().is_ok())
        || text.strip_prefix(['−', '–']).is_some_and(is_digits)
        || (!unsigned.is_empty() && unsigned.chars().all(|digit| ('０'..='９').contains(&digit)))
}

/// `12,345`, `(3)` or `3-`, which in a column of strings are more likely meant as they stand.
fn may_be_dressed(text: &str) -> bool {
    let unsigned = text.strip_prefix('-').unwrap_or(text);
    let mut groups = unsigned.split([',', '.', '\'', ' ', '\u{a0}', '\u{202f}']);
    let is_grouped = !is_digits(unsigned)
        && groups.next().is_some_and(|first| is_digits(first) && first.len() <= 3)
        && groups.all(|group| is_digits(group) && group.len() == 3);
    let bracketed = text.strip_prefix('(').and_then(|inside| inside.strip_suffix(')'));
    is_grouped || bracketed.or(text.strip_suffix('-')).is_some_and(is_digits)
}
