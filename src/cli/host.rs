//! Runs one spec, and is the outside world as that run sees it.

use std::path::Path;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use super::find::Spec;
use super::limits::Clocks;
use super::pool::{self, lock};
use super::runner::Runner;
use super::{files, sandbox};
use crate::dispatch;
use crate::eval::{Detail, File, Host, Param, Questions};
use crate::model::Budget;
use crate::outcome::codes::checks::{INTERNAL, NEVER_RAN};
use crate::outcome::codes::files::{CANNOT_READ, OUTSIDE_ROOT};
use crate::outcome::{Diagnostic, FileOutcome, Severity};

const DEFAULT_TIMEOUT: Duration = Duration::from_mins(1);

impl Runner {
    pub fn run(&self, spec: &Spec, text: Result<String, Diagnostic>) -> FileOutcome {
        self.run_on(&SpecHost::new(self, spec), text)
    }

    /// Runs no more of a spec than its students' copy shows.
    pub fn run_for_handout(&self, spec: &Spec, text: String) -> FileOutcome {
        self.run_on(&SpecHost { is_for_handout: true, ..SpecHost::new(self, spec) }, Ok(text))
    }

    fn run_on(&self, host: &SpecHost, text: Result<String, Diagnostic>) -> FileOutcome {
        let spec = host.spec;
        let run = |text| dispatch::run(&spec.name, text, host, &self.caches);
        let outcome = text.and_then(|text| pool::install(self.cores, || run(text)));
        let mut outcome = outcome.unwrap_or_else(|fault| spec.refused(fault));
        // Every shard meets the faults outside puzzles and one reports them, except those that may
        // be this machine's or this shard's alone.
        if !host.in_shard(0) {
            let local = [&CANNOT_READ, &OUTSIDE_ROOT, &INTERNAL, &NEVER_RAN];
            (outcome.diagnostics)
                .retain(|it| it.severity == Severity::Undecided || local.contains(&it.code));
        }
        let texts = outcome.sources.iter().map(|source| (Path::new(&source.name), &source.text));
        for (path, text) in texts.filter(|(path, _)| files::has_extension(path, &["puz"])) {
            self.inputs.note_loads(path, text);
        }
        let mut declared = lock(&self.declared);
        match (&mut *declared, &outcome.params) {
            (Some(declared), Some(params)) => declared.extend(params.iter().cloned()),
            _ => *declared = None,
        }
        outcome
    }
}

pub struct SpecHost<'a> {
    runner: &'a Runner,
    spec: &'a Spec,
    clocks: Clocks<'a>,
    /// Of the path below the root, so that it is the same on every machine.
    path_hash: u64,
    is_for_handout: bool,
}

impl<'a> SpecHost<'a> {
    pub fn new(runner: &'a Runner, spec: &'a Spec) -> Self {
        let path_hash = runner.options.shard.map_or(0, |_| {
            let location = spec.location();
            let path = location.strip_prefix(&spec.folder.root).unwrap_or(&location);
            xxhash_rust::xxh3::xxh3_64(files::name_of(path).as_bytes())
        });
        Self { runner, spec, clocks: runner.limits.admit(), path_hash, is_for_handout: false }
    }

    fn in_shard(&self, ordinal: usize) -> bool {
        self.runner.options.shard.is_none_or(|shard| shard.holds(self.path_hash, ordinal))
    }
}

impl Host for SpecHost<'_> {
    fn read(&self, from: &str, path: &str) -> Result<File, Diagnostic> {
        let beside = |file: &Path| files::folder_of(file).join(path);
        let typed = beside(Path::new(from));
        // The spec's name has lost any bytes that are not UTF-8, and its location has not.
        let full =
            if from == self.spec.name { beside(&self.spec.location()) } else { typed.clone() };
        let short = sandbox::without_dots(&typed);
        let leads_there = short == typed || short.canonicalize().ok() == typed.canonicalize().ok();
        let name = files::name_of(if leads_there { &short } else { &typed });

        self.runner.inputs.note(&full);
        let allowed = &self.runner.options.allow_read;
        let help = if path.contains('\\') {
            "separate folders with `/`, on every system"
        } else {
            "a path is followed from the file that names it"
        };
        let real = sandbox::admit(&full, &name, &self.spec.folder.root, allowed)
            .map_err(|fault| if fault.help.is_some() { fault } else { fault.help(help) })?;
        let text = self.spec.folder.settings.encoding.decode(&files::read(&real, &name)?)?;
        Ok(File { name, identity: real.to_string_lossy().into_owned(), text })
    }

    fn start_clock(&self, title: &str) -> Budget {
        let timeout = self.runner.options.timeout.or(self.spec.folder.settings.timeout);
        self.clocks.start(title, timeout.unwrap_or(DEFAULT_TIMEOUT))
    }

    fn stop_clock(&self) -> Duration {
        self.clocks.stop()
    }

    fn param(&self, name: &str) -> Option<Param> {
        let defined = self.runner.options.definitions.iter().rfind(|(key, _)| key == name);
        defined.map(|(_, text)| Param::Text(text.clone())).or_else(|| {
            let row = self.spec.row.iter().flat_map(|row| &row.1);
            let mut from_files =
                row.chain(&self.runner.params).chain(&self.spec.folder.settings.params);
            from_files.find(|it| it.name == name).map(|it| Param::Data(it.value.clone()))
        })
    }

    fn wants_puzzle(&self, name: Option<&str>, ordinal: usize) -> bool {
        let filter = self.runner.options.filter.as_ref();
        let matches = filter.is_none_or(|filter| name.is_some_and(|name| name.contains(filter)));
        self.runner.filter_matched.fetch_or(matches, Relaxed);
        matches && self.in_shard(ordinal)
    }

    fn wants_loose_questions(&self) -> bool {
        self.runner.options.filter.is_none() && self.in_shard(0)
    }

    fn questions(&self) -> Questions<'_> {
        if self.is_for_handout {
            return Questions::Labels;
        }
        let otherwise = if self.runner.only_sets_up { Questions::None } else { Questions::Own };
        self.runner.question.as_deref().map_or(otherwise, Questions::Instead)
    }

    fn wants_keys(&self) -> bool {
        self.runner.wants_keys
    }

    fn printed_label(&self) -> Option<&str> {
        self.runner.options.print.as_deref()
    }

    fn exports(&self) -> bool {
        self.runner.exports
    }

    fn detail(&self) -> Detail {
        if self.is_for_handout { Detail::Exhibits } else { self.runner.detail }
    }
}
