//! Shares independent tasks between the cores, once they have proved to be worth a thread.

use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::sync::{Mutex, PoisonError};
use std::thread;

use crate::model::budget::{Budget, Undecided};

/// Some tens of milliseconds.
const NODES_BEFORE_HELP: u64 = 200_000;
const NODES_PER_REPORT: u64 = 1024;
/// Room for the deepest search that is allowed, in an unoptimised build.
const STACK_BYTES: usize = 16 << 20;

/// Why a task was left unfinished.
#[derive(Clone, Copy, Debug)]
pub enum Halt {
    Undecided(Undecided),
    /// Another thread has made it needless.
    Needless,
}

impl From<Undecided> for Halt {
    fn from(reason: Undecided) -> Self {
        Self::Undecided(reason)
    }
}

/// One thread's count of nodes, which now and then looks for a reason to stop.
pub struct Meter<'a> {
    budget: &'a Budget,
    settled: &'a AtomicBool,
    unreported: u64,
}

impl Meter<'_> {
    #[inline]
    pub fn count(&mut self, nodes: u64) -> Result<(), Halt> {
        self.unreported += nodes;
        if self.unreported < NODES_PER_REPORT {
            // One node of a large, crowded board can take a millisecond.
            return Ok(self.budget.check()?);
        }
        self.budget.spend(std::mem::take(&mut self.unreported))?;
        if self.settled.load(Relaxed) { Err(Halt::Needless) } else { Ok(()) }
    }
}

impl Drop for Meter<'_> {
    fn drop(&mut self) {
        // The work is over, so a budget that has run out changes nothing.
        let _ = self.budget.spend(self.unreported);
    }
}

/// Runs `work` on each task, and gives the results in the order of the tasks.
///
/// Each thread has a state of its own from `prepare`. A result that `settles` the question ends
/// the work, and is then among those given, while others may be missing.
pub fn share<Task: Sync, State, Outcome: Send>(
    tasks: &[Task],
    budget: &Budget,
    prepare: impl Fn() -> State + Sync,
    work: impl Fn(&mut State, &Task, &mut Meter) -> Result<Outcome, Halt> + Sync,
    settles: impl Fn(&Outcome) -> bool + Sync,
) -> Result<Vec<Outcome>, Undecided> {
    budget.check()?;
    let (next, settled) = (AtomicUsize::new(0), AtomicBool::new(false));
    let results = Mutex::new(Vec::new());
    let run = |between_tasks: &mut dyn FnMut()| {
        let mut meter = Meter { budget, settled: &settled, unreported: 0 };
        let mut state = prepare();
        while !settled.load(Relaxed) {
            let index = next.fetch_add(1, Relaxed);
            let Some(task) = tasks.get(index) else { break };
            between_tasks();
            let result = match work(&mut state, task, &mut meter) {
                Ok(outcome) => Ok(outcome),
                Err(Halt::Undecided(reason)) => Err(reason),
                Err(Halt::Needless) => break,
            };
            settled.fetch_or(result.as_ref().map_or(true, &settles), Relaxed);
            results.lock().unwrap_or_else(PoisonError::into_inner).push((index, result));
        }
    };
    thread::scope(|scope| {
        let mut threads = 1;
        run(&mut || {
            let wanted = budget.threads().min(1 + tasks.len().saturating_sub(next.load(Relaxed)));
            while threads < wanted && budget.nodes() > NODES_BEFORE_HELP {
                threads += 1;
                // If no thread can be had, this one does the work.
                let builder = thread::Builder::new().stack_size(STACK_BYTES);
                let _ = builder.spawn_scoped(scope, || run(&mut || ()));
            }
        });
    });
    let mut results = results.into_inner().unwrap_or_else(PoisonError::into_inner);
    results.sort_by_key(|&(index, _)| index);
    results.into_iter().map(|(_, result)| result).collect()
}
