//! Root splitting: the first moves are searched side by side, once a search has proved hard.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use rayon::iter::{ParallelBridge, ParallelIterator};

use super::{Position, Result};
use crate::model::{Budget, Undecided};

/// Some tens of milliseconds.
const NODES_BEFORE_SPLIT: u64 = 200_000;
const NODES_PER_REPORT: u64 = 4096;

/// One thread's count of nodes, which now and then looks for a reason to stop.
pub struct NodeCounter<'a> {
    budget: &'a Budget,
    cancelled: Arc<AtomicBool>,
    unreported: u64,
}

impl NodeCounter<'_> {
    #[inline]
    pub fn count<P: Position>(&mut self, nodes: u64) -> Result<()> {
        self.unreported += nodes;
        if self.unreported < NODES_PER_REPORT {
            return P::check_budget(self.budget);
        }
        self.budget.spend(std::mem::take(&mut self.unreported))?;
        if self.cancelled.load(Relaxed) { Err(Undecided::Interrupted) } else { Ok(()) }
    }
}

impl Drop for NodeCounter<'_> {
    fn drop(&mut self) {
        // The work is over, so a budget that has run out changes nothing.
        let _ = self.budget.spend(self.unreported);
    }
}

/// What `search` finds after each of the moves, in any order, or with `first_only` at least one
/// such result if there is any. Each thread has a state of its own from `new_state`.
pub fn split_root<'a, P: Position, State, Found: Send>(
    root: &P,
    moves: &[P::Move],
    first_only: bool,
    budget: &'a Budget,
    new_state: impl Fn(NodeCounter<'a>) -> State + Sync,
    search: impl Fn(&mut State, &P, P::Move) -> Result<Option<Found>> + Sync,
) -> Result<Vec<Found>> {
    budget.check()?;
    let cancelled = Arc::new(AtomicBool::new(false));
    let counter = || NodeCounter { budget, cancelled: Arc::clone(&cancelled), unreported: 0 };
    let new_worker = |root| (root, new_state(counter()));
    let run = |(root, state): &mut (P, State), &first: &P::Move| {
        let result = search(state, &root.play(first), first);
        // An error of a cancelled search is dropped, as the answer is known by then.
        let is_found = first_only && matches!(result, Ok(Some(_)));
        if cancelled.fetch_or(is_found, Relaxed) { None } else { result.transpose() }
    };
    let mut pending = moves.iter().take_while(|_| !cancelled.load(Relaxed));
    let (mut worker, mut found) = (new_worker(root.clone()), Vec::new());
    while budget.threads() == 1 || budget.nodes() < NODES_BEFORE_SPLIT {
        let Some(first) = pending.next() else { return Ok(found) };
        found.extend(run(&mut worker, first).transpose()?);
    }
    // The bridge hands the moves out one by one, so the likeliest still come first.
    let results = pending.par_bridge().map_init(|| new_worker(root.for_another_thread()), run);
    found.extend(results.flatten().collect::<Result<Vec<_>>>()?);
    Ok(found)
}
