//! The real world, as one spec's run sees it.

use std::path::Path;
use std::time::Duration;

use super::find::Spec;
use super::runner::Runner;
use super::watchdog::Clocks;
use super::{files, sandbox};
use crate::eval::host::{Detail, File, Host, Param};
use crate::model::budget::Budget;
use crate::outcome::Diagnostic;

const DEFAULT_TIMEOUT: Duration = Duration::from_mins(1);

pub struct SpecHost<'a> {
    runner: &'a Runner,
    spec: &'a Spec,
    clocks: Clocks<'a>,
    /// Of the path below the root, so that it is the same on every machine.
    path_hash: u64,
}

impl<'a> SpecHost<'a> {
    pub fn new(runner: &'a Runner, spec: &'a Spec) -> Self {
        let path_hash = runner.options.shard.map_or(0, |_| {
            let location = spec.location();
            let path = location.strip_prefix(&spec.folder.root).unwrap_or(&location);
            xxhash_rust::xxh3::xxh3_64(files::name_of(path).as_bytes())
        });
        Self { runner, spec, clocks: runner.watchdog.watch(), path_hash }
    }

    /// Whether this shard answers for what lies outside the file's puzzles.
    pub fn owns_file(&self) -> bool {
        self.in_shard(0)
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

        self.runner.note_read(&full);
        let allowed = &self.runner.options.allow_read;
        let real =
            sandbox::admit(&full, &name, &self.spec.folder.root, allowed).map_err(|fault| {
                match fault.help {
                    None if path.contains('\\') => {
                        fault.help("part folders with `/`, on every system")
                    }
                    None => fault.help("a path is followed from the file that names it"),
                    Some(_) => fault,
                }
            })?;
        let text = crate::syntax::decode(&files::read(&real, &name)?)?;
        Ok(File { name, identity: real.to_string_lossy().into_owned(), text })
    }

    fn start_clock(&self, title: &str) -> Budget {
        let timeout = self.runner.options.timeout.or(self.spec.folder.settings.timeout);
        self.clocks.start(title, timeout.unwrap_or(DEFAULT_TIMEOUT), &self.runner.resources)
    }

    fn stop_clock(&self) -> Duration {
        self.clocks.stop()
    }

    fn param(&self, name: &str) -> Option<Param> {
        let defined = self.runner.options.definitions.iter().rfind(|(key, _)| key == name);
        defined.map(|(_, text)| Param::Text(text.clone())).or_else(|| {
            let mut from_files = self.runner.params.iter().chain(&self.spec.folder.settings.params);
            from_files.find(|(key, _)| key == name).map(|(_, datum)| Param::Data(datum.clone()))
        })
    }

    fn wants_puzzle(&self, name: Option<&str>, ordinal: usize) -> bool {
        self.runner.filter_admits(name) && self.in_shard(ordinal)
    }

    fn wants_loose_questions(&self) -> bool {
        self.runner.options.filter.is_none() && self.owns_file()
    }

    fn detail(&self) -> Detail {
        self.runner.detail
    }
}
