//! `puz bless`.

use std::fmt::Write;

use crate::cli::find::{self, Spec};
use crate::cli::host::SpecHost;
use crate::cli::options::{Paths, RunOptions};
use crate::cli::runner::Runner;
use crate::cli::{Console, Exit, rewrite, signal};
use crate::dispatch;
use crate::editor::Outline;
use crate::editor::bless::{Blessed, Blessing};
use crate::eval::Detail;
use crate::outcome::{FileOutcome, Severity, SourceId, Sources, Span, WriteError, count};
use crate::report::{Place, Tally, clean, defuse};

pub const EXAMPLES: &str = "\
Examples:
  puz bless --diff           Show how each failing `expect e == literal` would change
  puz bless key.puz          Rewrite those literals with today's answers
  puz bless --asks key.puz   Also turn each `ask` into an `expect`

The exit code is what `puz check` gives for the specs as they are left.";

#[derive(clap::Args)]
pub struct Bless {
    #[command(flatten)]
    paths: Paths,

    /// Also turn each `ask` into an `expect` of its answer
    #[arg(long, alias = "ask")]
    asks: bool,

    /// Change nothing, and show the changes
    #[arg(long)]
    diff: bool,

    #[command(flatten)]
    options: RunOptions,
}

/// What came of one spec.
#[derive(Default)]
struct Done {
    /// The run of the spec as it is left.
    outcome: FileOutcome,
    output: Vec<u8>,
    remarks: String,
    rewritten: usize,
    left_alone: usize,
}

impl Bless {
    pub fn run(&self, console: &Console) -> Exit {
        if !self.options.definitions.is_empty() || self.options.params.is_some() {
            return Err(WriteError::BlessWithParams.into());
        }
        let mut found = find::find(&self.paths);
        let runner = Runner::for_all(&mut found, &self.options, Detail::Certainty)?;
        signal::catch_termination();
        let (mut tally, mut rewritten, mut left_alone) = (Tally::default(), 0, 0);
        let mut emit = |done: Done| {
            console.print(done.output);
            console.remark(&done.remarks);
            let FileOutcome { puzzles, diagnostics, sources, .. } = &done.outcome;
            // A question's own failure has been given as the reason for leaving it.
            let questions = puzzles.iter().flat_map(|puzzle| &puzzle.results);
            let of_questions = questions.flat_map(|question| &question.diagnostics);
            let errors = of_questions.filter(|it| it.severity == Severity::Error);
            let of_puzzles = puzzles.iter().flat_map(|puzzle| &puzzle.diagnostics);
            for fault in errors.chain(of_puzzles).chain(diagnostics) {
                console.complain(fault, sources);
            }
            tally += Tally::of(&done.outcome);
            rewritten += done.rewritten;
            left_alone += done.left_alone;
        };
        let mut faults = Vec::from_iter(found.empty_folders());
        // A wrong puz.yaml may have been meant to set params or to exclude files.
        if found.faults.is_empty() {
            let bless = |spec: &Spec, outcome| self.bless(&runner, spec, outcome);
            faults.extend(runner.each(&found.specs, console, bless, &mut emit));
        }
        found.faults.into_iter().map(|outcome| Done { outcome, ..Done::default() }).for_each(emit);
        for fault in &faults {
            console.complain(fault, &Sources::default());
        }
        tally.count(&faults);

        let verb = if self.diff { "would be blessed" } else { "blessed" };
        let left =
            if left_alone > 0 { format!(", {left_alone} left alone") } else { String::new() };
        console.remark(&format!("{} {verb}{left}\n", count(rewritten, "statement")));
        Ok(signal::received().unwrap_or(tally.exit_code()))
    }

    fn bless(&self, runner: &Runner, spec: &Spec, mut outcome: FileOutcome) -> Done {
        let old = &outcome.sources.get(SourceId(0)).text;
        let bytes = spec.read(&self.options.allow_read).unwrap_or_default();
        let encoding = spec.folder.settings.encoding.or_marked(&bytes);
        let outline = std::cell::LazyCell::new(|| {
            Outline::of(dispatch::analyse(&spec.name, old.clone(), &SpecHost::new(runner, spec)))
        });
        let is_constant = |name: Span| outline.is_constant(name);
        let blessing =
            Blessing { outcome: &outcome, encoding, asks: self.asks, is_constant: &is_constant };
        let Blessed { text, rewritten, left_alone, outcome: rerun } =
            blessing.apply(|text| runner.run(spec, Ok(text)));

        let place = |span| {
            let Place { path, line, .. } = Place::of(span, &outcome.sources);
            format!("{}:{line}", clean(path))
        };
        let (mut output, mut remarks) = (Vec::new(), String::new());
        for (span, reason) in &left_alone {
            let _ = writeln!(remarks, "{}: left alone: {reason}", place(*span));
        }
        let mut fault = None;
        match spec.path() {
            _ if self.diff => output = rewrite::diff(&spec.name, old, &text).into(),
            None => output = encoding.encode(&text),
            Some(path) if !rewritten.is_empty() => {
                fault = rewrite::replace(path, old, &text, encoding).err();
                for span in rewritten.iter().filter(|_| fault.is_none()) {
                    output.extend(defuse(format!("{}: blessed\n", place(*span))).bytes());
                }
            }
            Some(_) => {}
        }
        let rewritten = if fault.is_none() { rewritten.len() } else { 0 };
        drop(outline);
        outcome = rerun.filter(|_| fault.is_none() && !self.diff).unwrap_or(outcome);
        outcome.diagnostics.extend(fault);
        Done { outcome, output, remarks: defuse(remarks), rewritten, left_alone: left_alone.len() }
    }
}
