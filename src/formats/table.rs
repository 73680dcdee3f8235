//! CSV and TSV as spreadsheets save them: finds the delimiter and the header, then reads the rows.

use super::fields::{Field, MAX_COLUMNS, Rows};
use super::tree::{Meter, refuse_repeats, weight_of};
use super::{Datum, DatumKind, is_padding};
use crate::outcome::Diagnostic;
use crate::outcome::codes::data;
use crate::outcome::source::{SourceId, Span};
use crate::outcome::wording::count;

/// How many rows are looked at to find the delimiter and the header.
const SAMPLE: usize = 64;

type Row<'a> = Vec<Field<'a>>;

pub fn read(
    source: SourceId,
    text: &str,
    usual_delimiter: u8,
    mut meter: Meter,
) -> Result<Datum, Diagnostic> {
    let rows =
        delimited(Rows { source, text, delimiter: usual_delimiter, at: 0, budget: meter.budget });
    let titles = count_titles(&sample(&rows));
    let mut rows = rows.filter(is_not_blank).skip(titles);
    let mut records = Vec::new();
    if let Some(header) = rows.next().transpose()? {
        let columns = columns(&header)?;
        for row in rows {
            let row = row?;
            check_length(&row, &header, &columns)?;
            check_names(&row, &header, &columns)?;
            records.push(record(&row, &columns, &mut meter)?);
        }
    }
    Ok(Datum { kind: DatumKind::List(records), span: Span::new(source, 0..text.len()) })
}

/// The rows by the delimiter that Excel's `sep=` line names, or else the one that fits most rows.
fn delimited(usual: Rows) -> Rows {
    if let [b's', b'e', b'p', b'=', delimiter @ 0..128, b'\r' | b'\n', ..] = *usual.text.as_bytes()
    {
        return Rows { delimiter, at: 6, ..usual };
    }
    let fit = |rows: &Rows| {
        if !rows.text.contains(char::from(rows.delimiter)) {
            return 0;
        }
        let sample = sample(rows);
        let header = sample.get(count_titles(&sample));
        let header = header.filter(|header| header.len() > 1 && columns(header).is_ok());
        header.map_or(0, |header| sample.iter().filter(|row| row.len() == header.len()).count())
    };
    // The last of equals is taken.
    [b'|', b',', b';', b'\t', usual.delimiter]
        .map(|delimiter| Rows { delimiter, ..usual })
        .into_iter()
        .max_by_key(fit)
        .unwrap_or(usual)
}

fn sample<'a>(rows: &Rows<'a>) -> Vec<Row<'a>> {
    let mut fields = 0;
    let is_small = |row: &Row| {
        fields += row.len();
        fields <= 2 * MAX_COLUMNS
    };
    rows.clone()
        .filter(is_not_blank)
        .take(SAMPLE)
        .map_while(Result::ok)
        .take_while(is_small)
        .collect()
}

fn is_not_blank(row: &Result<Row, Diagnostic>) -> bool {
    !row.as_ref().is_ok_and(|row| filled(row).next().is_none())
}

/// The positions of the fields that are not empty.
fn filled(row: &[Field]) -> impl DoubleEndedIterator<Item = usize> {
    (0..row.len()).filter(|&at| !row[at].text.is_empty())
}

/// A title is a row of one field above the first row of several, and not to the right of its start.
fn count_titles(sample: &[Row]) -> usize {
    let Some(wide) = sample.iter().position(|row| filled(row).count() > 1) else { return 0 };
    let left_edge = filled(&sample[wide]).next();
    sample[..wide].iter().take_while(|row| filled(row).next() <= left_edge).count()
}

/// Each named column's position and key.
fn columns(header: &[Field]) -> Result<Vec<(usize, Datum)>, Diagnostic> {
    if filled(header).all(|at| header[at].text.bytes().all(|byte| b"-0123456789".contains(&byte))) {
        return Err(Diagnostic::error(&data::BAD_DATA, "this table has no header")
            .label(row_span(header), "these are numbers, not the names of columns")
            .help("add a first row that names each column"));
    }
    let key = |field: &Field| {
        let words: Vec<&str> =
            field.text.split(is_padding).filter(|word| !word.is_empty()).collect();
        Datum { kind: DatumKind::Text(words.join("_").to_lowercase()), span: field.span }
    };
    let columns: Vec<_> = filled(header).map(|at| (at, key(&header[at]))).collect();
    refuse_repeats(columns.iter().map(|(_, key)| key), "column")?;
    Ok(columns)
}

fn check_length(
    row: &[Field],
    header: &[Field],
    columns: &[(usize, Datum)],
) -> Result<(), Diagnostic> {
    let width = columns.last().map_or(0, |(at, _)| at + 1);
    let length = filled(row).next_back().map_or(0, |at| at + 1);
    // Editors drop the empty fields that end a row, but a row with no delimiter is something else.
    let (length, help) = if length > width {
        (
            length,
            "name every column in a header of one row, and quote a field that holds the delimiter",
        )
    } else if row.len() == 1 && width > 2 {
        (1, "part its fields as the header does, or remove it if it is a remark")
    } else {
        return Ok(());
    };
    let message = format!("this row has {}, but the header has {width}", count(length, "field"));
    Err(Diagnostic::error(&data::BAD_DATA, message)
        .label(row_span(row), count(length, "field"))
        .label(row_span(header), "the header")
        .help(help))
}

/// Columns with no name may come first, as the index that pandas writes does.
fn check_names(
    row: &[Field],
    header: &[Field],
    columns: &[(usize, Datum)],
) -> Result<(), Diagnostic> {
    match filled(row).find(|&at| at > columns[0].0 && header[at].text.is_empty()) {
        Some(at) => {
            Err(Diagnostic::error(&data::BAD_DATA, format!("column {} has no name", at + 1))
                .label(row[at].span, "this is in it")
                .label(row_span(header), "the header")
                .help("name every column, in a header of one row"))
        }
        None => Ok(()),
    }
}

fn record(
    row: &[Field],
    columns: &[(usize, Datum)],
    meter: &mut Meter,
) -> Result<Datum, Diagnostic> {
    let span = row_span(row);
    let mut entries = Vec::with_capacity(columns.len());
    for (at, key) in columns {
        let (text, span) = row.get(*at).map_or(("", span), |field| (&field.text, field.span));
        meter.count(weight_of(text) + 1 + key.span.range().len() / 128, span)?;
        let kind = match text.parse::<i64>() {
            _ if text.is_empty() => DatumKind::None,
            Ok(number) if number.to_string() == text => DatumKind::Int(number),
            _ => DatumKind::Text(text.to_owned()),
        };
        entries.push((key.clone(), Datum { kind, span }));
    }
    Ok(Datum { kind: DatumKind::Map(entries), span })
}

fn row_span(row: &[Field]) -> Span {
    row[0].span.to(row[row.len() - 1].span)
}
