//! `grade`: a verdict on a student's moves.

use std::rc::Rc;

use super::moves::{Played, Written, play_written, read};
use super::puzzle::Sliding;
use crate::eval::{Answer, Argument, Call, Cx, Result, Value};
use crate::kinds::grade::{self, Grade, Verdict, tidy_moves};
use crate::outcome::{Severity, clip, count, grouped};

pub fn grade(sliding: &Rc<Sliding>, call: &Call, cx: &mut Cx) -> Result<Answer> {
    sliding.with_goal(call.span)?;
    let is_solvable = || Ok(sliding.solvability(call.span, cx)?.is_solvable());
    grade::grade(&call[0], || judge(sliding, call, cx), is_solvable)
}

fn judge(sliding: &Sliding, call: &Call, cx: &Cx) -> Result<Grade> {
    let mut written = match read(sliding, &call[0], cx).or_else(|_| reread(sliding, &call[0], cx)) {
        Ok(written) if !written.is_empty() || sliding.puzzle.is_solved() => written,
        Err(error) if error.severity == Severity::Undecided => return Err(error),
        _ => return Ok(unreadable(sliding, &call[0].value, cx)),
    };
    let played = match play_written(sliding, &written, cx) {
        Ok(played) => played,
        Err(error) => return Verdict::Unreadable.for_error(error),
    };
    let moves = count(grouped(played.moves as u64), "move");
    if solves(&played) {
        let least = sliding.shortest(call.span, cx)?.map_or(0, |solution| solution.length);
        return Ok(if played.moves == least {
            Verdict::Best.because(format!("It reaches the goal in {moves}, the fewest possible."))
        } else {
            Verdict::Valid.because(format!("It reaches the goal in {moves}, but {least} will do."))
        });
    }
    let fault = match &played.illegal {
        Some((illegal, _)) => format!("Move {illegal}."),
        None => {
            format!("After {moves} the board is {}, not the goal.", board(sliding, &played, cx))
        }
    };
    for one in &mut written {
        one.direction = one.direction.opposite();
    }
    let is_reversed = sliding.puzzle.blanks().len() == 1
        && play_written(sliding, &written, cx).is_ok_and(|played| solves(&played));
    let [own, other] =
        if sliding.naming.blank_notation { ["blank", "tile"] } else { ["tile", "blank"] };
    let hint =
        format!(" These are the ways that the {other} goes: name the way that the {own} goes.");
    Ok(Verdict::Wrong.because(fault + if is_reversed { &hint } else { "" }))
}

fn solves(played: &Played) -> bool {
    played.illegal.is_none() && played.position.is_solved()
}

/// Reads text less strictly than `solves` does: `1. left x2, then up` is `left2 up`.
fn reread(sliding: &Sliding, given: &Argument, cx: &Cx) -> Result<Vec<Written>> {
    let has_one_blank = sliding.puzzle.blanks().len() == 1;
    let tidied = tidy_moves(&cx.display(&given.value)).replace(['(', ')'], " ");
    let mut text = String::new();
    for word in tidied.split_whitespace() {
        let times = word.trim_start_matches(['x', '×', '*']);
        let is_count = times.parse::<usize>().is_ok() && text.ends_with(char::is_alphabetic);
        text.extend(if is_count && has_one_blank { ["", times] } else { [" ", word] });
    }
    // Letter case counts only in the names of pieces.
    let attempt = |text: &str| read(sliding, &Argument::new(text.into(), given.span), cx);
    attempt(&text)
        .or_else(|_| attempt(&text.to_uppercase()))
        .or_else(|_| attempt(&text.to_lowercase()))
}

fn unreadable(sliding: &Sliding, answer: &Value, cx: &Cx) -> Grade {
    let form = if sliding.puzzle.blanks().len() == 1 {
        "Up, Down, Left and Right, or their initials, or 0 to 3 for them"
    } else {
        "a piece and a direction for each move, as in \"A down, B left\""
    };
    Verdict::Unreadable.because(format!("Cannot read {} as moves. Write {form}.", cx.brief(answer)))
}

/// `1 2 3 / 4 _ 6`.
fn board(sliding: &Sliding, played: &Played, cx: &Cx) -> String {
    let cell = |cell: &Value| if cell.is_none() { "_".to_owned() } else { cx.display(cell) };
    let row = |row: &Value| row.members().map(cell).collect::<Vec<_>>().join(" ");
    let rows: Vec<_> = super::counts::tiles(sliding, &played.position).members().map(row).collect();
    clip(&rows.join(" / "), 200)
}
