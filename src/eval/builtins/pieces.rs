//! `threatens`, on constant squares and on variables.

use super::Builtin;
use crate::eval::operators::{Want, arithmetic};
use crate::eval::value::{Argument, Call, Cx, Result, Value};
use crate::model::Node;
use crate::model::geometry::{Movement, ORTHODOX_PIECES};
use crate::outcome::{CheckError, Locate, ValueError};
use crate::syntax::ir::BinaryOp;

/// How many rows or columns apart two squares that depend on variables may be.
const MAX_DISTANCE: i64 = 10_000;

pub const FUNCTIONS: &[Builtin] = &[Builtin::new(
    "threatens(kind, from, to)",
    "Whether that piece, White's, would attack `to` from `from` on an empty board.",
    "expect threatens(knight, (1, 1), (2, 3)) and not threatens(rook, \"a1\", \"b2\")",
    threatens,
)
.wanting(&[Want::Constant, Want::Shape])];

fn threatens(call: &Call, cx: &Cx) -> Result<Value> {
    let movement = piece_named(&call[0], cx)?;
    if let Some((rows, cols)) = constant_offset(&call[1].value, &call[2].value) {
        return Ok(movement.threatens(rows, cols).into());
    }
    let (from, to) = (square(&call[1], cx)?, square(&call[2], cx)?);
    let apart = |axis: usize| arithmetic(BinaryOp::Subtract, &to[axis], &from[axis], cx);
    let (rows, cols) = (apart(0)?, apart(1)?);
    if let (Some(rows), Some(cols)) = (rows.as_int(), cols.as_int()) {
        return Ok(movement.threatens(rows, cols).into());
    }
    let (row_term, col_term) = (cx.term(&rows)?, cx.term(&cols)?);
    let [row_range, col_range] =
        [row_term, col_term].map(|term| cx.symbols.borrow().terms.bounds(term));
    if row_range.magnitude().max(col_range.magnitude()) > MAX_DISTANCE {
        return Err(CheckError::TooFarApart { most: MAX_DISTANCE }.into());
    }
    let offsets = movement.threat_offsets(row_range.magnitude(), col_range.magnitude());
    let is_in_range = |&(row, col): &_| row_range.contains(row) && col_range.contains(col);
    let offsets = offsets.into_iter().filter(is_in_range);
    cx.predicate(match (rows.has_variables(), cols.has_variables()) {
        (true, false) => Node::Member(row_term, offsets.map(|offset| offset.0).collect()),
        (false, true) => Node::Member(col_term, offsets.map(|offset| offset.1).collect()),
        _ => Node::Table {
            items: [row_term, col_term].into(),
            rows: offsets.flat_map(<[i64; 2]>::from).collect(),
        },
    })
}

/// A short cut for two pairs of integers, as a model may ask this of every two squares.
fn constant_offset(from: &Value, to: &Value) -> Option<(i64, i64)> {
    let (from, to) = (from.as_pair()?, to.as_pair()?);
    to.0.checked_sub(from.0).zip(to.1.checked_sub(from.1))
}

/// How the declared or orthodox piece of this name moves.
pub fn piece_named<'a>(kind: &Argument, cx: &'a Cx) -> Result<&'a Movement> {
    let name = kind.text(cx)?;
    cx.movement(name).ok_or_else(|| {
        let orthodox = ORTHODOX_PIECES.map(|(name, _)| name);
        let known = orthodox.into_iter().chain(cx.pieces.iter().map(|piece| &*piece.name));
        ValueError::NoSuchPiece { name: cx.brief(&kind.value) }.at(kind.span).suggest(name, known)
    })
}

fn square(given: &Argument, cx: &Cx) -> Result<[Value; 2]> {
    let named = |name: &str| {
        let (file, rank) = name.split_at_checked(1)?;
        let col = file.chars().next()?.to_digit(36)?.checked_sub(9).filter(|&col| col > 0)?;
        let row = rank.parse::<u8>().ok().filter(|row| *row > 0 && row.to_string() == rank)?;
        Some([Value::Int(row.into()), Value::Int(col.into())])
    };
    let wrong = || given.mismatch("a square such as `(4, 5)` or `\"e4\"`", cx);
    match given.value.as_slice() {
        Some([row, col]) if row.is_numeric() && col.is_numeric() => Ok([row.clone(), col.clone()]),
        _ => given.value.as_str().and_then(named).ok_or_else(wrong),
    }
}
