//! Nonograms in black and white: `.non`, webpbn's XML and `.cwd`.

pub mod non;
pub mod webpbn;

use super::Read;
use super::grid::{Grid, Size};
use super::spec::{self, Entry, Puzzle};
use crate::formats::exchange::{Conversion, Input};
use crate::outcome::Unreadable;
use crate::outcome::rules::Plain;

/// The lengths of the runs in each line.
type Clues = Vec<Vec<i64>>;

fn colours() -> Unreadable {
    Unreadable::no_rule("a nonogram in colour")
}

/// Lengths with commas or spaces between. An empty line may be written as 0.
fn runs(line: &str) -> Read<Vec<i64>> {
    let length = |word: &str| match word.trim_end_matches(|it: char| it.is_ascii_alphabetic()) {
        digits if digits.len() + 1 == word.len() && digits.parse::<u16>().is_ok() => Err(colours()),
        _ => word
            .parse::<u16>()
            .map(i64::from)
            .map_err(|_| Unreadable::expected("the length of a run", format!("`{word}`"))),
    };
    let words = line.split(|it: char| it.is_whitespace() || it == ',').filter(|it| !it.is_empty());
    let lengths: Vec<i64> = words.map(length).collect::<Read<_>>()?;
    Ok(lengths.into_iter().filter(|&length| length > 0).collect())
}

/// Adds the clues to a puzzle that has only its words. `ink` is a solution, row by row.
fn stated(
    mut puzzle: Puzzle,
    across: &Clues,
    down: &Clues,
    ink: Option<Vec<bool>>,
) -> Read<Puzzle> {
    let size = Size { rows: across.len(), cols: down.len() };
    if size.cells() == 0 {
        return Err(Unreadable::expected("clues for rows and for columns", "none for one of them"));
    }
    for (name, clues) in [("across", across), ("down", down)] {
        puzzle.define(name, spec::list(clues.iter().map(|runs| format!("{runs:?}"))));
    }
    puzzle.state(format!("var ink[1..{}, 1..{}] in bool", size.rows, size.cols));
    puzzle.apply("nonogram", "nonogram(ink, across, down)");
    if let Some(ink) = ink {
        if ink.len() != size.cells() {
            return Err(Unreadable::expected(
                format!("a solution of {} cells", size.cells()),
                ink.len(),
            ));
        }
        let cells = ink.into_iter().map(|is_ink| Plain::Int(is_ink.into())).collect();
        puzzle.solution = Some(("ink", spec::diagram(&Grid { size, cells })));
    }
    if puzzle.title.trim().is_empty() {
        "Nonogram".clone_into(&mut puzzle.title);
    }
    Ok(puzzle)
}

/// One spec for the puzzles of a file, each with the text that it starts at.
fn spec_of(input: Input, puzzles: Vec<(&str, Read<Puzzle>)>) -> Conversion {
    let is_alone = puzzles.len() == 1;
    let entry = |(index, (text, puzzle)): (usize, (&str, _))| {
        let name =
            if is_alone { "the nonogram".to_owned() } else { format!("nonogram {}", index + 1) };
        Entry {
            name,
            span: input.span_of(text.trim_start().lines().next().unwrap_or(text)),
            puzzle,
        }
    };
    spec::of(puzzles.into_iter().enumerate().map(entry).collect())
}

/// The numbers of rows and of columns, and then a line for each row and for each column.
pub fn read_cwd(input: Input) -> Conversion {
    let read = || {
        let lines = input.text.split(['\n', '\r']).filter(|line| !line.trim().is_empty());
        let lines: Clues = lines.map(runs).collect::<Read<_>>()?;
        let ([rows], [cols], clues) = (match &lines[..] {
            [rows, cols, clues @ ..] => (&rows[..], &cols[..], clues),
            _ => Default::default(),
        }) else {
            return Err(Unreadable::expected(
                "the numbers of rows and of columns, a line each",
                "this",
            ));
        };
        if clues.len() as i64 != rows + cols {
            return Err(Unreadable::expected(
                format!("{} lines of clues, with 0 for an empty one", rows + cols),
                clues.len(),
            ));
        }
        let (across, down) = clues.split_at(*rows as usize);
        stated(Puzzle::default(), &across.to_vec(), &down.to_vec(), None)
    };
    spec_of(input, vec![(input.text, read())])
}
