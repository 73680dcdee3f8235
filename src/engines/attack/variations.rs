//! The variations after the keys as whole lines, and the set play.

use super::search::Result;
use super::{Attack, Board, Defence, Move, Problem};
use crate::model::{Budget, Play, Reservation};

/// About what a move of a line takes once it is a string in a list.
const BYTES_PER_MOVE: usize = 128;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Variations {
    /// To the goal, through each defence and each of its quickest continuations.
    All,
    /// To each of several quickest continuations, after a defence that stops a threat if there is one.
    Duals,
}

struct Walk<'a> {
    problem: &'a Problem,
    wanted: Variations,
    budget: &'a Budget,
    line: Vec<Move>,
    found: Vec<Vec<Move>>,
    memory: Reservation,
}

impl Problem {
    pub fn variations(
        &self,
        board: &Board,
        moves: u8,
        wanted: Variations,
        budget: &Budget,
    ) -> Result<Vec<Vec<Move>>> {
        let (line, found, memory) = (Vec::new(), Vec::new(), budget.reserve(0)?);
        let mut walk = Walk { problem: self, wanted, budget, line, found, memory };
        for key in self.ranked_keys(board, moves, budget)? {
            walk.follow(board, &key, false)?;
        }
        Ok(walk.found)
    }

    /// The defender's moves that would lose in time if the attacker could pass.
    pub fn set_play(&self, board: &Board, moves: u8, budget: &Budget) -> Result<Vec<Defence>> {
        let Some(passed) = board.after_pass() else { return Ok(Vec::new()) };
        let mut defences = self.defences(&passed, &[], moves - 1, budget)?;
        defences.retain(|it| !it.continuations.is_empty() || self.is_ended_by(&passed, it.played));
        Ok(defences)
    }

    /// Whether a move of the defender reaches the goal that it was to be forced to.
    fn is_ended_by(&self, board: &Board, defence: Move) -> bool {
        self.aim.play != Play::Direct && board.after(defence).has_ended_in(self.aim.goal)
    }
}

impl Walk<'_> {
    fn follow(&mut self, board: &Board, attack: &Attack, is_dual: bool) -> Result<()> {
        let (problem, budget) = (self.problem, self.budget);
        budget.check()?;
        let mut threats = Vec::new();
        if self.wanted == Variations::Duals {
            threats = problem.threats(board, attack, budget)?;
        }
        let board = board.after(attack.played);
        let defences = problem.defences(&board, &threats, attack.length - 1, budget)?;
        self.line.push(attack.played);
        self.record(if self.wanted == Variations::All { defences.is_empty() } else { is_dual })?;
        let mut has_ended = false;
        for Defence { played, allows_threat, continuations } in defences {
            self.line.push(played);
            // Forced last moves make one line between them.
            let ends = continuations.is_empty() && !std::mem::replace(&mut has_ended, true);
            self.record(ends && self.wanted == Variations::All)?;
            let (is_dual, next) = (continuations.len() > 1 && !allows_threat, board.after(played));
            continuations.iter().try_for_each(|it| self.follow(&next, it, is_dual))?;
            self.line.pop();
        }
        self.line.pop();
        Ok(())
    }

    fn record(&mut self, is_wanted: bool) -> Result<()> {
        if is_wanted {
            self.memory.grow(BYTES_PER_MOVE * self.line.len())?;
            self.found.push(self.line.clone());
        }
        Ok(())
    }
}
