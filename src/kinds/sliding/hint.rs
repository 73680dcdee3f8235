//! What was most likely meant by a board whose cells make no rectangle.

use crate::engines::sliding::Grid;
use crate::eval::Value;
use crate::outcome::BoardHint;

/// Beyond this many cells, the corrected board would be too long to show.
const MOST_CELLS: usize = 64;

pub fn hint(board: &Value, size: Option<Grid>) -> Option<BoardHint> {
    let text = flat_text(board).filter(|text| text.len() <= 4 * MOST_CELLS)?;
    let is_cell = |it: char| it.is_alphanumeric() || "_.*#?".contains(it);
    let words: Vec<&str> = text.split(|it| !is_cell(it)).filter(|it| !it.is_empty()).collect();
    let is_square = |cells: usize| cells > 1 && cells.isqrt().pow(2) == cells;
    let fills = |cells: usize| size.map_or(is_square(cells), |it| it.cells() == cells);
    // Tiles have two digits at most, so longer words are rows.
    let is_packed = words.len() == 1 || words.iter().any(|word| word.chars().count() > 2);
    let (cells, gap): (Vec<String>, _) = if is_packed {
        (words.concat().chars().map(String::from).collect(), "")
    } else {
        (words.iter().map(|&word| word.to_owned()).collect(), " ")
    };
    let has_blank = cells.iter().any(|cell| "0_.*".contains(&**cell));
    if !has_blank && fills(cells.len() + 1) {
        return Some(match board {
            Value::Int(number) => BoardHint::LostZero(*number),
            _ if is_packed && text.matches(' ').count() == 1 && fills(text.chars().count()) => {
                BoardHint::AddBlank(text.replace(' ', "0"))
            }
            _ => BoardHint::AddBlank(format!("{}{gap}0", cells.join(gap))),
        });
    }
    if is_packed && cells.iter().filter(|cell| *cell == "1").count() > 2 {
        return Some(BoardHint::SpaceTiles("1 2 3 4/5 6 7 8/9 10 11 12/13 14 15 0".to_owned()));
    }
    let divides = |rows: &usize| cells.len().is_multiple_of(*rows);
    let rows = match size {
        Some(grid) => Some(grid.rows).filter(|_| fills(cells.len())),
        None if is_packed && words.len() > 1 => Some(words.len()).filter(divides),
        None => (2..=cells.len().isqrt()).rfind(divides),
    };
    let rows: Vec<String> = cells.chunks(cells.len() / rows?).map(|row| row.join(gap)).collect();
    Some(BoardHint::MarkRows(rows.join("/")))
}

fn flat_text(board: &Value) -> Option<String> {
    match board {
        Value::None | Value::Int(-1) => Some("_".to_owned()),
        Value::Int(number) => Some(number.to_string()),
        Value::List(list) => {
            Some(list.items().iter().map(flat_text).collect::<Option<Vec<_>>>()?.join(" "))
        }
        _ => board.as_str().map(str::to_owned),
    }
}
