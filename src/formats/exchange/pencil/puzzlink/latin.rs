//! The genres that fill a Latin square.

use std::collections::BTreeMap;

use super::board::{Codec, Draft};
use super::body::{self, unknown_mark};
use crate::formats::exchange::pencil::grid::{Grid, Place, Size, pairs_in, usual_box};
use crate::formats::exchange::pencil::{Written, spec};
use crate::outcome::rules::Plain;
use crate::outcome::{Unreadable, Unwritable};

/// At any other size, puzz.link's boxes do not hold every digit.
const SUDOKU_SIDES: [usize; 5] = [4, 6, 9, 16, 25];

pub const SUDOKU: Codec = Codec {
    flags: "",
    read: |board| {
        let side = board.side()?;
        if !SUDOKU_SIDES.contains(&side) {
            return Err(Unreadable::no_rule(format!("the boxes of puzz.link in a grid of {side}")));
        }
        let givens = board.givens(side)?;
        board.puzzle.give(&givens, Some(usual_box(side)));
        Ok(())
    },
    write: |draft| {
        let givens = draft.stated.sudoku_givens(draft.variables, draft.clues)?;
        draft.size = givens.size;
        if !SUDOKU_SIDES.contains(&givens.size.rows) {
            return Err(Unwritable::no_place(format!("a sudoku of {} rows", givens.size.rows)));
        }
        draft.numbers(&givens.cells)
    },
};

/// The places of the clues in a diagram with a border: above, below, to the left, to the right.
fn border(side: i64) -> impl Iterator<Item = Place> {
    let (lines, far) = (2..=side + 1, side + 2);
    let columns = [1, far].map(|row| lines.clone().map(move |col| (row, col)));
    let rows = [1, far].map(|col| lines.clone().map(move |row| (row, col)));
    columns.into_iter().flatten().chain(rows.into_iter().flatten())
}

pub const SKYSCRAPERS: Codec = Codec {
    flags: "",
    read: |board| {
        let side = board.side()?;
        let mut clues = Grid::blank(Size::square(side + 2));
        border(side as i64).zip(board.body.numbers(4 * side)?).for_each(|it| clues.set(it.0, it.1));
        if !board.body.is_at_end() {
            for ((row, col), height) in board.givens(side)?.marks() {
                clues.set((row + 1, col + 1), height.clone());
            }
        }
        let clues = board.without_questions(clues);
        board.define_clues(&clues);
        Ok(())
    },
    write: |draft| {
        let (clues, heights) = (draft.grid(0)?, Grid::of_lines(draft.variables)?);
        draft.size = heights.size;
        let side = heights.size.rows as i64;
        draft.numbers(&border(side).filter_map(|it| clues.get(it).cloned()).collect::<Vec<_>>())?;
        let mut givens = draft.stated.givens(&heights, 1..=side);
        for ((row, col), height) in clues.marks() {
            let place = (row - 1, col - 1);
            if givens.get(place).is_some_and(|given| !given.is_none() && given != height) {
                return Err(Unwritable::no_place(format!("two heights at {place:?}")));
            }
            givens.set(place, height.clone());
        }
        if givens.is_blank() { Ok(()) } else { draft.numbers(&givens.cells) }
    },
};

fn links(size: Size) -> Vec<(Place, Place)> {
    size.links().into_iter().map(|(one, other)| (size.place(one), size.place(other))).collect()
}

/// The place between two cells, in a diagram that has one.
fn between((one, other): (Place, Place)) -> Place {
    (one.0 + other.0 - 1, one.1 + other.1 - 1)
}

/// Puts a mark on each of the pairs. `marks` has an entry for each link.
fn mark_links(draft: &Draft, marks: &mut [Plain], pairs: &Plain, mark: &Plain) -> Written<()> {
    let links = links(draft.size);
    for pair in pairs_in(pairs)? {
        let at = links.iter().position(|link| *link == pair).ok_or(Unwritable::NotAGrid)?;
        if !marks[at].is_none() && marks[at] != *mark {
            return Err(Unwritable::no_place(format!(
                "two marks between {:?} and {:?}",
                pair.0, pair.1
            )));
        }
        marks[at] = mark.clone();
    }
    Ok(())
}

