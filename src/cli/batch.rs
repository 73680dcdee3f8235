//! Runs the specs of a command side by side.

use std::path::PathBuf;
use std::sync::RwLock;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use super::console::Console;
use super::exit::Refusal;
use super::find::{Found, Spec};
use super::options::RunOptions;
use super::runner::Runner;
use super::{pool, progress, signal, unused};
use crate::eval::Detail;
use crate::model::Undecided;
use crate::outcome::{
    Diagnostic, FileOutcome, SourceId, bug::catch_bugs, codes::checks::OUT_OF_MEMORY, count,
};
use crate::report::Tally;

impl Runner {
    /// A runner for what was found, to whose faults it adds the params that no spec declares.
    pub fn for_all(found: &mut Found, given: &RunOptions, detail: Detail) -> Result<Self, Refusal> {
        let runner = Self::new(given, &found.specs, detail)?;
        found.faults.extend(unused::settings_params(&runner, &found.specs)?);
        signal::catch_interrupt();
        Ok(runner)
    }

    /// `digest` gets each outcome on the thread that made it, and `emit` gets the digests in the
    /// specs' order. Returns the faults of the run as a whole.
    pub fn each<T: Send>(
        &self,
        specs: &[Spec],
        console: &Console,
        digest: impl Fn(&Spec, FileOutcome) -> T + Sync,
        mut emit: impl FnMut(T) + Send,
    ) -> Vec<Diagnostic> {
        // The lock is shared by the specs that run together, and held whole by one that runs alone.
        let (done, memory) = (AtomicUsize::new(0), RwLock::new(()));
        let read_and_run = |spec: &Spec| {
            let text = spec.text(&self.options.allow_read);
            let beside_others = memory.read();
            let outcome = self.run(spec, text);
            let lacked_memory = outcome.all_diagnostics().any(|it| *it.code == OUT_OF_MEMORY);
            if self.cores.min(specs.len()) == 1 || !lacked_memory || self.limits.is_interrupted() {
                return digest(spec, outcome);
            }
            // The memory may have gone to another spec, and no answer is to depend on `--jobs`.
            let text = outcome.sources.get(SourceId(0)).text.clone();
            drop((outcome, beside_others));
            let _alone = memory.write();
            digest(spec, self.run(spec, Ok(text)))
        };
        let work = |spec: &Spec| {
            (!self.limits.is_interrupted()).then(|| {
                let digested = catch_bugs(|| read_and_run(spec));
                done.fetch_add(1, Relaxed);
                digested.unwrap_or_else(|bug| digest(spec, spec.refused(bug)))
            })
        };
        let emit = |digested: Option<T>| digested.into_iter().for_each(&mut emit);
        let mut show_progress = progress::ticker(console, &self.limits, specs.len());
        let (retire, tick) = (|| self.limits.release_core(), || show_progress(done.load(Relaxed)));
        let ran = pool::in_order(specs, self.cores, work, emit, retire, tick);
        console.hide_progress();

        match (ran, specs.len() - done.load(Relaxed)) {
            (Err(fault), _) => vec![fault],
            (_, 0) if specs.is_empty() || self.limits.is_interrupted() => Vec::new(),
            (_, 0) => unused::options(self),
            (_, left) => {
                let note = format!("{} did not start", count(left, "file"));
                vec![Diagnostic::from(Undecided::Interrupted).note(note)]
            }
        }
    }

    /// Runs what was found, and renders each outcome of which the options left something. A wrong
    /// `puz.yaml` comes first, with no spec. `emit` also gets the tally so far.
    pub fn report<T: Send>(
        &self,
        found: &Found,
        console: &Console,
        render: impl Fn(Option<&Spec>, &mut FileOutcome, &mut Tally) -> T + Sync,
        mut emit: impl FnMut(T, &Tally) + Send,
    ) -> (Tally, Vec<Diagnostic>) {
        let is_partial = self.options.filter.is_some() || self.options.shard.is_some();
        let digest = |spec: Option<&Spec>, mut outcome: FileOutcome| {
            let mut tally = Tally::of(&outcome);
            if is_partial && outcome.puzzles.is_empty() && outcome.diagnostics.is_empty() {
                return (None, Tally { files: 0, ..tally });
            }
            (Some(render(spec, &mut outcome, &mut tally)), tally)
        };
        let mut tally = Tally::default();
        let mut emit = |(part, more): (Option<T>, Tally)| {
            if let Some(part) = part {
                emit(part, &tally);
            }
            tally += more;
        };
        for fault in &found.faults {
            let (sources, diagnostics) = (fault.sources.clone(), fault.diagnostics.clone());
            emit(digest(None, FileOutcome { sources, diagnostics, ..FileOutcome::default() }));
        }
        let mut faults = self.each(&found.specs, console, |spec, it| digest(Some(spec), it), emit);
        faults.extend(found.empty_folders());
        tally.count(&faults);
        (tally, faults)
    }

    /// After a run: the specs and their settings, the params, and all that the specs import or load.
    pub fn files_read(&self, found: &Found) -> Vec<PathBuf> {
        let named = found.files().chain(self.options.params.as_deref());
        named.map(PathBuf::from).chain(self.inputs.paths()).collect()
    }
}
