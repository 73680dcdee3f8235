//! `puz report`.

use std::path::PathBuf;

use crate::cli::find::Spec;
use crate::cli::host::SpecHost;
use crate::cli::options::{Paths, RunOptions};
use crate::cli::output::{self, Output};
use crate::cli::runner::Runner;
use crate::cli::{Console, Exit, find, signal};
use crate::eval::{Detail, Host};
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
        let render = |spec: Option<&Spec>, outcome: &mut FileOutcome, _: &mut Tally| {
            let given = |name: &str| SpecHost::new(&runner, spec?).param(name);
            let chapter = if self.no_answers {
                Chapter::for_students(outcome, &given)
            } else {
                Chapter::with_answers(outcome)
            };
            (faults.part(outcome.name(), outcome), chapter)
        };
        let mut chapters = Vec::new();
        let (tally, of_the_run) = runner.report(&found, console, render, |(said, chapter), _| {
            console.remark(&said);
            chapters.push(chapter);
        });
        console.remark(&faults.closing(&tally, &of_the_run));
        if let Some(code) = signal::received() {
            return Ok(code);
        }
        // A mistyped path or filter is not to cost the last good page.
        if found.has_specs() && (tally.files > 0 || of_the_run.is_empty()) {
            let page = Page { title: self.title, has_answers: !self.no_answers, chapters };
            output.write(page.finish(&of_the_run).into(), &runner.files_read(&found), console)?;
            output.announce(console);
        }
        Ok(tally.exit_code())
    }
}
