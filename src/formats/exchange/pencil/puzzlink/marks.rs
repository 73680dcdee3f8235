//! The genres whose clues are one mark to a cell.

use super::board::{Board, Codec, Draft};
use super::body::{self, digit, unknown_mark};
use crate::formats::exchange::pencil::grid::{Grid, numbered};
use crate::formats::exchange::pencil::{Read, Written, spec};
use crate::outcome::rules::Plain;
use crate::outcome::{Unreadable, Unwritable};

pub const NUMBERS: Codec = Codec {
    flags: "",
    read: |board| board.numbers().map(|clues| board.define_clues(&clues)),
    write: |draft| draft.grid(0).and_then(|clues| draft.numbers(&clues.cells)),
};

pub const FILLOMINO: Codec = Codec {
    flags: "t",
    read: |board| {
        let clues = board.givens(board.size.cells())?;
        if !board.body.is_at_end() && board.walls()?.contains(&true) {
            return Err(Unreadable::no_rule("the walls that are given in this fillomino"));
        }
        board.define_clues(&clues);
        if board.flags.contains('t') {
            board.puzzle.state("for p in cells(x) { require \"{p} is at most 3\": x[p] <= 3 }");
        }
        Ok(())
    },
    ..NUMBERS
};

/// On puzz.link a `?` is a safe cell, and in the library a covered one.
pub const MINES: Codec = Codec {
    flags: "",
    read: |board| {
        let mut clues = board.numbers()?;
        let safe: Vec<_> =
            clues.marks().filter(|it| it.1.as_int().is_none()).map(|it| it.0).collect();
        for &place in &safe {
            clues.set(place, Plain::None);
        }
        board.define_clues(&clues);
        if !safe.is_empty() {
            board.puzzle.define("safe", spec::places(&safe));
            board.puzzle.state("for p in safe { clue \"{p} is safe\": not mine[p] }");
        }
        Ok(())
    },
    write: |draft| {
        let safe = draft.stated.givens(&Grid::of(draft.variables)?, 0..=0);
        let cell = |(mark, safe): (&Plain, &Plain)| match mark.as_text() {
            Some("?") | None if mark.as_int().is_none() => {
                if safe.is_none() {
                    Plain::None
                } else {
                    "?".into()
                }
            }
            _ => mark.clone(),
        };
        let cells: Vec<_> = draft.grid(0)?.cells.iter().zip(&safe.cells).map(cell).collect();
        draft.numbers(&cells)
    },
};

const LETTERS: &str = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz";

fn line_ends(board: &mut Board) -> Read<Grid> {
    let ends = board.numbers()?;
    if let Some((place, _)) = ends.marks().find(|it| it.1.as_int().is_none()) {
        return Err(Unreadable::no_rule(format!("the `?` at {place:?}, which may end any line")));
    }
    Ok(ends)
}

pub const NUMBERLINK: Codec = Codec {
    flags: "",
    read: |board| line_ends(board).map(|ends| board.define_clues(&ends)),
    write: |draft| {
        let ends = draft.grid(0)?;
        if let Some([others]) = draft.stated.take_on("no_empty_cell", draft.variables) {
            if Grid::of(others)? != ends {
                return Err(Unwritable::no_place("`no_empty_cell` for another grid"));
            }
            draft.name = "arukone";
        }
        let marks: Vec<&Plain> = ends.marks().map(|it| it.1).collect();
        let number = |mark: &&Plain| mark.as_int().filter(|&it| it > 0);
        let letter = |mark: &&Plain| {
            Some(LETTERS.find(mark.as_text().filter(|it| it.len() == 1)?)? as i64 + 1)
        };
        let numbers: Vec<i64> = (marks.iter().map(number).collect::<Option<_>>())
            .or_else(|| marks.iter().map(letter).collect())
            .unwrap_or_else(|| numbered(&marks).into_iter().map(|it| it as i64 + 1).collect());
        let mut cells = Grid::blank(ends.size);
        ends.marks().zip(numbers).for_each(|(end, number)| cells.set(end.0, Plain::Int(number)));
        draft.numbers(&cells.cells)
    },
};

pub const ARUKONE: Codec = Codec {
    flags: "e",
    read: |board| {
        let mut ends = line_ends(board)?;
        for end in &mut ends.cells {
            if let Some(number @ 1..=52) = end.as_int() {
                *end = LETTERS[number as usize - 1..number as usize].into();
            }
        }
        board.define_clues(&ends);
        if !board.flags.contains('e') {
            board.puzzle.state("use no_empty_cell(line, clues)");
        }
        Ok(())
    },
    ..NUMBERLINK
};

