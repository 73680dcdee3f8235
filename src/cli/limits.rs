//! The time, memory and cores of a run, handed to each spec and puzzle as a budget.

use std::sync::atomic::{AtomicBool, AtomicU64, AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use super::pool::lock;
use super::{memory, signal};
use crate::model::{Budget, Resources, Undecided};

/// Short enough that the fastest allocation loop overshoots by only a few megabytes.
const SAMPLE_MICROS: u64 = 4000;
/// The memory may be held by another spec, or by an allocator that gives none back, so only work
/// under which the process has grown by this much is blamed for its size.
const GROWTH: usize = 1 << 20;

pub struct Limits {
    meter: Arc<Meter>,
    resources: Arc<Resources>,
    /// The specs that are running, the oldest first, and the cores that none of them occupies.
    running: Mutex<(Vec<Arc<Running>>, usize)>,
}

/// What every stop rule of a run looks at.
struct Meter {
    start: Instant,
    interrupted: AtomicBool,
    memory_limit: usize,
    last_resident: AtomicUsize,
}

struct Running {
    resources: Arc<Resources>,
    cores_lent: AtomicUsize,
    /// The spec's clock, and above it that of the puzzle being run. Only the top one goes.
    clocks: Mutex<Vec<Clock>>,
}

struct Clock {
    title: String,
    budget: Budget,
    bounds: Arc<Bounds>,
    started: u64,
    /// Its deadline when it last stood still.
    paused_deadline: u64,
}

/// What one budget's stop rule looks at. All times are microseconds from the start of the run.
struct Bounds {
    deadline: AtomicU64,
    next_sample: AtomicU64,
    least_resident: AtomicUsize,
}

impl Limits {
    pub fn new(memory_limit: usize, idle_cores: usize) -> Self {
        let (interrupted, last_resident) = Default::default();
        let meter = Meter { start: Instant::now(), interrupted, memory_limit, last_resident };
        let running = Mutex::new((Vec::new(), idle_cores));
        Self { meter: Arc::new(meter), resources: Resources::new(memory_limit, 0), running }
    }

    /// One spec's clocks. It counts as running until they are dropped.
    pub fn admit(&self) -> Clocks<'_> {
        let (cores_lent, clocks) = Default::default();
        let resources = self.resources.sharing_memory();
        let spec = Arc::new(Running { resources, cores_lent, clocks });
        self.update(|specs, _| specs.push(Arc::clone(&spec)));
        Clocks { limits: self, spec }
    }

    /// Lends the core of a worker that has run out of specs to a search that is still going.
    pub fn release_core(&self) {
        self.update(|_, idle_cores| *idle_cores += 1);
    }

    /// The oldest spec gets all the idle cores. If two searches had several threads of one pool, a
    /// thread that waits in one could take up a long task of the other.
    fn update(&self, change: impl FnOnce(&mut Vec<Arc<Running>>, &mut usize)) {
        let (specs, idle_cores) = &mut *lock(&self.running);
        change(specs, idle_cores);
        if let Some(oldest) = specs.first() {
            let lent = oldest.cores_lent.swap(*idle_cores, Relaxed);
            (lent..*idle_cores).for_each(|_| oldest.resources.release_core());
        }
    }

    /// The titles of the oldest spec and its puzzle, and the budget that it is spending.
    pub fn activity(&self) -> Option<(Vec<String>, Budget)> {
        let spec = Arc::clone(lock(&self.running).0.first()?);
        let clocks = lock(&spec.clocks);
        Some((clocks.iter().map(|it| it.title.clone()).collect(), clocks.last()?.budget.clone()))
    }

    /// Stops every budget, and each later one from its start.
    pub fn interrupt(&self) {
        self.meter.interrupted.store(true, Relaxed);
    }

    pub fn is_interrupted(&self) -> bool {
        self.meter.is_interrupted()
    }
}

impl Meter {
    fn now(&self) -> u64 {
        self.start.elapsed().as_micros() as u64
    }

    fn is_interrupted(&self) -> bool {
        self.interrupted.load(Relaxed) || signal::received().is_some()
    }

    fn stop_reason(&self, bounds: &Bounds) -> Option<Undecided> {
        let now = self.now();
        let late = (now > bounds.deadline.load(Relaxed)).then_some(Undecided::Time);
        if self.is_interrupted() {
            return Some(Undecided::Interrupted);
        } else if now < bounds.next_sample.load(Relaxed) {
            return late;
        }
        bounds.next_sample.store(now + SAMPLE_MICROS, Relaxed);
        let mut resident = memory::resident();
        if resident > self.memory_limit {
            memory::release_freed();
            resident = memory::resident();
        }
        self.last_resident.store(resident, Relaxed);
        let growth = resident.saturating_sub(bounds.least_resident.fetch_min(resident, Relaxed));
        // Memory comes first, since a file that is only out of time goes on with its next statement.
        (resident > self.memory_limit && growth > GROWTH).then_some(Undecided::Memory).or(late)
    }
}

pub struct Clocks<'a> {
    limits: &'a Limits,
    spec: Arc<Running>,
}

impl Clocks<'_> {
    pub fn start(&self, title: &str, timeout: Duration) -> Budget {
        let (meter, mut clocks) = (Arc::clone(&self.limits.meter), lock(&self.spec.clocks));
        if let Some(below) = clocks.last_mut() {
            // Among many quick puzzles, its rule might otherwise never be called.
            let _ = below.budget.poll();
            below.paused_deadline = below.bounds.deadline.swap(u64::MAX, Relaxed);
        }
        let (now, timeout) = (meter.now(), u64::try_from(timeout.as_micros()).unwrap_or(u64::MAX));
        let bounds = Arc::new(Bounds {
            deadline: now.saturating_add(timeout).into(),
            next_sample: (now + SAMPLE_MICROS).into(),
            least_resident: meter.last_resident.load(Relaxed).into(),
        });
        let own = Arc::clone(&bounds);
        let rule = Box::new(move || meter.stop_reason(&own));
        let budget = Budget::until(Arc::clone(&self.spec.resources), rule);
        let _ = budget.poll();
        let (title, kept) = (title.to_owned(), budget.clone());
        clocks.push(Clock { title, budget: kept, bounds, started: now, paused_deadline: 0 });
        budget
    }

    pub fn stop(&self) -> Duration {
        let mut clocks = lock(&self.spec.clocks);
        let Some(clock) = clocks.pop() else { return Duration::ZERO };
        let elapsed = self.limits.meter.now() - clock.started;
        if let Some(below) = clocks.last() {
            below.bounds.deadline.store(below.paused_deadline.saturating_add(elapsed), Relaxed);
            if clock.budget.status() == Err(Undecided::Memory) {
                below.bounds.least_resident.store(usize::MAX, Relaxed);
            }
        }
        Duration::from_micros(elapsed)
    }
}

impl Drop for Clocks<'_> {
    fn drop(&mut self) {
        self.limits.update(|specs, _| specs.retain(|spec| !Arc::ptr_eq(spec, &self.spec)));
    }
}
