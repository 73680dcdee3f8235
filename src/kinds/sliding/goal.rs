//! The goal in each of its forms, checked against the start.

use indexmap::IndexMap;

use super::picture::{Mark, Picture, called, cell_at, spelt};
use crate::engines::sliding::{Cell, Direction};
use crate::eval::value::{Argument, Cx, Map, Result, Value};
use crate::outcome::wording::{count, series};
use crate::outcome::{Diagnostic, codes::sliding as codes};

#[derive(Default)]
pub struct Goal {
    /// The anchors wanted for each piece that it names.
    pub targets: IndexMap<Value, Vec<Cell>>,
    pub blanks: Vec<Cell>,
}

impl Goal {
    /// Ascending order, with the blanks last. Only single tiles have such a goal.
    pub fn ascending(start: &Picture, cx: &Cx) -> Result<Option<Self>> {
        if start.names.iter().any(|(name, cells)| cells.len() > 1 && !name.is_numeric()) {
            return Ok(None);
        }
        let mut names: Vec<&Value> = start.names.keys().collect();
        names.sort_by_key(|name| (!name.is_numeric(), *name));
        if names.iter().all(|name| start.names[*name].len() == 1) {
            check_run(start, &names, cx)?;
        }
        let mut open = (0..start.grid.cells()).filter(|&cell| start.marks[cell] != Mark::Wall);
        let targets = names
            .into_iter()
            .zip(&mut open)
            .map(|(name, cell)| (name.clone(), vec![cell]))
            .collect();
        Ok(Some(Self { targets, blanks: open.collect() }))
    }

    pub fn from_picture(goal: &Picture, start: &Picture, cx: &Cx) -> Result<Self> {
        if goal.grid != start.grid {
            let size =
                |picture: &Picture| format!("{} by {}", picture.grid.rows, picture.grid.cols);
            return Err(bad_goal("the goal and the start differ in size")
                .label(goal.span, format!("this is {}", size(goal)))
                .label(start.span, format!("this is {}", size(start))));
        }
        let moved_wall = |&cell: &Cell| {
            goal.marks[cell] != Mark::Any
                && (goal.marks[cell] == Mark::Wall) != (start.marks[cell] == Mark::Wall)
        };
        if let Some(cell) = (0..goal.grid.cells()).find(moved_wall) {
            return Err(bad_goal("the goal's walls are not the start's")
                .label(goal.spans[cell], "in the goal")
                .label(start.spans[cell], "at the start")
                .help("walls never move: draw them alike in both"));
        }
        let is_partial = goal.marks.contains(&Mark::Any);
        let copies = |picture: &Picture, name| picture.names.get(name).map_or(0, Vec::len);
        let lacking = start
            .names
            .keys()
            .find(|name| !is_partial && copies(goal, *name) < copies(start, *name));
        let with_lacking = |error: Diagnostic| match lacking {
            Some(name) => {
                error.label(start.span_of(name), format!("the goal lacks {}", called(name, cx)))
            }
            None => error,
        };
        let mut targets = IndexMap::new();
        for (name, cells) in &goal.names {
            if !start.names.contains_key(name) {
                return Err(with_lacking(
                    unknown_piece(name, start, cx).label(goal.span_of(name), "only in the goal"),
                ));
            }
            let (wanted, have) = (goal.pieces(name, cx)?, start.pieces(name, cx)?);
            if wanted.len() > have.len() {
                let (wanted, have) = (count(wanted.len(), "time"), have.len());
                let error = bad_goal(format!(
                    "{} stands {wanted} in the goal, but the start has {have}",
                    called(name, cx)
                ));
                return Err(with_lacking(
                    cells
                        .iter()
                        .take(4)
                        .fold(error, |error, &cell| error.label(goal.spans[cell], "")),
                ));
            }
            if wanted[0].0 != have[0].0 {
                return Err(bad_goal(format!(
                    "{} has another shape in the goal",
                    called(name, cx)
                ))
                .label(goal.span_of(name), "in the goal")
                .label(start.span_of(name), "at the start")
                .help("pieces are rigid and never turn: draw all of it, the same way up"));
            }
            targets.insert(name.clone(), wanted.into_iter().map(|(_, anchor)| anchor).collect());
        }
        if let Some(name) = lacking {
            return Err(bad_goal(format!("the goal lacks {}", called(name, cx)))
                .label(goal.span, "")
                .label(start.span_of(name), "it is here at the start")
                .help("draw every piece, or write `?` for the cells that may hold anything"));
        }
        let (blanks, have) = (goal.cells(&Mark::Blank), start.cells(&Mark::Blank).len());
        if let Some(&extra) = blanks.get(have) {
            return Err(bad_goal(format!(
                "the goal has {}, but the start has {have}",
                count(blanks.len(), "blank")
            ))
            .label(goal.spans[extra], "")
            .help("write `?` for the cells that may hold anything"));
        }
        Ok(Self { targets, blanks })
    }

