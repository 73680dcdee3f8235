//! Functions on grids: lists of rows, or maps indexed by `(row, col)`.

use super::builtin::{Builtin, Gist, Run, Text};
use crate::eval::operators::{self, Want, is_missing, lookup};
use crate::eval::value::{Argument, Call, Cx, Result, Value};
use crate::outcome::{Diagnostic, Locate, ValueError, count};

/// A function of a grid, and of constants after it.
const fn on_grid(usage: Text, summary: Text, example: Text, run: Run) -> Builtin {
    Builtin::new(usage, summary, example, run).wanting(&[Want::Shape, Want::Constant])
}

pub const FUNCTIONS: &[Builtin] = &[
    on_grid(
        "rows(grid)",
        "The list of a grid's rows.",
        "expect rows([[1, 2], [3, 4]]) == [[1, 2], [3, 4]]",
        |call, cx| Ok(Value::list(read_grid(&call[0], cx)?.into_iter().map(Value::list))),
    )
    .meaning(Gist::Repeatable),
    on_grid(
        "cols(grid)",
        "The list of a grid's columns.",
        "expect cols([[1, 2], [3, 4]]) == [[1, 3], [2, 4]]",
        |call, cx| {
            let grid = read_grid(&call[0], cx)?;
            let col = |at: usize| Value::list(grid.iter().map(|row| row[at].clone()));
            Ok(Value::list((0..width(&grid)).map(col)))
        },
    )
    .meaning(Gist::Repeatable),
    on_grid(
        "diagonals(grid)",
        "The two long diagonals of a square grid, each from the top.",
        "expect diagonals([[1, 2], [3, 4]]) == [[1, 4], [2, 3]]",
        diagonals,
    ),
    on_grid(
        "boxes(grid, height, width)",
        "The boxes that tile a grid, each as a flat list, in reading order.",
        "expect boxes([[1, 2], [3, 4]], 2, 1) == [[1, 3], [2, 4]]",
        |call, cx| blocks(call, true, cx),
    )
    .meaning(Gist::Repeatable),
    on_grid(
        "windows(grid, height, width)",
        "Every block of that size, overlapping, each as a flat list.",
        "expect windows([[1, 2, 3]], 1, 2) == [[1, 2], [2, 3]]",
        |call, cx| blocks(call, false, cx),
    ),
    on_grid(
        "cells(grid)",
        "The set of every `(row, col)`.",
        "expect cells([[5, 6]]) == {(1, 1), (1, 2)}",
        |call, cx| Ok(Value::set(placed_cells(&call[0], cx)?.into_iter().map(|(place, _)| place))),
    )
    .meaning(Gist::Repeatable),
    Builtin::on_constants(
        "find(grid, value)",
        "The set of each `(row, col)` that holds the value.",
        "expect find([[5, 6], [6, 7]], 6) == {(1, 2), (2, 1)}",
        |call, cx| {
            let (cells, wanted) = (placed_cells(&call[0], cx)?, &call[1].value);
            let found: Vec<_> =
                cells.iter().filter(|it| it.1 == *wanted).map(|it| it.0.clone()).collect();
            if found.is_empty() && wanted.has_numerals() {
                operators::as_member(wanted, &Value::list(cells.into_iter().map(|it| it.1)))?;
            }
            Ok(Value::set(found))
        },
    )
    .meaning(Gist::Repeatable),
    Builtin::on_constants(
        "regions_of(grid)",
        "A map from each value in a grid, except `none`, to the set of its places.",
        "expect regions_of([[5, none], [6, 6]]) == {5: {(1, 1)}, 6: {(2, 1), (2, 2)}}",
        |call, cx| {
            let mut regions = indexmap::IndexMap::<Value, Vec<Value>>::new();
            for (place, label) in placed_cells(&call[0], cx)? {
                regions.entry(label).or_default().push(place);
            }
            regions.shift_remove(&Value::None);
            Ok(Value::map(regions.into_iter().map(|(label, places)| (label, Value::set(places)))))
        },
    )
    .meaning(Gist::Repeatable),
    on_grid(
        "neighbors(grid, place)",
        "The set of the up to 4 places beside one.",
        "expect neighbors([[5, 6], [7, 8]], (1, 1)) == {(1, 2), (2, 1)}",
        |call, cx| near(call, &[(-1, 0), (0, -1), (0, 1), (1, 0)], cx),
    ),
    on_grid(
        "around(grid, place)",
        "The set of the up to 8 places around one.",
        "expect len(around([[5, 6], [7, 8]], (1, 1))) == 3",
        |call, cx| {
            near(call, &[(-1, -1), (-1, 0), (-1, 1), (0, -1), (0, 1), (1, -1), (1, 0), (1, 1)], cx)
        },
    ),
    on_grid(
        "ray(grid, place, step)",
        "The list of places from one step on, up to the edge.",
        "expect ray([[5, 6, 7]], (1, 1), (0, 1)) == [(1, 2), (1, 3)]",
        ray,
    ),
    Builtin::new(
        "get(grid, place, default)",
        "`grid[place]` where there is one, and otherwise the default. It works on any list or map.",
        "expect get([[5, 6]], (1, 3), 0) == 0",
        get,
    )
    .wanting(&[Want::Shape, Want::Constant, Want::Anything]),
];

