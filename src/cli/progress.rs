//! What a long run says on standard error: a line that is redrawn on a terminal, and now and then a
//! plain one elsewhere.

use std::time::{Duration, Instant};

use super::console::Console;
use super::limits::Limits;
use crate::outcome::{clip, grouped};
use crate::report::{clean, defuse};

const FIRST_DRAWN: Duration = Duration::from_secs(1);
const LOGGED_EVERY: u64 = 10;

/// Gives a function to call often, with the number of specs that are done.
pub fn ticker(console: &Console, limits: &Limits, specs: usize) -> impl FnMut(usize) {
    let mut show = line(console);
    move |done| {
        show(&|| {
            let mut parts = Vec::from_iter((specs > 1).then(|| format!("{done}/{specs} files")));
            if let Some((titles, budget)) = limits.activity() {
                parts.extend([titles.join(": "), budget.activity()]);
                let nodes = budget.nodes();
                parts.extend((nodes > 0).then(|| format!("{} nodes", grouped(nodes))));
            }
            parts
        });
    }
}

/// Gives a function to call often, with one that tells what to say after the time.
pub fn line(console: &Console) -> impl FnMut(&dyn Fn() -> Vec<String>) {
    let (started, mut lines_logged) = (Instant::now(), 0);
    move |account| {
        if started.elapsed() < FIRST_DRAWN {
            return;
        }
        let seconds = started.elapsed().as_secs();
        let mut parts = [vec![format!("{seconds} s")], account()].concat();
        parts.retain(|part| !part.is_empty());
        let line = clean(&clip(&parts.join(" · "), 200)).into_owned();
        let is_drawn = console.show_progress("{wide_msg}", &line, 0.0);
        if !is_drawn && seconds / LOGGED_EVERY > lines_logged {
            lines_logged = seconds / LOGGED_EVERY;
            console.remark(&defuse(line + "\n"));
        }
    }
}
