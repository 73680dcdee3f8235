//! All the ways to choose or order some items, and to lay a shape on a grid.

use rustc_hash::FxHashSet;

use super::collections::items;
use super::grids::placed_cells;
use super::{Builtin, Gist};
use crate::eval::operators::{Want, set_of};
use crate::eval::value::{self, Argument, Call, Cx, Result, Value};
use crate::outcome::{Locate, ValueError};

pub const FUNCTIONS: &[Builtin] = &[
    Builtin::new(
        "combinations(xs, k)",
        "Every tuple of k of the items, each in the order of the list.",
        "expect combinations(1..3, 2) == [(1, 2), (1, 3), (2, 3)]",
        |call, cx| tuples(call, Order::Kept, cx),
    ).meaning(Gist::Repeatable)
    .wanting(&[Want::Shape, Want::Constant]),
    Builtin::new(
        "permutations(xs, k?)",
        "Every order of the items, or of k of them, as tuples. Equal items count as different.",
        "expect permutations([1, 2]) == [(1, 2), (2, 1)] and len(permutations(1..4, 2)) == 12",
        |call, cx| tuples(call, Order::Any, cx),
    ).meaning(Gist::Repeatable)
    .wanting(&[Want::Shape, Want::Constant]),
    Builtin::on_constants(
        "subsets(xs, k?)",
        "The list of every set of the items, the smallest first, or of those with k members.",
        "expect subsets({1, 2}) == [{}, {1}, {2}, {1, 2}]",
        subsets,
    ).meaning(Gist::Repeatable),
    Builtin::new(
        "placements(shape, grid, options?)",
        "Every way to lay a shape on a grid, turned and flipped, each as a set of `(row, col)`. The options are `{turn: false, flip: false}`.",
        "expect placements({(1, 1), (1, 2)}, [[0], [0]]) == [{(1, 1), (2, 1)}]",
        placements,
    )
    .wanting(&[Want::Constant, Want::Shape, Want::Constant]),
];

#[derive(Clone, Copy, PartialEq, Eq)]
enum Order {
    Kept,
    Any,
}

/// How many ways there are to choose, or any number past the limit on items.
fn ways(from: usize, size: usize, order: Order) -> u64 {
    if size > from {
        return 0;
    }
    let factors = if order == Order::Kept { size.min(from - size) } else { size };
    let mut ways: u64 = 1;
    for at in 0..factors as u64 {
        ways = ways * (from as u64 - at) / if order == Order::Kept { at + 1 } else { 1 };
        if ways > value::MAX_ITEMS {
            break;
        }
    }
    ways
}

/// Visits each choice of `size` items, in the lexicographic order of their positions.
fn for_each_choice(
    items: &[Value],
    size: usize,
    order: Order,
    visit: &mut dyn FnMut(Vec<Value>) -> Result<()>,
) -> Result<()> {
    let (mut chosen, mut is_taken, mut next) = (Vec::new(), vec![false; items.len()], 0);
    loop {
        let still_wanted = if order == Order::Kept { size - chosen.len() } else { 1 };
        if chosen.len() == size {
            visit(chosen.iter().map(|&at: &usize| items[at].clone()).collect())?;
        } else if size <= items.len()
            && let Some(at) = (next..=items.len() - still_wanted).find(|&at| !is_taken[at])
        {
            chosen.push(at);
            is_taken[at] = true;
            next = if order == Order::Kept { at + 1 } else { 0 };
            continue;
        }
        let Some(last) = chosen.pop() else { return Ok(()) };
        (is_taken[last], next) = (false, last + 1);
    }
}

fn size(call: &Call, cx: &Cx) -> Result<Option<usize>> {
    let read = |given: &Argument| given.int_within(0, i64::MAX, "the number to choose", cx);
    call.arguments.get(1).map(read).transpose()
}

fn make_room(ways: u64, size: usize, cx: &Cx) -> Result<()> {
    let help = "let the solver choose: declare variables, with `all_different` for an order, or `in bool` for a subset";
    cx.make_room(ways.saturating_mul(size.max(1) as u64)).map_err(|error| {
        if error.code == &crate::outcome::codes::checks::TOO_LARGE {
            error.help(help)
        } else {
            error
        }
    })
}

fn tuples(call: &Call, order: Order, cx: &Cx) -> Result<Value> {
    let items = items(&call[0], cx)?;
    let size = size(call, cx)?.unwrap_or(items.len());
    make_room(ways(items.len(), size, order), size, cx)?;
    let mut found = Vec::new();
    for_each_choice(&items, size, order, &mut |chosen| {
        found.push(Value::tuple(chosen));
        Ok(cx.budget.check()?)
    })?;
    Ok(Value::list(found))
}

