//! The solution of a problem with keys and variations, as an exhibit.

use super::picture::ply;
use super::task::Task;
use crate::engines::attack::{Attack, Board, Defence};
use crate::eval::{Cx, Result};
use crate::outcome::board::{self as shown, Verdict};
use crate::outcome::count;

/// A cooked problem shows the play after this many of its keys.
const KEYS_EXPLAINED: usize = 3;

impl Task {
    /// The keys and the tries, and if wanted in full the play after the keys and the set play.
    pub fn solution(&self, in_full: bool, cx: &Cx) -> Result<shown::Solution> {
        let (board, problem, budget) = (&self.puzzle.board, self.problem(), &cx.budget);
        let moves = self.stipulation.moves;
        let mut keys = problem.ranked_keys(board, moves, budget)?;
        let attempt = |(played, refutation)| {
            let mut first = Attack::new(played, moves);
            first.threats = Some(problem.threats(board, &first, budget)?);
            let refutation = ply(&board.after(played), refutation, self.stipulation.goal);
            Ok(shown::Try { attack: self.attack(board, &first, cx)?, refutation })
        };
        let tries = problem.tries(board, moves, budget)?;
        let tries = tries.into_iter().map(attempt).collect::<Result<_>>()?;
        for key in keys.iter_mut().take(if in_full { KEYS_EXPLAINED } else { 0 }) {
            problem.explain(board, key, budget)?;
        }
        // Where a shorter solution is threatened, nearly every move would be listed.
        let has_set_play = in_full && keys.iter().all(|key| key.length == moves);
        let mut set_play = Vec::new();
        if let Some(passed) = board.after_pass().filter(|_| has_set_play) {
            set_play = self.defences(&passed, &problem.set_play(board, moves, budget)?, cx)?;
        }
        let (start, verdict) = (self.puzzle.picture(), self.verdict(&keys));
        let keys = self.attacks(board, &keys, cx)?;
        Ok(shown::Solution { start, verdict, keys, tries, set_play })
    }

    fn verdict(&self, keys: &[Attack]) -> Verdict {
        let (goal, moves) = (self.stipulation.name(), self.stipulation.moves);
        let (puzzle, mover) = (&self.puzzle, self.puzzle.mover());
        let Some(quickest) = keys.first().map(|key| key.length) else {
            let moves = count(moves, "move");
            let sentence = format!("No solution: {mover} cannot force {goal} in {moves}.");
            return Verdict { is_sound: false, sentences: vec![sentence] };
        };
        let named = |most: u8, conjunction| {
            let keys = keys.iter().filter(|key| key.length <= most).map(|key| key.played);
            puzzle.listed(&keys.collect::<Vec<_>>(), conjunction)
        };
        let all = named(moves, "and");
        let mut sentences = Vec::new();
        if keys.len() > 1 {
            sentences.push(format!("Cooked: there are {} keys, {all}.", keys.len()));
        }
        if quickest < moves {
            let keys = named(quickest, "or");
            sentences.push(format!("There is a shorter {goal}, in {quickest}, by {keys}."));
        }
        let is_sound = sentences.is_empty();
        if is_sound {
            sentences.push(format!("{mover} forces {goal} in {moves}. The only key is {all}."));
        }
        Verdict { is_sound, sentences }
    }

    fn attacks(&self, board: &Board, attacks: &[Attack], cx: &Cx) -> Result<Vec<shown::Attack>> {
        attacks.iter().map(|each| self.attack(board, each, cx)).collect()
    }

    fn defences(&self, board: &Board, all: &[Defence], cx: &Cx) -> Result<Vec<shown::Defence>> {
        let defence = |defence: &Defence| {
            let next = board.after(defence.played);
            Ok(shown::Defence {
                ply: ply(board, defence.played, self.stipulation.goal),
                allows_threat: defence.allows_threat,
                continuations: self.attacks(&next, &defence.continuations, cx)?,
            })
        };
        all.iter().map(defence).collect()
    }

    fn attack(&self, board: &Board, attack: &Attack, cx: &Cx) -> Result<shown::Attack> {
        cx.budget.check()?;
        let next = board.after(attack.played);
        let defences = match &attack.defences {
            Some(defences) => Some(self.defences(&next, defences, cx)?),
            None => (!next.can_move()).then(Vec::new),
        };
        let passed = next.after_pass();
        let threats =
            attack.threats.iter().flatten().filter_map(|&it| Some(passed.as_ref()?.san(it)));
        let is_quiet = passed.is_some() && attack.threats.as_ref().is_some_and(Vec::is_empty);
        let is_decided = !next.can_move() || self.problem().compels(&next);
        Ok(shown::Attack {
            ply: ply(board, attack.played, self.stipulation.goal),
            threats: threats.collect(),
            is_waiting: is_quiet && !is_decided,
            defences,
        })
    }
}
