//! `puz run` and `puz check`.

use std::fs::File;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::Instant;

use crate::cli::find::{self, Found};
use crate::cli::options::{Paths, RunOptions};
use crate::cli::runner::Runner;
use crate::cli::spool::Spool;
use crate::cli::{Console, Exit, files, signal, watch};
use crate::eval::host::Detail;
use crate::outcome::{Diagnostic, FileOutcome};
use crate::report::{Github, Json, Junit, Report, Tally, Terminal, Yaml};

pub const RUN_EXAMPLES: &str = "\
Examples:
  puz run queens.puz -D n=12       Set a param
  puz run specs --filter knights   Only the puzzles with that word in their name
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
        let detail = if show == Show::Everything && is_for_people {
            Detail::Exhibits
        } else {
            Detail::Values
        };
        if self.watch {
            let run = |runner: &Runner, found: &Found| self.report(runner, found, show, console);
            return watch::watch(&self.paths, &self.options, detail, console, run);
        }
        let found = find::find(&self.paths);
        signal::catch_interrupt();
        let runner = Runner::new(&self.options, &found.specs, detail)?;
        self.report(&runner, &found, show, console)
    }

    fn report(&self, runner: &Runner, found: &Found, show: Show, console: &Console) -> Exit {
        let started = Instant::now();
        let headings = found.specs.len() + found.faults.len() > 1;
        let mut reports = vec![self.format(show, headings, console)];
        let mut sinks = vec![Sink::Console(console)];
        if let Some(path) = &self.junit {
            reports.push(Box::new(Junit { stats: self.stats }));
            sinks.push(Sink::file(path)?);
        }
        for (sink, report) in sinks.iter_mut().zip(&reports) {
            sink.write(report.opening().as_str().into());
        }

        let mut tally = Tally::default();
        let render = |mut outcome: FileOutcome| {
            let mut tally = Tally::of(&outcome);
            if runner.passed_over(&outcome) {
                tally.files = 0;
                return (tally, Vec::new());
            }
            tally.warnings += usize::from(outcome.abridge());
            let spool = |report: &dyn Report| {
                let mut spool = Spool::default();
                report.write_part(outcome.name(), &outcome, &mut |piece| spool.push(piece));
                spool
            };
            (tally, reports.iter().map(|report| spool(&**report)).collect())
        };
        let mut emit = |(more, parts): (Tally, Vec<Spool>)| {
            for ((sink, report), part) in sinks.iter_mut().zip(&reports).zip(parts) {
                sink.write(if tally.files > 0 { report.separator() } else { "" }.into());
                sink.write(part);
            }
            tally += more;
            if console.is_closed() && self.junit.is_none() {
                runner.interrupt();
            }
        };
        for fault in &found.faults {
            let (sources, diagnostics) = (fault.sources.clone(), fault.diagnostics.clone());
            emit(render(FileOutcome { sources, diagnostics, ..FileOutcome::default() }));
        }
        let mut faults = runner.each(&found.specs, console, |_, outcome| render(outcome), emit);
        faults.extend(found.none_found());
        tally.count(&faults);

        for (mut sink, report) in sinks.into_iter().zip(&reports) {
            sink.write(report.closing(&tally, &faults).as_str().into());
            sink.finish()?;
        }
        if self.stats && self.format == Format::Human {
            console.print(&format!("{:.3} s in all\n", started.elapsed().as_secs_f64()));
        }
        Ok(match tally.exit_code() {
            _ if signal::interrupted() => signal::INTERRUPTED,
            3 if runner.was_interrupted() => signal::BROKEN_PIPE,
            code => code,
        })
    }

    fn format(&self, show: Show, headings: bool, console: &Console) -> Box<dyn Report> {
        let (everything, stats) = (show == Show::Everything, self.stats);
        let terminal = Terminal { screen: console.screen, everything, headings, stats };
        match self.format {
            Format::Human => Box::new(terminal),
            Format::Json => Box::new(Json { stats }),
            Format::Yaml => Box::new(Yaml { stats }),
            Format::Github => Box::new(Github(terminal)),
            Format::Junit => Box::new(Junit { stats }),
        }
    }
}

/// Where a report goes. A failure to write is kept for the end, so that the other report is whole.
enum Sink<'a> {
    Console(&'a Console),
    File(&'a Path, io::Result<io::BufWriter<File>>),
}

impl<'a> Sink<'a> {
    fn file(path: &'a Path) -> Result<Self, Diagnostic> {
        let folder = path.parent().map_or(Ok(()), std::fs::create_dir_all);
        let file = folder.and_then(|()| File::create(path));
        let file = file.map_err(|error| files::cannot_write(path, &error))?;
        Ok(Self::File(path, Ok(io::BufWriter::new(file))))
    }

    fn write(&mut self, text: Spool) {
        match self {
            Self::Console(console) => console.print_spool(text),
            Self::File(_, file) => {
                if let Ok(Err(error)) = file.as_mut().map(|file| text.copy_to(file)) {
                    *file = Err(error);
                }
            }
        }
    }

    fn finish(self) -> Result<(), Diagnostic> {
        match self {
            Self::Console(_) => Ok(()),
            Self::File(path, file) => (file.and_then(|mut file| file.flush()))
                .map_err(|error| files::cannot_write(path, &error)),
        }
    }
}
