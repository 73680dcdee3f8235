//! `grade`: a verdict on a student's move, or line of play.

use std::rc::Rc;

use super::puzzle::Position;
use crate::engines::space::game::Solver;
use crate::eval::{Answer, Call, Cx, Result};
use crate::kinds::grade::{self, Grade, Verdict};
use crate::kinds::space::grade::attempt;

pub fn grade(position: &Rc<Position>, call: &Call, cx: &mut Cx) -> Result<Answer> {
    // To say that there is no solution is to say that the player to move cannot win.
    let sign = if position.shared.game.maximises(&position.state) { 1 } else { -1 };
    let can_win = || Ok(position.solve(Solver::value, cx)?.signum() == sign);
    grade::grade(&call[0], || judge(position, call, cx), can_win)
}

/// Each move is judged for the player who makes it, and the first of the worst counts.
fn judge(position: &Position, call: &Call, cx: &Cx) -> Result<Grade> {
    let (shared, legend) = (&position.shared, position.legend());
    let route = match attempt(&mut &shared.game, legend, &position.state, &call[0], cx)? {
        Ok(route) if route.moves.is_empty() => {
            return Ok(Verdict::Unreadable.because("It names no move."));
        }
        Ok(route) => route,
        Err(grade) => return Ok(grade),
    };
    let mut before = position.solve(Solver::value, cx)?;
    let kept = position.result(before, cx);
    let mut grade = Verdict::Best.because(format!("It is best play, and leads to {kept}."));
    for ((&label, state), number) in route.moves.iter().zip(&route.states[1..]).zip(1..) {
        let next = Position { shared: Rc::clone(shared), state: state.clone() };
        let after = next.solve(Solver::value, cx)?;
        let verdict =
            if after.signum() == before.signum() { Verdict::Valid } else { Verdict::Wrong };
        if after != before && verdict > grade.verdict {
            let [worse, best] = [after, before].map(|value| position.result(value, cx));
            let name = cx.brief(&legend.name(label));
            let reason =
                format!("Move {number}, {name}, leads to {worse}; the best leads to {best}.");
            grade = verdict.because(reason);
        }
        before = after;
    }
    Ok(grade)
}
