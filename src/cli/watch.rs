//! `--watch`. It polls, which works alike on every system, on network drives and in containers, and
//! with editors that save by renaming.

use std::collections::BTreeMap;
use std::io::IsTerminal;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};
use std::thread;
use std::time::{Duration, Instant, SystemTime};

use super::find::{self, Found, Spec};
use super::options::{Paths, RunOptions};
use super::pool::{self, lock};
use super::runner::Runner;
use super::{Console, Exit, Refusal, signal};
use crate::eval::host::Detail;
use crate::outcome::Diagnostic;
use crate::outcome::codes::files::NOT_A_FILE;

const POLL: Duration = Duration::from_millis(100);
const CLEAR_SCREEN: &str = "\x1b[2J\x1b[H";

/// A file's time of change and its length; `None` if it is missing.
type Stamp = Option<(SystemTime, u64)>;

/// The files that a run depends on, as they were just before it read them.
#[derive(Default)]
pub struct Stamps(Mutex<BTreeMap<PathBuf, Stamp>>);

impl Stamps {
    pub fn note(&self, path: &Path) {
        lock(&self.0).entry(path.to_owned()).or_insert_with(|| stamp(path));
    }

    fn are_stale(&self) -> bool {
        lock(&self.0).iter().any(|(path, then)| stamp(path) != *then)
    }
}

fn stamp(path: &Path) -> Stamp {
    let metadata = path.metadata().ok()?;
    Some((metadata.modified().ok()?, metadata.len()))
}

/// Runs, and runs again at each change, which also cuts short a run that is still going.
pub fn watch(
    paths: &Paths,
    options: &RunOptions,
    detail: Detail,
    console: &Console,
    run: impl Fn(&Runner, &Found) -> Exit + Sync,
) -> Exit {
    if paths.paths.iter().any(|path| path.as_os_str() == "-") {
        let fault = Diagnostic::error(&NOT_A_FILE, "`--watch` cannot watch standard input");
        return Err(fault.help("save the spec, and name its file").into());
    }
    signal::catch_interrupt();
    while !signal::interrupted() && !console.is_closed() {
        if std::io::stdout().is_terminal() {
            console.print(CLEAR_SCREEN);
        }
        let found = find::find(paths);
        let stamps = Arc::new(Stamps::default());
        inputs(&found).chain(options.params.as_deref()).for_each(|path| stamps.note(path));
        let mut runner = Runner::new(options, &found.specs, detail);
        if let Ok(runner) = &mut runner {
            runner.stamps = Some(Arc::clone(&stamps));
        }
        let complain = |refusal: &Refusal| console.complain(&refusal.diagnostic, &refusal.sources);
        thread::scope(|scope| {
            pool::spawn(scope, || {
                match &runner {
                    Ok(runner) => drop(run(runner, &found).inspect_err(complain)),
                    Err(refusal) => complain(refusal),
                }
                if !signal::interrupted() {
                    console.remark("Watching for changes. Ctrl-C stops.\n");
                }
            })?;
            wait_for_change(paths, &found, &stamps, console);
            runner.iter().for_each(Runner::interrupt);
            Ok::<_, Diagnostic>(())
        })?;
    }
    Ok(if signal::interrupted() { signal::INTERRUPTED } else { signal::BROKEN_PIPE })
}

fn inputs(found: &Found) -> impl Iterator<Item = &Path> {
    let settings = found.settings_files.iter().map(PathBuf::as_path);
    found.specs.iter().filter_map(Spec::path).chain(settings)
}

fn wait_for_change(paths: &Paths, found: &Found, stamps: &Stamps, console: &Console) {
    let mut due = Instant::now();
    while !signal::interrupted() && !console.is_closed() {
        thread::sleep(POLL);
        let now = Instant::now();
        if now < due {
            continue;
        }
        if stamps.are_stale() || !inputs(&find::find(paths)).eq(inputs(found)) {
            // Lets the editor finish writing.
            return thread::sleep(POLL / 2);
        }
        // However large the folder, looking takes a tenth of one core.
        due = now + now.elapsed() * 10;
    }
}
