//! Words and characters to cells.

use std::borrow::Cow;
use std::ops::Range;

use super::layout::{Field, Layout};
use super::marks::{Kind, Line, Mark};
use crate::outcome::errors::syntax::DiagramError;
use crate::outcome::{Diagnostic, Locate};
use crate::syntax::grammar::{is_invisible, is_minus};
use crate::syntax::ir::{Cell, CellValue};
use crate::syntax::text::Text;

pub fn row(
    drawing: Text,
    line: &Line,
    layout: Layout,
    is_matrix: bool,
) -> Result<Vec<Cell>, Diagnostic> {
    let cell = |text: &str, range: Range<usize>| {
        let span = drawing.at(range);
        let value = value(text).map_err(|error| error.at(span))?;
        Ok(Cell { value, span })
    };
    let whole = |word: &Mark| match word.content().1 {
        text if is_matrix && word.kind == Kind::Word => cell(as_programs_write(text), word.range()),
        text => cell(text, word.range()),
    };
    match layout {
        Layout::Words => line.words().map(whole).collect(),
        Layout::Characters => {
            line.words().flat_map(Mark::characters).map(|(range, text)| cell(text, range)).collect()
        }
        Layout::Table(table) => (table.fields(line).into_iter())
            .map(|field| match field {
                Field::Word(word) => whole(word),
                Field::Empty(range) => cell("", range),
            })
            .collect(),
    }
}

/// Python's `None`, JSON's `null`, and `1.` for a whole number in an array of floats.
fn as_programs_write(word: &str) -> &str {
    match word.split_once('.') {
        Some((whole, zeros))
            if whole.parse::<i64>().is_ok() && zeros.bytes().all(|byte| byte == b'0') =>
        {
            whole
        }
        _ if matches!(word, "None" | "none" | "null") => "",
        _ => word,
    }
}

fn value(text: &str) -> Result<CellValue, DiagramError> {
    // Variation selectors only choose between a piece's text and emoji forms.
    let is_unseen = |c: char| is_invisible(c) || matches!(c, '\u{FE0E}' | '\u{FE0F}');
    let text: Cow<str> =
        if text.is_ascii() { text.into() } else { text.replace(is_unseen, "").into() };
    let text = text.trim();
    let digits = text.strip_prefix(is_minus).unwrap_or(text);
    if digits.is_empty() || matches!(text, "." | "_" | "*" | "·" | "⭘" | "—") {
        Ok(CellValue::Blank)
    } else if digits.bytes().all(|byte| byte.is_ascii_digit()) {
        let sign = if digits.len() < text.len() { -1 } else { 1 };
        let number = digits.parse::<i128>().ok().and_then(|size| i64::try_from(sign * size).ok());
        number.map(CellValue::Int).ok_or(DiagramError::NumberTooLarge)
    } else if text.len() > 1
        && text.contains(';')
        && digits.bytes().all(|byte| byte.is_ascii_digit() || byte == b';')
    {
        Err(DiagramError::Semicolon)
    } else {
        Ok(CellValue::Text(text.into()))
    }
}
