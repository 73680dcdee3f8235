//! The regions and paths from which a recipe makes a new puzzle.

use indexmap::IndexSet;

use super::Builtin;
use super::chance::seeded;
use super::grids::{read_grid, width};
use crate::eval::value::{Argument, Call, Cx, Result, Value};
use crate::formats::exchange::label;
use crate::model::layout::{self, Partition, Shape, Size};

pub const FUNCTIONS: &[Builtin] = &[
    Builtin::on_constants(
        "random_regions(grid, sizes, seed, options?)",
        "A grid of labels that cuts the grid into regions of these sizes; `none` if none was found. The options are `shape`, `counting`, `distinct`, `images`, and `from` with `near`.",
        "let rooms = random_regions([[0, 0, 0], [0, 0, 0]], [2], 1)\nexpect [len(room) for room in values(regions_of(rooms))] == [2, 2, 2]",
        random_regions,
    ),
    Builtin::on_constants(
        "reshaped(regions, places, fixed, seed)",
        "The regions, with one of the places, or a cell near them, handed to a region beside it. Each stays in one piece, and keeps its `fixed` places.",
        "expect reshaped(diagram { A A B / A A B }, {(1, 2)}, {}, 1) == diagram { A B B / A A B }",
        reshaped,
    ),
    Builtin::on_constants(
        "random_path(places, seed, options?)",
        "A list of all the places, each beside the next; `none` if none was found. With `{corners: true}` they may meet at a corner.",
        "expect random_path({(1, 1), (2, 2), (2, 3)}, 1, {corners: true})[2] == (2, 2)",
        random_path,
    ),
    Builtin::on_constants(
        "groups_of(grid)",
        "The list of the groups of equal cells that are joined side to side, each a set of places. A blank is in none.",
        "expect groups_of([[1, 1, none, 1]]) == [{(1, 1), (1, 2)}, {(1, 4)}]",
        |call, cx| {
            let Numbered { size, numbers, values } = Numbered::read(&call[0], cx)?;
            let labels: Vec<_> =
                numbers.iter().map(|&it| (!values[it].is_none()).then_some(it)).collect();
            let places =
                |group: Vec<usize>| Value::set(group.into_iter().map(|it| place(size.place(it))));
            Ok(Value::list(layout::groups(&labels, size).into_iter().map(places)))
        },
    ),
];

const SHAPES: [(&str, Shape); 4] = [
    ("any", Shape::Any),
    ("rectangle", Shape::Rectangle),
    ("centred", Shape::Centred),
    ("snake", Shape::Snake),
];

/// A grid whose values are numbered in the order in which they first stand.
struct Numbered {
    size: Size,
    numbers: Vec<usize>,
    values: IndexSet<Value>,
}

impl Numbered {
    fn read(grid: &Argument, cx: &Cx) -> Result<Self> {
        let rows = read_grid(grid, cx)?;
        let size = Size { rows: rows.len(), cols: width(&rows) };
        if size.cols == 0 || rows.iter().any(|row| row.len() != size.cols) {
            return Err(grid.mismatch("a rectangle of cells", cx));
        }
        let mut values = IndexSet::new();
        let numbers = rows.into_iter().flatten().map(|it| values.insert_full(it).0).collect();
        Ok(Self { size, numbers, values })
    }

    fn of_size(grid: &Argument, size: Size, cx: &Cx) -> Result<Self> {
        let wrong = || grid.mismatch(&format!("a grid of {} by {}", size.rows, size.cols), cx);
        Some(Self::read(grid, cx)?).filter(|it| it.size == size).ok_or_else(wrong)
    }
}

fn place((row, col): (i64, i64)) -> Value {
    Value::tuple([row, col])
}

fn grid(cells: impl Iterator<Item = Value>, size: Size) -> Value {
    let cells: Vec<Value> = cells.collect();
    Value::list(cells.chunks(size.cols).map(|row| Value::list(row.to_vec())))
}

fn cells(places: &Argument, size: Size, cx: &Cx) -> Result<Vec<usize>> {
    let cell = |it: &Argument| {
        let cell = it.value.as_pair().and_then(|place| size.cell(place));
        cell.ok_or_else(|| it.mismatch("a `(row, col)` in the grid", cx))
    };
    places.parts(cx)?.iter().map(cell).collect()
}

