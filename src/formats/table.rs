//! CSV and TSV as spreadsheets save them.

use super::datum::{Datum, DatumKind, Result, refuse_repeats};
use super::dialect::{Header, TableOptions, detect};
use super::rows::{Field, Input, Row};
use super::scalar::{is_padding, whole_number};
use super::tree::{Meter, weight_of};
use crate::outcome::{Locate, Span, TableError, count, narrow_digit};

const NO_BREAK_SPACES: [char; 2] = ['\u{a0}', '\u{202f}'];

/// `usual` is the extension's delimiter.
pub fn read(input: Input, usual: u8, options: TableOptions, mut meter: Meter) -> Result<Datum> {
    let span = Span::new(input.source, 0..input.text.len());
    let (delimiter, input) = detect(input, usual, options)?;
    let read_records = if options.header == Some(Header::Absent) { lists } else { maps };
    let mut records = read_records(input.rows(delimiter), &mut meter)?;
    if delimiter != b',' {
        convert_decimal_commas(&mut records);
    }
    if options.header.is_none() {
        super::summary_rows::refuse(&records)?;
    }
    Ok(Datum { kind: DatumKind::List(records), span })
}

/// Rows of one length. One of empty fields is kept, since it may be a blank row of a grid.
fn lists(rows: impl Iterator<Item = Result<Row>>, meter: &mut Meter) -> Result<Vec<Datum>> {
    let mut lists: Vec<(Span, Vec<Datum>)> = Vec::new();
    for row in rows {
        let mut row = row?;
        if row.has_delimiter() || row.width() > 0 {
            let span = row.span();
            let cells = (0..row.0.len()).map(|at| cell(&mut row, at, span, meter));
            lists.push((span, cells.collect::<Result<_, _>>()?));
        }
    }
    let width = lists.iter().map(|(_, cells)| cells.len()).max().unwrap_or(0);
    let padded = lists.into_iter().map(|(span, mut cells)| {
        meter.count(1 + width - cells.len(), span)?;
        cells.resize(width, Datum { kind: DatumKind::None, span });
        Ok(Datum { kind: DatumKind::List(cells), span })
    });
    padded.collect()
}

fn maps(rows: impl Iterator<Item = Result<Row>>, meter: &mut Meter) -> Result<Vec<Datum>> {
    let mut rows = rows.filter(|row| !row.as_ref().is_ok_and(|row| row.width() == 0));
    let Some(header) = rows.next().transpose()? else { return Ok(Vec::new()) };
    let key = |Field { text, span }: &Field| {
        let words: Vec<&str> = text.split(is_padding).filter(|word| !word.is_empty()).collect();
        Datum { kind: DatumKind::Text(words.join("_").to_lowercase()), span: *span }
    };
    let columns: Vec<_> = header.filled().map(|at| (at, key(&header.0[at]))).collect();
    refuse_repeats(columns.iter().map(|(_, key)| key), "column")?;
    let (first, width) = (columns[0].0, header.width());
    let records = rows.map(|row| {
        let mut row = row?;
        check_row(&row, &header, first, width)
            .map_err(|error| error.label(header.span(), "the header"))?;
        let (span, mut entries) = (row.span(), Vec::with_capacity(columns.len()));
        for (at, key) in &columns {
            meter.count(1 + key.span.range().len() / 128, span)?;
            entries.push((key.clone(), cell(&mut row, *at, span, meter)?));
        }
        Ok(Datum { kind: DatumKind::Map(entries), span })
    });
    records.collect()
}

/// Columns with no name may come before the `first` that has one, as the index of pandas does.
fn check_row(row: &Row, header: &Row, first: usize, width: usize) -> Result<()> {
    let fields = row.width();
    if fields > width {
        return Err(TableError::LongRow { fields, width }.label(row.span(), count(fields, "field")));
    }
    // Editors drop the empty fields that end a row, but a row with no delimiter is something else.
    if !row.has_delimiter() && (width > 2 || first > 0) {
        return Err(TableError::UndelimitedRow { width }.label(row.span(), "1 field"));
    }
    let is_lost = |&at: &usize| header.0[at].text.is_empty() && (at > first || fields <= first);
    let Some(at) = row.filled().find(is_lost) else { return Ok(()) };
    Err(TableError::UnnamedColumn { column: at + 1 }.label(row.0[at].span, "this is in it"))
}

fn cell(row: &mut Row, at: usize, whole: Span, meter: &mut Meter) -> Result<Datum> {
    let taken = row.0.get_mut(at).map(|field| (std::mem::take(&mut field.text), field.span));
    let (text, span) = taken.unwrap_or((String::new(), whole));
    meter.count(weight_of(&text), span)?;
    let kind = match integer(text.trim_matches(is_padding)) {
        Some(number) => DatumKind::Int(number),
        None if text.is_empty() => DatumKind::None,
        None if text.is_ascii() => DatumKind::Text(text),
        None => DatumKind::Text(text.replace(NO_BREAK_SPACES, " ")),
    };
    Ok(Datum { kind, span })
}

/// Also with full-width digits, or with thousands marks that can be nothing else.
fn integer(text: &str) -> Option<i64> {
    let is_mark = |it| NO_BREAK_SPACES.contains(&it) || it == '\'' || it == '’';
    let narrow = |it| if it == '－' { '-' } else { narrow_digit(it) };
    if text.is_ascii() && !text.contains('\'') {
        return whole_number(text, '.');
    }
    let is_grouped = text.split(is_mark).skip(1).all(|group| group.len() == 3);
    let digits = text.chars().filter(|&it| !is_mark(it)).map(narrow);
    whole_number(&is_grouped.then(|| digits.collect::<String>())?, '.')
}

/// Reads `3,0` as an integer, unless another string in the column shows it to be a pair of
/// coordinates. A spreadsheet that writes decimal commas does not separate fields with commas.
fn convert_decimal_commas(records: &mut [Datum]) {
    let convert = |text: &str| whole_number(text, ',').map(DatumKind::Int);
    let mut has_text = rustc_hash::FxHashSet::default();
    for_each_cell(records, |column, kind| {
        let DatumKind::Text(text) = kind else { return };
        if !has_text.contains(&column) && convert(text).is_none() {
            has_text.insert(column);
        }
    });
    for_each_cell(records, |column, kind| {
        if let (false, DatumKind::Text(text)) = (has_text.contains(&column), &kind)
            && let Some(converted) = convert(text)
        {
            *kind = converted;
        }
    });
}

fn for_each_cell(records: &mut [Datum], mut visit: impl FnMut(usize, &mut DatumKind)) {
    for record in records {
        let visit = |(column, cell): (usize, &mut Datum)| visit(column, &mut cell.kind);
        match &mut record.kind {
            DatumKind::List(row) => row.iter_mut().enumerate().for_each(visit),
            DatumKind::Map(row) => row.iter_mut().map(|it| &mut it.1).enumerate().for_each(visit),
            _ => {}
        }
    }
}
