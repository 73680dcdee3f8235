//! `--watch`.

use std::collections::BTreeSet;
use std::io::IsTerminal;
use std::path::{Path, PathBuf};
use std::sync::{Arc, mpsc};
use std::thread;
use std::time::{Duration, Instant};

use notify_debouncer_mini::{new_debouncer, notify::RecursiveMode};

use super::console::Console;
use super::exit::{Exit, Refusal};
use super::find::{self, Found};
use super::inputs::Inputs;
use super::options::{Paths, RunOptions};
use super::runner::Runner;
use super::{files, pool, signal};
use crate::eval::Detail;
use crate::outcome::CallError;

/// Lets an editor finish writing.
const DEBOUNCE: Duration = Duration::from_millis(50);
/// Network drives, and folders shared with a container, send no events.
const RECHECK: Duration = Duration::from_secs(2);
const CLEAR_SCREEN: &str = "\x1b[2J\x1b[H";

/// Runs, and runs again at each change, which also cuts short a run that is still going.
pub fn watch(
    paths: &Paths,
    options: &RunOptions,
    detail: Detail,
    console: &Console,
    run: impl Fn(&Runner, &Found) -> Exit + Sync,
) -> Exit {
    if paths.paths.iter().any(|path| path.as_os_str() == "-") {
        return Err(CallError::WatchStandardInput.into());
    }
    signal::catch_interrupt();
    let (sender, events) = mpsc::channel();
    let mut debouncer = new_debouncer(DEBOUNCE, sender)
        .map_err(|error| CallError::CannotWatch { reason: error.to_string() })?;
    let goes_on = || signal::received().is_none() && !console.is_closed();
    while goes_on() {
        if std::io::stdout().is_terminal() {
            console.print(CLEAR_SCREEN);
        }
        let (mut found, inputs) = (find::find(paths), Arc::new(Inputs::default()));
        found.files().chain(options.params.as_deref()).for_each(|path| inputs.note(path));
        let runner = Runner::for_all(&mut found, options, detail)
            .map(|runner| Runner { inputs: Arc::clone(&inputs), ..runner });
        let complain = |refusal: &Refusal| console.complain(&refusal.diagnostic, &refusal.sources);
        thread::scope(|scope| {
            pool::spawn(scope, || {
                match &runner {
                    Ok(runner) => drop(run(runner, &found).inspect_err(complain)),
                    Err(refusal) => complain(refusal),
                }
                if signal::received().is_none() {
                    console.remark("Watching for changes. Ctrl-C stops.\n");
                }
            })?;
            // An event only says when to look, since most are about other files.
            let (mut due, mut followed) = (Instant::now(), 0);
            while goes_on() {
                let has_event = events.recv_timeout(DEBOUNCE).is_ok();
                if has_event || Instant::now() >= due || inputs.count() > followed {
                    let now = find::find(paths);
                    (due, followed) = (Instant::now() + RECHECK, inputs.count());
                    for folder in folders_of(&inputs).iter().chain(&now.folders) {
                        let _ = debouncer.watcher().watch(folder, RecursiveMode::NonRecursive);
                    }
                    if inputs.have_changed() || !now.files().eq(found.files()) {
                        break;
                    }
                }
            }
            if let Ok(runner) = &runner {
                runner.limits.interrupt();
            }
            Ok::<_, Refusal>(())
        })?;
    }
    Ok(signal::received().unwrap_or(signal::BROKEN_PIPE))
}

/// Folders are watched in place of files, since editors save by renaming.
fn folders_of(inputs: &Inputs) -> BTreeSet<PathBuf> {
    let with_target = |path: PathBuf| path.canonicalize().into_iter().chain([path]);
    let files = inputs.paths().into_iter().flat_map(with_target);
    files.filter_map(|file| Path::canonicalize(files::folder_of(&file)).ok()).collect()
}
