//! What a long run says on standard error: a line that is redrawn on a terminal, and now and then a
//! plain one elsewhere.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::time::{Duration, Instant};

use super::console::{Console, to_standard_error};
use crate::outcome::wording::grouped;
use crate::report::terminal::Text;
use crate::report::{clean, defuse};

const FIRST_DRAWN: Duration = Duration::from_secs(1);
const REDRAWN: Duration = Duration::from_millis(100);
const LOGGED: Duration = Duration::from_secs(10);

/// What the spec that has run longest is doing.
pub struct Activity {
    /// Of the spec, then of its puzzle.
    pub titles: Vec<String>,
    pub doing: String,
    pub nodes: u64,
}

pub struct Progress {
    console: Console,
    specs: usize,
    done: Arc<AtomicUsize>,
    started: Instant,
    /// When the next line is due, from the start.
    due: Duration,
}

impl Progress {
    pub fn new(console: &Console, specs: usize, done: &Arc<AtomicUsize>) -> Self {
        let (console, done) = (console.clone(), Arc::clone(done));
        Self { console, specs, done, started: Instant::now(), due: FIRST_DRAWN }
    }

    pub fn tick(&mut self, activity: impl FnOnce() -> Option<Activity>) {
        let elapsed = self.started.elapsed();
        if elapsed < self.due {
            return;
        }
        if let Some(width) = Console::status_width() {
            self.console.show_status(&Text::fit(&self.line(activity()), width.saturating_sub(1)));
            self.due = elapsed + REDRAWN;
        } else if elapsed < LOGGED {
            self.due = LOGGED;
        } else {
            to_standard_error(&defuse(Text::fit(&self.line(activity()), 200) + "\n"));
            self.due = elapsed + LOGGED;
        }
    }

    fn line(&self, activity: Option<Activity>) -> String {
        let mut parts = vec![format!("{} s", self.started.elapsed().as_secs())];
        if self.specs > 1 {
            parts.push(format!("{}/{} files", self.done.load(Relaxed), self.specs));
        }
        if let Some(Activity { titles, doing, nodes }) = activity {
            parts.extend([titles.join(": "), doing]);
            parts.extend((nodes > 0).then(|| format!("{} nodes", grouped(nodes))));
        }
        parts.retain(|part| !part.is_empty());
        clean(&parts.join(" · ")).into_owned()
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        self.console.show_status("");
    }
}