/// The keys and items of one level of a grid.
fn level(value: &Value) -> Option<Vec<(Value, &Value)>> {
    match value {
        Value::List(list) => Some((1..).map(Value::Int).zip(list.items()).collect()),
        Value::Map(map) => Some(map.keys().cloned().zip(map.values()).collect()),
        _ => None,
    }
}

fn not_a_grid(grid: &Argument, cx: &Cx) -> Diagnostic {
    grid.mismatch("a grid", cx)
        .help("a grid is a list of rows, each a list; `diagram(text)` makes one of a string")
}

fn is_keyed_by_place(grid: &Value) -> bool {
    matches!(grid, Value::Map(map) if map.keys().next().is_some_and(|key| key.as_pair().is_some()))
}

/// Each cell with its `(row, col)`.
pub(super) fn placed_cells(grid: &Argument, cx: &Cx) -> Result<Vec<(Value, Value)>> {
    let rows = level(&grid.value).ok_or_else(|| not_a_grid(grid, cx))?;
    if is_keyed_by_place(&grid.value) {
        return Ok(rows.into_iter().map(|(place, cell)| (place, cell.clone())).collect());
    }
    let mut cells = Vec::new();
    for (row, items) in rows {
        cx.make_room(2 * cells.len() as u64)?;
        let items = level(items).ok_or_else(|| not_a_grid(grid, cx))?;
        let placed =
            |(col, cell): (Value, &Value)| (Value::tuple([row.clone(), col]), cell.clone());
        cells.extend(items.into_iter().map(placed));
    }
    Ok(cells)
}

/// Rows of one length.
pub(super) fn read_grid(grid: &Argument, cx: &Cx) -> Result<Vec<Vec<Value>>> {
    if is_keyed_by_place(&grid.value) {
        return read_rectangle(grid, cx);
    }
    let cells = |row| Some(level(row)?.into_iter().map(|(_, cell)| cell.clone()).collect());
    let rows = level(&grid.value).and_then(|rows| rows.into_iter().map(|it| cells(it.1)).collect());
    let rows: Vec<Vec<Value>> = rows.ok_or_else(|| not_a_grid(grid, cx))?;
    let first = width(&rows);
    let Some(odd) = rows.iter().position(|row| row.len() != first) else { return Ok(rows) };
    let span = if let Value::List(list) = &grid.value { list.span(odd) } else { None };
    let error = ValueError::Ragged { row: odd + 1, length: rows[odd].len(), first };
    Err(error.at(span.unwrap_or(grid.span)))
}

/// A map from `(row, col)` that has every column in every row.
fn read_rectangle(grid: &Argument, cx: &Cx) -> Result<Vec<Vec<Value>>> {
    let mut cells: Vec<((i64, i64), Value)> = Vec::new();
    for (place, cell) in placed_cells(grid, cx)? {
        cells.push((place.as_pair().ok_or_else(|| not_a_grid(grid, cx))?, cell));
    }
    cells.sort_by_key(|cell| cell.0);
    let rows: Vec<_> = cells.chunk_by(|a, b| a.0.0 == b.0.0).collect();
    if rows.iter().any(|row| !row.iter().map(|it| it.0.1).eq(rows[0].iter().map(|it| it.0.1))) {
        return Err(ValueError::NotARectangle.at(grid.span));
    }
    Ok(rows.into_iter().map(|row| row.iter().map(|cell| cell.1.clone()).collect()).collect())
}

pub(super) fn width(grid: &[Vec<Value>]) -> usize {
    grid.first().map_or(0, Vec::len)
}

