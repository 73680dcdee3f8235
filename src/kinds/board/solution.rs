//! A problem's solution as an exhibit.

use std::rc::Rc;

use super::picture::ply;
use super::puzzle::Puzzle;
use crate::engines::attack::{Attack, Board, Defence, Goal, Move, Problem, shorter_helpmate};
use crate::eval::{Cx, Result};
use crate::outcome::board::{self as shown, Ply, Verdict};
use crate::outcome::{Exhibit, count, grouped};

/// A cooked problem shows the play after this many of its keys.
const KEYS_EXPLAINED: usize = 3;
const MOST_HELPMATES_SHOWN: usize = 50;

/// A direct mate or a selfmate, for the side to move.
#[derive(Clone)]
pub struct Stipulation {
    pub puzzle: Rc<Puzzle>,
    pub goal: Goal,
    pub moves: u8,
}

impl Stipulation {
    pub fn problem(&self) -> &Problem {
        &self.puzzle.problems[self.goal as usize]
    }

    /// The keys and the tries, and if wanted the play after the keys.
    pub fn exhibit(&self, with_variations: bool, cx: &Cx) -> Result<Exhibit> {
        let (board, problem, budget) = (&self.puzzle.board, self.problem(), &cx.budget);
        let mut keys = problem.ranked_keys(board, self.moves, budget)?;
        let attempt = |(played, refutation)| {
            let mut first = Attack::new(played, self.moves);
            first.threats = Some(problem.threats(board, &first, budget)?);
            let refutation = ply(&board.after(played), refutation);
            Ok(shown::Try { attack: attack(board, &first, cx)?, refutation })
        };
        let tries = problem.tries(board, self.moves, budget)?;
        let tries = tries.into_iter().map(attempt).collect::<Result<_>>()?;
        for key in keys.iter_mut().take(if with_variations { KEYS_EXPLAINED } else { 0 }) {
            problem.explain(board, key, budget)?;
        }
        let (start, verdict) = (self.puzzle.picture(), verdict(self, &keys));
        let keys = attacks(board, &keys, cx)?;
        Ok(Exhibit::Problem(Box::new(shown::Solution { start, verdict, keys, tries })))
    }
}

fn verdict(Stipulation { puzzle, goal, moves }: &Stipulation, keys: &[Attack]) -> Verdict {
    let goal = if *goal == Goal::Mate { "mate" } else { "selfmate" };
    let mover = puzzle.mover();
    let Some(quickest) = keys.first().map(|key| key.length) else {
        let moves = count(moves, "move");
        let sentence = format!("No solution: {mover} cannot force {goal} in {moves}.");
        return Verdict { is_sound: false, sentences: vec![sentence] };
    };
    let named = |most: u8, conjunction| {
        let keys = keys.iter().filter(|key| key.length <= most).map(|key| key.played);
        puzzle.listed(&keys.collect::<Vec<_>>(), conjunction)
    };
    let all = named(*moves, "and");
    let mut sentences = Vec::new();
    if keys.len() > 1 {
        sentences.push(format!("Cooked: there are {} keys, {all}.", keys.len()));
    }
    if quickest < *moves {
        let keys = named(quickest, "or");
        sentences.push(format!("There is a shorter {goal}, in {quickest}, by {keys}."));
    }
    let is_sound = sentences.is_empty();
    if is_sound {
        sentences.push(format!("{mover} forces {goal} in {moves}. The only key is {all}."));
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
    let passed = next.after_pass();
    let threats = attack.threats.iter().flatten().filter_map(|&it| Some(passed.as_ref()?.san(it)));
    Ok(shown::Attack {
        ply: ply(board, attack.played),
        threats: threats.collect(),
        is_waiting: passed.is_some() && attack.threats.as_ref().is_some_and(Vec::is_empty),
        defences,
    })
}

fn plies(start: &Board, line: &[Move]) -> Vec<Ply> {
    let step = |board: &mut Board, &played: &Move| {
        Some(ply(&std::mem::replace(board, board.after(played)), played))
    };
    line.iter().scan(start.clone(), step).collect()
}

impl Puzzle {
    pub fn helpmate_exhibit(&self, moves: u8, lines: &[Vec<Move>], cx: &Cx) -> Result<Exhibit> {
        let mut sentences = vec![match lines.len() {
            0 => format!("No solution: there is no helpmate in {}.", count(moves, "move")),
            1 => format!("Helpmate in {moves}, with one solution."),
            many => format!("Helpmate in {moves}, with {} solutions.", grouped(many as u64)),
        }];
        let shorter = shorter_helpmate(&self.board, moves, &cx.budget)?;
        if let Some(line) = &shorter {
            let names: Vec<_> = plies(&self.board, line).into_iter().map(|ply| ply.san).collect();
            let (fewer, line) = (line.len() / 2, names.join(" "));
            sentences.push(format!("There is a shorter helpmate, in {fewer}: {line}."));
        }
        let shown = lines.iter().take(MOST_HELPMATES_SHOWN);
        Ok(Exhibit::Helpmate(Box::new(shown::Helpmate {
            start: self.picture(),
            verdict: Verdict { is_sound: !lines.is_empty() && shorter.is_none(), sentences },
            lines: shown.map(|line| plies(&self.board, line)).collect(),
            lines_left_out: lines.len().saturating_sub(MOST_HELPMATES_SHOWN),
        })))
    }
}
