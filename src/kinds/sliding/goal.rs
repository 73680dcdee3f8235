//! The goal in each of its forms, checked against the start.

use indexmap::IndexMap;

use super::picture::{Mark, Picture, called, cell_at, spelt};
use crate::engines::sliding::Cell;
use crate::eval::value::{Argument, Cx, Map, Result, Value};
use crate::outcome::errors::sliding::{GoalError, Misfit, StartError};
use crate::outcome::wording::series;
use crate::outcome::{Diagnostic, Locate};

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
            return Err(GoalError::OtherSize
                .label(goal.span, format!("this is {}", size(goal)))
                .label(start.span, format!("this is {}", size(start))));
        }
        let moved_wall = |&cell: &Cell| {
            goal.marks[cell] != Mark::Any
                && (goal.marks[cell] == Mark::Wall) != (start.marks[cell] == Mark::Wall)
        };
        if let Some(cell) = (0..goal.grid.cells()).find(moved_wall) {
            return Err(GoalError::OtherWalls
                .label(goal.spans[cell], "in the goal")
                .label(start.spans[cell], "at the start"));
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
                let (piece, wanted, have) = (called(name, cx), wanted.len(), have.len());
                let error = Diagnostic::from(GoalError::ExtraCopies { piece, wanted, have });
                let label = |error: Diagnostic, &cell: &Cell| error.label(goal.spans[cell], "");
                return Err(with_lacking(cells.iter().take(4).fold(error, label)));
            }
            if wanted[0].0 != have[0].0 {
                return Err(GoalError::OtherShape { piece: called(name, cx) }
                    .label(goal.span_of(name), "in the goal")
                    .label(start.span_of(name), "at the start"));
            }
            targets.insert(name.clone(), wanted.into_iter().map(|(_, anchor)| anchor).collect());
        }
        if let Some(name) = lacking {
            return Err(GoalError::LacksPiece { piece: called(name, cx) }
                .at(goal.span)
                .label(start.span_of(name), "it is here at the start"));
        }
        let (blanks, have) = (goal.cells(&Mark::Blank), start.cells(&Mark::Blank).len());
        if let Some(&extra) = blanks.get(have) {
            return Err(GoalError::ExtraBlanks { wanted: blanks.len(), have }.at(goal.spans[extra]));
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
                _ => return Err(unknown_piece(key, start, cx).at(given.span)),
            };
            let misfit = |misfit| {
                let (piece, place) = (called(&name, cx), cx.brief(place));
                GoalError::Misplaced { piece, place, misfit }.at(given.span)
            };
            let pair = place
                .as_pair()
                .ok_or_else(|| cx.mismatch("a `(row, col)`", place).or_at(given.span))?;
            let (shape, _) = start.pieces(&name, cx)?.swap_remove(0);
            let anchor = cell_at(grid, pair)
                .filter(|&anchor| shape.fits(grid, anchor))
                .ok_or_else(|| misfit(Misfit::OffBoard))?;
            for cell in shape.cells(anchor) {
                if start.marks[cell] == Mark::Wall {
                    return Err(misfit(Misfit::Wall));
                }
                if let Some(other) = owners[cell].replace(name.clone()) {
                    return Err(misfit(Misfit::Overlap(called(&other, cx))));
                }
            }
            if goal.targets.insert(name.clone(), vec![anchor]).is_some() {
                return Err(misfit(Misfit::Twice));
            }
        }
        Ok(goal)
    }
}

fn unknown_piece(name: &Value, start: &Picture, cx: &Cx) -> GoalError {
    let mut names: Vec<&Value> = start.names.keys().collect();
    names.sort();
    let known = (1..=30)
        .contains(&names.len())
        .then(|| series(names.iter().map(|name| spelt(name, cx)), "and"));
    GoalError::UnknownPiece { piece: called(name, cx), known }
}

/// Refuses sorted numbers that would run from 0 or 1 if just one of them were corrected.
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
    let label = format!("{} is not among {first} to {}", spelt(stray, cx), run.end - 1);
    Err(StartError::TileMissing { number: missing }.label(start.span_of(stray), label))
}
