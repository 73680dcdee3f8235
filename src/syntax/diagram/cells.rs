//! Words and characters to cells.

use std::borrow::Cow;

use super::marks::Mark;
use crate::outcome::{Diagnostic, DiagramError, Locate, narrow_digit};
use crate::syntax::grammar::{Rule, is_invisible, is_minus};
use crate::syntax::ir::{Cell, CellValue};
use crate::syntax::text::Text;

pub fn read(drawing: Text, mark: Mark, is_matrix: bool) -> Result<Cell, Diagnostic> {
    let (span, (_, text)) = (drawing.at(mark.start..mark.end), mark.content());
    let text = if mark.kind == Rule::quoted { text } else { as_exported(text, is_matrix) };
    Ok(Cell { value: value(text).map_err(|error| error.at(span))?, span })
}

/// A word as a cell's text. Spreadsheets write `3.0` for 3, and programs also `3.`, `None` and `null`.
fn as_exported(word: &str, is_matrix: bool) -> &str {
    match word.split_once('.') {
        Some((whole, zeros))
            if whole.trim_start_matches(is_minus).parse::<u64>().is_ok()
                && zeros.bytes().all(|byte| byte == b'0')
                && (is_matrix || !zeros.is_empty()) =>
        {
            whole
        }
        _ if is_matrix && matches!(word, "None" | "none" | "null") => "",
        _ => word,
    }
}

fn value(text: &str) -> Result<CellValue, DiagramError> {
    // Variation selectors only choose between a piece's text and emoji forms.
    let is_unseen = |c: char| is_invisible(c) || matches!(c, '\u{FE0E}' | '\u{FE0F}');
    let plain = || text.chars().filter(|&c| !is_unseen(c)).map(narrow_digit).collect();
    let text: Cow<str> = if text.is_ascii() { text.into() } else { plain() };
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
