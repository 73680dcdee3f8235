//! `puz draw`.

mod booklet;
mod keys;

use std::path::PathBuf;

use crate::cli::exit::Result;
use crate::cli::options::{Paths, RunOptions};
use crate::cli::output::{self, Output};
use crate::cli::runner::Runner;
use crate::cli::{Console, Exit, Refusal, find, render, signal, unused};
use crate::eval::Detail;
use crate::outcome::{
    Diagnostic, DrawError, Exhibit, FileOutcome, KeyError, Source, Sources, WriteError, count,
};
use crate::report::svg::{self, Choice};
use crate::report::{Report, Tally, Terminal, graph_text};
use crate::syntax;

pub const EXAMPLES: &str = "\
Examples:
  puz draw lesson.puz -o lesson.svg                Every answer that has a picture
  puz draw rook.puz --ask 'attacks(d5)' -o a.svg   Those squares, on the board
  puz draw eight.puz --ask solution -o strip.svg   A position for each move
  puz draw sudoku.puz --no-answers -o blank.svg    The puzzle as it is set
  puz draw sudoku.puz --solution -o solved.png     Its one solution
  puz draw puzzles -o booklet.pdf                  A folder, with the solutions at the back
  puz draw map.puz --format dot | dot -Tpdf -O     The constraint graph, by Graphviz";

/// The constraint graph, even in a spec that has a `graph` of its own.
const GRAPH: &str = "assuming(true).graph";

#[derive(clap::Args)]
pub struct Draw {
    /// A spec, or `-` for standard input. A folder, or several specs, make a booklet
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<PathBuf>,

    /// The file to write, or `-` for standard output
    #[arg(short, long, value_name = "OUT", default_value = "-")]
    output: PathBuf,

    /// What to write [default: what OUT's extension names, or svg]
    #[arg(long)]
    format: Option<Format>,

    /// Draw this answer of each puzzle, in place of those that the spec asks for
    #[arg(long, value_name = "EXPRESSION")]
    ask: Option<String>,

    /// Draw each puzzle as it is set, and no answer
    #[arg(long, conflicts_with = "ask")]
    no_answers: bool,

    /// Draw each `csp` solved, and fail unless that solution is the only one
    #[arg(long, conflicts_with_all = ["ask", "no_answers"])]
    solution: bool,

    #[command(flatten)]
    booklet: booklet::Options,

    #[command(flatten)]
    pub options: RunOptions,
}

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
enum Format {
    Svg,
    Png,
    Pdf,
    /// The constraint graph, for Graphviz
    Dot,
    /// The constraint graph, for Markdown pages
    Mermaid,
}

impl Draw {
    pub fn run(&self, console: &Console) -> Exit {
        if self.booklet.is_wanted() || self.paths.len() > 1 || self.paths[0].is_dir() {
            return self.write_booklet(console);
        }
        let kind = match self.format() {
            Ok(Format::Png) => &output::PNG,
            Ok(Format::Pdf) => &output::PDF,
            _ => &output::PICTURE,
        };
        let (output, format) = (Output::new(&self.output, kind)?, self.format()?);
        let is_a_graph = matches!(format, Format::Dot | Format::Mermaid);
        let question = self.ask.as_deref().map(question).transpose()?;
        let question = question.or(is_a_graph.then_some(GRAPH));
        let mut found = find::find(&Paths { paths: self.paths.clone() });
        let detail = if self.no_answers { Detail::Exhibits } else { Detail::Pictures };
        let mut runner = Runner::for_all(&mut found, &self.options, detail)?;
        runner.question = question.map(str::to_owned);
        runner.only_sets_up = self.no_answers || self.solution;
        runner.wants_keys = self.solution;
        // A picture drawn under the wrong settings would be the wrong picture.
        let run = || runner.run(&found.specs[0], found.specs[0].text(&self.options.allow_read));
        let mut outcome = found.faults.pop().unwrap_or_else(run);
        outcome.puzzles.iter_mut().for_each(keys::check);
        if let Some(code) = signal::received() {
            return Ok(code);
        }
        let screen = console.error_screen();
        let faults = Terminal { screen, everything: false, headings: false, stats: false };
        let choice = if self.ask.is_some() { Choice::Asked } else { Choice::Answers };
        let choice = if self.no_answers { Choice::SetUp } else { choice };
        let drawn = if is_a_graph {
            first_graph(&outcome, format, console)?
        } else {
            svg::sheet(&outcome.puzzles, choice).map(|it| it.document())
        };
        let mut places = outcome.diagnostics.iter().filter_map(Diagnostic::span);
        if question == Some(GRAPH) && places.any(|at| GRAPH.starts_with(outcome.sources.text(at))) {
            return Err(self.nothing_to_draw(format).into());
        }
        console.remark(&faults.part(outcome.name(), &outcome));
        if outcome.params.is_some()
            && let Some(fault) = unused::options(&runner).into_iter().next()
        {
            return Err(fault.into());
        }
        let code = Tally::of(&outcome).exit_code();
        match drawn {
            Some(text) => {
                let bytes = match format {
                    Format::Png => render::png(&text, console)?,
                    Format::Pdf => render::pdf(&[text], outcome.name(), console)?,
                    _ => text.into(),
                };
                output.write(bytes.into(), &runner.files_read(&found), console)?;
                output.announce(console);
            }
            None if code < 2 => return Err(self.nothing_to_draw(format).into()),
            None => {}
        }
        Ok(code)
    }

