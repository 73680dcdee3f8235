//! Kakuro. The size in an address leaves out the top row and the left column, whose sums come last.

use super::board::{Board, Codec, Draft};
use super::body::{self, Body, digit, unknown_mark};
use crate::formats::exchange::pencil::grid::{Grid, Place, Size};
use crate::formats::exchange::pencil::{Read, Written};
use crate::outcome::Unreadable;
use crate::outcome::rules::Plain;

pub const KAKURO: Codec = Codec { flags: "", read, write };

/// Down, then across.
const STEPS: [Place; 2] = [(1, 0), (0, 1)];

/// The black cells of the top row and then of the left column that stand before a white one, each
/// with the index of its step.
fn edge(grid: &Grid) -> Vec<(Place, usize)> {
    let top = (2..=grid.size.cols as i64).map(|col| ((1, col), 0));
    let left = (2..=grid.size.rows as i64).map(|row| ((row, 1), 1));
    top.chain(left).filter(|&(place, way)| run(grid, place, way) > 0).collect()
}

/// How many white cells follow a place.
fn run(grid: &Grid, (row, col): Place, way: usize) -> usize {
    let cells = (1..).map(|far| grid.get((row + far * STEPS[way].0, col + far * STEPS[way].1)));
    cells.take_while(|cell| cell.is_some_and(Plain::is_none)).count()
}

/// 0 where there is none.
fn read_sum(body: &Body, letter: char) -> Read<i64> {
    match letter {
        '-' => Ok(0),
        'A'..='Z' => Ok(letter as i64 - 'A' as i64 + 20),
        _ => body.digit(letter, 20),
    }
}

fn read(board: &mut Board) -> Read<()> {
    let black = |down, across| Plain::List(vec![Plain::Int(down), Plain::Int(across)]);
    let inner = board.body.sparse(board.size.cells(), 'k', |body, letter| {
        if letter == '.' {
            return Ok((black(0, 0), 0));
        }
        let (down, next) = (read_sum(body, letter)?, body.letter()?);
        Ok((black(down, read_sum(body, next)?), 0))
    })?;
    let size = Size { rows: board.size.rows + 1, cols: board.size.cols + 1 };
    let mut sums = Grid { size, cells: vec![black(0, 0); size.cells()] };
    for (cell, mark) in inner.into_iter().enumerate() {
        let (row, col) = board.size.place(cell);
        sums.set((row + 1, col + 1), mark);
    }
    for (place, way) in edge(&sums) {
        let letter = board.body.letter()?;
        let sum = read_sum(&board.body, letter)?;
        sums.set(place, if way == 0 { black(sum, 0) } else { black(0, sum) });
    }
    let mut clues = Grid::blank(size);
    for (place, mark) in sums.marks() {
        let word = |sum, way| match (sum, run(&sums, place, way)) {
            (0, 0 | 1) => Ok(String::new()),
            (0, _) => Ok("?".to_owned()),
            (_, 0) => Err(Unreadable::no_rule(format!("the sum {sum} at {place:?}, of no cells"))),
            _ => Ok(format!("{sum}")),
        };
        let (down, across) = mark.as_pair().unwrap_or_default();
        let text = format!("{}\\{}", word(down, 0)?, word(across, 1)?);
        clues.set(place, if text == "\\" { "#".into() } else { Plain::Text(text) });
    }
    board.define_clues(&clues);
    Ok(())
}

/// The letters for the sums down and across.
fn write_sums(mark: &Plain) -> Written<[char; 2]> {
    let letter = |sum: &str| match (sum, sum.parse::<u8>()) {
        ("" | "?", _) => Ok('-'),
        (_, Ok(sum @ 1..20)) => Ok(digit(sum.into())),
        (_, Ok(sum @ 20..=45)) => Ok(char::from(b'A' + sum - 20)),
        _ => Err(unknown_mark(mark)),
    };
    let (down, across) = mark.as_text().and_then(|it| it.split_once('\\')).unwrap_or_default();
    Ok([letter(down)?, letter(across)?])
}

fn write(draft: &mut Draft) -> Written<()> {
    let given = draft.grid(0)?;
    // A grid with a white cell in its first row or column gets a black one before that.
    let is_open = |cell: usize| given.cells[cell].is_none();
    let Size { rows, cols } = given.size;
    let above = usize::from((0..cols).any(is_open) || rows == 1);
    let before = usize::from((0..rows).any(|row| is_open(row * cols)) || cols == 1);
    let size = Size { rows: rows + above, cols: cols + before };
    let mut grid = Grid { size, cells: vec!["#".into(); size.cells()] };
    for (cell, mark) in given.cells.iter().enumerate() {
        let (row, col) = given.size.place(cell);
        grid.set((row + above as i64, col + before as i64), mark.clone());
    }
    draft.size = Size { rows: size.rows - 1, cols: size.cols - 1 };
    let inner: Vec<Plain> = grid.rows().skip(1).flat_map(|row| &row[1..]).cloned().collect();
    draft.body = body::sparse(&inner, 'k', |mark| {
        write_sums(mark).map(|it| if it == ['-'; 2] { ".".to_owned() } else { it.iter().collect() })
    })?;
    for (place, way) in edge(&grid) {
        draft.body.push(write_sums(grid.get(place).unwrap_or(&Plain::None))?[way]);
    }
    Ok(())
}
