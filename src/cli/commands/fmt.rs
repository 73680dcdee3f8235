//! `puz fmt`.

use crate::cli::find::{self, Exclusion, Spec};
use crate::cli::options::{self, Paths};
use crate::cli::{Console, Exit, pool, rewrite, signal};
use crate::editor::format;
use crate::outcome::{FileOutcome, bug::catch_bugs, count};
use crate::report::{clean, defuse};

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

    /// Skip what `exclude` in puz.yaml matches, even if it is named
    #[arg(long)]
    force_exclude: bool,
}

/// What came of one spec that could be formatted.
struct Formatted {
    changes: bool,
    output: Vec<u8>,
}

impl Fmt {
    pub fn run(&self, console: &Console) -> Exit {
        let exclusion =
            if self.force_exclude { Exclusion::AlsoToNamedFiles } else { Exclusion::InFolders };
        let found = find::find_with(&self.paths.paths, exclusion);
        let (mut changed, mut unchanged, mut refused) = (0, 0, 0);
        let complain = |outcome: &FileOutcome| {
            outcome.diagnostics.iter().for_each(|fault| console.complain(fault, &outcome.sources));
        };
        found.faults.iter().for_each(complain);
        found.empty_folders().map_or(Ok(()), Err)?;
        // A wrong puz.yaml may have been meant to exclude some of these files.
        if !found.faults.is_empty() && !self.only_looks() {
            return Ok(2);
        }
        signal::catch_termination();
        let work = |spec: &Spec| {
            let result = signal::received().is_none().then(|| catch_bugs(|| self.format(spec)));
            Some(result?.unwrap_or_else(|bug| Err(spec.refused(bug))))
        };
        let emit = |result: Option<Result<Formatted, FileOutcome>>| match result {
            Some(Ok(Formatted { changes, output })) => {
                console.print(output);
                *if changes { &mut changed } else { &mut unchanged } += 1;
            }
            Some(Err(outcome)) => {
                complain(&outcome);
                refused += 1;
            }
            None => {}
        };
        let threads = options::cores(None).min(found.specs.len()).max(1);
        pool::in_order(&found.specs, threads, work, emit, || (), || ())?;

        let done = if self.only_looks() { "would be formatted" } else { "formatted" };
        let parts = [(changed, done), (unchanged, "already formatted"), (refused, "left alone")];
        if changed + unchanged + refused > 0 && found.specs.iter().all(|it| it.path().is_some()) {
            let parts = parts.iter().filter(|(files, _)| *files > 0);
            let parts = parts.map(|(files, state)| format!("{} {state}", count(files, "file")));
            console.remark(&(parts.collect::<Vec<_>>().join(", ") + "\n"));
        }
        let is_wrong = refused > 0 || !found.faults.is_empty();
        let code = if is_wrong { 2 } else { u8::from(changed > 0 && self.only_looks()) };
        Ok(signal::received().unwrap_or(code))
    }

    fn only_looks(&self) -> bool {
        self.check || self.diff
    }

    fn format(&self, spec: &Spec) -> Result<Formatted, FileOutcome> {
        let refuse = |fault| spec.refused(fault);
        let bytes = spec.read(&[]).map_err(refuse)?;
        let encoding = spec.folder.settings.encoding.or_marked(&bytes);
        let old = encoding.decode(&bytes).map_err(refuse)?;
        let new = match format::format(&old) {
            Ok(new) => new.replace('\n', usual_line_end(&old)),
            Err(faults) => return Err(FileOutcome::refused(&spec.name, old, faults)),
        };
        let changes = new != old;
        let said = |words| defuse(format!("{words} {}\n", clean(&spec.name))).into();
        let output = match spec.path() {
            None if !self.only_looks() => encoding.encode(&new),
            _ if !changes => Vec::new(),
            Some(path) if !self.only_looks() => {
                rewrite::replace(path, &old, &new, encoding).map_err(refuse)?;
                said("formatted")
            }
            _ if self.diff => rewrite::diff(&spec.name, &old, &new).into(),
            _ => said("would format"),
        };
        Ok(Formatted { changes, output })
    }
}

/// The line end that most lines have.
fn usual_line_end(text: &str) -> &'static str {
    let both = text.matches("\r\n").count();
    let alone = |end| text.matches(end).count() - both;
    let counts = [(alone('\r'), "\r"), (both, "\r\n"), (alone('\n'), "\n")];
    counts.into_iter().max_by_key(|(count, _)| *count).map_or("\n", |(_, end)| end)
}
