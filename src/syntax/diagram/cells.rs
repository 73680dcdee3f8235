//! Words and characters to cells.

use std::borrow::Cow;
use std::ops::Range;

use unicode_width::UnicodeWidthChar;

use super::Drawing;
use super::layout::{Field, Layout};
use super::marks::{Kind, Line, Mark};
use crate::outcome::Diagnostic;
use crate::syntax::grammar::{is_invisible, is_minus};
use crate::syntax::ir::{Cell, CellValue};

pub fn row(
    drawing: Drawing,
    line: &Line,
    layout: Layout,
    is_matrix: bool,
) -> Result<Vec<Cell>, Diagnostic> {
    let cell = |text: &str, range: Range<usize>| {
        let span = drawing.span(range.clone());
        let value = value(text).map_err(|(message, help)| drawing.error(range, message, help))?;
        Ok(Cell { value, span })
    };
    let whole = |word: &Mark| match content(word).1 {
        text if is_matrix && word.kind == Kind::Word => cell(as_programs_write(text), word.range()),
        text => cell(text, word.range()),
    };
    match layout {
        Layout::Words => line.words().map(whole).collect(),
        Layout::Characters => {
            line.words().flat_map(characters).map(|(range, text)| cell(text, range)).collect()
        }
        Layout::Table(table) => (table.fields(line).into_iter())
            .map(|field| match field {
                Field::Word(word) => whole(word),
                Field::Empty(range) => cell("", range),
            })
            .collect(),
    }
}

/// A word without its quotes, and where that starts.
fn content<'t>(word: &Mark<'t>) -> (usize, &'t str) {
    let mut inside = word.text.chars();
    if word.kind == Kind::Quoted
        && let (Some(quote), Some(_)) = (inside.next(), inside.next_back())
    {
        return (word.start + quote.len_utf8(), inside.as_str());
    }
    (word.start, word.text)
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

/// The characters of a word as a reader sees them, each with its accents. A word processor's `…`
/// is the three dots that were typed.
pub fn characters<'t>(word: &Mark<'t>) -> impl Iterator<Item = (Range<usize>, &'t str)> + use<'t> {
    let (start, text) = content(word);
    let has_no_width = |c: char| !c.is_ascii() && (is_invisible(c) || c.width() == Some(0));
    text.char_indices().filter(move |&(_, c)| !has_no_width(c)).flat_map(move |(at, c)| {
        let end = text.len() - text[at + c.len_utf8()..].trim_start_matches(has_no_width).len();
        let (shown, times) = if c == '…' { (".", 3) } else { (&text[at..end], 1) };
        std::iter::repeat_n((start + at..start + end, shown), times)
    })
}

/// The value of a cell, or what is wrong and what to do.
fn value(text: &str) -> Result<CellValue, (&'static str, &'static str)> {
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
        number.map(CellValue::Int).ok_or((
            "this number does not fit in 64 bits",
            "put spaces between the cells in every row, or in none",
        ))
    } else if text.len() > 1
        && text.contains(';')
        && digits.bytes().all(|byte| byte.is_ascii_digit() || byte == b';')
    {
        Err((
            "a `;` does not part the cells or rows of a diagram",
            "part cells with spaces or commas, and rows with line breaks or `/`",
        ))
    } else {
        Ok(CellValue::Text(text.into()))
    }
}