fn random_regions(call: &Call, cx: &Cx) -> Result<Value> {
    let (size, mut random) = (Numbered::read(&call[0], cx)?.size, seeded(&call[2], cx)?);
    let names = ["shape", "counting", "distinct", "images", "from", "near"];
    let [shape, counting, distinct, images, from, near] =
        Argument::options(call.arguments.get(3), "random_regions", names, cx)?;
    let sizes = call[1].parts(cx)?;
    let sizes = sizes.iter().map(|it| it.int_within(1, i32::MAX.into(), "a size", cx));
    let read = |it: Option<Argument>| it.map(|it| Numbered::of_size(&it, size, cx)).transpose();
    let mut rules = Partition {
        size,
        sizes: sizes.collect::<Result<_>>()?,
        shape: shape.map_or(Ok(Shape::Any), |it| it.one_of(&SHAPES, cx))?,
        images: (0..size.cells()).map(|cell| vec![cell]).collect(),
        numbers: read(distinct)?.map_or_else(|| (0..size.cells()).collect(), |it| it.numbers),
        counts: vec![counting.is_none(); size.cells()],
    };
    for cell in counting.map_or(Ok(Vec::new()), |it| cells(&it, size, cx))? {
        rules.counts[cell] = true;
    }
    if let Some(given) = images {
        let Numbered { numbers, values, .. } = Numbered::of_size(&given, size, cx)?;
        let own = |&it: &usize| cells(&Argument::new(values[it].clone(), given.span), size, cx);
        rules.images = numbers.iter().map(own).collect::<Result<_>>()?;
        if !rules.is_symmetric() {
            return Err(given.mismatch("the images of each cell, as in a recipe's `grid`", cx));
        }
    }
    let near = near.map_or(Ok(Vec::new()), |it| cells(&it, size, cx))?;
    let from = read(from)?
        .map(|it| (it.numbers, random.choose(&near).unwrap_or_else(|| random.index(size.cells()))));
    let old = from.as_ref().map(|(labels, near)| (&labels[..], *near));
    let Some(labels) = rules.random(old, &mut random, &cx.budget)? else { return Ok(Value::None) };
    let order: IndexSet<usize> = labels.iter().copied().collect();
    let name = |it| label(order.get_index_of(it).unwrap_or_default(), order.len()).into();
    Ok(grid(labels.iter().map(name), size))
}

fn reshaped(call: &Call, cx: &Cx) -> Result<Value> {
    let Numbered { size, mut numbers, values } = Numbered::read(&call[0], cx)?;
    let (wanted, fixed) = (cells(&call[1], size, cx)?, cells(&call[2], size, cx)?);
    layout::reshape(&mut numbers, size, &wanted, &fixed, &mut seeded(&call[3], cx)?);
    Ok(grid(numbers.iter().map(|&it| values[it].clone()), size))
}

fn random_path(call: &Call, cx: &Cx) -> Result<Value> {
    let pair = |it: &Argument| it.value.as_pair().ok_or_else(|| it.mismatch("a `(row, col)`", cx));
    let places: IndexSet<_> = call[0].parts(cx)?.iter().map(pair).collect::<Result<_>>()?;
    let [corners] = Argument::options(call.arguments.get(2), "random_path", ["corners"], cx)?;
    let corners = corners.map_or(Ok(None), |it| it.truth(cx).map(Value::as_int))? == Some(1);
    let is_step =
        |&(down, across): &(i64, i64)| (down == 0) != (across == 0) || corners && down != 0;
    let around = |&(row, col): &(i64, i64)| -> Vec<usize> {
        let steps = (-1..=1).flat_map(|down| (-1..=1).map(move |across| (down, across)));
        let near = steps.filter(is_step).map(|it| (row.wrapping_add(it.0), col.wrapping_add(it.1)));
        near.filter_map(|it| places.get_index_of(&it)).collect()
    };
    let neighbors: Vec<_> = places.iter().map(around).collect();
    let path = layout::random_path(&neighbors, &mut seeded(&call[1], cx)?, &cx.budget)?;
    Ok(path.map(|path| Value::list(path.into_iter().map(|at| place(places[at])))).into())
}
