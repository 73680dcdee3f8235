//! Runs specs under the user's options and limits.

use std::collections::BTreeSet;
use std::num::NonZeroUsize;
use std::path::Path;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, Mutex, RwLock};

use super::find::Spec;
use super::host::SpecHost;
use super::options::RunOptions;
use super::pool::{self, lock};
use super::progress::Progress;
use super::watch::Stamps;
use super::watchdog::Watchdog;
use super::{Console, Refusal, memory, settings};
use crate::eval::host::Detail;
use crate::formats::Datum;
use crate::kinds::sliding::Tables;
use crate::model::budget::{Resources, Undecided};
use crate::outcome::bug::catch_bugs;
use crate::outcome::codes::{checks, files};
use crate::outcome::source::SourceId;
use crate::outcome::wording::{count, series};
use crate::outcome::{Diagnostic, FileOutcome, Severity};
use crate::syntax;

pub struct Runner {
    pub options: RunOptions,
    pub detail: Detail,
    /// From the file of `--params`.
    pub params: Vec<(String, Datum)>,
    pub resources: Arc<Resources>,
    pub tables: Arc<Tables>,
    pub watchdog: Watchdog,
    /// Where to note the files that specs read, for `--watch`.
    pub stamps: Option<Arc<Stamps>>,
    workers: usize,
    /// Shared by the specs that run together, and held whole by one that must run alone.
    memory: RwLock<()>,
    filter_matched: AtomicBool,
    /// The params that the specs declare; `None` once one of them could not tell.
    declared: Mutex<Option<BTreeSet<String>>>,
}

impl Runner {
    pub fn new(options: &RunOptions, specs: &[Spec], detail: Detail) -> Result<Self, Refusal> {
        let params = options.params.as_deref().map(settings::read_params).transpose()?;
        let cores = options.jobs.or_else(|| std::thread::available_parallelism().ok());
        let cores = cores.map_or(1, NonZeroUsize::get);
        let workers = cores.min(specs.len()).max(1);
        let from_settings = specs.iter().filter_map(|spec| spec.folder.settings.memory).min();
        let memory_limit = options.memory.or(from_settings).unwrap_or_else(memory::default_limit);
        Ok(Self {
            options: options.clone(),
            detail,
            params: params.unwrap_or_default(),
            resources: Resources::new(memory_limit, cores - workers),
            tables: super::tables::for_a_run(),
            watchdog: Watchdog::start(memory_limit)?,
            stamps: None,
            workers,
            memory: RwLock::default(),
            filter_matched: AtomicBool::default(),
            declared: Mutex::new(Some(BTreeSet::new())),
        })
    }

    /// Runs the specs side by side. `digest` gets each outcome on the thread that made it, and
    /// `emit` gets the digests in the specs' order. Returns the faults of the run as a whole.
    pub fn each<T: Send>(
        &self,
        specs: &[Spec],
        console: &Console,
        digest: impl Fn(&Spec, FileOutcome) -> T + Sync,
        mut emit: impl FnMut(T) + Send,
    ) -> Vec<Diagnostic> {
        let done = Arc::new(AtomicUsize::new(0));
        self.watchdog.show(Some(Progress::new(console, specs.len(), &done)));
        let work = |spec: &Spec| {
            if self.was_interrupted() {
                return None;
            }
            let digested = catch_bugs(|| self.read_and_run(spec, &digest));
            done.fetch_add(1, Relaxed);
            Some(digested.unwrap_or_else(|bug| digest(spec, refused(spec, bug))))
        };
        let emit = |digested: Option<T>| digested.into_iter().for_each(&mut emit);
        pool::in_order(specs, self.workers, work, emit, || self.resources.release_core());
        self.watchdog.show(None);

        match specs.len() - done.load(Relaxed) {
            0 if specs.is_empty() || self.was_interrupted() => Vec::new(),
            0 => self.unused_options(),
            left => {
                let note = format!("{} did not start", count(left, "file"));
                vec![Diagnostic::from(Undecided::Interrupted).note(note)]
            }
        }
    }

