//! The goal in each of its forms, checked against the start.

use indexmap::IndexMap;

use super::picture::{Mark, Picture, called, cell_at, spelt};
use crate::engines::sliding::Cell;
use crate::eval::{Argument, Cx, Map, Result, Value};
use crate::outcome::{Diagnostic, GoalError, Locate, Misfit, StartError, series};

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
        let placed = names.into_iter().zip(&mut open);
        let targets = placed.map(|(name, cell)| (name.clone(), vec![cell])).collect();
        Ok(Some(Self { targets, blanks: open.collect() }))
    }

    pub fn from_picture(goal: &Picture, start: &Picture, cx: &Cx) -> Result<Self> {
        if goal.grid != start.grid {
            let error = GoalError::OtherSize.label(goal.span, goal.size_label());
            return Err(error.label(start.span, start.size_label()));
        }
        let moved_wall = |&cell: &Cell| {
            goal.marks[cell] != Mark::Any
                && (goal.marks[cell] == Mark::Wall) != (start.marks[cell] == Mark::Wall)
        };
        if let Some(cell) = (0..goal.grid.cells()).find(moved_wall) {
            let error = GoalError::OtherWalls.label(goal.spans[cell], "in the goal");
            return Err(error.label(start.spans[cell], "at the start"));
        }
        let is_partial = goal.marks.contains(&Mark::Any);
        let is_lacking = |name: &&Value| !is_partial && goal.copies(name) < start.copies(name);
        let lacking = start.names.keys().find(is_lacking);
        let with_lacking = |error: Diagnostic| {
            let Some(name) = lacking else { return error };
            error.label(start.span_of(name), format!("the goal lacks {}", called(name, cx)))
        };
        let mut targets = IndexMap::new();
        for (name, cells) in &goal.names {
            if !start.names.contains_key(name) {
                let error = unknown_piece(name, start, cx);
                return Err(with_lacking(error.label(goal.span_of(name), "only in the goal")));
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
            let error = GoalError::LacksPiece { piece: called(name, cx) }.at(goal.span);
            return Err(error.label(start.span_of(name), "it is here at the start"));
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
            let not_a_pair = || cx.mismatch("a `(row, col)`", place).or_at(given.span);
            let pair = place.as_pair().ok_or_else(not_a_pair)?;
            let (shape, _) = start.pieces(&name, cx)?.swap_remove(0);
            let anchor = cell_at(grid, pair).filter(|&anchor| shape.fits(grid, anchor));
            let anchor = anchor.ok_or_else(|| misfit(Misfit::OffBoard))?;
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
    let listed = || series(names.iter().map(|name| spelt(name, cx)), "and");
    let known = (1..=30).contains(&names.len()).then(listed);
    GoalError::UnknownPiece { piece: called(name, cx), known }
}

/// Refuses sorted numbers that would run from 0 or 1 if just one of them were corrected.
fn check_run(start: &Picture, names: &[&Value], cx: &Cx) -> Result<()> {
    let numbers: Option<Vec<i64>> = names.iter().map(|name| name.as_int()).collect();
    let Some(numbers) = numbers else { return Ok(()) };
    if numbers.len() < 3 || numbers.windows(2).all(|pair| pair[0].abs_diff(pair[1]) == 1) {
        return Ok(());
    }
    let first = i64::from(!numbers.contains(&0));
    let run = first..first + numbers.len() as i64;
    let missing: Vec<i64> = run.clone().filter(|it| numbers.binary_search(it).is_err()).collect();
    let stray = numbers.iter().position(|number| !run.contains(number)).map(|at| names[at]);
    let (&[missing], Some(stray)) = (&missing[..], stray) else { return Ok(()) };
    let label = format!("{} is not among {first} to {}", spelt(stray, cx), run.end - 1);
    Err(StartError::TileMissing { number: missing }.label(start.span_of(stray), label))
}