    fn write_booklet(&self, console: &Console) -> Exit {
        let flags = [("--ask", self.ask.is_some()), ("--solution", self.solution)];
        if let Some(&(flag, _)) = flags.iter().find(|flag| flag.1) {
            return Err(KeyError::NotForBooklet { flag }.into());
        }
        if !matches!(self.format(), Ok(Format::Pdf)) {
            return Err(KeyError::NotPdf.into());
        }
        let (output, paths) = (Output::new(&self.output, &output::PDF)?, self.paths.clone());
        self.booklet.write(&Paths { paths }, &self.options, !self.no_answers, &output, console)
    }

    fn format(&self) -> Result<Format, WriteError> {
        let extension = self.output.extension().map(|it| it.to_string_lossy().to_lowercase());
        match (self.format, extension.as_deref()) {
            (Some(format), _) => Ok(format),
            (_, None | Some("svg")) => Ok(Format::Svg),
            (_, Some("png")) => Ok(Format::Png),
            (_, Some("pdf")) => Ok(Format::Pdf),
            (_, Some("dot" | "gv")) => Ok(Format::Dot),
            (_, Some("mmd" | "mermaid")) => Ok(Format::Mermaid),
            (_, Some(other)) => Err(WriteError::UnknownFormat { extension: other.to_owned() }),
        }
    }

    fn nothing_to_draw(&self, format: Format) -> DrawError {
        match (self.ask.clone(), format) {
            (_, Format::Dot | Format::Mermaid) => DrawError::NoGraph,
            (Some(question), _) => DrawError::NoPicture { question },
            (None, _) => DrawError::Nothing,
        }
    }
}

/// The expression of `--ask`, less any comment after it.
fn question(text: &str) -> Result<&str, Refusal> {
    let mut sources = Sources::default();
    let source = sources.add(Source::new("--ask".to_owned(), text.to_owned()));
    let expr = syntax::parse_expression(source, text);
    Ok(&text[expr.map_err(|diagnostic| Refusal { diagnostic, sources })?.span.range()])
}

/// Only the first, since Mermaid takes no more.
fn first_graph(outcome: &FileOutcome, format: Format, console: &Console) -> Result<Option<String>> {
    let mut graphs = outcome.puzzles.iter().filter_map(|puzzle| {
        puzzle.results.iter().flat_map(|it| &it.exhibits).find_map(|it| match it {
            Exhibit::ConstraintGraph(graph) => Some((graph, puzzle.name.as_deref())),
            _ => None,
        })
    });
    let Some((graph, name)) = graphs.next() else { return Ok(None) };
    if let more @ 1.. = graphs.count() {
        let all = count(more + 1, "graph");
        console.remark(&format!("This is the first of {all}; choose another with --filter.\n"));
    }
    Ok(Some(match format {
        Format::Dot => graph_text::dot(graph, name.unwrap_or_default()),
        _ => graph_text::mermaid(graph)?,
    }))
}
