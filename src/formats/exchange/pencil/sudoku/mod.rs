//! Plain sudokus as text: one to a line, or as grids with or without borders.

mod find;
mod lines;
mod read;
mod symbols;

pub use find::recognises;
pub use read::read;

use super::Written;
use super::grid::Grid;
use super::stated::{Stated, write_each};
use crate::formats::exchange::Conversion;
use crate::outcome::rules::Plain;
use crate::outcome::{FileOutcome, Unwritable};

/// Whether a text is a whole grid on one line.
pub fn is_line(text: &str) -> bool {
    matches!(lines::Line::of(text), lines::Line::Whole { beside, .. } if beside.is_empty())
}

/// One character to a cell: digits, and then letters from `A` for 10.
fn rows(stated: &mut Stated) -> Written<Vec<String>> {
    let base = stated.take("sudoku").or_else(|| stated.take("sudoku_with_boxes"));
    let Some([x, boxes @ ..]) = base else { return Err(Unwritable::NoGenre("a plain sudoku")) };
    let givens: Grid = stated.sudoku_givens(x, boxes)?;
    let side = givens.size.rows;
    if !symbols::SIDES.contains(&side) {
        return Err(Unwritable::no_place(format!("a sudoku of {side} rows")));
    }
    stated.claim(x, 1..=side as i64)?;
    // Letters alone would be read as counting from `A` for 1.
    let numbers = || givens.cells.iter().filter_map(Plain::as_int);
    let first_letter = if numbers().all(|number| number > 9) { 9 } else { 0 };
    let symbol = |number: i64| char::from_digit((number + first_letter) as u32, 36);
    let cell = |cell: &Plain| cell.as_int().and_then(symbol).unwrap_or('.').to_ascii_uppercase();
    Ok(givens.rows().map(|row| row.iter().map(cell).collect()).collect())
}

pub fn write_lines(outcome: &FileOutcome) -> Conversion {
    let line = |stated: &mut Stated| Ok(rows(stated)?.concat() + "\n");
    write_each(outcome, line, |all| all.into_iter().map(|(_, line)| line).collect())
}

pub fn write_grids(outcome: &FileOutcome) -> Conversion {
    let entry = |(title, grid): (String, String)| {
        if title.is_empty() { grid } else { format!("#D {title}\n{grid}") }
    };
    let grid = |stated: &mut Stated| Ok(rows(stated)?.join("\n") + "\n");
    write_each(outcome, grid, |all| all.into_iter().map(entry).collect::<Vec<_>>().join("\n"))
}
