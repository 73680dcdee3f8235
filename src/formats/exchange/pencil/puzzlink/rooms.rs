//! The genres whose grid is cut into rooms.

use super::board::{Board, Codec, Draft};
use super::body::unknown_mark;
use crate::formats::exchange::pencil::grid::{Grid, members, numbered};
use crate::formats::exchange::pencil::{Read, Written, spec};
use crate::outcome::rules::Plain;
use crate::outcome::{Unreadable, Unwritable, count};

/// Whether a wall with the same room on both sides means anything in a genre.
#[derive(Clone, Copy, PartialEq, Eq)]
enum LooseWalls {
    Count,
    AreCosmetic,
}

/// Defines `rooms`, and gives the cells of each.
fn read_rooms(board: &mut Board, loose: LooseWalls) -> Read<Vec<Vec<usize>>> {
    let (size, walls) = (board.size, board.walls()?);
    let regions = size.regions(&walls);
    let mut links = size.links().into_iter().zip(&walls);
    if let Some(((one, other), _)) =
        links.find(|(it, wall)| **wall && regions[it.0] == regions[it.1])
    {
        let (one, other) = (size.place(one), size.place(other));
        let what = format!("walls inside a room, as between {one:?} and {other:?}");
        if loose == LooseWalls::Count {
            return Err(Unreadable::NoRule(what));
        }
        board.puzzle.cosmetics.push(what);
    }
    let rooms = members(&regions);
    let labels = regions.iter().map(|&room| Plain::Text(spec::label(room, rooms.len()))).collect();
    board.puzzle.define("rooms", spec::diagram(&board.grid(labels)));
    Ok(rooms)
}

/// Writes the walls of the first clue, and gives it with the cells of each room.
fn write_rooms(draft: &mut Draft) -> Written<(Grid, Vec<Vec<usize>>)> {
    let labels = draft.grid(0)?;
    let walls = labels.size.walls(&labels.cells);
    let regions = labels.size.regions(&walls);
    if regions != numbered(&labels.cells) {
        return Err(Unwritable::no_place("a region whose cells do not all join side to side"));
    }
    draft.walls(&walls);
    Ok((labels, members(&regions)))
}

pub const NORINORI: Codec = Codec {
    flags: "",
    read: |board| read_rooms(board, LooseWalls::AreCosmetic).map(drop),
    write: |draft| write_rooms(draft).map(drop),
};

pub const LITS: Codec = Codec {
    // It marks the present encoding in addresses from before 2010.
    flags: "c",
    read: |board| read_rooms(board, LooseWalls::Count).map(drop),
    ..NORINORI
};

pub const HEYAWAKE: Codec = Codec {
    flags: "",
    read: |board| {
        let rooms = read_rooms(board, LooseWalls::Count)?;
        let mut clues = Grid::blank(board.size);
        for (room, number) in rooms.iter().zip(board.body.numbers(rooms.len())?) {
            clues.cells[room[0]] = number;
        }
        board.define_clues(&clues);
        Ok(())
    },
    write: |draft| {
        let ((_, rooms), clues) = (write_rooms(draft)?, draft.grid(1)?);
        let number = |room: &Vec<usize>| room.iter().map(|&cell| &clues.cells[cell]).max().cloned();
        draft.numbers(&rooms.iter().filter_map(number).collect::<Vec<_>>())
    },
};

pub const RIPPLE: Codec = Codec {
    flags: "",
    read: |board| {
        let rooms = read_rooms(board, LooseWalls::AreCosmetic)?;
        board.largest = rooms.iter().map(Vec::len).max().unwrap_or(1);
        let givens = board.givens(board.largest)?;
        board.puzzle.give(&givens, None);
        board.refuse_holes()
    },
    write: |draft| {
        draft.largest = write_rooms(draft)?.1.iter().map(Vec::len).max().unwrap_or(1);
        let givens = draft.stated.givens(&Grid::of(draft.variables)?, 1..=draft.largest as i64);
        draft.numbers(&givens.cells)
    },
};

pub const STAR_BATTLE: Codec = Codec {
    flags: "",
    read: |board| {
        let stars = board.body.field().parse::<u16>().ok().filter(|&stars| stars > 0);
        let stars = stars.ok_or_else(|| board.body.stray())?;
        let (side, rooms) = (board.side()?, read_rooms(board, LooseWalls::AreCosmetic)?.len());
        if rooms != side {
            let rooms = count(rooms, "region");
            return Err(Unreadable::no_rule(format!("a star battle of {side} rows and {rooms}")));
        }
        board.puzzle.define("stars", stars);
        Ok(())
    },
    write: |draft| {
        let labels = draft.grid(0)?;
        let regions = members(&numbered(&labels.cells)).len();
        if regions != labels.size.rows || labels.cells.contains(&Plain::None) {
            return Err(Unwritable::no_place("a blocked cell"));
        }
        draft.body = format!("{}/", draft.clues[1]);
        write_rooms(draft).map(drop)
    },
};

/// A `kenken` in which every cage is a product.
pub const FACTORS: Codec = Codec {
    flags: "",
    read: |board| {
        board.side()?;
        let rooms = read_rooms(board, LooseWalls::AreCosmetic)?;
        let target = |(room, number): (&Vec<usize>, Plain)| match number {
            Plain::Int(product) if room.len() > 1 => Plain::Text(format!("{product}×")),
            Plain::Int(_) => number,
            _ => Plain::None,
        };
        let targets: Vec<_> =
            rooms.iter().zip(board.body.numbers(rooms.len())?).map(target).collect();
        board.puzzle.define("targets", spec::labelled(&targets));
        Ok(())
    },
    write: |draft| {
        let (labels, rooms) = write_rooms(draft)?;
        let Plain::Map(targets) = &draft.clues[1] else {
            return Err(unknown_mark(&draft.clues[1]));
        };
        let product = |room: &Vec<usize>| {
            let target = targets.iter().find(|entry| entry.0 == labels.cells[room[0]]);
            let Some((_, target)) = target.filter(|entry| !entry.1.is_none()) else {
                return Ok(Plain::None);
            };
            let text = target.to_string();
            let figures = match (text.trim().strip_suffix(['*', 'x', '×']), room.len()) {
                (None, 1) => Some(text.trim().trim_end_matches('+')),
                (figures, _) => figures,
            };
            let product = figures.and_then(|it| it.parse().ok()).filter(|&it| it > 0);
            let other =
                || Unwritable::no_place(format!("the target `{text}`, which is no product"));
            product.map(Plain::Int).ok_or_else(other)
        };
        draft.numbers(&rooms.iter().map(product).collect::<Written<Vec<_>>>()?)
    },
};
