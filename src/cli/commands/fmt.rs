//! `puz fmt`.

use std::num::NonZeroUsize;

use crate::cli::find::{self, Spec};
use crate::cli::options::Paths;
use crate::cli::{Console, Exit, pool, rewrite};
use crate::editor::format;
use crate::outcome::FileOutcome;
use crate::outcome::bug::catch_bugs;
use crate::outcome::wording::count;
use crate::report::{clean, defuse};
use crate::syntax;

pub const EXAMPLES: &str = "\
Examples:
  puz fmt                 Format every spec below this folder
  puz fmt --check         In CI: exit 1 if any spec would change
  puz fmt - < pasted.puz  Write the formatted spec to standard output";

#[derive(clap::Args)]
pub struct Fmt {
    #[command(flatten)]
    paths: Paths,

    /// Change nothing; list the specs that would change, and exit 1 if there are any
    #[arg(long)]
    check: bool,

    /// The same, and show the changes
    #[arg(long)]
    diff: bool,
}

/// What came of one spec that could be formatted.
struct Formatted {
    changes: bool,
    output: String,
}

impl Fmt {
    pub fn run(&self, console: &Console) -> Exit {
        let found = find::find(&self.paths);
        let (mut changed, mut unchanged, mut refused) = (0, 0, 0);
        let complain = |outcome: &FileOutcome| {
            outcome.diagnostics.iter().for_each(|fault| console.complain(fault, &outcome.sources));
        };
        found.faults.iter().for_each(complain);
        if let Some(fault) = found.none_found() {
            return Err(fault.into());
        }
        // A wrong puz.yaml may have been meant to exclude some of these files.
        if !found.faults.is_empty() && !self.only_looks() {
            return Ok(2);
        }
        let work = |spec: &Spec| {
            let bug = |bug| Err(FileOutcome::refused(&spec.name, String::new(), vec![bug]));
            catch_bugs(|| self.format(spec)).unwrap_or_else(bug)
        };
        let emit = |result: Result<Formatted, FileOutcome>| match result {
            Ok(Formatted { changes, output }) => {
                console.print(&output);
                *if changes { &mut changed } else { &mut unchanged } += 1;
            }
            Err(outcome) => {
                complain(&outcome);
                refused += 1;
            }
        };
        let cores = std::thread::available_parallelism().map_or(1, NonZeroUsize::get);
        pool::in_order(&found.specs, cores.min(found.specs.len()), work, emit, || ());

        if found.specs.iter().all(|spec| spec.path().is_some()) {
            let done = if self.only_looks() { "would be formatted" } else { "formatted" };
            let parts =
                [(changed, done), (unchanged, "already formatted"), (refused, "left alone")];
            let parts = parts.iter().filter(|(files, _)| *files > 0);
            let parts = parts.map(|(files, state)| format!("{} {state}", count(files, "file")));
            console.remark(&(parts.collect::<Vec<_>>().join(", ") + "\n"));
        }
        let is_wrong = refused > 0 || !found.faults.is_empty();
        Ok(if is_wrong { 2 } else { u8::from(changed > 0 && self.only_looks()) })
    }

    fn only_looks(&self) -> bool {
        self.check || self.diff
    }

    fn format(&self, spec: &Spec) -> Result<Formatted, FileOutcome> {
        let refuse = |fault| FileOutcome::refused(&spec.name, String::new(), vec![fault]);
        let bytes = spec.read(&[]).map_err(refuse)?;
        let old = syntax::decode(&bytes).map_err(refuse)?;
        let new = match format::format(&old) {
            Ok(new) => new,
            Err(faults) => return Err(FileOutcome::refused(&spec.name, old, faults)),
        };
        let changes = new.as_bytes() != bytes;
        let said = |words| defuse(format!("{words} {}\n", clean(&spec.name)));
        let output = match spec.path() {
            None if !self.only_looks() => new,
            _ if !changes => String::new(),
            Some(path) if !self.only_looks() => {
                rewrite::replace(path, &bytes, new.as_bytes()).map_err(refuse)?;
                said("formatted")
            }
            _ if old == new => said("would save as plain UTF-8"),
            _ if self.diff => rewrite::diff(&spec.name, &old, &new),
            _ => said("would format"),
        };
        Ok(Formatted { changes, output })
    }
}
