//! Splits delimited text into rows of fields, as RFC 4180 has it.
//!
//! The `csv` crate gives no field's place, and reads an unclosed quote to the end of the file
//! without complaint.

use std::borrow::Cow;

use super::is_padding;
use crate::model::budget::Budget;
use crate::outcome::Diagnostic;
use crate::outcome::codes::{checks, data};
use crate::outcome::source::{SourceId, Span};

pub const MAX_COLUMNS: usize = 100_000;

pub struct Field<'a> {
    /// Without its quotes, or the padding around it.
    pub text: Cow<'a, str>,
    pub span: Span,
}

#[derive(Clone)]
pub struct Rows<'a> {
    pub source: SourceId,
    pub text: &'a str,
    pub delimiter: u8,
    pub at: usize,
    pub budget: &'a Budget,
}

impl<'a> Iterator for Rows<'a> {
    type Item = Result<Vec<Field<'a>>, Diagnostic>;

    fn next(&mut self) -> Option<Self::Item> {
        (self.at < self.text.len()).then(|| self.row().inspect_err(|_| self.at = self.text.len()))
    }
}

impl<'a> Rows<'a> {
    fn row(&mut self) -> Result<Vec<Field<'a>>, Diagnostic> {
        let mut fields = Vec::new();
        loop {
            let field = self.field()?;
            self.budget.check().map_err(|reason| Diagnostic::from(reason).or_at(field.span))?;
            if fields.len() == MAX_COLUMNS {
                let message = format!("this row has more than {MAX_COLUMNS} fields");
                return Err(Diagnostic::error(&checks::TOO_LARGE, message)
                    .label(field.span, "the limit is reached here")
                    .help("give each record a line of its own"));
            }
            fields.push(field);
            let rest = &self.text.as_bytes()[self.at..];
            self.at += if rest.starts_with(b"\r\n") { 2 } else { 1 };
            if rest.first() != Some(&self.delimiter) {
                return Ok(fields);
            }
        }
    }

    /// Reads a field, and stops at the delimiter or line end after it.
    fn field(&mut self) -> Result<Field<'a>, Diagnostic> {
        let end = self.next_break(self.at);
        let start = end - self.text[self.at..end].trim_start_matches(is_padding).len();
        let bare = self.text[start..end].trim_end_matches(is_padding);
        let span = Span::new(self.source, start..start + bare.len());
        if bare.starts_with('"') {
            if let Some(field) = self.quoted(start) {
                return Ok(field);
            }
            // Most tab-separated files know no quoting, so there a stray quote is just a character.
            if self.delimiter != b'\t' {
                let message = "this field opens a quote, but does not end by closing it";
                return Err(Diagnostic::error(&data::BAD_DATA, message)
                    .or_at(span)
                    .help("put the whole field in quotes, and write a quote inside it twice"));
            }
        }
        self.at = end;
        Ok(Field { text: Cow::Borrowed(bare), span })
    }

    fn quoted(&mut self, start: usize) -> Option<Field<'a>> {
        let mut after = start + 1;
        loop {
            after += self.text[after..].find('"')? + 1;
            if !self.text[after..].starts_with('"') {
                break;
            }
            after += 1;
        }
        let end = self.next_break(after);
        if !self.text[after..end].chars().all(is_padding) {
            return None;
        }
        self.at = end;
        let inside = &self.text[start + 1..after - 1];
        let text = if inside.contains(['"', '\r']) {
            Cow::Owned(inside.replace("\"\"", "\"").replace("\r\n", "\n").replace('\r', "\n"))
        } else {
            Cow::Borrowed(inside)
        };
        Some(Field { text, span: Span::new(self.source, start..after) })
    }

    fn next_break(&self, from: usize) -> usize {
        let rest = &self.text.as_bytes()[from..];
        let is_break = |byte: &u8| [self.delimiter, b'\n', b'\r'].contains(byte);
        from + rest.iter().position(is_break).unwrap_or(rest.len())
    }
}