/// A futoshiki without givens, which may also have differences.
pub const MINARISM: Codec = Codec {
    flags: "",
    read: |board| {
        let links = links(Size::square(board.side()?));
        let marks = board.body.sparse(links.len(), 'i', |body, letter| match letter {
            'g' => Ok(("<".into(), 0)),
            'h' => Ok((">".into(), 0)),
            _ => Ok((body.number(letter)?, 0)),
        })?;
        let mut clues = Grid::blank(board.size.with_gaps());
        for (row, col) in (0..board.size.cells()).map(|cell| board.size.place(cell)) {
            clues.set((2 * row - 1, 2 * col - 1), "_".into());
        }
        let mut differences = BTreeMap::<_, Vec<_>>::new();
        for (link, mark) in links.into_iter().zip(marks) {
            match (mark.as_text(), mark.as_int(), link.0.0 == link.1.0) {
                (Some("<"), _, false) => clues.set(between(link), "^".into()),
                (Some(">"), _, false) => clues.set(between(link), "v".into()),
                (_, Some(gap @ 1..), _) => differences.entry(gap).or_default().push(link),
                (_, Some(_), _) => clues.set(between(link), "?".into()),
                _ => clues.set(between(link), mark),
            }
        }
        let clues = board.without_questions(clues);
        board.define_clues(&clues);
        for (gap, pairs) in differences {
            board
                .puzzle
                .apply("more_variants", format!("difference(x, {}, {gap})", spec::pairs(&pairs)));
        }
        Ok(())
    },
    write: |draft| {
        let clues = draft.grid(0)?;
        draft.size = clues.size.without_gaps();
        if let Some(((row, col), given)) = clues.marks().find(|it| it.1.as_int().is_some()) {
            let place = ((row + 1) / 2, (col + 1) / 2);
            return Err(Unwritable::no_place(format!("the given {given} at {place:?}")));
        }
        let signs = links(draft.size).into_iter().filter_map(|link| clues.get(between(link)));
        let mut marks: Vec<Plain> = signs.cloned().collect();
        while let Some([pairs, gap]) = draft.stated.take_on("difference", draft.variables) {
            Grid::of(draft.variables)?;
            mark_links(draft, &mut marks, pairs, gap)?;
        }
        draft.body = body::sparse(&marks, 'i', |mark| match mark.as_text() {
            Some("<" | "^" | "∧") => Ok("g".to_owned()),
            Some(">" | "v" | "∨") => Ok("h".to_owned()),
            _ if matches!(mark, Plain::Int(1..256)) => body::number(mark),
            _ => Err(unknown_mark(mark)),
        })?;
        Ok(())
    },
};

pub const KROPKI: Codec = Codec {
    flags: "",
    read: |board| {
        let links = links(Size::square(board.side()?));
        let dots = board.body.trits(links.len())?;
        for (name, colour) in [("whites", 1), ("blacks", 2)] {
            let pairs = links.iter().zip(&dots).filter(|it| *it.1 == colour).map(|it| *it.0);
            board.puzzle.define(name, spec::pairs(&pairs.collect::<Vec<_>>()));
        }
        board.puzzle.apply("variants", "full_kropki(x, whites, blacks)");
        Ok(())
    },
    write: |draft| {
        let Some([whites, blacks]) = draft.stated.take_on("full_kropki", draft.variables) else {
            return Err(Unwritable::no_place("a Latin square without `full_kropki`"));
        };
        draft.size = Grid::of(draft.variables)?.size;
        let mut dots = vec![Plain::None; draft.size.links().len()];
        mark_links(draft, &mut dots, whites, &Plain::Int(1))?;
        mark_links(draft, &mut dots, blacks, &Plain::Int(2))?;
        let trits: Vec<_> = dots.iter().map(|dot| dot.as_int().unwrap_or(0) as u32).collect();
        draft.body = body::trits(&trits);
        Ok(())
    },
};