    fn read_and_run<T>(&self, spec: &Spec, digest: impl Fn(&Spec, FileOutcome) -> T) -> T {
        let text = spec.read(&self.options.allow_read).and_then(|bytes| syntax::decode(&bytes));
        let beside_others = self.memory.read();
        let outcome = self.run(spec, text);
        let lacked_memory = outcome.all_diagnostics().any(|it| *it.code == checks::OUT_OF_MEMORY);
        if self.workers == 1 || !lacked_memory || self.was_interrupted() {
            return digest(spec, outcome);
        }
        // The memory may have gone to a neighbour, and no answer is to depend on `--jobs`.
        let text = outcome.sources.get(SourceId(0)).text.clone();
        drop((outcome, beside_others));
        let _alone = self.memory.write();
        digest(spec, self.run(spec, Ok(text)))
    }

    /// Runs one spec on this thread, which `pool::spawn` must have started.
    pub fn run(&self, spec: &Spec, text: Result<String, Diagnostic>) -> FileOutcome {
        let host = SpecHost::new(self, spec);
        let mut outcome = match text {
            Ok(text) => crate::dispatch::run(
                &spec.name,
                text,
                &host,
                &crate::kinds::Caches { tables: self.tables.clone() },
            ),
            Err(fault) => refused(spec, fault),
        };
        // Every shard meets the faults outside puzzles and one reports them, bar those that may be
        // this machine's alone.
        if !host.owns_file() {
            let local = [&files::CANNOT_READ, &files::OUTSIDE_ROOT, &checks::INTERNAL];
            (outcome.diagnostics)
                .retain(|it| it.severity == Severity::Undecided || local.contains(&it.code));
        }
        let mut declared = lock(&self.declared);
        match (&mut *declared, &outcome.params) {
            (Some(declared), Some(params)) => declared.extend(params.iter().cloned()),
            _ => *declared = None,
        }
        outcome
    }

    /// Whether `--filter` or `--shard` left nothing of a spec.
    pub fn passed_over(&self, outcome: &FileOutcome) -> bool {
        (self.options.filter.is_some() || self.options.shard.is_some())
            && outcome.puzzles.is_empty()
            && outcome.diagnostics.is_empty()
    }

    pub fn filter_admits(&self, name: Option<&str>) -> bool {
        let Some(filter) = &self.options.filter else { return true };
        let matches = name.is_some_and(|name| name.contains(filter));
        self.filter_matched.fetch_or(matches, Relaxed);
        matches
    }

    pub fn note_read(&self, path: &Path) {
        if let Some(stamps) = &self.stamps {
            stamps.note(path);
        }
    }

    /// Makes whatever is running, or has yet to, undecided.
    pub fn interrupt(&self) {
        self.watchdog.interrupt();
    }

    pub fn was_interrupted(&self) -> bool {
        self.watchdog.is_interrupted()
    }

    /// After a run: each `-D` that no spec declares, and a `--filter` that matched nothing.
    pub fn unused_options(&self) -> Vec<Diagnostic> {
        // An invalid spec may be the very one that has the param or the puzzle.
        lock(&self.declared).as_ref().map_or_else(Vec::new, |declared| {
            self.unknown_params(declared).into_iter().chain(self.unmatched_filter()).collect()
        })
    }

    fn unknown_params(&self, declared: &BTreeSet<String>) -> Vec<Diagnostic> {
        let defined = self.options.definitions.iter().map(|(name, _)| name);
        let given: BTreeSet<&String> = defined.chain(self.params.iter().map(|it| &it.0)).collect();
        let unknown = |name: &String| {
            let known = series(declared.iter().map(|it| format!("`{it}`")), "and");
            Diagnostic::error(&files::UNKNOWN_PARAM, format!("no spec declares a param `{name}`"))
                .help(if declared.is_empty() {
                    format!("declare it with a default, as in `param {name} = 8`")
                } else {
                    format!("the specs declare {known}")
                })
                .suggest(name, declared.iter().map(String::as_str))
        };
        given.into_iter().filter(|name| !declared.contains(*name)).map(unknown).collect()
    }

    fn unmatched_filter(&self) -> Option<Diagnostic> {
        let filter = self.options.filter.as_ref().filter(|_| !self.filter_matched.load(Relaxed))?;
        let fault =
            Diagnostic::error(&files::NO_MATCH, format!("no puzzle's name holds `{filter}`"));
        Some(fault.help("`--filter` takes plain text, in which upper and lower case differ"))
    }
}

fn refused(spec: &Spec, fault: Diagnostic) -> FileOutcome {
    FileOutcome::refused(&spec.name, String::new(), vec![fault])
}
