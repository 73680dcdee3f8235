//! The root of a direct mate or a selfmate: keys, tries, and iterative deepening for the shortest.

use super::and_or::AndOrSearch;
use super::ordering::order_attacks;
use super::parallel::split_root;
use super::{Goal, MateSearch, Position, Result};
use crate::engines::attack::Move;

impl<P: Position> MateSearch<'_, P> {
    /// The least number of moves, up to `limit`, in which the side to move forces the goal.
    pub fn shortest(&self, root: &P, limit: u8) -> Result<Option<u8>> {
        let proved = self.table.get(&root.key()).proved;
        for moves in 1..=limit {
            if moves >= proved || !self.keys(root, moves, true)?.is_empty() {
                return Ok(Some(moves));
            }
        }
        Ok(None)
    }

    /// The moves that force the goal within this many, sorted.
    pub fn keys(&self, root: &P, moves: u8, first_only: bool) -> Result<Vec<Move>> {
        let mut bounds = self.table.get(&root.key());
        if moves <= bounds.disproved {
            return Ok(Vec::new());
        }
        self.budget.announce(format!("{moves} moves deep"));
        let mut ordered = Vec::new();
        order_attacks(root, &mut ordered, self.budget)?;
        let firsts: Vec<_> = ordered.into_iter().map(|(_, first)| first).collect();
        let search = |search: &mut AndOrSearch<P>, at: &P, first| {
            Ok(search.and_node(at, first, moves - 1)?.then(|| root.describe(first)))
        };
        let new_search = |nodes| AndOrSearch::new(self, nodes);
        let mut keys = split_root(root, &firsts, first_only, self.budget, new_search, search)?;
        *if keys.is_empty() { &mut bounds.disproved } else { &mut bounds.proved } = moves;
        self.table.add(root.key(), bounds);
        keys.sort_unstable();
        Ok(keys)
    }

    /// Each first move that fails to exactly one defence, with that defence.
    pub fn tries(&self, root: &P, moves: u8) -> Result<Vec<(Move, Move)>> {
        // A mate in one is over before any defence.
        let firsts = if (self.goal, moves) == (Goal::Mate, 1) { Vec::new() } else { root.moves() };
        let search = |search: &mut AndOrSearch<P>, at: &P, first| {
            let refutation = search.only_refutation(at, first, moves - 1)?;
            Ok(refutation.map(|defence| (root.describe(first), root.describe(defence))))
        };
        let new_search = |nodes| AndOrSearch::new(self, nodes);
        let mut tries = split_root(root, &firsts, false, self.budget, new_search, search)?;
        tries.sort_unstable();
        Ok(tries)
    }
}
