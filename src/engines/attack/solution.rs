//! The play after a key, as a problemist writes it out.

use super::search::Result;
use super::{Board, Move, Problem};
use crate::model::budget::Budget;

/// A cooked problem shows the play after this many of its keys.
const KEYS_EXPLAINED: usize = 3;
/// Deeper play is left out once a key's tree has this many moves.
const MOVES_PER_KEY: usize = 1000;

#[derive(Clone, Debug)]
pub struct Solution {
    /// The quickest first.
    pub keys: Vec<Attack>,
    /// Each with its only refutation.
    pub tries: Vec<(Attack, Move)>,
}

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
    /// The quickest continuations: several are a dual, and none means that a selfmate is complete.
    pub continuations: Vec<Attack>,
}

impl Attack {
    fn new(played: Move, length: u8) -> Self {
        Self { played, length, threats: None, defences: None }
    }
}

impl Problem {
    /// The keys and the tries.
    pub fn solution(&self, board: &Board, moves: u8, budget: &Budget) -> Result<Solution> {
        let keys = self.keys_by_length(board, moves, budget)?;
        let mut tries = Vec::new();
        for (played, refutation) in self.tries(board, moves, budget)? {
            let mut attack = Attack::new(played, moves);
            attack.threats = Some(self.quickest_threats(board, &attack, budget)?);
            tries.push((attack, refutation));
        }
        Ok(Solution { keys, tries })
    }

    /// Each key with its threats, as a solution shows them.
    pub fn threats(
        &self,
        board: &Board,
        moves: u8,
        budget: &Budget,
    ) -> Result<Vec<(Move, Vec<Move>)>> {
        let threats = |key: Attack| Ok((key.played, self.quickest_threats(board, &key, budget)?));
        self.keys_by_length(board, moves, budget)?.into_iter().map(threats).collect()
    }

    fn keys_by_length(&self, board: &Board, moves: u8, budget: &Budget) -> Result<Vec<Attack>> {
        let mut keys: Vec<Attack> = Vec::new();
        for length in 1..=moves {
            for key in self.keys(board, length, budget)? {
                if keys.iter().all(|known| known.played != key) {
                    keys.push(Attack::new(key, length));
                }
            }
        }
        Ok(keys)
    }

    /// Adds the play after the first few keys.
    pub fn explain(&self, board: &Board, solution: &mut Solution, budget: &Budget) -> Result<()> {
        let mut keys = solution.keys.iter_mut().take(KEYS_EXPLAINED);
        keys.try_for_each(|key| self.explain_key(board, key, budget))
    }

    /// Works level by level, so that what is left out is the deepest play.
    fn explain_key(&self, board: &Board, key: &mut Attack, budget: &Budget) -> Result<()> {
        let mut level = vec![(board.clone(), key)];
        let mut shown = 0;
        while !level.is_empty() {
            let mut deeper = Vec::new();
            for (board, attack) in level {
                if shown > MOVES_PER_KEY {
                    return Ok(());
                }
                attack.threats = Some(self.quickest_threats(&board, attack, budget)?);
                let board = board.after(attack.played);
                let defences = self.defences(&board, attack, budget)?;
                shown +=
                    defences.iter().map(|defence| 1 + defence.continuations.len()).sum::<usize>();
                let mut followed = Vec::new();
                for defence in attack.defences.insert(defences) {
                    let next = board.after(defence.played);
                    let Some(first) = defence.continuations.first_mut() else { continue };
                    // The threat is followed once, after the first reply that allows it.
                    if defence.allows_threat {
                        if followed.contains(&first.played) {
                            continue;
                        }
                        followed.push(first.played);
                    }
                    deeper.push((next, first));
                }
            }
            level = deeper;
        }
        Ok(())
    }

    fn defences(&self, board: &Board, attack: &Attack, budget: &Budget) -> Result<Vec<Defence>> {
        let defence = |played| {
            let mut continuations =
                self.quickest(&board.after(played), attack.length - 1, budget)?;
            let threats = attack.threats.as_deref().unwrap_or_default();
            continuations.sort_by_key(|next| !threats.contains(&next.played));
            let still_works =
                |&threat: &Move| continuations.iter().any(|next| next.played == threat);
            let allows_threat = !threats.is_empty() && threats.iter().all(still_works);
            Ok(Defence { played, allows_threat, continuations })
        };
        board.legal_moves().into_iter().map(defence).collect()
    }

    fn quickest(&self, board: &Board, limit: u8, budget: &Budget) -> Result<Vec<Attack>> {
        let Some(length) = self.shortest(board, limit, budget)? else { return Ok(Vec::new()) };
        let keys = self.keys(board, length, budget)?;
        Ok(keys.into_iter().map(|played| Attack::new(played, length)).collect())
    }

    fn quickest_threats(
        &self,
        board: &Board,
        attack: &Attack,
        budget: &Budget,
    ) -> Result<Vec<Move>> {
        let Some(passed) = board.after(attack.played).after_pass() else { return Ok(Vec::new()) };
        let threats = self.quickest(&passed, attack.length - 1, budget)?;
        Ok(threats.into_iter().map(|threat| threat.played).collect())
    }
}
