//! The play after a key, as a problemist writes it out.

use std::collections::VecDeque;

use super::search::Result;
use super::{Board, Move, Problem};
use crate::model::Budget;

/// Deeper play is left out once a key's tree has this many moves.
const MOVES_PER_KEY: usize = 1000;

/// A move of the attacker.
#[derive(Clone, Debug)]
pub struct Attack {
    pub played: Move,
    /// How many moves it needs at most, itself included.
    pub length: u8,
    /// The quickest moves that would follow a pass, if they were looked for.
    pub threats: Option<Vec<Move>>,
    /// Every reply, unless the play after this move is left out.
    pub defences: Option<Vec<Defence>>,
}

#[derive(Clone, Debug)]
pub struct Defence {
    pub played: Move,
    /// There is a threat, and this neither stops any nor allows something quicker.
    pub allows_threat: bool,
    /// The quickest continuations: several are a dual, and none means that the defender has reached the goal.
    pub continuations: Vec<Attack>,
}

impl Attack {
    pub fn new(played: Move, length: u8) -> Self {
        Self { played, length, threats: None, defences: None }
    }
}

impl Problem {
    /// The keys, the quickest first.
    pub fn ranked_keys(&self, board: &Board, moves: u8, budget: &Budget) -> Result<Vec<Attack>> {
        let mut keys: Vec<Attack> = Vec::new();
        for length in 1..=moves {
            let mut new = self.keys(board, length, budget)?;
            new.retain(|&key| keys.iter().all(|known| known.played != key));
            keys.extend(new.into_iter().map(|key| Attack::new(key, length)));
        }
        Ok(keys)
    }

    /// The quickest moves that would follow a pass after this one. A check has none.
    pub fn threats(&self, board: &Board, attack: &Attack, budget: &Budget) -> Result<Vec<Move>> {
        let Some(passed) = board.after(attack.played).after_pass() else { return Ok(Vec::new()) };
        let threats = self.quickest(&passed, attack.length - 1, budget)?;
        Ok(threats.into_iter().map(|threat| threat.played).collect())
    }

    /// Adds the play after a key, breadth first, so that what is left out is the deepest.
    pub fn explain(&self, board: &Board, key: &mut Attack, budget: &Budget) -> Result<()> {
        let (mut queue, mut shown) = (VecDeque::from([(board.clone(), key)]), 0);
        while let Some((board, attack)) = queue.pop_front().filter(|_| shown <= MOVES_PER_KEY) {
            let threats = self.threats(&board, attack, budget)?;
            let board = board.after(attack.played);
            let defences = self.defences(&board, &threats, attack.length - 1, budget)?;
            attack.threats = Some(threats);
            let mut followed = Vec::new();
            for defence in attack.defences.insert(defences) {
                shown += 1 + defence.continuations.len();
                let Some(first) = defence.continuations.first_mut() else { continue };
                // The threat is followed once, after the first reply that allows it.
                if !defence.allows_threat || !followed.contains(&first.played) {
                    followed.extend(defence.allows_threat.then_some(first.played));
                    queue.push_back((board.after(defence.played), first));
                }
            }
        }
        Ok(())
    }

    /// Whether the defender, who is to move, is bound by the reflex rule to reach the goal.
    pub fn compels(&self, board: &Board) -> bool {
        self.aim.is_reflex() && self.aim.is_met(board)
    }

    /// Each reply that the defender may make, with the attacker's `left` moves still to come.
    pub(super) fn defences(
        &self,
        board: &Board,
        threats: &[Move],
        left: u8,
        budget: &Budget,
    ) -> Result<Vec<Defence>> {
        let mut replies = board.legal_moves();
        if self.compels(board) {
            replies.retain(|&reply| board.after(reply).has_ended_in(self.aim.goal));
        }
        let defence = |played| {
            let mut continuations = self.quickest(&board.after(played), left, budget)?;
            continuations.sort_by_key(|next| !threats.contains(&next.played));
            let still_works = |&threat: &Move| continuations.iter().any(|it| it.played == threat);
            let allows_threat = !threats.is_empty() && threats.iter().all(still_works);
            Ok(Defence { played, allows_threat, continuations })
        };
        replies.into_iter().map(defence).collect()
    }

    fn quickest(&self, board: &Board, limit: u8, budget: &Budget) -> Result<Vec<Attack>> {
        let Some(length) = self.shortest(board, limit, budget)? else { return Ok(Vec::new()) };
        let keys = self.keys(board, length, budget)?;
        Ok(keys.into_iter().map(|played| Attack::new(played, length)).collect())
    }
}
