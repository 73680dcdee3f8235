//! The rows that the `csv` crate reads, with the place of each field.

use std::io::{Cursor, SeekFrom};

use super::scalar::is_padding;
use crate::model::Budget;
use crate::outcome::{Diagnostic, Locate, SourceId, Span, TableError};

pub const MAX_COLUMNS: usize = 100_000;

pub struct Field {
    /// Without its quotes, or the padding around it.
    pub text: String,
    pub span: Span,
}

/// At least one field.
pub struct Row(pub Vec<Field>);

impl Row {
    pub fn texts(&self) -> impl Iterator<Item = &str> {
        self.0.iter().map(|field| &*field.text)
    }

    /// The positions of the fields that are not empty.
    pub fn filled(&self) -> impl DoubleEndedIterator<Item = usize> {
        (0..self.0.len()).filter(|&at| !self.0[at].text.is_empty())
    }

    /// How many fields it has, less the empty ones at its end.
    pub fn width(&self) -> usize {
        self.filled().next_back().map_or(0, |at| at + 1)
    }

    pub fn has_delimiter(&self) -> bool {
        self.0.len() > 1
    }

    pub fn span(&self) -> Span {
        self.0[0].span.to(self.0[self.0.len() - 1].span)
    }
}

/// A table's text from some offset on.
#[derive(Clone, Copy)]
pub struct Input<'a> {
    pub source: SourceId,
    pub text: &'a str,
    pub at: usize,
    pub budget: &'a Budget,
}

impl<'a> Input<'a> {
    /// It ends at the first error.
    pub fn rows(self, delimiter: u8) -> impl Iterator<Item = Result<Row, Diagnostic>> + use<'a> {
        let mut builder = csv::ReaderBuilder::new();
        builder.delimiter(delimiter).has_headers(false).flexible(true);
        let csv = builder.from_reader(Cursor::new(self.text));
        let mut rows = Rows { input: self, delimiter, csv, in_step: false };
        let mut record = csv::StringRecord::new();
        std::iter::from_fn(move || {
            let Input { text, at, .. } = rows.input;
            rows.input.at += text.get(at..)?.find(|first| !matches!(first, '\r' | '\n'))?;
            Some(rows.row(&mut record).inspect_err(|_| rows.input.at = text.len()))
        })
    }
}

struct Rows<'a> {
    input: Input<'a>,
    delimiter: u8,
    csv: csv::Reader<Cursor<&'a str>>,
    /// Whether the next record of `csv` starts where `input` does.
    in_step: bool,
}

impl Rows<'_> {
    fn row(&mut self, record: &mut csv::StringRecord) -> Result<Row, Diagnostic> {
        let mut fields = Vec::with_capacity(record.len());
        if !self.in_step && !self.input.text[self.input.at..].starts_with('\u{feff}') {
            self.seek(self.input.text.len());
            self.in_step = true;
        }
        'record: loop {
            self.read(record);
            for value in &*record {
                let Some(field) = self.field(value)? else { continue 'record };
                let checked = self.input.budget.check_after(1 + value.len() as u64 / 128);
                checked.map_err(|reason| Diagnostic::from(reason).or_at(field.span))?;
                if fields.len() == MAX_COLUMNS {
                    let error = TableError::TooManyFields { limit: MAX_COLUMNS };
                    return Err(error.label(field.span, "the limit is reached here"));
                }
                fields.push(field);
                self.input.at += 1;
                if self.input.text.as_bytes().get(self.input.at - 1) != Some(&self.delimiter) {
                    return Ok(Row(fields));
                } else if !self.in_step {
                    continue 'record;
                }
            }
        }
    }

    /// Reads the rest of the row, or just one field so that a row is not read again for each.
    fn read(&mut self, record: &mut csv::StringRecord) {
        let text = self.input.text;
        if !self.in_step {
            // `csv` would drop a byte order mark here, and its fields be out of step with the text.
            self.input.at = text.len() - text[self.input.at..].trim_start_matches('\u{feff}').len();
            let rest = &text[self.input.at..];
            let mut in_quotes = false;
            let is_end = |byte| {
                in_quotes ^= byte == b'"' && rest.starts_with('"');
                !in_quotes && [self.delimiter, b'\r', b'\n'].contains(&byte)
            };
            let length = rest.bytes().position(is_end).unwrap_or(rest.len());
            if length == 0 {
                *record = vec![""].into();
                return;
            }
            self.seek(self.input.at + length);
        }
        self.csv.read_record(record).expect("the text is UTF-8, and rows may differ in length");
    }

    /// Has `csv` read from here to `end`.
    fn seek(&mut self, end: usize) {
        *self.csv.get_mut() = Cursor::new(&self.input.text[..end]);
        let sought = self.csv.seek_raw(SeekFrom::Start(self.input.at as u64), csv::Position::new());
        sought.expect("the text is in memory");
    }

    /// Finds a field in the text, and steps to its end. `None` asks for it to be read again.
    fn field(&mut self, value: &str) -> Result<Option<Field>, Diagnostic> {
        let Input { source, text, at, .. } = self.input;
        let mut length = value.len();
        if text[at..].starts_with('"') {
            // `csv` accepts a quote that never closes, and text after one that does.
            let escaped = value.replace('"', "\"\"");
            let same = escaped.bytes().zip(text[at + 1..].bytes()).take_while(|(a, b)| a == b);
            let (inside, rest) = escaped.split_at(escaped.floor_char_boundary(same.count()));
            let ends = [char::from(self.delimiter), '\r', '\n'];
            // Two ditto marks would otherwise make one field of the rows between them.
            let joins_rows = value.contains(ends[0])
                && value.contains(['\r', '\n'])
                && (ends[0] == '\t' || value.starts_with(ends));
            let is_closed = text[at + 1 + inside.len()..].starts_with('"');
            if is_closed && rest.chars().all(is_padding) && !joins_rows {
                self.input.at += escaped.len() + 2;
                let mut text = value[..value.len() - rest.len()].to_owned();
                if text.contains('\r') {
                    text = text.replace("\r\n", "\n").replace('\r', "\n");
                }
                let span = Span::new(source, at..at + inside.len() + 2);
                return Ok(Some(Field { text, span }));
            }
            length = text[at..].find(ends).unwrap_or(text.len() - at);
            // Most tab-separated files know no quoting, so there a stray quote is just a character.
            if self.delimiter != b'\t' {
                return Err(TableError::UnclosedQuote.at(Span::new(source, at..at + length)));
            }
            self.in_step = false;
        }
        let bare = text[at..at + length].trim_start_matches(is_padding);
        let start = at + length - bare.len();
        // `csv` sees a quote only right after the delimiter, but people type a space there.
        if start > at && bare.starts_with('"') {
            (self.input.at, self.in_step) = (start, false);
            return Ok(None);
        }
        self.input.at += length;
        let bare = bare.trim_end_matches(is_padding);
        let span = Span::new(source, start..start + bare.len());
        Ok(Some(Field { text: bare.to_owned(), span }))
    }
}
