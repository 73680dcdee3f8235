//! The time and memory of a run, handed to the spec and to each puzzle as a budget.

use std::cell::RefCell;
use std::sync::Arc;
use std::time::Duration;

use serde::Deserialize;

use super::browser;
use crate::model::{Budget, Resources, Undecided};
use crate::outcome::{clip, grouped};
use crate::report::clean;

const SAMPLE_MILLISECONDS: f64 = 4.0;
const PROGRESS_MILLISECONDS: f64 = 200.0;

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Limits {
    /// For each puzzle, as `--timeout` is.
    pub seconds: Option<f64>,
    pub megabytes: usize,
    /// The seconds after which the whole run counts as stopped by the user.
    pub stop_after: Option<f64>,
}

/// All times are the browser's milliseconds.
struct Clock {
    title: String,
    budget: Budget,
    started: f64,
    deadline: f64,
    memory_at_start: f64,
}

#[derive(Default)]
struct Meter {
    /// The spec's clock, and above it that of the puzzle being run. Only the top one goes.
    clocks: Vec<Clock>,
    stop_at: f64,
    memory_limit: f64,
    next_sample: f64,
    next_progress: f64,
}

thread_local! {
    // A stop rule must be `Sync`, and so cannot hold this itself.
    static METER: RefCell<Meter> = RefCell::default();
}

impl Meter {
    fn stop_reason(&mut self, depth: usize) -> Option<Undecided> {
        let now = browser::milliseconds();
        if now >= self.stop_at {
            return Some(Undecided::Interrupted);
        }
        let clock = self.clocks.get(depth).filter(|_| depth + 1 == self.clocks.len())?;
        if now >= self.next_sample {
            self.next_sample = now + SAMPLE_MILLISECONDS;
            // Freed memory still counts in the size, so only work that adds to it is blamed.
            if browser::memory_bytes() > self.memory_limit.max(clock.memory_at_start) {
                return Some(Undecided::Memory);
            }
        }
        if now >= self.next_progress {
            self.next_progress = now + PROGRESS_MILLISECONDS;
            browser::show_progress(&clock.progress());
        }
        (now > clock.deadline).then_some(Undecided::Time)
    }
}

impl Clock {
    fn progress(&self) -> String {
        let nodes = self.budget.nodes();
        let mut parts = vec![clip(&self.title, 60), self.budget.activity()];
        parts.extend((nodes > 0).then(|| format!("{} nodes", grouped(nodes))));
        parts.retain(|part| !part.is_empty());
        clean(&parts.join(" · ")).into_owned()
    }
}

/// The clocks of one run. Runs do not overlap.
pub struct Clocks {
    resources: Arc<Resources>,
    milliseconds_each: f64,
}

impl Clocks {
    pub fn new(limits: Limits) -> Self {
        let (now, bytes) = (browser::milliseconds(), limits.megabytes.saturating_mul(1 << 20));
        let milliseconds = |seconds: Option<f64>| seconds.map_or(f64::INFINITY, |it| it * 1000.0);
        METER.set(Meter {
            stop_at: now + milliseconds(limits.stop_after),
            memory_limit: bytes as f64,
            next_progress: now + PROGRESS_MILLISECONDS,
            ..Meter::default()
        });
        Self {
            resources: Resources::new(bytes, 0),
            milliseconds_each: milliseconds(limits.seconds),
        }
    }

    pub fn start(&self, title: &str) -> Budget {
        let (depth, below) =
            METER.with_borrow(|it| (it.clocks.len(), it.clocks.last().map(|it| it.budget.clone())));
        if let Some(below) = below {
            // Among many quick puzzles, its rule might otherwise never be called.
            let _ = below.poll();
        }
        let rule = Box::new(move || METER.with_borrow_mut(|meter| meter.stop_reason(depth)));
        let (budget, started) =
            (Budget::until(Arc::clone(&self.resources), rule), browser::milliseconds());
        let clock = Clock {
            title: title.to_owned(),
            budget: budget.clone(),
            started,
            deadline: started + self.milliseconds_each,
            memory_at_start: browser::memory_bytes(),
        };
        METER.with_borrow_mut(|meter| meter.clocks.push(clock));
        let _ = budget.poll();
        budget
    }

    pub fn stop() -> Duration {
        METER.with_borrow_mut(|meter| {
            let now = browser::milliseconds();
            let elapsed = meter.clocks.pop().map_or(0.0, |clock| now - clock.started);
            if let Some(below) = meter.clocks.last_mut() {
                below.deadline += elapsed;
                below.memory_at_start = browser::memory_bytes();
            }
            Duration::try_from_secs_f64(elapsed / 1000.0).unwrap_or_default()
        })
    }
}
