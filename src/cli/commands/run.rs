//! `puz run` and `puz check`.

use std::path::PathBuf;
use std::time::Instant;

use crate::cli::find::{self, Found};
use crate::cli::options::{Paths, RunOptions};
use crate::cli::output::{self, Output};
use crate::cli::runner::Runner;
use crate::cli::spool::Spool;
use crate::cli::{Console, Exit, Refusal, files, github, signal, watch};
use crate::eval::Detail;
use crate::outcome::{CallError, FileOutcome};
use crate::report::{Github, Json, Junit, Report, Tally, Terminal, Yaml};

pub const RUN_EXAMPLES: &str = "\
Examples:
  puz run queens.puz -D n=12       Set a param
  puz run specs --filter knights   Only the puzzles with that word in their name
  puz run mark.puz --print marks   That answer alone, for another program
  puz run sudoku.puz --watch       Run again at every save
  echo 'ask 2 ** 10' | puz run -   Read the spec from standard input";

pub const CHECK_EXAMPLES: &str = "\
Examples:
  puz check                                    Every spec below this folder
  puz check --format github --junit puz.xml    In GitHub Actions
  puz check archive --shard 2/8 --timeout 600  The second of eight machines";

#[derive(clap::Args)]
pub struct Run {
    #[command(flatten)]
    paths: Paths,

    #[command(flatten)]
    options: RunOptions,

    /// What to write on standard output
    #[arg(long, default_value = "human", help_heading = "Output")]
    format: Format,

    /// Write only the answer with this label: an item to a line, and a list of maps as CSV
    #[arg(long = "print", value_name = "LABEL", help_heading = "Output")]
    #[arg(conflicts_with_all = ["format", "junit", "stats"])]
    label: Option<String>,

    /// Also write a JUnit report to this file
    #[arg(long, value_name = "FILE", help_heading = "Output")]
    #[expect(clippy::doc_markdown, reason = "the comment is shown as plain text")]
    junit: Option<PathBuf>,

    /// Show each puzzle's search nodes and time
    #[arg(long, help_heading = "Output")]
    stats: bool,

    /// Run again whenever a spec changes, or a file that it imports or loads
    #[arg(short, long)]
    watch: bool,
}

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
enum Format {
    Human,
    Json,
    Yaml,
    Github,
    Junit,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Show {
    Everything,
    Faults,
}

impl Run {
    pub fn run(&self, show: Show, console: &Console) -> Exit {
        let is_for_people = matches!(self.format, Format::Human | Format::Github);
        let has_exhibits = show == Show::Everything && is_for_people && self.label.is_none();
        let options = RunOptions { print: self.label.clone(), ..self.options.clone() };
        let detail = if has_exhibits { Detail::Exhibits } else { Detail::Values };
        if self.watch {
            let run = |runner: &Runner, found: &Found| self.report(runner, found, show, console);
            return watch::watch(&self.paths, &options, detail, console, run);
        }
        let mut found = find::find(&self.paths);
        let runner = Runner::for_all(&mut found, &options, detail)?;
        self.report(&runner, &found, show, console)
    }

    fn report(&self, runner: &Runner, found: &Found, show: Show, console: &Console) -> Exit {
        if let Some(label) = &self.label {
            return super::print::print(label, runner, found, console);
        }
        let started = Instant::now();
        let junit = self.junit.as_ref().map(|it| Output::new(it, &output::JUNIT)).transpose()?;
        let (everything, stats) = (show == Show::Everything, self.stats);
        let headings = found.specs.len() + found.faults.len() > 1;
        let terminal = || Terminal { screen: console.screen, everything, headings, stats };
        let github = Github::new(terminal(), github::locate);
        let shown: &dyn Report = match self.format {
            Format::Human => &terminal(),
            Format::Json => &Json { stats },
            Format::Yaml => &Yaml { stats },
            Format::Github => &github,
            Format::Junit => &Junit { stats },
        };
        // The file is written at the end, when it is known that no spec reads it.
        let saved = Junit { stats };
        let mut xml = Spool::from(saved.opening());
        console.print(shown.opening());

        let render = |_: Option<&_>, outcome: &mut FileOutcome, tally: &mut Tally| {
            tally.warnings += usize::from(outcome.abridge());
            let part = |report: &dyn Report| {
                let mut spool = Spool::default();
                report.write_part(outcome.name(), outcome, &mut |it| spool.push(it.as_bytes()));
                spool
            };
            (part(shown), if junit.is_some() { part(&saved) } else { Spool::default() })
        };
        let mut spooled = Ok(());
        let emit = |(part, suite): (Spool, Spool), so_far: &Tally| {
            console.print(if so_far.files > 0 { shown.separator() } else { "" });
            console.print(part);
            let _ = suite.copy_to(&mut xml).map_err(|error| spooled = Err(error));
            if console.is_closed() && junit.is_none() {
                runner.limits.interrupt();
            }
        };
        let (mut tally, mut faults) = runner.report(found, console, render, emit);
        if let Some(filter) = self.options.filter.clone()
            && !everything
            && faults.is_empty()
            && self.is_vacuous(&tally, found, console)?
        {
            faults.push(CallError::NothingChecked { filter }.into());
            tally.count(&faults);
        }

        console.print(shown.closing(&tally, &faults));
        github.job_summary().map_or(Ok(()), |summary| github::append_to_job_summary(&summary))?;
        let has_results = found.has_specs() && (tally.files > 0 || faults.is_empty());
        if let Some(junit) = junit.filter(|_| has_results) {
            spooled.map_err(|error| files::cannot_write(&std::env::temp_dir(), &error))?;
            xml.push(saved.closing(&tally, &faults).as_bytes());
            junit.write(xml, &runner.files_read(found), console)?;
        }
        if self.stats && self.format == Format::Human {
            console.print(format!("{:.3} s in all\n", started.elapsed().as_secs_f64()));
        }
        Ok(signal::received().unwrap_or(match tally.exit_code() {
            3 if runner.limits.is_interrupted() => signal::BROKEN_PIPE,
            code => code,
        }))
    }

    /// Did puzzles run, and no expectation?
    fn is_vacuous(&self, tally: &Tally, found: &Found, console: &Console) -> Result<bool, Refusal> {
        let has_verdict = |tally: &Tally| tally.passed > 0 || tally.exit_code() > 0;
        let mut is_unchecked = tally.puzzles > 0 && !has_verdict(tally);
        if is_unchecked && self.options.shard.is_some() {
            // Only running the puzzles of the other shards tells whether one has an expectation.
            let options = RunOptions { shard: None, ..self.options.clone() };
            let all = Runner::new(&options, &found.specs, Detail::Values)?;
            let judge = |_: &_, outcome| has_verdict(&Tally::of(&outcome));
            all.each(&found.specs, console, judge, |has_verdict| {
                if has_verdict {
                    is_unchecked = false;
                    all.limits.interrupt();
                }
            });
        }
        Ok(is_unchecked)
    }
}
