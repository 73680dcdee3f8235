//! `puz report`.

use std::path::PathBuf;

use crate::cli::find::Spec;
use crate::cli::host::SpecHost;
use crate::cli::options::{Paths, RunOptions};
use crate::cli::output::{self, Output};
use crate::cli::runner::Runner;
use crate::cli::{Console, Exit, find, signal};
use crate::eval::host::{Detail, Host};
use crate::outcome::FileOutcome;
use crate::report::html::{Chapter, Page};
use crate::report::{Report as _, Tally, Terminal};

pub const EXAMPLES: &str = "\
Examples:
  puz report week-3 -o key.html                   The answer key, with pictures and traces
  puz report week-3 -o handout.html --no-answers  The students' copy";

#[derive(clap::Args)]
pub struct Report {
    #[command(flatten)]
    paths: Paths,

    /// The HTML file to write, or `-` for standard output
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,

    /// Write the students' copy: the puzzles and their questions, and no answer
    #[arg(long)]
    no_answers: bool,

    /// The page's heading
    #[arg(long, value_name = "TEXT", default_value = "Puzzles")]
    title: String,

    #[command(flatten)]
    options: RunOptions,
}

impl Report {
    pub fn run(self, console: &Console) -> Exit {
        let output = Output::new(&self.output, &output::PAGE)?;
        let mut found = find::find(&self.paths);
        found.empty_folders().map_or(Ok(()), Err)?;
        let detail = if self.no_answers { Detail::Exhibits } else { Detail::Pictures };
        let runner = Runner::for_all(&mut found, &self.options, detail)?;
        let screen = console.error_screen();
        let faults = Terminal { screen, everything: false, headings: true, stats: false };
        let digest = |spec: Option<&Spec>, outcome: &FileOutcome| {
            let given = |name: &str| SpecHost::new(&runner, spec?).param(name);
            let chapter = match self.no_answers {
                _ if runner.left_out(outcome) => return None,
                true => Chapter::for_students(outcome, &given),
                false => Chapter::with_answers(outcome),
            };
            Some((Tally::of(outcome), faults.part(outcome.name(), outcome), chapter))
        };

        let mut page =
            Page { title: self.title, has_answers: !self.no_answers, chapters: Vec::new() };
        let mut tally = Tally::default();
        let mut emit = |digested: Option<(Tally, String, Chapter)>| {
            if let Some((more, said, chapter)) = digested {
                tally += more;
                console.remark(&said);
                page.chapters.push(chapter);
            }
        };
        found.faults.iter().map(|outcome| digest(None, outcome)).for_each(&mut emit);
        let of_the_run =
            runner.each(&found.specs, console, |spec, outcome| digest(Some(spec), &outcome), emit);
        tally.count(&of_the_run);
        console.remark(&faults.closing(&tally, &of_the_run));
        if let Some(code) = signal::received() {
            return Ok(code);
        }
        // A mistyped path or filter is not to cost the last good page.
        if found.has_specs() && (tally.files > 0 || of_the_run.is_empty()) {
            output.write(page.finish(&of_the_run).into(), &runner.files_read(&found), console)?;
            output.announce(console);
        }
        Ok(tally.exit_code())
    }
}
