//! The root of an AND/OR search: keys, tries, and iterative deepening for the shortest.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};

use rayon::iter::{IntoParallelIterator, ParallelIterator};

use super::and_or::{Aim, AndOrSearch};
use super::ordering::order_attacks;
use super::parallel::is_worth_sharing;
use super::team::Claims;
use super::{Bounds, NodeCounter, Position, Result, Table};
use crate::engines::attack::Move;
use crate::model::{Budget, Play, Undecided};

/// What the threads of one search share.
pub struct MateSearch<'a, P: Position> {
    pub aim: Aim,
    pub table: &'a Table<P, Bounds>,
    pub budget: &'a Budget,
}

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
        if moves <= bounds.disproved || self.aim.backfires(root) {
            return Ok(Vec::new());
        }
        self.budget.announce(format!("{moves} moves deep"));
        let mut ordered = Vec::new();
        order_attacks(root, &mut ordered, self.budget)?;
        let firsts: Vec<_> = ordered.into_iter().map(|(_, first)| first).collect();
        let keys = self.each_first(root, &firsts, first_only, |search, at, first| {
            Ok(search.and_node(at, first, moves - 1)?.then(|| root.describe(first)))
        })?;
        *if keys.is_empty() { &mut bounds.disproved } else { &mut bounds.proved } = moves;
        self.table.add(root.key(), bounds);
        Ok(keys)
    }

    /// Each first move that fails to exactly one defence, with that defence.
    pub fn tries(&self, root: &P, moves: u8) -> Result<Vec<(Move, Move)>> {
        // A mate in one is over before any defence.
        if (self.aim.play, moves) == (Play::Direct, 1) || self.aim.backfires(root) {
            return Ok(Vec::new());
        }
        self.each_first(root, &root.moves(), false, |search, at, first| {
            let refutation = search.only_refutation(at, first, moves - 1)?;
            Ok(refutation.map(|defence| (root.describe(first), root.describe(defence))))
        })
    }

    /// What `judge` finds after each of the moves, sorted, or with `first_only` at least one such
    /// result if there is any. One thread starts, and idle cores join in once the work is hard.
    fn each_first<Found: Copy + Ord + Send + Sync>(
        &self,
        root: &P,
        firsts: &[P::Move],
        first_only: bool,
        judge: impl Fn(&mut AndOrSearch<P>, &P, P::Move) -> Result<Option<Found>> + Sync,
    ) -> Result<Vec<Found>> {
        self.budget.check()?;
        let verdicts: Vec<OnceLock<Option<Found>>> =
            firsts.iter().map(|_| OnceLock::new()).collect();
        let found = || verdicts.iter().filter_map(|verdict| *verdict.get()?);
        let is_settled = || first_only && found().next().is_some();
        let work = |root: &P, claims, indexes: &mut dyn Iterator<Item = usize>, is_alone: bool| {
            let (current, is_cancelled) = (AtomicUsize::new(0), AtomicBool::new(false));
            let is_wanted = || !is_settled() && verdicts[current.load(Relaxed)].get().is_none();
            let cancel = |_| {
                let stops = if is_alone { is_worth_sharing(self.budget) } else { !is_wanted() };
                is_cancelled.store(stops, Relaxed);
                stops
            };
            let new_search = || {
                let nodes = NodeCounter::until(self.budget, &cancel);
                AndOrSearch::new(self.aim, self.table, nodes, claims)
            };
            let mut search = new_search();
            for index in indexes {
                current.store(index, Relaxed);
                if !is_wanted() {
                    continue;
                }
                match judge(&mut search, &root.play(firsts[index]), firsts[index]) {
                    Ok(verdict) => _ = verdicts[index].set(verdict),
                    Err(Undecided::Interrupted) if is_cancelled.swap(false, Relaxed) => {
                        if is_alone {
                            break;
                        }
                        search = new_search();
                    }
                    Err(reason) => return Err(reason),
                }
            }
            Ok(())
        };
        let all = 0..firsts.len();
        if !all.is_empty() {
            work(root, None, &mut all.clone(), true)?;
        }
        let claims;
        if !is_settled() && verdicts.iter().any(|verdict| verdict.get().is_none()) {
            // The moves are handed out one by one, and who finds none left helps with the others.
            // Where one key is enough, all work on the likeliest move together.
            claims = Claims::new();
            let next = AtomicUsize::new(if first_only { firsts.len() } else { 0 });
            (0..self.budget.threads()).into_par_iter().try_for_each(|_| {
                let own = std::iter::repeat_with(|| next.fetch_add(1, Relaxed));
                let mut indexes = own.take_while(|index| all.contains(index)).chain(all.clone());
                work(&root.for_another_thread(), Some(&claims), &mut indexes, false)
            })?;
            // An interruption from outside may have been taken for one of ours.
            self.budget.status()?;
        }
        let mut found: Vec<_> = found().collect();
        found.sort_unstable();
        Ok(found)
    }
}