    pub fn from_map(map: &Map, given: &Argument, start: &Picture, cx: &Cx) -> Result<Self> {
        let grid = start.grid;
        let mut goal = Self::default();
        let mut owners: Vec<Option<Value>> = vec![None; grid.cells()];
        for (key, place) in map.iter() {
            let name = match Mark::read(&Argument::new(key.clone(), given.span), false, cx)? {
                Mark::Name(name) if start.names.contains_key(&name) => name,
                _ => return Err(unknown_piece(key, start, cx).or_at(given.span)),
            };
            let misfit = |what: String| {
                bad_goal(format!("{} at {} would {what}", called(&name, cx), cx.brief(place)))
                    .or_at(given.span)
                    .help("give the piece's top-left cell, counting from (1, 1) at the board's top left")
            };
            let pair = place
                .as_pair()
                .ok_or_else(|| cx.mismatch("a `(row, col)`", place).or_at(given.span))?;
            let (shape, _) = start.pieces(&name, cx)?.swap_remove(0);
            let fits = |&anchor: &Cell| {
                grid.room(anchor, Direction::Down) + 1 >= shape.height
                    && grid.room(anchor, Direction::Right) + 1 >= shape.width
            };
            let anchor = cell_at(grid, pair)
                .filter(fits)
                .ok_or_else(|| misfit("not fit on the board".into()))?;
            for cell in shape.cells(anchor) {
                if start.marks[cell] == Mark::Wall {
                    return Err(misfit("lie on a wall".into()));
                }
                if let Some(other) = owners[cell].replace(name.clone()) {
                    return Err(misfit(format!("overlap {}", called(&other, cx))));
                }
            }
            if goal.targets.insert(name.clone(), vec![anchor]).is_some() {
                return Err(misfit("be in two places".into()));
            }
        }
        Ok(goal)
    }
}

fn bad_goal(message: impl Into<String>) -> Diagnostic {
    Diagnostic::error(&codes::BAD_GOAL, message)
}

fn unknown_piece(name: &Value, start: &Picture, cx: &Cx) -> Diagnostic {
    let error = bad_goal(format!("the start has no {}", called(name, cx)));
    let mut names: Vec<&Value> = start.names.keys().collect();
    names.sort();
    match names.len() {
        1..=30 => error
            .help(format!("it has {}", series(names.iter().map(|name| spelt(name, cx)), "and"))),
        _ => error.help("a goal has the pieces of the start"),
    }
}

/// Refuses sorted numbers that would run from 0 or 1 if just one of them were mended.
fn check_run(start: &Picture, names: &[&Value], cx: &Cx) -> Result<()> {
    let Some(numbers) = names.iter().map(|name| name.as_int()).collect::<Option<Vec<i64>>>() else {
        return Ok(());
    };
    if numbers.len() < 3 || numbers.windows(2).all(|pair| pair[0].abs_diff(pair[1]) == 1) {
        return Ok(());
    }
    let first = i64::from(!numbers.contains(&0));
    let run = first..first + numbers.len() as i64;
    let missing: Vec<i64> =
        run.clone().filter(|number| numbers.binary_search(number).is_err()).collect();
    let (&[missing], Some(&stray)) = (
        missing.as_slice(),
        names.iter().find(|name| name.as_int().is_some_and(|n| !run.contains(&n))),
    ) else {
        return Ok(());
    };
    Err(Diagnostic::error(&codes::TILE_MISSING, format!("tile {missing} is missing"))
        .label(
            start.span_of(stray),
            format!("{} is not among {first} to {}", spelt(stray, cx), run.end - 1),
        )
        .help("mend the number; or, if the tiles are right, state the `goal`"))
}
