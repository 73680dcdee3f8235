//! The genres with clues for whole rows and columns. An address has the columns' first.

use super::board::{Board, Codec, Draft};
use super::body::{self, Body, digit, unknown_mark};
use crate::formats::exchange::pencil::grid::{Grid, runs_in};
use crate::formats::exchange::pencil::{Read, Written, spec};
use crate::outcome::rules::Plain;
use crate::outcome::{Unreadable, Unwritable};

pub const NONOGRAM: Codec = Codec {
    flags: "",
    read: |board| {
        // Each line has room for as many runs as could fit, and lists them from the last.
        let (rows, cols) = (board.size.rows, board.size.cols);
        let (in_column, in_row) = (rows.div_ceil(2), cols.div_ceil(2));
        let numbers = board.body.numbers(cols * in_column + rows * in_row)?;
        if numbers.contains(&"?".into()) {
            return Err(Unreadable::no_rule("a run whose length is `?`"));
        }
        let (down, across) = numbers.split_at(cols * in_column);
        for (name, numbers, room) in [("across", across, in_row), ("down", down, in_column)] {
            let runs = |line: &[Plain]| {
                Plain::List(line.iter().rev().filter(|it| it.as_int() > Some(0)).cloned().collect())
            };
            let lines = Plain::List(numbers.chunks(room).map(runs).collect());
            board.puzzle.define(name, spec::literal(&lines));
        }
        Ok(())
    },
    write: |draft| {
        draft.size = Grid::of_lines(draft.variables)?.size;
        let mut numbers = Vec::new();
        for (clues, cells) in
            [(&draft.clues[1], draft.size.rows), (&draft.clues[0], draft.size.cols)]
        {
            for runs in runs_in(clues)? {
                let spare = cells.div_ceil(2).checked_sub(runs.len());
                let spare =
                    spare.ok_or_else(|| Unwritable::no_place("more runs than fit a line"))?;
                numbers.extend(runs.into_iter().rev().map(Plain::Int));
                numbers.resize(numbers.len() + spare, Plain::None);
            }
        }
        draft.numbers(&numbers)
    },
};

fn define_counts(board: &mut Board, mut counts: Vec<Plain>) {
    if counts.contains(&"?".into()) {
        board.puzzle.cosmetics.push("a `?` in place of a count".to_owned());
        counts.iter_mut().filter(|it| it.as_int().is_none()).for_each(|it| *it = Plain::None);
    }
    let across = counts.split_off(board.size.cols);
    board.puzzle.define("across", spec::literal(&Plain::List(across)));
    board.puzzle.define("down", spec::literal(&Plain::List(counts)));
}

fn write_counts(draft: &mut Draft) -> Written<()> {
    let lists = [2, 1].map(|at| draft.clues[at].as_list().ok_or(Unwritable::NotAGrid));
    let counts = lists.into_iter().collect::<Written<Vec<_>>>()?.concat();
    if let Some(large) = counts.iter().find(|count| count.as_int() > Some(255)) {
        return Err(unknown_mark(large));
    }
    draft.numbers(&counts)
}

pub const TENTS: Codec = Codec {
    flags: "",
    read: |board| {
        let counts = board.body.numbers(board.size.cols + board.size.rows)?;
        let tree = |body: &mut Body, letter| Ok(("T".into(), body.digit(letter, 18)? as usize));
        let cells = board.body.sparse(board.size.cells(), 'i', tree)?;
        board.define_clues(&board.grid(cells));
        define_counts(board, counts);
        Ok(())
    },
    write: |draft| {
        let trees = draft.grid(0)?;
        write_counts(draft)?;
        draft.body += &body::sparse_with(&trees.cells, 'i', |_, later| {
            let blanks = body::blanks(later, later.len().min(17));
            Ok((digit(blanks as i64).to_string(), blanks))
        })?;
        Ok(())
    },
};

/// Water and the parts of ships, in the order of their codes.
const PARTS: [&str; 7] = ["~", "^", "v", "<", ">", "#", "o"];

/// The letters that stand for a fleet of one ship of this length, two that are one shorter, and so on.
const FLEETS: [(char, i64); 4] = [('z', 0), ('c', 3), ('d', 4), ('e', 5)];

fn usual_fleet(longest: i64) -> Vec<i64> {
    (1..=longest).rev().flat_map(|length| (length..=longest).map(move |_| length)).collect()
}

/// The lengths of the ships, the longest first.
fn read_fleet(body: &mut Body) -> Read<Vec<i64>> {
    let bent = || Unreadable::no_rule("ships that are not straight");
    if body.letter()? != '/' {
        return Err(body.stray());
    }
    if body.skip('/') {
        let letter = body.letter()?;
        let fleet = FLEETS.iter().find(|it| it.0 == letter).map(|it| usual_fleet(it.1));
        return fleet.ok_or_else(|| if "tp".contains(letter) { bent() } else { body.stray() });
    }
    let ships = body.field().parse::<u16>().map_err(|_| body.stray())?;
    let mut fleet = Vec::new();
    for _ in 0..ships {
        let (width, height) = (body.digits(1, 36)?, body.digits(1, 36)?);
        if width.min(height) != 1 || body.bits((width * height) as usize)?.contains(&false) {
            return Err(bent());
        }
        body.skip('/');
        fleet.push(width * height);
    }
    fleet.sort_unstable_by(|a, b| b.cmp(a));
    Ok(fleet)
}

fn write_fleet(fleet: &Plain) -> Written<String> {
    let length = |ship: &Plain| {
        let too_long = || Unwritable::no_place(format!("a ship of length {ship}"));
        ship.as_int().filter(|it| (1..36).contains(it)).ok_or_else(too_long)
    };
    let ships = fleet.as_list().ok_or_else(|| unknown_mark(fleet))?;
    let mut lengths: Vec<i64> = ships.iter().map(length).collect::<Written<_>>()?;
    lengths.sort_unstable_by(|a, b| b.cmp(a));
    if let Some((letter, _)) = FLEETS.iter().find(|it| usual_fleet(it.1) == lengths) {
        return Ok(format!("//{letter}"));
    }
    let ship = |&it: &i64| format!("{}1{}", digit(it), body::bits(&vec![true; it as usize]));
    Ok(format!(
        "/{}/{}",
        lengths.len(),
        lengths.iter().rev().map(ship).collect::<Vec<_>>().join("/")
    ))
}

pub const BATTLESHIPS: Codec = Codec {
    flags: "",
    read: |board| {
        let counts = board.body.numbers(board.size.cols + board.size.rows)?;
        let mut seen = board.numbers()?;
        for cell in &mut seen.cells {
            if let Some(code) = cell.as_int() {
                let corner = || Unreadable::no_rule("the corner of a ship that is not straight");
                *cell = (*PARTS.get(code as usize).ok_or_else(corner)?).into();
            }
        }
        board.define_clues(&seen);
        define_counts(board, counts);
        let fleet = read_fleet(&mut board.body)?;
        board.puzzle.define("fleet", spec::list(fleet.iter().map(i64::to_string)));
        Ok(())
    },
    write: |draft| {
        let mut seen = draft.grid(0)?;
        for cell in &mut seen.cells {
            if let Some(code) = PARTS.iter().position(|&part| cell.as_text() == Some(part)) {
                *cell = Plain::Int(code as i64);
            }
        }
        write_counts(draft)?;
        draft.numbers(&seen.cells)?;
        draft.body += &write_fleet(&draft.clues[3])?;
        Ok(())
    },
};
