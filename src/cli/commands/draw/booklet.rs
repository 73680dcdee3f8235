//! `puz draw` of a folder.

use super::keys;
use crate::cli::find::Spec;
use crate::cli::options::{Paths, RunOptions};
use crate::cli::output::Output;
use crate::cli::runner::Runner;
use crate::cli::{Console, Exit, find, render, signal};
use crate::eval::Detail;
use crate::outcome::{DrawError, FileOutcome, KeyError, Locate};
use crate::report::paper::booklet::{self, Entry};
use crate::report::{Report as _, Tally, Terminal};

#[derive(clap::Args)]
#[command(next_help_heading = "Booklet")]
pub struct Options {
    /// Make a booklet of one spec's puzzles
    #[arg(long)]
    booklet: bool,

    /// The booklet's heading [default: Puzzles]
    #[arg(long, value_name = "TEXT")]
    title: Option<String>,

    /// How many puzzles go on a page, unless one needs more room [default: 4]
    #[arg(long, value_name = "N")]
    per_page: Option<PerPage>,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum PerPage {
    #[value(name = "1")]
    One = 1,
    #[value(name = "2")]
    Two = 2,
    #[value(name = "4")]
    Four = 4,
    #[value(name = "6")]
    Six = 6,
}

impl Options {
    pub fn is_wanted(&self) -> bool {
        self.booklet || self.title.is_some() || self.per_page.is_some()
    }

    pub fn write(
        &self,
        paths: &Paths,
        options: &RunOptions,
        with_solutions: bool,
        output: &Output,
        console: &Console,
    ) -> Exit {
        let mut found = find::find(paths);
        found.empty_folders().map_or(Ok(()), Err)?;
        let mut runner = Runner::for_all(&mut found, options, Detail::Pictures)?;
        runner.wants_keys = true;
        let screen = console.error_screen();
        let faults = Terminal { screen, everything: false, headings: true, stats: false };
        let render = |_: Option<&Spec>, outcome: &mut FileOutcome, tally: &mut Tally| {
            let entries = entries(outcome);
            *tally = Tally::of(outcome);
            (faults.part(outcome.name(), outcome), entries)
        };
        let mut all = Vec::new();
        let (tally, of_the_run) = runner.report(&found, console, render, |(said, entries), _| {
            console.remark(&said);
            all.extend(entries);
        });
        console.remark(&faults.closing(&tally, &of_the_run));
        if let Some(code) = signal::received() {
            return Ok(code);
        }
        // A booklet that lacked the puzzles of a faulty spec would look whole.
        if tally.errors > 0 {
            return Ok(tally.exit_code());
        }
        if all.is_empty() {
            return Err(DrawError::Nothing.into());
        }
        let title = self.title.as_deref().unwrap_or("Puzzles");
        let per_page = self.per_page.unwrap_or(PerPage::Four) as i32;
        let pages = booklet::paper(title, all, per_page, with_solutions).pages(title);
        let bytes = render::pdf(&pages, title, console)?;
        output.write(bytes.into(), &runner.files_read(&found), console)?;
        output.announce(console);
        Ok(tally.exit_code())
    }
}

/// The puzzles of one spec. Adds to it what the author has to know about them.
fn entries(outcome: &mut FileOutcome) -> Vec<Entry> {
    let stem = std::path::Path::new(outcome.name()).file_stem().unwrap_or_default();
    let (stem, mut entries) = (stem.to_string_lossy().into_owned(), Vec::new());
    for puzzle in outcome.puzzles.iter_mut().filter(|puzzle| puzzle.kind.is_some()) {
        if let Some(entry) = Entry::of(puzzle, &stem) {
            keys::check(puzzle);
            entries.push(entry);
        } else if puzzle.diagnostics.is_empty() {
            puzzle.diagnostics.push(KeyError::LeftOut.at(keys::keyword(puzzle)));
        }
    }
    entries
}
