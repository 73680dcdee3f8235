//! What the formats agree on about a single value: its padding, and when it is an integer.

use crate::outcome::{DataError, Diagnostic, Locate, Span, clip};

/// White space, the zero-width characters that pasting leaves, and the end-of-file mark of DOS.
pub fn is_padding(character: char) -> bool {
    character.is_whitespace() || matches!(character, '\u{200b}' | '\u{feff}' | '\u{1a}')
}

/// The integer that `57`, `+57`, `57.0` or `5.7E+01` stands for. There is none where it could mean
/// something else: `012` may be a board, `1.000` a thousand, and `1.2E+05` rounded.
pub fn whole_number(text: &str, point: char) -> Option<i64> {
    let unsigned = text.strip_prefix(['+', '-', '−']).unwrap_or(text);
    if !unsigned.starts_with(|first: char| first.is_ascii_digit())
        || !unsigned.bytes().all(|it| it.is_ascii_digit() || b".,Ee+".contains(&it))
    {
        return None;
    }
    if let (false, Ok(plain)) = (unsigned.starts_with('0'), text.parse()) {
        return Some(plain);
    }
    let (mantissa, exponent) = match unsigned.split_once(['E', 'e']) {
        Some((mantissa, exponent)) => (mantissa, Some(exponent.strip_prefix('+')?.parse().ok()?)),
        None => (unsigned, None),
    };
    let (whole, decimals) = mantissa.split_once(point).unwrap_or((mantissa, ""));
    let (shifted, fraction) = decimals.split_at_checked(exponent.unwrap_or(0))?;
    let may_be_thousands =
        exponent.is_none() && decimals.len() == 3 && whole.len() <= 3 && whole != "0";
    let has_leading_zero = whole.len() > 1 && whole.starts_with('0');
    let is_whole = !mantissa.ends_with(point) && fraction.bytes().all(|digit| digit == b'0');
    if may_be_thousands || has_leading_zero || !is_whole {
        return None;
    }
    let sign = if text.starts_with(['-', '−']) { -1 } else { 1 };
    let push = |number: i64, digit: char| {
        number.checked_mul(10)?.checked_add(sign * i64::from(digit.to_digit(10)?))
    };
    whole.chars().chain(shifted.chars()).try_fold(0, push)
}

/// The complaint about a number that is no 64-bit integer.
pub fn bad_number(written: &str, is_integer: bool, span: Span) -> Diagnostic {
    DataError::BadNumber { written: clip(written, 40), is_integer }.at(span)
}
