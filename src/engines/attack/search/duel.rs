//! Direct mates and selfmates: one side forces the goal against every defence.
//!
//! The search is depth first and has no evaluation. Heuristics only choose the order of moves,
//! and the table holds only what was proved, so the answers are those of plain minimax.

use super::ordering::{Hunches, Ranked, rank_attacks, rank_defences, take_best};
use super::table::Finding;
use super::team::{Halt, Meter, share};
use super::{Position, Table};
use crate::engines::attack::Move;
use crate::ground::budget::{Budget, Undecided};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Goal {
    /// The attacker mates.
    Mate,
    /// The defender is forced to mate.
    Selfmate,
}

/// What is known of the number of moves that the attacker, who is to move, needs.
#[derive(Clone, Copy)]
pub struct Bounds {
    pub(super) too_few: u8,
    pub(super) enough: u8,
}

impl Default for Bounds {
    fn default() -> Self {
        Self { too_few: 0, enough: u8::MAX }
    }
}

impl Finding for Bounds {
    fn merge(self, other: Self) -> Self {
        Self { too_few: self.too_few.max(other.too_few), enough: self.enough.min(other.enough) }
    }

    fn worth(self) -> u32 {
        self.too_few.into()
    }
}

/// The questions about one goal for one attacker.
pub struct Duel<'a, P: Position> {
    pub goal: Goal,
    pub table: &'a Table<P, Bounds>,
    pub budget: &'a Budget,
}

impl<P: Position> Duel<'_, P> {
    /// The moves that force the goal within this many, sorted.
    pub fn keys(&self, root: &P, moves: u8) -> Result<Vec<Move>, Undecided> {
        let keys = self.some_keys(root, moves, false)?;
        let mut keys: Vec<_> = keys.into_iter().map(|key| root.describe(key)).collect();
        keys.sort_unstable();
        Ok(keys)
    }

    /// The least number of moves, up to `limit`, in which the side to move forces the goal.
    pub fn shortest(&self, root: &P, limit: u8) -> Result<Option<u8>, Undecided> {
        let enough = self.table.get(&root.key()).enough;
        for moves in 1..=limit {
            if moves >= enough || !self.some_keys(root, moves, true)?.is_empty() {
                return Ok(Some(moves));
            }
        }
        Ok(None)
    }

    fn some_keys(&self, root: &P, moves: u8, one_will_do: bool) -> Result<Vec<P::Move>, Undecided> {
        let mut bounds = self.table.get(&root.key());
        if moves <= bounds.too_few {
            return Ok(Vec::new());
        }
        self.budget.announce(format!("{moves} moves deep"));
        let mut firsts = Vec::new();
        rank_attacks(root, &mut firsts);
        let verdicts = share(
            &firsts,
            self.budget,
            || (root.for_another_thread(), self.prover()),
            |(root, prover), &(_, first), meter| {
                Ok(prover.is_lost(&root.play(first), first, moves - 1, meter)?.then_some(first))
            },
            |key| one_will_do && key.is_some(),
        )?;
        let keys: Vec<_> = verdicts.into_iter().flatten().collect();
        *if keys.is_empty() { &mut bounds.too_few } else { &mut bounds.enough } = moves;
        self.table.add(root.key(), bounds);
        Ok(keys)
    }

    /// Each first move that fails to exactly one defence, with that defence.
    pub fn tries(&self, root: &P, moves: u8) -> Result<Vec<(Move, Move)>, Undecided> {
        let found = share(
            &root.moves(),
            self.budget,
            || (root.for_another_thread(), self.prover()),
            |(root, prover), &first, meter| {
                let refutation =
                    prover.sole_refutation(&root.play(first), first, moves - 1, meter)?;
                Ok(refutation.map(|defence| (root.describe(first), root.describe(defence))))
            },
            |_| false,
        )?;
        let mut tries: Vec<_> = found.into_iter().flatten().collect();
        tries.sort_unstable();
        Ok(tries)
    }

    fn prover(&self) -> Prover<'_, P> {
        Prover { goal: self.goal, table: self.table, hunches: Hunches::new(), untried: Vec::new() }
    }
}

/// One thread's search. `moves` is always the number that the attacker has left.
struct Prover<'a, P: Position> {
    goal: Goal,
    table: &'a Table<P, Bounds>,
    hunches: Hunches<P>,
    /// The ranked moves of all the positions of the current line.
    untried: Vec<Ranked<P>>,
}

impl<P: Position> Prover<'_, P> {
    /// Does the attacker, to move, force the goal?
    fn is_won(&mut self, at: &P, moves: u8, meter: &mut Meter) -> Result<bool, Halt> {
        meter.count(1)?;
        let mut too_few = 0;
        if self.goal == Goal::Mate {
            let mates = at.mates_at_once();
            if mates || moves == 1 {
                return Ok(mates);
            }
            too_few = 1;
        }
        let key = at.key();
        let known = self.table.get(&key);
        if moves <= known.too_few || moves >= known.enough {
            return Ok(moves >= known.enough);
        }
        let start = self.untried.len();
        if moves > 2 {
            rank_attacks(at, &mut self.untried);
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
        self.table.add(key, bounds);
        Ok(bounds.enough <= moves)
    }

    /// Does every defence to the attack just made fail?
    fn is_lost(
        &mut self,
        at: &P,
        attack: P::Move,
        moves: u8,
        meter: &mut Meter,
    ) -> Result<bool, Halt> {
        if moves == 0 {
            meter.count(1)?;
            return Ok(match self.goal {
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
        rank_defences(at, moves, hunches, self.table, &mut self.untried);
        let mut is_lost = self.untried.len() > start || self.goal == Goal::Mate && at.in_check();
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
        if self.goal == Goal::Selfmate && next.is_mated() {
            return Ok(false);
        }
        Ok(moves == 0 || !self.is_won(&next, moves, meter)?)
    }

    fn sole_refutation(
        &mut self,
        at: &P,
        attack: P::Move,
        moves: u8,
        meter: &mut Meter,
    ) -> Result<Option<P::Move>, Halt> {
        let mut defences = Vec::new();
        let hunches = self.hunches.against(attack, moves);
        rank_defences(at, moves, hunches, self.table, &mut defences);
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
