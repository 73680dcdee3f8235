//! `puz report`.

mod class;
mod class_list;
mod document;
mod students;

use std::path::PathBuf;

use crate::cli::find::Spec;
use crate::cli::options::{Paths, RunOptions};
use crate::cli::output::Output;
use crate::cli::runner::Runner;
use crate::cli::{Console, Exit, files, find, signal};
use crate::eval::Detail;
use crate::outcome::FileOutcome;
use crate::report::{Report as _, Tally, Terminal};
use document::{Document, Format, Part};

pub const EXAMPLES: &str = "\
Examples:
  puz report week-3 -o key.html                  The answer key, with pictures and traces
  puz report week-3 -o handout.pdf --no-answers  The students' copy, to print
  puz report sheet.puz --class class.csv -o out  Both, for each student";

#[derive(clap::Args)]
pub struct Report {
    #[command(flatten)]
    paths: Paths,

    /// The file to write, or `-` for standard output; with --class, a folder
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,

    /// What to write [default: pdf with --class or if FILE ends in .pdf, and otherwise html]
    #[arg(long)]
    format: Option<Format>,

    /// Write the students' copy: titles, text, pictures of the set-up, and the questions' labels
    #[arg(long)]
    no_answers: bool,

    /// Write a students' copy and a key for each row of this table, whose columns set params
    #[arg(long, value_name = "LIST", conflicts_with_all = ["no_answers", "shard"])]
    class: Option<PathBuf>,

    /// The heading
    #[arg(long, value_name = "TEXT", default_value = "Puzzles")]
    title: String,

    #[command(flatten)]
    options: RunOptions,
}

impl Report {
    pub fn run(self, console: &Console) -> Exit {
        let is_pdf = self.class.is_some() || files::has_extension(&self.output, &["pdf"]);
        let format = self.format.unwrap_or(if is_pdf { Format::Pdf } else { Format::Html });
        let mut found = find::find(&self.paths);
        found.empty_folders().map_or(Ok(()), Err)?;
        let detail = if self.no_answers { Detail::Values } else { Detail::Pictures };
        let runner = Runner::for_all(&mut found, &self.options, detail)?;
        if let Some(list) = &self.class {
            let class = class::Class { list, folder: &self.output, title: &self.title, format };
            return class.run(&runner, found, console);
        }
        let output = Output::new(&self.output, format.kind())?;
        let screen = console.error_screen();
        let faults = Terminal { screen, everything: false, headings: true, stats: false };
        let render = |spec: Option<&Spec>, outcome: &mut FileOutcome, tally: &mut Tally| {
            let part = if self.no_answers {
                Part::of_handout(&students::run(&runner, spec, outcome, tally), format)
            } else {
                Part::of_key(outcome, format)
            };
            (faults.part(outcome.name(), outcome), part)
        };
        let mut parts = Vec::new();
        let (tally, of_the_run) = runner.report(&found, console, render, |(said, part), _| {
            console.remark(&said);
            parts.push(part);
        });
        console.remark(&faults.closing(&tally, &of_the_run));
        if let Some(code) = signal::received() {
            return Ok(code);
        }
        // A mistyped path or filter is not to cost the last good page.
        if found.has_specs() && (tally.files > 0 || of_the_run.is_empty()) {
            let (title, has_answers) = (self.title, !self.no_answers);
            let bytes =
                Document { title, format, has_answers, parts }.finish(&of_the_run, console)?;
            output.write(bytes.into(), &runner.files_read(&found), console)?;
            output.announce(console);
        }
        Ok(tally.exit_code())
    }
}