/// Numbers up to 4, whose letters also stand for up to two blanks.
fn read_counts(board: &mut Board, uncounted: &str) -> Read<Grid> {
    let cells = board.body.sparse(board.size.cells(), 'g', |body, letter| match letter {
        '.' => Ok((uncounted.into(), 0)),
        _ => body.digit(letter, 15).map(|it| (Plain::Int(it % 5), it as usize / 5)),
    })?;
    Ok(board.grid(cells))
}

fn write_counts(draft: &mut Draft) -> Written<()> {
    draft.body = body::sparse_with(&draft.grid(0)?.cells, 'g', |mark, later| match mark {
        Plain::Int(count @ 0..=4) => {
            let blanks = body::blanks(later, 2);
            Ok((digit(count + 5 * blanks as i64).to_string(), blanks))
        }
        _ if mark.as_text() == Some("#") => Ok((".".to_owned(), 0)),
        _ => Err(unknown_mark(mark)),
    })?;
    Ok(())
}

pub const AKARI: Codec = Codec {
    flags: "",
    read: |board| read_counts(board, "#").map(|clues| board.define_clues(&clues)),
    write: write_counts,
};

pub const SLITHERLINK: Codec = Codec {
    flags: "f",
    read: |board| {
        let counts = read_counts(board, "?")?;
        let clues = board.without_questions(counts);
        board.define_clues(&clues);
        if board.flags.contains('f') {
            // A loop has as many borders as corners.
            let corners = (board.size.rows + 1) * (board.size.cols + 1);
            let rule =
                format!("require \"the loop visits every corner\": count(line) == {corners}");
            board.puzzle.state(rule);
        }
        Ok(())
    },
    write: write_counts,
};

pub const MASYU: Codec = Codec {
    flags: "f",
    read: |board| {
        let pearl = |trit| [Plain::None, "W".into(), "B".into()][trit as usize].clone();
        let cells = board.body.trits(board.size.cells())?.into_iter().map(pearl).collect();
        board.define_clues(&board.grid(cells));
        if board.flags.contains('f') {
            let rule = "require \"{p} is on the loop\": any(links_at(line, clues, p))";
            board.puzzle.state(format!("for p in cells(clues) {{ {rule} }}"));
        }
        Ok(())
    },
    write: |draft| {
        let trit = |mark: &Plain| match mark.as_text() {
            None if mark.is_none() => Ok(0),
            Some("W" | "○") => Ok(1),
            Some("B" | "●") => Ok(2),
            _ => Err(unknown_mark(mark)),
        };
        let trits: Vec<u32> = draft.grid(0)?.cells.iter().map(trit).collect::<Written<_>>()?;
        draft.body = body::trits(&trits);
        Ok(())
    },
};

pub const GALAXIES: Codec = Codec {
    flags: "",
    read: |board| {
        let size = board.size.with_gaps();
        let cells = board.body.sparse(size.cells(), 'g', |body, letter| {
            let code = body.digit(letter, 16)? as usize;
            Ok((["o", "●"][code % 2].into(), code / 2))
        })?;
        board.define_clues(&Grid { size, cells });
        board.refuse_holes()
    },
    write: |draft| {
        let dots = draft.grid(0)?;
        draft.size = dots.size.without_gaps();
        draft.body = body::sparse_with(&dots.cells, 'g', |dot, later| {
            let (is_black, blanks) = (dot.as_text() == Some("●"), body::blanks(later, 7));
            Ok((digit(2 * blanks as i64 + i64::from(is_black)).to_string(), blanks))
        })?;
        Ok(())
    },
};

pub const HITORI: Codec = Codec {
    flags: "",
    read: |board| {
        let mut cells = Vec::new();
        for cell in 0..board.size.cells() {
            cells.push(Plain::Int(match board.body.letter()? {
                '-' => board.body.digits(2, 36)?,
                '.' | '%' | '@' => {
                    let place = board.size.place(cell);
                    return Err(Unreadable::no_rule(format!(
                        "a hitori with no number at {place:?}"
                    )));
                }
                letter => board.body.digit(letter, 36)?,
            }));
        }
        board.define_clues(&board.grid(cells));
        Ok(())
    },
    write: |draft| {
        const MOST: i64 = 36 * 36 - 1;
        let marks = draft.grid(0)?.cells;
        let own = marks.iter().map(|it| it.as_int().filter(|it| (1..=MOST).contains(it)));
        // Only equality matters, so other marks are numbered.
        let in_order = || numbered(&marks).into_iter().map(|it| it as i64 + 1).collect();
        for number in own.collect::<Option<Vec<_>>>().unwrap_or_else(in_order) {
            match number {
                ..36 => draft.body.push(digit(number)),
                36..=MOST => draft.body.extend(['-', digit(number / 36), digit(number % 36)]),
                _ => return Err(Unwritable::no_place(format!("more than {MOST} different marks"))),
            }
        }
        Ok(())
    },
};
