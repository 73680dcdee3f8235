//! A sudoku's grid and regions, as JSON.

use serde_json::{Map, Value, json};

use super::write_clues::Writer;
use crate::formats::exchange::pencil::Written;
use crate::formats::exchange::pencil::grid::{Grid, boxes_of, members, numbered, usual_box};
use crate::formats::exchange::pencil::stated::Stated;
use crate::outcome::Unwritable;
use crate::outcome::rules::Plain;

/// The sizes that the editor opens.
const SIDES: std::ops::RangeInclusive<usize> = 3..=16;

pub fn json(stated: &mut Stated) -> Written<String> {
    let bases = ["killer", "sudoku", "sudoku_with_boxes", "jigsaw", "latin"];
    let base = bases.into_iter().find_map(|rule| Some((rule, stated.take(rule)?)));
    let Some((rule, [x, arguments @ ..])) = base else {
        return Err(Unwritable::NoGenre("a sudoku"));
    };
    let variables = Grid::of_lines(x)?;
    let (size, side) = (variables.size, variables.size.rows);
    if !SIDES.contains(&side) {
        return Err(Unwritable::no_place(format!("a grid of {side} rows")));
    }
    let boxes = match (rule, arguments) {
        ("sudoku_with_boxes", &[Plain::Int(height @ 1..), Plain::Int(width @ 1..)]) => {
            Some((height as usize, width as usize))
        }
        ("sudoku" | "killer", _) => Some(usual_box(side)),
        _ => None,
    };
    let regions = match (boxes, arguments) {
        (Some(shape), _) => Some(boxes_of(shape)),
        (_, []) => None,
        (_, [picture, ..]) => Some(numbered(&Grid::of(picture)?.cells)),
    };

    let groups = if regions.is_some() { "row, column and region" } else { "row and column" };
    let words = vec![format!("Place the digits 1 to {side} once in every {groups}.")];
    let mut writer = Writer { stated, x, size, regions, boxes, keys: Map::new(), words };
    if let ("killer", [cages, Plain::Map(sums)]) = (rule, arguments) {
        let cages = Grid::of(cages)?;
        for cage in members(&numbered(&cages.cells)) {
            if let Some((_, total)) = sums.iter().find(|sum| sum.0 == cages.cells[cage[0]]) {
                writer.cage(
                    &cage.into_iter().map(|cell| size.place(cell)).collect::<Vec<_>>(),
                    total,
                )?;
            }
        }
    }
    let mut cells = vec![Map::new(); size.cells()];
    // The variants name places, which the format numbers from 1.
    if Grid::of(x).is_ok() {
        writer.clues()?;
        writer.dots()?;
        writer.xv()?;
        writer.candidates(&mut cells)?;
    }
    let Writer { regions, keys, words, .. } = writer;

    let givens = stated.givens(&variables, 1..=side as i64);
    stated.claim(x, 1..=side as i64)?;
    for (at, (cell, usual)) in cells.iter_mut().zip(boxes_of(usual_box(side))).enumerate() {
        if let Some(digit) = givens.cells[at].as_int() {
            cell.extend([("value".to_owned(), digit.into()), ("given".to_owned(), true.into())]);
        }
        let region = regions.as_ref().map(|regions| regions[at]);
        if region != Some(usual) {
            cell.insert("region".to_owned(), region.into());
        }
    }
    let mut whole = Map::from_iter([("size".to_owned(), side.into())]);
    whole.extend((!stated.title.is_empty()).then(|| ("title".to_owned(), json!(stated.title))));
    whole.insert("ruleset".to_owned(), words.join("\n").into());
    whole.insert("grid".to_owned(), json!(cells.chunks(side).collect::<Vec<_>>()));
    whole.extend(keys);
    Ok(Value::Object(whole).to_string())
}
