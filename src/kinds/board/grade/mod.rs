//! `grade`: a verdict on a student's key, line of play or set of squares.

mod line;
mod problem;
mod squares;

use std::rc::Rc;

use super::puzzle::Puzzle;
use super::reading::span_of;
use crate::eval::{Answer, Call, Cx, Result};
use crate::kinds::grade::{self, Grade, Verdict};
use crate::model::Stipulation;
use crate::outcome::{Locate, ProblemError};

pub fn grade(puzzle: &Rc<Puzzle>, call: &Call, cx: &mut Cx) -> Result<Answer> {
    let (answer, Some(aim)) = (&call[0], call.arguments.get(1)) else {
        puzzle.playable(None)?;
        return grade::grade(
            &call[0],
            || legality(puzzle, call, cx),
            || Ok(puzzle.board.can_move()),
        );
    };
    let Some(text) = aim.constant()?.as_str() else {
        return squares::grade(puzzle, answer, aim, cx);
    };
    let error = |(part, fault)| ProblemError::of(part, fault).at(span_of(aim, part));
    let tasks = puzzle.tasks(Stipulation::read(text).map_err(error)?)?;
    // Either half of a duplex will do, and the half in which the moves are legal says most.
    let judge = || {
        let mut grades = Vec::new();
        for task in &tasks {
            let series = if task.stipulation.is_series { task.stipulation.moves } else { 0 };
            grades.push(match line::read(&task.puzzle, answer, series.into(), cx)? {
                Ok(line) => (false, problem::judge(task, &line, cx)?),
                Err(grade) => (true, grade),
            });
        }
        grades.sort_by_key(|(is_no_line, grade)| (grade.verdict, *is_no_line));
        Ok(grades.swap_remove(0).1)
    };
    let is_solvable =
        || tasks.iter().try_fold(false, |so_far, it| Ok(so_far || !it.keys(cx)?.is_empty()));
    grade::grade(answer, judge, is_solvable)
}

/// With nothing stipulated, the most that a line can do is to mate.
fn legality(puzzle: &Puzzle, call: &Call, cx: &Cx) -> Result<Grade> {
    let line = match line::read(puzzle, &call[0], 0, cx)? {
        Ok(line) => line,
        Err(grade) => return Ok(grade),
    };
    let end = line.iter().fold(puzzle.board.clone(), |board, &played| board.after(played));
    Ok(if end.is_checkmate() && end.turn() != puzzle.board.turn() {
        Verdict::Best.because("It is legal, and ends in mate.")
    } else {
        Verdict::Valid.because(format!("It is legal, but {} gives no mate.", puzzle.mover()))
    })
}
