//! Counting nodes, and sharing a search among threads once it has proved hard.

use rayon::iter::{ParallelBridge, ParallelIterator};

use super::{Position, Result};
use crate::model::{Budget, Undecided};

/// Some milliseconds.
const NODES_BEFORE_SPLIT: u64 = 50_000;
const NODES_PER_REPORT: u64 = 4096;

pub fn is_worth_sharing(budget: &Budget) -> bool {
    budget.threads() > 1 && budget.nodes() >= NODES_BEFORE_SPLIT
}

/// Is told of each batch of nodes, and says whether the search is needed no longer.
pub type Cancel<'a> = &'a (dyn Fn(u64) -> bool + Sync);

/// One thread's count of nodes, which now and then looks for a reason to stop.
pub struct NodeCounter<'a> {
    pub budget: &'a Budget,
    cancel: Cancel<'a>,
    unreported: u64,
}

impl<'a> NodeCounter<'a> {
    pub fn new(budget: &'a Budget) -> Self {
        Self::until(budget, &|_| false)
    }

    /// A search that is cancelled ends as interrupted.
    pub fn until(budget: &'a Budget, cancel: Cancel<'a>) -> Self {
        Self { budget, cancel, unreported: 0 }
    }

    /// A counter for another thread.
    pub fn fork(&self) -> Self {
        Self::until(self.budget, self.cancel)
    }

    #[inline]
    pub fn count<P: Position>(&mut self, nodes: u64) -> Result<()> {
        self.unreported += nodes;
        if self.unreported < NODES_PER_REPORT {
            P::check_budget(self.budget)
        } else {
            self.report()
        }
    }

    #[cold]
    fn report(&mut self) -> Result<()> {
        let nodes = std::mem::take(&mut self.unreported);
        self.budget.spend(nodes)?;
        if (self.cancel)(nodes) { Err(Undecided::Interrupted) } else { Ok(()) }
    }

    /// What `search` gives for each item, in any order. Idle cores join in once the work is hard.
    pub fn each<Item: Send, Found: Send>(
        &mut self,
        mut items: impl Iterator<Item = Item> + Send,
        search: impl Fn(&mut Self, Item) -> Result<Found> + Sync,
    ) -> Result<Vec<Found>> {
        self.budget.check()?;
        let mut found = Vec::new();
        while !is_worth_sharing(self.budget) {
            let Some(item) = items.next() else { return Ok(found) };
            found.push(search(self, item)?);
        }
        let rest = items.par_bridge().map_init(|| self.fork(), &search);
        found.extend(rest.collect::<Result<Vec<_>>>()?);
        Ok(found)
    }
}

impl Drop for NodeCounter<'_> {
    fn drop(&mut self) {
        // The work is over, so a reason to stop changes nothing.
        let _ = self.report();
    }
}
