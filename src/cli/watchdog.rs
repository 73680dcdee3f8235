//! The thread that owns the clock and the memory gauge, and stops budgets.
//!
//! It sleeps before it first looks and nobody waits for it, so a short run pays only for its start.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, Mutex, Weak};
use std::thread::{self, Thread};
use std::time::{Duration, Instant};

use super::pool::lock;
use super::progress::{Activity, Progress};
use super::{memory, signal};
use crate::model::budget::{Budget, Resources, Undecided};
use crate::outcome::Diagnostic;
use crate::outcome::codes::checks;

/// Short enough that the fastest allocation loop overshoots by only a few megabytes.
const TICK: Duration = Duration::from_millis(4);
/// The memory may be held by a neighbour, or by an allocator that gives none back, so only work under
/// which the process has grown by this much is blamed for its size.
const GROWTH: usize = 1 << 20;

pub struct Watchdog {
    shared: Arc<Shared>,
    thread: Thread,
}

struct Shared {
    memory_limit: usize,
    interrupted: AtomicBool,
    specs: Mutex<Vec<Arc<Mutex<Vec<Clock>>>>>,
    progress: Mutex<Option<Progress>>,
}

struct Clock {
    title: String,
    budget: Budget,
    timeout: Duration,
    /// How long it had run when it last stood still.
    earlier: Duration,
    running_since: Instant,
    /// The least resident memory seen while it was there.
    least_memory: usize,
}

impl Clock {
    fn elapsed(&self) -> Duration {
        self.earlier + self.running_since.elapsed()
    }
}

impl Watchdog {
    pub fn start(memory_limit: usize) -> Result<Self, Diagnostic> {
        let (interrupted, specs, progress) = Default::default();
        let shared = Arc::new(Shared { memory_limit, interrupted, specs, progress });
        let handle = Arc::downgrade(&shared);
        let thread = thread::Builder::new().spawn(move || patrol(&handle)).map_err(|error| {
            Diagnostic::error(&checks::OUT_OF_MEMORY, format!("cannot start a thread: {error}"))
        })?;
        Ok(Self { shared, thread: thread.thread().clone() })
    }

    /// Watches one spec's clocks until they are dropped.
    pub fn watch(&self) -> Clocks<'_> {
        let stack = Arc::default();
        lock(&self.shared.specs).push(Arc::clone(&stack));
        self.thread.unpark();
        Clocks { shared: &self.shared, stack }
    }

    pub fn show(&self, progress: Option<Progress>) {
        *lock(&self.shared.progress) = progress;
    }

    /// Stops every budget, and each later one from its start.
    pub fn interrupt(&self) {
        self.shared.interrupted.store(true, Relaxed);
    }

    pub fn is_interrupted(&self) -> bool {
        self.shared.is_interrupted()
    }
}

impl Drop for Watchdog {
    fn drop(&mut self) {
        self.thread.unpark();
    }
}

/// A spec's clock, and above it that of the puzzle being run. Only the top one goes.
pub struct Clocks<'a> {
    shared: &'a Shared,
    stack: Arc<Mutex<Vec<Clock>>>,
}

impl Clocks<'_> {
    pub fn start(&self, title: &str, timeout: Duration, resources: &Arc<Resources>) -> Budget {
        let budget = Budget::new(Arc::clone(resources));
        if self.shared.is_interrupted() {
            budget.stop(Undecided::Interrupted);
        }
        let mut stack = lock(&self.stack);
        if let Some(below) = stack.last_mut() {
            below.earlier = below.elapsed();
            // Among many quick puzzles, the watchdog may never catch this clock on top.
            if below.earlier > below.timeout {
                below.budget.stop(Undecided::Time);
            }
        }
        stack.push(Clock {
            title: title.to_owned(),
            budget: budget.clone(),
            timeout,
            earlier: Duration::ZERO,
            running_since: Instant::now(),
            least_memory: usize::MAX,
        });
        budget
    }

    pub fn stop(&self) -> Duration {
        let mut stack = lock(&self.stack);
        let Some(clock) = stack.pop() else { return Duration::ZERO };
        if let Some(below) = stack.last_mut() {
            below.running_since = Instant::now();
            if clock.budget.check() == Err(Undecided::Memory) {
                below.least_memory = usize::MAX;
            }
        }
        clock.elapsed()
    }
}

impl Drop for Clocks<'_> {
    fn drop(&mut self) {
        lock(&self.shared.specs).retain(|stack| !Arc::ptr_eq(stack, &self.stack));
    }
}

fn patrol(handle: &Weak<Shared>) {
    loop {
        thread::sleep(TICK);
        let Some(shared) = handle.upgrade() else { return };
        let specs = lock(&shared.specs).clone();
        let mut resident = memory::resident();
        let is_going = |stack: &Arc<Mutex<Vec<Clock>>>| {
            lock(stack).last().is_some_and(|top| top.budget.check().is_ok())
        };
        if resident > shared.memory_limit && specs.iter().any(is_going) {
            memory::release_freed();
            resident = memory::resident();
        }
        for stack in &specs {
            shared.inspect(&mut lock(stack), resident);
        }
        if let Some(progress) = &mut *lock(&shared.progress) {
            progress.tick(|| specs.iter().find_map(|stack| activity(&lock(stack))));
        }
        drop(shared);
        if specs.is_empty() {
            thread::park_timeout(Duration::from_secs(10));
        }
    }
}

impl Shared {
    fn is_interrupted(&self) -> bool {
        self.interrupted.load(Relaxed) || signal::interrupted()
    }

    fn inspect(&self, stack: &mut [Clock], resident: usize) {
        for clock in &mut *stack {
            clock.least_memory = clock.least_memory.min(resident);
            if self.is_interrupted() {
                clock.budget.stop(Undecided::Interrupted);
            }
        }
        if let Some(top) = stack.last().filter(|top| top.elapsed() > top.timeout) {
            top.budget.stop(Undecided::Time);
        }
        if resident > self.memory_limit
            && let Some(grown) = stack.iter().rposition(|it| resident - it.least_memory > GROWTH)
        {
            stack[grown..].iter().for_each(|clock| clock.budget.stop(Undecided::Memory));
        }
    }
}

fn activity(stack: &[Clock]) -> Option<Activity> {
    let top = stack.last()?;
    Some(Activity {
        titles: stack.iter().map(|clock| clock.title.clone()).collect(),
        doing: top.budget.activity(),
        nodes: top.budget.nodes(),
    })
}
