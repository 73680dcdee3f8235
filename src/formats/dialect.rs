//! Finds a table's delimiter and header from its first rows, or refuses to choose.

use std::cmp::Reverse;

use super::header::{Evidence, evidence, has_no_words, recurs_anywhere};
use super::rows::{Input, MAX_COLUMNS, Row};
use crate::outcome::errors::data::TableError;
use crate::outcome::{Diagnostic, Locate};

/// What the spec says of a table.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct TableOptions {
    pub delimiter: Option<u8>,
    pub header: Option<Header>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Header {
    Absent,
    Present,
    /// From 1.
    OnLine(usize),
}

/// The delimiter, and the text from the header on. `usual` is the extension's delimiter.
pub fn detect(
    mut input: Input,
    usual: u8,
    TableOptions { mut delimiter, header }: TableOptions,
) -> Result<(u8, Input), Diagnostic> {
    // Excel's way to name it.
    if let [b's', b'e', b'p', b'=', named @ 0..128, b'\r' | b'\n', ..] = *input.text.as_bytes() {
        (delimiter, input.at) = (delimiter.or(Some(named)), 5);
    }
    if let Some(Header::OnLine(line)) = header {
        let start = line_starts(input.text).nth(line - 1);
        let is_filled = |&at: &usize| input.text[at..].starts_with(|it| !matches!(it, '\r' | '\n'));
        input.at = start.filter(is_filled).ok_or(TableError::NoSuchLine { line })?;
    }
    let sample = match delimiter {
        Some(delimiter) => Sample::new(input, delimiter),
        None => best_sample(input, usual, header)?,
    };
    if matches!(header, None | Some(Header::Present)) {
        input.at = sample.find_header(input, usual, header.is_some())?;
    }
    Ok((sample.delimiter, input))
}

fn best_sample(input: Input, usual: u8, header: Option<Header>) -> Result<Sample, Diagnostic> {
    let plain = Sample::new(input, usual);
    let may_split = |&other: &u8| other != usual && input.text.contains(char::from(other));
    let mut others: Vec<Sample> =
        b",;\t|".iter().copied().filter(may_split).map(|it| Sample::new(input, it)).collect();
    others.sort_by_key(|sample| Reverse(sample.fit()));
    let mut others = others.into_iter();
    let Some(best) = others.next().filter(|best| best.fit() >= plain.fit().max(1)) else {
        return Ok(plain);
    };
    let (first, rest) = (&best.rows[best.titles], &best.rows[best.titles + 1..]);
    let unsplit = rest.iter().filter(|row| !row.has_delimiter()).count();
    let starts_unsplit = !best.rows[0].has_delimiter();
    let is_one_column = plain.fit() == 0
        && starts_unsplit
        && (2 * unsplit > rest.len() || (has_no_words(first) && header != Some(Header::Absent)));
    if is_one_column || (usual == b'\t' && plain.fit() == best.fit()) {
        return Ok(plain);
    }
    let could_be_one_column = match header {
        Some(Header::Absent | Header::OnLine(_)) if starts_unsplit => true,
        _ => unsplit > 0 && unsplit == rest.len(),
    };
    let tied = others.next().filter(|next| next.fit() == best.fit()).map(|next| next.delimiter);
    match (plain.fit() == best.fit() || could_be_one_column).then_some(usual).or(tied) {
        Some(rival) => {
            let (span, first, second) = (first.span(), rival.into(), best.delimiter.into());
            Err(TableError::TwoDelimiters { first, second }.at(span))
        }
        None => Ok(best),
    }
}

/// The first rows that are not empty, by one delimiter.
struct Sample {
    delimiter: u8,
    rows: Vec<Row>,
    /// How many rows of one field stand above the first of several, and not to its right.
    titles: usize,
}

impl Sample {
    fn new(input: Input, delimiter: u8) -> Self {
        const ROWS: usize = 64;
        let mut fields = 0;
        let is_small = |row: &Row| {
            fields += row.0.len();
            fields <= 2 * MAX_COLUMNS
        };
        let filled = input.rows(delimiter).map_while(Result::ok).filter(|row| row.width() > 0);
        let rows: Vec<Row> = filled.take(ROWS).take_while(is_small).collect();
        let titles = rows.iter().position(|row| row.filled().count() > 1).map_or(0, |wide| {
            let left_edge = rows[wide].filled().next();
            rows[..wide].iter().take_while(|row| row.filled().next() <= left_edge).count()
        });
        Self { delimiter, rows, titles }
    }

    /// How many rows the delimiter splits into no more fields than the header has.
    fn fit(&self) -> usize {
        let width = self.rows.get(self.titles).map_or(0, |header| header.0.len());
        self.rows.iter().filter(|row| row.has_delimiter() && row.width() <= width).count()
    }

    /// The offset of the header's line.
    fn find_header(&self, input: Input, usual: u8, is_promised: bool) -> Result<usize, Diagnostic> {
        let (titles, table) = self.rows.split_at(self.titles);
        let Some((header, below)) = table.split_first() else { return Ok(input.at) };
        let line_of = |offset| line_starts(input.text).take_while(move |&at| at <= offset as usize);
        let line = line_of(header.span().start).count();
        let evidence = evidence(header, below);
        if let Some(last) = titles.last() {
            let has_words =
                |row: &Row| row.0.iter().any(|it| it.text.contains(char::is_whitespace));
            let is_remark =
                |row: &Row| row.0[0].text.starts_with('#') || row.0[0].text.contains(": ");
            let is_padded = titles.iter().all(Row::has_delimiter);
            let is_set_apart = line > line_of(last.span().end).count() + 1;
            let signs = [
                titles.len() == 1,
                is_padded,
                is_set_apart,
                titles.iter().all(has_words),
                titles.iter().all(is_remark),
            ];
            let is_title = match evidence {
                Evidence::Names => true,
                Evidence::Data if !is_promised => false,
                _ => {
                    let is_table = below.iter().all(Row::has_delimiter)
                        && (is_promised || !recurs_anywhere(header, below));
                    signs.iter().filter(|&&sign| sign).count() >= 2 && (is_padded || is_table)
                }
            };
            if !is_title {
                let others = [usual, b',', b';', b'\t', b'|'].map(char::from);
                let keep = match others.into_iter().find(|&it| !input.text.contains(it)) {
                    Some(it) if !is_padded => format!("{{delimiter: \"{}\"}}", it.escape_default()),
                    _ => "{header: false}".to_owned(),
                };
                let above = titles[0].span().to(last.span());
                return Err(TableError::TitleOrRows {
                    line,
                    delimiter: self.delimiter.into(),
                    keep,
                }
                .label(above, "a title, or rows")
                .label(header.span(), "the first row with several fields"));
            }
        } else if evidence == Evidence::Data && !is_promised {
            let error = TableError::HeaderOrRow { line };
            return Err(error.label(header.span(), "this looks like data"));
        }
        Ok(line_of(header.span().start).last().unwrap_or(0))
    }
}

fn line_starts(text: &str) -> impl Iterator<Item = usize> {
    let ends = text.match_indices(['\r', '\n']).filter(|(at, _)| !text[*at..].starts_with("\r\n"));
    std::iter::once(0).chain(ends.map(|(at, _)| at + 1))
}
