//! The stopping rule that a caller hands to an engine.
//!
//! Nothing here reads a clock: whoever owns one supplies a [`StopRule`].

use std::cell::Cell;
use std::sync::atomic::{AtomicU8, AtomicU64, AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, Mutex};

/// Why there is no answer. It must never be read as "no".
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Undecided {
    Time = 1,
    Memory = 2,
    Interrupted = 3,
}

pub type Decided<T> = Result<T, Undecided>;

/// Tells whether the work must end, and why. The working threads call it every few microseconds.
pub type StopRule = Box<dyn Fn() -> Option<Undecided> + Send + Sync>;

/// How many checks go by between calls of the stop rule, which reads a clock.
const CHECKS_PER_POLL: u64 = 32;

thread_local! {
    static CHECKS_LEFT: Cell<u64> = const { Cell::new(0) };
}

/// The memory and cores that all the puzzles of one run share.
#[derive(Debug)]
pub struct Resources {
    memory_limit: usize,
    memory_reserved: Arc<AtomicUsize>,
    idle_cores: AtomicUsize,
}

impl Resources {
    pub fn new(memory_limit: usize, idle_cores: usize) -> Arc<Self> {
        let (memory_reserved, idle_cores) = (Arc::default(), idle_cores.into());
        Arc::new(Self { memory_limit, memory_reserved, idle_cores })
    }

    /// Resources that share this memory, and have no idle core yet.
    pub fn sharing_memory(&self) -> Arc<Self> {
        let (memory_limit, memory_reserved) =
            (self.memory_limit, Arc::clone(&self.memory_reserved));
        Arc::new(Self { memory_limit, memory_reserved, idle_cores: AtomicUsize::new(0) })
    }

    /// Lends the core of a worker that has run out of files to the searches still going.
    pub fn release_core(&self) {
        self.idle_cores.fetch_add(1, Relaxed);
    }
}

/// One puzzle's share of the run. Clones are handles to the same budget.
#[derive(Clone)]
pub struct Budget(Arc<State>);

struct State {
    resources: Arc<Resources>,
    rule: StopRule,
    stopped: AtomicU8,
    nodes: AtomicU64,
    activity: Mutex<String>,
    /// The budget that this is a part of, and the nodes that it may take from there.
    part_of: Option<(Budget, u64)>,
}

impl Budget {
    /// A budget with no stop rule.
    pub fn new(resources: Arc<Resources>) -> Self {
        Self::until(resources, Box::new(|| None))
    }

    pub fn until(resources: Arc<Resources>, rule: StopRule) -> Self {
        Self::from_parts(resources, rule, None)
    }

    /// A part of this budget that also ends after so many nodes. It has one thread, so whether it
    /// is enough does not depend on timing.
    pub fn limited(&self, nodes: u64) -> Self {
        let resources = Arc::clone(&self.0.resources);
        Self::from_parts(resources, Box::new(|| None), Some((self.clone(), nodes)))
    }

    fn from_parts(resources: Arc<Resources>, rule: StopRule, part_of: Option<(Self, u64)>) -> Self {
        let (stopped, nodes, activity) = Default::default();
        Self(Arc::new(State { resources, rule, stopped, nodes, activity, part_of }))
    }

    /// A budget that ends only when it is stopped.
    pub fn unlimited(threads: usize) -> Self {
        Self::new(Resources::new(usize::MAX / 2, threads.saturating_sub(1)))
    }

    /// Cheap enough for any loop. Call it at least every millisecond or so.
    #[inline]
    pub fn check(&self) -> Decided<()> {
        self.check_after(1)
    }

    /// Checks after a batch of work, which counts as so many single checks.
    #[inline]
    pub fn check_after(&self, steps: u64) -> Decided<()> {
        match CHECKS_LEFT.get().checked_sub(steps) {
            Some(left) => CHECKS_LEFT.set(left),
            None => self.consult_rules(),
        }
        self.status()
    }

    /// Checks, and calls the stop rule whether or not it is due.
    pub fn poll(&self) -> Decided<()> {
        self.check_after(u64::MAX)
    }

    #[cold]
    fn consult_rules(&self) {
        CHECKS_LEFT.set(CHECKS_PER_POLL);
        if let Some(reason) = (self.0.rule)() {
            self.stop(reason);
        }
        if let Some((whole, _)) = &self.0.part_of {
            whole.consult_rules();
        }
    }

    /// Whether it has been stopped, without calling the stop rule.
    #[inline]
    pub fn status(&self) -> Decided<()> {
        match self.0.stopped.load(Relaxed) {
            0 => self.0.part_of.as_ref().map_or(Ok(()), |(whole, _)| whole.status()),
            1 => Err(Undecided::Time),
            2 => Err(Undecided::Memory),
            _ => Err(Undecided::Interrupted),
        }
    }

    /// Counts a batch of search nodes, for `--stats` and the progress line, and checks.
    #[inline]
    pub fn spend(&self, nodes: u64) -> Decided<()> {
        let spent = self.0.nodes.fetch_add(nodes, Relaxed) + nodes;
        if let Some((whole, limit)) = &self.0.part_of {
            whole.spend(nodes)?;
            if spent > *limit {
                self.stop(Undecided::Time);
            }
        }
        self.check_after(nodes.max(1))
    }

    pub fn nodes(&self) -> u64 {
        self.0.nodes.load(Relaxed)
    }

    /// Ends the work. The first reason given is kept.
    pub fn stop(&self, reason: Undecided) {
        let _ = self.0.stopped.compare_exchange(0, reason as u8, Relaxed, Relaxed);
    }

    /// How many threads of the caller's rayon pool a search may use now, its own included. No answer
    /// may depend on it. With one, a search must not call rayon, which would start a pool.
    pub fn threads(&self) -> usize {
        if self.0.part_of.is_some() { 1 } else { 1 + self.0.resources.idle_cores.load(Relaxed) }
    }

    /// The bytes that are not reserved yet.
    pub fn memory_left(&self) -> usize {
        let resources = &self.0.resources;
        resources.memory_limit.saturating_sub(resources.memory_reserved.load(Relaxed))
    }

    /// Claims memory before a large allocation, until the reservation is dropped.
    pub fn reserve(&self, bytes: usize) -> Decided<Reservation> {
        let mut reservation = Reservation { resources: Arc::clone(&self.0.resources), bytes: 0 };
        reservation.grow(bytes)?;
        Ok(reservation)
    }

    /// Says what is being worked on, such as "depth 52", for the progress line.
    pub fn announce(&self, activity: String) {
        if let Ok(mut current) = self.0.activity.lock() {
            *current = activity;
        }
    }

    pub fn activity(&self) -> String {
        self.0.activity.lock().map(|activity| activity.clone()).unwrap_or_default()
    }
}

/// Memory claimed from the run's limit.
#[derive(Debug)]
pub struct Reservation {
    resources: Arc<Resources>,
    bytes: usize,
}

impl Reservation {
    pub fn grow(&mut self, bytes: usize) -> Decided<()> {
        let limit = self.resources.memory_limit;
        let grown = |reserved: usize| reserved.checked_add(bytes).filter(|&total| total <= limit);
        let reserved = &self.resources.memory_reserved;
        reserved.fetch_update(Relaxed, Relaxed, grown).map_err(|_| Undecided::Memory)?;
        self.bytes += bytes;
        Ok(())
    }
}

impl Drop for Reservation {
    fn drop(&mut self) {
        self.resources.memory_reserved.fetch_sub(self.bytes, Relaxed);
    }
}
