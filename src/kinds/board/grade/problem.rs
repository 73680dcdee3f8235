//! Whether a legal line solves a problem, and if not, why.

use crate::engines::attack::{Board, Move};
use crate::eval::{Cx, Result};
use crate::kinds::board::task::Task;
use crate::kinds::grade::{Grade, Verdict};
use crate::model::Play;
use crate::outcome::count;

pub fn judge(task: &Task, line: &[Move], cx: &Cx) -> Result<Grade> {
    if task.stipulation.is_battle() { battle(task, line, cx) } else { whole_line(task, line, cx) }
}

/// The key is enough, but each later move of the attacker has to keep the goal in reach too.
fn battle(task: &Task, line: &[Move], cx: &Cx) -> Result<Grade> {
    let (mut board, goal) = (task.puzzle.board.clone(), task.stipulation.name());
    for (ply, &played) in line.iter().enumerate() {
        if ply % 2 == 0 {
            let left = usize::from(task.stipulation.moves).saturating_sub(ply / 2) as u8;
            if left == 0 || !task.problem().keys(&board, left, &cx.budget)?.contains(&played) {
                let (name, after) = (board.san(played), board.after(played));
                let defence = refutation(task, &after, left, cx)?;
                let defence =
                    defence.map(|it| format!(", because of {}", after.san(it))).unwrap_or_default();
                let moves = count(task.stipulation.moves, "move");
                let reason =
                    format!("{}. {name} forces no {goal} in {moves}{defence}.", ply / 2 + 1);
                return Ok(Verdict::Wrong.because(reason));
            }
        }
        board = board.after(played);
    }
    let (key, moves) = (task.puzzle.board.san(line[0]), count(task.stipulation.moves, "move"));
    Ok(Verdict::Best.because(format!("1. {key} forces {goal} in {moves}.")))
}

/// In direct play, a defence to a move that was made with so many moves left.
fn refutation(task: &Task, board: &Board, left: u8, cx: &Cx) -> Result<Option<Move>> {
    for defence in board.legal_moves().into_iter().filter(|_| task.stipulation.play == Play::Direct)
    {
        if left <= 1
            || task.problem().shortest(&board.after(defence), left - 1, &cx.budget)?.is_none()
        {
            return Ok(Some(defence));
        }
    }
    Ok(None)
}

/// Help play and series play need every move, except a last one that is forced.
fn whole_line(task: &Task, line: &[Move], cx: &Cx) -> Result<Grade> {
    let (goal, is_forced) =
        (task.stipulation.name(), !matches!(task.stipulation.play, Play::Direct | Play::Help));
    let mut most = 0;
    for solution in task.lines(true, cx)?.chain(task.lines(false, cx)?) {
        if line == solution || (is_forced && line == &solution[..solution.len() - 1]) {
            return Ok(Verdict::Best.because(format!("It solves the {goal}.")));
        }
        most = most.max(line.iter().zip(solution).take_while(|(own, right)| own == right).count());
    }
    let Some(&astray) = line.get(most) else {
        return Ok(Verdict::Wrong.because("It starts as a solution does, but stops too soon."));
    };
    let after = |board: Board, &played| board.ready_for(played).after(played);
    let name =
        line[..most].iter().fold(task.puzzle.board.clone(), after).ready_for(astray).san(astray);
    Ok(Verdict::Wrong.because(format!(
        "After move {} of the line, {name}, there is no {goal} in time.",
        most + 1
    )))
}
