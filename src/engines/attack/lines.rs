//! Finds the lines of help play and series play, by whichever of two searches is the quicker.
//!
//! Planning wins where the moves are few for the men, and a search of all positions where the men
//! are few for the moves. No rule tells which holds, so the survey for the latter runs beside the
//! planning, and ends it once that has cost more than the whole of the other would.

use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};

use super::orthodox::{Orthodox, planned_lines};
use super::search::{LineSearch, Lines, NodeCounter, Position, Result, Schedule, Survey};
use super::{Board, Move};
use crate::model::{Budget, Undecided};

/// A search this small is over before the tables for planning are filled.
const HEAD_START: u64 = 20_000;

/// Every line for the side to move, sorted, with those that are shorter than the schedule.
pub fn lines(board: &Board, schedule: Schedule, budget: &Budget) -> Result<Vec<Vec<Move>>> {
    let found = match Orthodox::of(board) {
        Some(root) => race(&root, schedule, budget),
        None => surveyed_lines(board, schedule, Survey::new(board, schedule, budget)?, budget),
    };
    found.map(Lines::sorted)
}

pub(super) fn surveyed_lines<P: Position>(
    root: &P,
    schedule: Schedule,
    mut survey: Survey<P>,
    budget: &Budget,
) -> Result<Lines> {
    survey.advance(u64::MAX, budget)?;
    let table = survey.into_table(root, budget)?;
    LineSearch::new(schedule, &table, NodeCounter::new(budget), ()).run(root)
}

fn race(root: &Orthodox, schedule: Schedule, budget: &Budget) -> Result<Lines> {
    // How many nodes the planning gets for each of the survey's.
    let odds = if schedule.is_series() { 4 } else { 16 };
    let survey = Mutex::new(Survey::new(root, schedule, budget)?);
    let (spent, is_lost) = (AtomicU64::new(0), AtomicBool::new(false));
    let cancel = |nodes| {
        let spent = spent.fetch_add(nodes, Relaxed) + nodes;
        if let Ok(mut survey) = survey.try_lock() {
            // If the budget has run out, the planning is about to notice.
            let _ = survey.advance(HEAD_START / 8 + spent / odds, budget);
            is_lost.fetch_or(survey.cost().is_some_and(|it| it <= HEAD_START + spent), Relaxed);
        }
        is_lost.load(Relaxed)
    };
    if !cancel(0) {
        match planned_lines(root, schedule, &mut NodeCounter::until(budget, &cancel)) {
            Ok(Some(lines)) => return Ok(lines),
            Err(Undecided::Interrupted) if is_lost.load(Relaxed) => {}
            Ok(None) => {}
            Err(reason) => return Err(reason),
        }
    }
    let survey = survey.into_inner().unwrap_or_else(std::sync::PoisonError::into_inner);
    surveyed_lines(root, schedule, survey, budget)
}
