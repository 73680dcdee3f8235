//! Squares, sides and kinds, between values and the engine's types.

use crate::engines::attack::{Side, Square};
use crate::eval::{Argument, Cx, Result, Value};
use crate::outcome::{BoardError, Locate, Span};

const A_SQUARE: &str = "a square such as `e4`, `\"e4\"` or `(4, 5)`";

pub fn square_value(square: Square) -> Value {
    Value::tuple([square.row, square.col].map(|index| i64::from(index) + 1))
}

pub fn squares_value(squares: impl IntoIterator<Item = Square>) -> Value {
    Value::set(squares.into_iter().map(square_value))
}

pub fn square_within((row, col): (i64, i64), (rows, cols): (u8, u8)) -> Option<Square> {
    let index = |at: i64, size: u8| (1..=size.into()).contains(&at).then(|| (at - 1) as u8);
    Some(Square::new(index(row, rows)?, index(col, cols)?))
}

/// A square as it was written, before the board's size is known.
#[derive(Clone, Copy)]
pub struct Written {
    pub pair: (i64, i64),
    pub span: Span,
}

impl Written {
    pub fn read(given: &Argument, cx: &Cx) -> Result<Self> {
        let value = given.constant()?;
        let named = value.as_str().and_then(|name| Square::named(name.trim()));
        let pair = named.and_then(|square| square_value(square).as_pair()).or(value.as_pair());
        let pair = pair.ok_or_else(|| given.mismatch(A_SQUARE, cx))?;
        Ok(Self { pair, span: given.span })
    }

    /// One square, or a list or set of them.
    pub fn read_several(given: &Argument, cx: &Cx) -> Result<Vec<Self>> {
        match given.constant()? {
            Value::List(_) | Value::Set(_) if given.value.as_pair().is_none() => {
                given.parts(cx)?.iter().map(|part| Self::read(part, cx)).collect()
            }
            _ => Ok(vec![Self::read(given, cx)?]),
        }
    }

    pub fn within(self, (rows, cols): (u8, u8)) -> Result<Square> {
        let (row, col) = self.pair;
        let has_row = (1..=rows.into()).contains(&row);
        let (noun, index, size) = if has_row { ("column", col, cols) } else { ("row", row, rows) };
        let error = BoardError::OffTheBoard { noun, index, size };
        let square = square_within(self.pair, (rows, cols));
        square.ok_or_else(|| error.label(self.span, format!("{noun} {index}")))
    }
}

pub fn side(given: &Argument, cx: &Cx) -> Result<Side> {
    let name = given.constant()?.as_str();
    Side::BOTH.into_iter().find(|side| Some(side.name()) == name).ok_or_else(|| {
        let error = cx.mismatch("`white` or `black`", &given.value).or_at(given.span);
        error.suggest(name.unwrap_or_default(), Side::BOTH.map(Side::name))
    })
}

/// The place of a slice of a string, or of the whole where it was not written out as it is.
pub fn span_of(given: &Argument, part: &str) -> Span {
    let text = given.value.as_str().unwrap_or_default();
    let offset = part.as_ptr().addr().wrapping_sub(text.as_ptr().addr());
    if offset <= text.len() { given.span_of(offset..offset + part.len()) } else { given.span }
}