fn subsets(call: &Call, cx: &Cx) -> Result<Value> {
    let items = Argument::new(set_of(items(&call[0], cx)?, cx)?, call[0].span).items(cx)?;
    let sizes = size(call, cx)?.map_or(0..=items.len(), |size| size..=size);
    let mut total: u64 = 0;
    for size in sizes.clone() {
        total += ways(items.len(), size, Order::Kept).saturating_mul(size as u64);
        make_room(total, 1, cx)?;
    }
    let mut found = Vec::new();
    for size in sizes {
        for_each_choice(&items, size, Order::Kept, &mut |chosen| {
            found.push(Value::set(chosen));
            Ok(cx.budget.check()?)
        })?;
    }
    Ok(Value::list(found))
}

/// Wide enough to turn and shift any pair of integers.
type Cell = (i128, i128);

/// A set or a list of `(row, col)`; `None` for anything else, such as a grid.
fn listed_cells(given: &Argument, cx: &Cx) -> Result<Option<Vec<Value>>> {
    let is_listed = match &given.value {
        Value::List(list) => list.items().iter().all(Value::is_tuple),
        other => matches!(other, Value::Set(_)),
    };
    is_listed.then(|| given.items(cx)).transpose()
}

/// The cells of a drawing that are not blank.
fn marked_cells(given: &Argument, cx: &Cx) -> Result<Vec<Value>> {
    let mut cells = placed_cells(given, cx)?;
    cells.retain(|(_, mark)| !mark.is_none() && mark.as_int() != Some(0));
    if let Some((_, other)) = cells.iter().find(|cell| cell.1 != cells[0].1) {
        let (one, other) = (cx.brief(&cells[0].1), cx.brief(other));
        return Err(ValueError::TwoMarks { one, other }.at(given.span));
    }
    Ok(cells.into_iter().map(|cell| cell.0).collect())
}

fn sorted_cells(places: &[Value], given: &Argument, cx: &Cx) -> Result<Vec<Cell>> {
    let cell = |place: &Value| match place.as_pair() {
        Some((row, col)) => Ok((row.into(), col.into())),
        None => Err(cx.mismatch("cells that are `(row, col)` pairs", place).or_at(given.span)),
    };
    let mut cells = places.iter().map(cell).collect::<Result<Vec<_>>>()?;
    cells.sort_unstable();
    cells.dedup();
    Ok(cells)
}

/// Whether the shape may turn, and whether it may flip.
fn freedom(options: Option<&Argument>, cx: &Cx) -> Result<[bool; 2]> {
    let given = Argument::options(options, "placements", ["turn", "flip"], cx)?;
    let allows = |it: &Option<Argument>| -> Result<bool> {
        it.as_ref().map_or(Ok(true), |it| Ok(it.truth(cx)?.as_int() == Some(1)))
    };
    Ok([allows(&given[0])?, allows(&given[1])?])
}

/// The different ways in which a shape can lie, each with its first cell at `(0, 0)`.
fn orientations(shape: &[Cell], [turns, flips]: [bool; 2]) -> Vec<Vec<Cell>> {
    let mut found = Vec::new();
    for side in if flips { &[1, -1][..] } else { &[1] } {
        let mut cells: Vec<Cell> = shape.iter().map(|&(row, col)| (row, side * col)).collect();
        for _ in 0..if turns { 4 } else { 1 } {
            cells.sort_unstable();
            found.push(cells.iter().map(|it| (it.0 - cells[0].0, it.1 - cells[0].1)).collect());
            cells = cells.iter().map(|&(row, col)| (col, -row)).collect();
        }
    }
    found.sort_unstable();
    found.dedup();
    found
}

fn placements(call: &Call, cx: &Cx) -> Result<Value> {
    let shape = listed_cells(&call[0], cx)?.map_or_else(|| marked_cells(&call[0], cx), Ok)?;
    let shape = sorted_cells(&shape, &call[0], cx)?;
    if shape.is_empty() {
        return Err(ValueError::EmptyShape.at(call[0].span));
    }
    let floor = match listed_cells(&call[1], cx)? {
        Some(places) => places,
        None => placed_cells(&call[1], cx)?.into_iter().map(|cell| cell.0).collect(),
    };
    let floor = sorted_cells(&floor, &call[1], cx)?;
    let is_floor: FxHashSet<Cell> = floor.iter().copied().collect();
    let orientations = orientations(&shape, freedom(call.arguments.get(2), cx)?);
    let mut found = Vec::new();
    for first in &floor {
        for offsets in &orientations {
            cx.make_room((2 * shape.len() * found.len()) as u64)?;
            let cells = offsets.iter().map(|it| (first.0 + it.0, first.1 + it.1));
            if cells.clone().all(|cell| is_floor.contains(&cell)) {
                found.push(Value::set(cells.map(|it| Value::tuple([it.0 as i64, it.1 as i64]))));
            }
        }
    }
    Ok(Value::list(found))
}