fn size_label(grid: &[Vec<Value>]) -> String {
    format!("{} by {}", count(grid.len(), "row"), count(width(grid), "column"))
}

fn diagonals(call: &Call, cx: &Cx) -> Result<Value> {
    let grid = read_grid(&call[0], cx)?;
    let size = grid.len();
    if width(&grid) != size {
        return Err(ValueError::NotSquare.label(call[0].span, size_label(&grid)));
    }
    let falling = Value::list((0..size).map(|at| grid[at][at].clone()));
    Ok(Value::list([falling, Value::list((0..size).map(|at| grid[at][size - 1 - at].clone()))]))
}

fn blocks(call: &Call, tiling: bool, cx: &Cx) -> Result<Value> {
    let grid = read_grid(&call[0], cx)?;
    let height = call[1].int_within(1, i64::MAX, "the height", cx)?;
    let breadth = call[2].int_within(1, i64::MAX, "the width", cx)?;
    if tiling && !(grid.len().is_multiple_of(height) && width(&grid).is_multiple_of(breadth)) {
        let error = ValueError::BoxesDoNotTile { height, breadth };
        return Err(error.label(call[0].span, size_label(&grid)));
    }
    let starts = |length: usize, size: usize| {
        (0..(length + 1).saturating_sub(size)).step_by(if tiling { size } else { 1 })
    };
    let mut found = Vec::new();
    for top in starts(grid.len(), height) {
        for left in starts(width(&grid), breadth) {
            cx.make_room(((found.len() + 1) * height * breadth) as u64)?;
            let block = grid[top..top + height].iter().flat_map(|row| &row[left..left + breadth]);
            found.push(Value::list(block.cloned()));
        }
    }
    Ok(Value::list(found))
}

fn pair(argument: &Argument, cx: &Cx) -> Result<(i64, i64)> {
    argument.value.as_pair().ok_or_else(|| argument.mismatch("a `(row, col)` pair", cx))
}

/// The place one step on, if the grid has it.
fn step_from(place: (i64, i64), step: (i64, i64), grid: &Value) -> Option<Value> {
    let next = Value::tuple([place.0.checked_add(step.0)?, place.1.checked_add(step.1)?]);
    lookup(grid, &next).is_some().then_some(next)
}

/// Checks that a grid has integer rows and columns, without reading all of it.
fn numbered_grid<'a>(grid: &'a Argument, cx: &Cx) -> Result<&'a Value> {
    let is_numbered = |level: &Value| match level {
        Value::Map(map) => map.keys().take(1).all(Value::is_numeric),
        _ => level.as_slice().is_some(),
    };
    let first_row = match &grid.value {
        Value::Map(map) => map.values().next(),
        other => other.as_slice().and_then(<[_]>::first),
    };
    let numbered = is_numbered(&grid.value) && first_row.is_none_or(is_numbered);
    let is_grid = numbered || is_keyed_by_place(&grid.value);
    is_grid.then_some(&grid.value).ok_or_else(|| not_a_grid(grid, cx))
}

fn near(call: &Call, steps: &[(i64, i64)], cx: &Cx) -> Result<Value> {
    let (grid, place) = (numbered_grid(&call[0], cx)?, pair(&call[1], cx)?);
    Ok(Value::set(steps.iter().filter_map(|&step| step_from(place, step, grid))))
}

fn ray(call: &Call, cx: &Cx) -> Result<Value> {
    let (grid, place, step) =
        (numbered_grid(&call[0], cx)?, pair(&call[1], cx)?, pair(&call[2], cx)?);
    if step == (0, 0) {
        return Err(ValueError::RayOfNoDirection.label(call[2].span, "this is (0, 0)"));
    }
    let next = |last: &Value| step_from(last.as_pair()?, step, grid);
    Ok(Value::list(std::iter::successors(step_from(place, step, grid), next)))
}

fn get(call: &Call, cx: &Cx) -> Result<Value> {
    let (base, key) = (&call[0].value, &call[1].value);
    if let Some(item) = lookup(base, key) {
        return Ok(item.clone());
    }
    if matches!(base, Value::Map(_)) && (key.sort().is_some() || is_keyed_by_place(base)) {
        return Ok(operators::entry(base, key)?.unwrap_or(&call[2].value).clone());
    }
    operators::index(base, key, cx)
        .or_else(|error| if is_missing(&error) { Ok(call[2].value.clone()) } else { Err(error) })
}
