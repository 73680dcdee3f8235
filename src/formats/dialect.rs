//! Finds a table's delimiter and header from its first rows, or refuses to choose.

use std::cmp::Reverse;

use super::datum::Result;
use super::header::{Evidence, evidence, has_no_words, has_usual_name};
use super::rows::{Input, MAX_COLUMNS, Row};
use crate::outcome::{Locate, TableError};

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
pub fn detect(mut input: Input, usual: u8, options: TableOptions) -> Result<(u8, Input)> {
    let TableOptions { mut delimiter, header } = options;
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

fn best_sample(input: Input, usual: u8, header: Option<Header>) -> Result<Sample> {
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
    let rival = (plain.fit() == best.fit() || could_be_one_column).then_some(usual).or(tied);
    let Some(rival) = rival else { return Ok(best) };
    let error = TableError::TwoDelimiters { first: rival.into(), second: best.delimiter.into() };
    Err(error.at(first.span()))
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
    fn find_header(&self, input: Input, usual: u8, is_promised: bool) -> Result<usize> {
        let (titles, table) = self.rows.split_at(self.titles);
        let Some((header, below)) = table.split_first() else { return Ok(input.at) };
        let line = line_of(header.span().start, input);
        let evidence = evidence(header, below);
        let (at, keep) =
            if !titles.is_empty() && (evidence < Evidence::UsualName || !self.has_title(input)) {
                let mut others = [usual, b',', b';', b'\t', b'|'].map(char::from).into_iter();
                let unused = others.find(|&it| !input.text.contains(it));
                let keep = match unused.filter(|_| !titles.iter().all(Row::has_delimiter)) {
                    Some(unused) => format!("{{delimiter: \"{}\"}}", unused.escape_default()),
                    None => "{header: false}".to_owned(),
                };
                (self.titles, keep)
            } else if evidence == Evidence::Data && !is_promised {
                let error = TableError::HeaderOrRow { line };
                return Err(error.label(header.span(), "this looks like data"));
            } else if let Some(at) =
                self.later_header(input).filter(|_| evidence != Evidence::Names && !is_promised)
            {
                (at, format!("{{header: {line}}}"))
            } else {
                return Ok(line_starts(input.text).nth(line - 1).unwrap_or(0));
            };
        let (above, header) =
            (self.rows[0].span().to(self.rows[at - 1].span()), self.rows[at].span());
        let (line, delimiter) = (line_of(header.start, input), self.delimiter.into());
        let error = TableError::TitleOrRows { line, delimiter, keep };
        Err(error.label(above, "a title, or rows").label(header, "this could be the header"))
    }

    /// Whether the rows above a clear header look like a title.
    fn has_title(&self, input: Input) -> bool {
        let titles = &self.rows[..self.titles];
        let all = |test: fn(&str) -> bool| titles.iter().all(|row| row.texts().any(test));
        titles.len() == 1
            || titles.iter().all(Row::has_delimiter)
            || self.follows_gap(self.titles, input)
            || all(|text| text.contains(char::is_whitespace))
            || all(|text| text.starts_with('#'))
    }

    /// A clear header under what could be a title as wide as the table, such as `Week 3, again`.
    fn later_header(&self, input: Input) -> Option<usize> {
        let has_number = |row: &Row| {
            row.texts().flat_map(|it| it.split(' ')).any(|word| word.starts_with(char::is_numeric))
        };
        let is_named = |at: usize| has_usual_name(&self.rows[at], &self.rows[at + 1..]);
        // Below usual names, a word above numbers is only an odd answer, such as `pass`.
        let needs_name = self.rows[self.titles].width() > 1 && is_named(self.titles);
        (self.titles + 1..self.rows.len().min(self.titles + 6)).find(|&at| {
            (has_number(&self.rows[self.titles]) || self.follows_gap(at, input))
                && !has_number(&self.rows[at])
                && (is_named(at)
                    || (!needs_name
                        && evidence(&self.rows[at], &self.rows[at + 1..]) == Evidence::Names))
        })
    }

    fn follows_gap(&self, row: usize, input: Input) -> bool {
        line_of(self.rows[row].span().start, input)
            > line_of(self.rows[row - 1].span().end, input) + 1
    }
}

fn line_of(offset: u32, input: Input) -> usize {
    line_starts(input.text).take_while(|&start| start <= offset as usize).count()
}

fn line_starts(text: &str) -> impl Iterator<Item = usize> {
    let ends = text.match_indices(['\r', '\n']).filter(|(at, _)| !text[*at..].starts_with("\r\n"));
    std::iter::once(0).chain(ends.map(|(at, _)| at + 1))
}
