//! The search below the first move of a direct mate or a selfmate.
//!
//! It is depth first and has no evaluation. Heuristics only choose the order of moves, and the
//! table holds only what was proved, so the answers are those of plain minimax.

use super::Position;
use super::duel::{Bounds, Duel, Goal};
use super::ordering::{Hunches, Ranked, rank_attacks, rank_defences, take_best};
use super::team::{Halt, Meter};

/// One thread's search. `moves` is always the number that the attacker has left.
pub struct Prover<'a, P: Position> {
    duel: &'a Duel<'a, P>,
    hunches: Hunches<P>,
    /// The ranked moves of all the positions of the current line.
    untried: Vec<Ranked<P>>,
}

impl<'a, P: Position> Prover<'a, P> {
    pub fn new(duel: &'a Duel<'a, P>) -> Self {
        Self { duel, hunches: Hunches::new(), untried: Vec::new() }
    }

    /// Does the attacker, to move, force the goal?
    fn is_won(&mut self, at: &P, moves: u8, meter: &mut Meter) -> Result<bool, Halt> {
        meter.count(1)?;
        let mut too_few = 0;
        if self.duel.goal == Goal::Mate {
            let mates = at.mates_at_once();
            if mates || moves == 1 {
                return Ok(mates);
            }
            too_few = 1;
        }
        let key = at.key();
        let known = self.duel.table.get(&key);
        if moves <= known.too_few || moves >= known.enough {
            return Ok(moves >= known.enough);
        }
        let start = self.untried.len();
        if moves > 2 {
            rank_attacks(at, &mut self.untried, self.duel.budget)?;
        } else {
            at.each_move(|attack| self.untried.push((0, attack)));
        }
        let mut bounds = Bounds { too_few: known.too_few.max(too_few), ..known };
        // A bad defence loses quickly, and a short proof is far cheaper to find than a long one.
        'deepening: for depth in bounds.too_few + 1..=moves {
            for index in start..self.untried.len() {
                let attack = self.untried[index].1;
                if self.is_lost(&at.play(attack), attack, depth - 1, meter)? {
                    bounds.enough = depth;
                    break 'deepening;
                }
            }
            bounds.too_few = depth;
        }
        self.untried.truncate(start);
        self.duel.table.add(key, bounds);
        Ok(bounds.enough <= moves)
    }

    /// Does every defence to the attack just made fail?
    pub fn is_lost(
        &mut self,
        at: &P,
        attack: P::Move,
        moves: u8,
        meter: &mut Meter,
    ) -> Result<bool, Halt> {
        if moves == 0 {
            meter.count(1)?;
            return Ok(match self.duel.goal {
                Goal::Mate => at.is_mated(),
                Goal::Selfmate => {
                    !at.any_move(|defence| !at.play(defence).is_mated()) && at.any_move(|_| true)
                }
            });
        }
        let hunches = self.hunches.against(attack, moves);
        if moves == 1 {
            for defence in hunches.into_iter().flatten() {
                if at.is_legal(defence) && self.refutes(at, defence, moves, meter)? {
                    self.hunches.remember(attack, defence, moves);
                    return Ok(false);
                }
            }
        }
        let start = self.untried.len();
        rank_defences(self.duel, at, moves, hunches, &mut self.untried)?;
        let mut is_lost =
            self.untried.len() > start || self.duel.goal == Goal::Mate && at.in_check();
        for index in start..self.untried.len() {
            let defence = take_best(&mut self.untried[index..]);
            if self.refutes(at, defence, moves, meter)? {
                self.hunches.remember(attack, defence, moves);
                is_lost = false;
                break;
            }
        }
        self.untried.truncate(start);
        Ok(is_lost)
    }

    #[inline]
    fn refutes(
        &mut self,
        at: &P,
        defence: P::Move,
        moves: u8,
        meter: &mut Meter,
    ) -> Result<bool, Halt> {
        let next = at.play(defence);
        if self.duel.goal == Goal::Selfmate && next.is_mated() {
            return Ok(false);
        }
        Ok(moves == 0 || !self.is_won(&next, moves, meter)?)
    }

    pub fn sole_refutation(
        &mut self,
        at: &P,
        attack: P::Move,
        moves: u8,
        meter: &mut Meter,
    ) -> Result<Option<P::Move>, Halt> {
        let mut defences = Vec::new();
        let hunches = self.hunches.against(attack, moves);
        rank_defences(self.duel, at, moves, hunches, &mut defences)?;
        let mut refutation = None;
        for index in 0..defences.len() {
            let defence = take_best(&mut defences[index..]);
            if self.refutes(at, defence, moves, meter)? && refutation.replace(defence).is_some() {
                return Ok(None);
            }
        }
        Ok(refutation)
    }
}
