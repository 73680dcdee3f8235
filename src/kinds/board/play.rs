//! A problem's solution as an exhibit.

use super::picture::ply;
use super::problems::{Helpmate, Stipulation};
use crate::engines::attack::{Attack, Board, Defence, Goal, Move, Solution, helpmates};
use crate::eval::value::{Cx, Result};
use crate::outcome::board::{self as shown, Verdict};
use crate::outcome::wording::{count, grouped};

const MOST_HELPMATES_SHOWN: usize = 50;

/// The keys with the play after them, and the tries.
pub fn solution(stipulation: &Stipulation, cx: &Cx) -> Result<shown::Solution> {
    let (problem, board) = (stipulation.problem(), &stipulation.puzzle.board);
    let mut solution = problem.solution(board, stipulation.moves, &cx.budget)?;
    problem.explain(board, &mut solution, &cx.budget)?;
    exhibit(stipulation, &solution, cx)
}

/// The keys and the tries alone.
pub fn summary(stipulation: &Stipulation, cx: &Cx) -> Result<shown::Solution> {
    let (problem, board) = (stipulation.problem(), &stipulation.puzzle.board);
    exhibit(stipulation, &problem.solution(board, stipulation.moves, &cx.budget)?, cx)
}

fn exhibit(stipulation: &Stipulation, solution: &Solution, cx: &Cx) -> Result<shown::Solution> {
    let board = &stipulation.puzzle.board;
    let attempt = |(first, refutation): &(Attack, Move)| {
        let refutation = ply(&board.after(first.played), *refutation);
        Ok(shown::Try { attack: attack(board, first, cx)?, refutation })
    };
    Ok(shown::Solution {
        start: stipulation.puzzle.picture(),
        verdict: verdict(stipulation, &solution.keys),
        keys: attacks(board, &solution.keys, cx)?,
        tries: solution.tries.iter().map(attempt).collect::<Result<_>>()?,
    })
}

fn verdict(stipulation: &Stipulation, keys: &[Attack]) -> Verdict {
    let Stipulation { puzzle, goal, moves } = stipulation;
    let goal = if *goal == Goal::Mate { "mate" } else { "selfmate" };
    let mover = puzzle.mover();
    let Some(quickest) = keys.first().map(|key| key.length) else {
        let sentence =
            format!("No solution: {mover} cannot force {goal} in {}.", count(moves, "move"));
        return Verdict { is_sound: false, sentences: vec![sentence] };
    };
    let named = |most: u8| {
        let keys = keys.iter().filter(|key| key.length <= most).map(|key| key.played);
        keys.collect::<Vec<_>>()
    };
    let mut sentences = Vec::new();
    if keys.len() > 1 {
        sentences.push(format!(
            "Cooked: there are {} keys, {}.",
            keys.len(),
            puzzle.listed(&named(*moves), "and")
        ));
    }
    if quickest < *moves {
        let keys = puzzle.listed(&named(quickest), "or");
        sentences.push(format!("There is a shorter {goal}, in {quickest}, by {keys}."));
    }
    let is_sound = sentences.is_empty();
    if is_sound {
        let key = puzzle.listed(&named(*moves), "and");
        sentences.push(format!("{mover} forces {goal} in {moves}. The only key is {key}."));
    }
    Verdict { is_sound, sentences }
}

fn attacks(board: &Board, attacks: &[Attack], cx: &Cx) -> Result<Vec<shown::Attack>> {
    attacks.iter().map(|each| attack(board, each, cx)).collect()
}

fn attack(board: &Board, attack: &Attack, cx: &Cx) -> Result<shown::Attack> {
    cx.budget.check()?;
    let next = board.after(attack.played);
    let defence = |defence: &Defence| {
        Ok(shown::Defence {
            ply: ply(&next, defence.played),
            allows_threat: defence.allows_threat,
            continuations: attacks(&next.after(defence.played), &defence.continuations, cx)?,
        })
    };
    let defences = match &attack.defences {
        Some(defences) => Some(defences.iter().map(defence).collect::<Result<_>>()?),
        None => (!next.can_move()).then(Vec::new),
    };
    let is_quiet = !next.is_in_check(next.turn());
    Ok(shown::Attack {
        ply: ply(board, attack.played),
        threats: threat_names(board, attack.played, attack.threats.as_deref().unwrap_or_default()),
        is_waiting: is_quiet && attack.threats.as_ref().is_some_and(Vec::is_empty),
        defences,
    })
}

pub fn threat_names(board: &Board, first: Move, threats: &[Move]) -> Vec<String> {
    let passed = board.after(first).with_turn(board.turn());
    threats.iter().map(|&threat| passed.san(threat)).collect()
}

/// Describes each move of a line on the board where it is played.
pub fn along<T>(start: &Board, line: &[Move], describe: impl Fn(&Board, Move) -> T) -> Vec<T> {
    let step = |board: &mut Board, &played: &Move| {
        let described = describe(board, played);
        *board = board.after(played);
        Some(described)
    };
    line.iter().scan(start.clone(), step).collect()
}

pub fn helpmate(helpmate: &Helpmate, cx: &Cx) -> Result<shown::Helpmate> {
    let (board, moves, lines) = (&helpmate.puzzle.board, helpmate.moves, helpmate.lines(cx)?);
    let mut sentences = vec![match lines.len() {
        0 => format!("No solution: there is no helpmate in {}.", count(moves, "move")),
        1 => format!("Helpmate in {moves}, with one solution."),
        many => format!("Helpmate in {moves}, with {} solutions.", grouped(many as u64)),
    }];
    let mut is_sound = !lines.is_empty();
    for fewer in 1..moves {
        if let Some(line) = helpmates(board, fewer, &cx.budget)?.first() {
            let line = along(board, line, Board::san).join(" ");
            sentences.push(format!("There is a shorter helpmate, in {fewer}: {line}."));
            is_sound = false;
            break;
        }
    }
    Ok(shown::Helpmate {
        start: helpmate.puzzle.picture(),
        verdict: Verdict { is_sound, sentences },
        lines: lines
            .iter()
            .take(MOST_HELPMATES_SHOWN)
            .map(|line| along(board, line, ply))
            .collect(),
        lines_left_out: lines.len().saturating_sub(MOST_HELPMATES_SHOWN),
    })
}
