//! Runs, regular patterns, connected cells and circuits, on constants and on variables.

use super::Builtin;
use super::aggregates::members;
use super::grids::{placed_cells, read_grid, width};
use crate::eval::operators::Want;
use crate::eval::value::{Argument, Call, Cx, Form, Result, Sort, Value};
use crate::model::{Node, is_circuit, is_connected, run_lengths};
use crate::outcome::Span;

pub const FUNCTIONS: &[Builtin] = &[
    Builtin::new(
        "runs(cells)",
        "The lengths of the runs of true cells.",
        "expect runs([true, true, false, true]) == [2, 1]",
        runs,
    ),
    Builtin::new(
        "regular(xs, pattern)",
        "Whether all the items, in order, match a regular expression over their values.",
        "expect regular([0, 1, 1, 2], \"0* 1+ (0 | 2)\")",
        super::regular::regular,
    )
    .wanting(&[Want::Shape, Want::Constant]),
    Builtin::new(
        "connected(grid)",
        "Whether the true cells form at most one group, side to side.",
        "expect not connected([[true, false], [false, true]])",
        connected,
    ),
    Builtin::new(
        "circuit(next)",
        "Whether following `next` from 1 visits every index once and returns.",
        "expect circuit([2, 3, 1]) and not circuit([2, 1, 3])",
        circuit,
    ),
];

pub(super) fn check_truths<'a>(
    all: impl IntoIterator<Item = &'a Value>,
    at: Span,
    cx: &Cx,
) -> Result<()> {
    let Some(cell) = all.into_iter().find(|it| it.sort() != Some(Sort::Bool)) else {
        return Ok(());
    };
    let help =
        "declare the variables `in bool`, or compare each cell, as in `[n == 1 for n in xs]`";
    Err(cx.mismatch("cells that are true or false", cell).label(at, "").help(help))
}

pub(super) fn is_true(cell: &Value) -> bool {
    matches!(cell, Value::Bool(true))
}

fn runs(call: &Call, cx: &Cx) -> Result<Value> {
    let cells = members(&call[0], cx)?;
    check_truths(&cells, call[0].span, cx)?;
    if call[0].value.has_variables() {
        return Ok(Form::Runs(cells).into());
    }
    Ok(Value::list(run_lengths(cells.iter().map(is_true))))
}

fn connected(call: &Call, cx: &Cx) -> Result<Value> {
    let (cols, cells) = match &call[0].value {
        Value::Map(map) if map.keys().all(|key| key.as_pair().is_some()) => {
            within_bounding_box(&call[0], cx)?
        }
        _ => read_grid(&call[0], cx).map(|grid| (width(&grid), grid.concat()))?,
    };
    check_truths(&cells, call[0].span, cx)?;
    if call[0].value.has_variables() {
        return cx.predicate(Node::Connected { cols, cells: cx.terms(&cells)? });
    }
    Ok(is_connected(cols, &cells.iter().map(is_true).collect::<Vec<_>>()).into())
}

/// A map from places as a width and flat cells, false where the map has none.
fn within_bounding_box(grid: &Argument, cx: &Cx) -> Result<(usize, Vec<Value>)> {
    let cells = placed_cells(grid, cx)?.into_iter();
    let placed: Vec<_> = cells.filter_map(|(place, cell)| Some((place.as_pair()?, cell))).collect();
    let extent = |axis: fn((i64, i64)) -> i64| {
        let along = || placed.iter().map(|cell| axis(cell.0));
        let (low, high) = (along().min().unwrap_or(0), along().max().unwrap_or(0));
        (low, high.abs_diff(low).saturating_add(1))
    };
    let ((top, height), (left, cols)) = (extent(|place| place.0), extent(|place| place.1));
    cx.make_room(height.saturating_mul(cols))?;
    let mut cells = vec![Value::Bool(false); (height * cols) as usize];
    for ((row, col), cell) in placed {
        cells[(row.abs_diff(top) * cols + col.abs_diff(left)) as usize] = cell;
    }
    Ok((cols as usize, cells))
}

fn circuit(call: &Call, cx: &Cx) -> Result<Value> {
    let next = call[0].value.as_slice().unwrap_or_default();
    if next.is_empty() || !next.iter().all(Value::is_numeric) {
        let error = call[0].mismatch("a list of integers", cx);
        return Err(error.help("number the stops from 1, as in `var next[1..n] in 1..n`"));
    }
    let constants: Option<Vec<i64>> = next.iter().map(Value::as_int).collect();
    let Some(next) = constants else { return cx.predicate(Node::Circuit(cx.terms(next)?)) };
    Ok(is_circuit(&next).into())
}
