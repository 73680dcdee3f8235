//! `puz export`.

use std::path::PathBuf;

use clap::builder::{PossibleValue, PossibleValuesParser};

use crate::cli::conversion::NewFile;
use crate::cli::options::{Paths, RunOptions};
use crate::cli::runner::Runner;
use crate::cli::{Console, Exit, find, signal, unused};
use crate::eval::Detail;
use crate::formats::exchange::{self, WRITERS};
use crate::outcome::{Diagnostic, ExchangeError, ReadError, Severity};
use crate::report::Tally;

pub const EXAMPLES: &str = "\
Examples:
  puz export problems.puz -o problems.pgn   The format goes by the extension
  puz export problems.puz --format popeye   Write to standard output
  puz export masyu.puz --format puzzlink    Print the puzzle's address

Exit codes:
  0  Every puzzle was written
  1  Some were left out; each is listed with the reason
  2  Nothing was written
  3  The run of the spec was cut short, so something may be missing";

#[derive(clap::Args)]
pub struct Export {
    /// A spec, or `-` for standard input
    file: PathBuf,

    /// The file to write, which must not exist, or `-` for standard output
    #[arg(short, long, value_name = "OUT", default_value = "-")]
    output: PathBuf,

    /// What to write [default: what OUT's extension names]
    #[arg(long, value_parser = formats())]
    format: Option<String>,

    #[command(flatten)]
    pub options: RunOptions,
}

fn formats() -> PossibleValuesParser {
    PossibleValuesParser::new(WRITERS.iter().map(|it| PossibleValue::new(it.name).help(it.summary)))
}

impl Export {
    pub fn run(&self, console: &Console) -> Exit {
        let output = NewFile::new(&self.output, "export")?;
        let writer = exchange::writer(self.format.as_deref(), &self.output.to_string_lossy())?;
        if self.file.is_dir() {
            let name = self.file.display().to_string();
            return Err(Diagnostic::from(ReadError::NotAFile { name, what: "a folder" }).into());
        }
        let mut found = find::find(&Paths { paths: vec![self.file.clone()] });
        let detail = if writer.reads_rules { Detail::Rules } else { Detail::Exhibits };
        let mut runner = Runner::for_all(&mut found, &self.options, detail)?;
        runner.only_sets_up = writer.reads_rules;
        runner.exports = !writer.reads_rules;
        let run = || runner.run(&found.specs[0], found.specs[0].text(&self.options.allow_read));
        let outcome = found.faults.pop().unwrap_or_else(run);
        if let Some(code) = signal::received() {
            return Ok(code);
        }
        // A failed expectation is no reason not to hand a puzzle to another program.
        let stops = |it: &&Diagnostic| matches!(it.severity, Severity::Error | Severity::Undecided);
        let faults = outcome.all_diagnostics().filter(stops);
        faults.for_each(|fault| console.complain(fault, &outcome.sources));
        let tally = Tally::of(&outcome);
        if tally.errors > 0 {
            return Ok(2);
        }
        if let Some(fault) = unused::options(&runner).into_iter().next() {
            return Err(fault.into());
        }
        let written = (writer.write)(&outcome);
        if written.puzzles + written.left_out() == 0 {
            let (name, format) = (outcome.name().to_owned(), writer.name);
            return Err(ExchangeError::NoPuzzles { name, format }.into());
        }
        let code = output.deliver(written, &outcome.sources, console)?;
        Ok(if code == 0 && tally.undecided > 0 { 3 } else { code })
    }
}
