//! Finds a row of units below the header, or of totals at the foot, which may or may not be data.

use super::datum::{Datum, DatumKind, Result};
use crate::outcome::{Locate, TableError};

const TOTAL_WORDS: [&str; 9] =
    ["total", "totals", "sum", "summe", "gesamt", "totaal", "totale", "suma", "итого"];

pub fn refuse(records: &[Datum]) -> Result<()> {
    let [first, _, .., last] = records else { return Ok(()) };
    let tops_numbers = |(column, cell): (usize, &DatumKind)| {
        matches!(cell, DatumKind::Text(_)) && sum(&records[1..], column).is_some()
    };
    let is_unit = |(column, cell): (usize, &DatumKind)| match cell {
        DatumKind::Text(text) => text.starts_with(['(', '[']) || tops_numbers((column, cell)),
        _ => matches!(cell, DatumKind::None),
    };
    // One `n/a` in a column of numbers is no row of units, so the row must have another column.
    if cells(first).count() > 1 && cells(first).all(is_unit) && cells(first).any(tops_numbers) {
        return Err(TableError::SummaryRow { what: "units" }.at(first.span));
    }
    let is_label = |(_, cell): (_, &DatumKind)| {
        let DatumKind::Text(text) = cell else { return false };
        text.to_lowercase().split([' ', ':']).any(|word| TOTAL_WORDS.contains(&word))
    };
    let above = &records[..records.len() - 1];
    let is_total = |(column, cell): (_, &DatumKind)| match *cell {
        DatumKind::Int(total) => sum(above, column) == Some(total.into()),
        _ => false,
    };
    if cells(last).any(is_label) && cells(last).any(is_total) {
        return Err(TableError::SummaryRow { what: "totals" }.at(last.span));
    }
    Ok(())
}

fn entries(record: &Datum) -> &[(Datum, Datum)] {
    if let DatumKind::Map(entries) = &record.kind { entries } else { &[] }
}

fn cells(record: &Datum) -> impl Iterator<Item = (usize, &DatumKind)> {
    entries(record).iter().map(|(_, cell)| &cell.kind).enumerate()
}

/// The sum of a column that holds nothing but integers.
fn sum(records: &[Datum], column: usize) -> Option<i128> {
    let number = |record| match entries(record).get(column)?.1.kind {
        DatumKind::Int(number) => Some(i128::from(number)),
        _ => None,
    };
    records.iter().map(number).sum()
}
