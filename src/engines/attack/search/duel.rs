//! Direct mates and selfmates: one side forces the goal against every defence.

use super::ordering::rank_attacks;
use super::prover::Prover;
use super::table::Finding;
use super::team::share;
use super::{Position, Table};
use crate::engines::attack::Move;
use crate::model::budget::{Budget, Undecided};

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
        rank_attacks(root, &mut firsts, self.budget)?;
        let verdicts = share(
            &firsts,
            self.budget,
            || (root.for_another_thread(), Prover::new(self)),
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
            || (root.for_another_thread(), Prover::new(self)),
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
}
