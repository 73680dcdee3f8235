//! `puz generate`.

mod arguments;
mod search;

use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::time::Duration;

use crate::cli::conversion::NewFile;
use crate::cli::exit::{Refusal, Result};
use crate::cli::find::{Origin, Spec};
use crate::cli::options::{self, RunOptions};
use crate::cli::project::Folders;
use crate::cli::runner::Runner;
use crate::cli::{Console, Exit, files, signal};
use crate::dispatch::generation::{Candidate, Difficulty, Request};
use crate::editor::format::format;
use crate::eval::Detail;
use crate::formats::exchange::{comment, quoted};
use crate::kinds::grading::Grade;
use crate::model::layout::{Size, Symmetry};
use crate::outcome::{GenerationError, Sources, count, grouped};
use crate::report::clean;
use arguments::Genre;
use search::{End, Job, Search};

pub const EXAMPLES: &str = "\
Examples:
  puz generate sudoku --difficulty hard --symmetry rotational
  puz generate slitherlink --size 10x12 --difficulty 30..40 --seed 7 -o loop.puz
  puz generate star_battle --count 12 -o week    A spec for each, in a folder
  puz generate my_genre.puz                      By the recipe in your own rule file

Exit codes:
  0  Every puzzle was made
  2  The call or the recipe is wrong, and nothing was written
  3  Undecided: those that were made are written, and the nearest to the next";

/// A later release may move a grade by a few points, and the spec should still pass.
const LEEWAY: i64 = 3;

#[derive(clap::Args)]
pub struct Generate {
    /// A genre of the library, such as `sudoku`, or a rule file with a recipe
    genre: PathBuf,

    /// A side, or rows and columns as in `10x12` [default: the genre's usual]
    #[arg(long, value_parser = arguments::size)]
    size: Option<Size>,

    /// `easy`, `medium`, `hard`, or a range such as `20..40` [default: not far into `hard`]
    #[arg(long, value_name = "RANGE", value_parser = arguments::difficulty)]
    difficulty: Option<Difficulty>,

    /// The symmetry of the pattern of clues
    #[arg(long, value_parser = arguments::symmetry(), default_value = "none")]
    symmetry: Symmetry,

    /// A number or a word; the same one gives the same puzzles
    #[arg(long, default_value = "1", allow_negative_numbers = true)]
    seed: String,

    /// How many different puzzles
    #[arg(long, value_name = "N", default_value = "1", value_parser = clap::value_parser!(u32).range(1..=100_000))]
    count: u32,

    /// A new `.puz` file for them all, a folder for a spec each, or `-` for standard output
    #[arg(short, long, value_name = "OUT", default_value = "-")]
    output: PathBuf,

    /// Time for each puzzle, 0 for no limit
    #[arg(long, value_name = "SECONDS", value_parser = options::timeout, default_value = "60", help_heading = "Limits")]
    timeout: Duration,

    /// Memory for the whole run, such as 500M or 2G [default: half of the machine's]
    #[arg(long, value_name = "SIZE", value_parser = options::memory, help_heading = "Limits")]
    memory: Option<usize>,

    /// How many cores to use [default: all]
    #[arg(short, long, value_name = "N", value_parser = options::jobs, help_heading = "Limits")]
    jobs: Option<NonZeroUsize>,

    /// One more folder that the specs may import from
    #[arg(long, value_name = "DIR", value_parser = options::folder, help_heading = "Limits")]
    allow_read: Vec<PathBuf>,
}

impl Generate {
    pub fn run(&self, console: &Console) -> Exit {
        let genre = Genre::named(&self.genre)?;
        let (paths, for_nearest) = self.paths(&genre);
        let files = paths.iter().chain(&for_nearest).map(|path| NewFile::new(path, "generate"));
        let files = files.collect::<Result<Vec<_>>>()?;
        let spec = Self::spec_at(&paths[0], &genre)?;
        let request = Request {
            genre: genre.name.clone(),
            import: genre.import_from(&spec.folder.path),
            size: self.size,
            difficulty: self.difficulty.clone(),
            symmetry: self.symmetry,
            seed: self.seed.clone(),
        };
        let mut search = self.search(&request, &spec, console)?;
        search.take_error().map_or(Ok(()), Err)?;

        let title = |number: usize| {
            if self.count == 1 { genre.title() } else { format!("{} {number}", genre.title()) }
        };
        let mut blocks: Vec<_> =
            (1..).zip(&search.found).map(|(at, it)| block(&title(at), it)).collect();
        let nearest = search.nearest.as_ref().map(|it| (self.shortfall(it, &search), it));
        blocks.extend(nearest.as_ref().map(|(shortfall, it)| {
            let title = format!("{}, not as asked", genre.title());
            comment(&format!("NOT AS ASKED. {shortfall}"), "") + &block(&title, it)
        }));
        let put = |file: &NewFile, blocks: &[String]| {
            let text = format!(
                "{}\nimport {}\n\n{}",
                self.heading(&genre),
                quoted(&request.import),
                blocks.join("\n")
            );
            file.put(format(&text).map_err(|mut it| it.swap_remove(0))?, console)
        };
        if for_nearest.is_some() {
            let (found, rest) = blocks.split_at(search.found.len());
            found
                .chunks(1)
                .zip(&files)
                .chain(rest.chunks(1).zip(files.last()))
                .try_for_each(|it| put(it.1, it.0))?;
        } else if !blocks.is_empty() {
            put(&files[0], &blocks)?;
        }
        if self.output.as_os_str() != "-" && !blocks.is_empty() {
            let name = files::name_of(&self.output);
            console.remark(&format!(
                "Wrote {} to {}.\n",
                count(blocks.len(), "puzzle"),
                clean(&name)
            ));
        }
        if let Some(code) = signal::received() {
            return Ok(code);
        }
        let shortfall = nearest.map(|it| it.0);
        let Some(Refusal { diagnostic, sources }) = self.failure(search) else { return Ok(0) };
        console.complain(
            &shortfall.into_iter().fold(diagnostic, crate::outcome::Diagnostic::note),
            &sources,
        );
        Ok(3)
    }

    /// Where the puzzles go, and in a folder, where one that is not as asked would.
    fn paths(&self, genre: &Genre) -> (Vec<PathBuf>, Option<PathBuf>) {
        let out = &self.output;
        if out.as_os_str() == "-" || (out.extension().is_some() && !out.is_dir()) {
            return (vec![out.clone()], None);
        }
        let path = |end: String| out.join(format!("{}-{end}.puz", genre.name));
        let digits = self.count.to_string().len();
        (
            (1..=self.count).map(|it| path(format!("{it:0digits$}"))).collect(),
            Some(path("nearest".to_owned())),
        )
    }

    /// Puzzles are tried where they will stand, so that their import is known to work there.
    fn spec_at(path: &Path, genre: &Genre) -> Result<Spec> {
        let folder = files::folder_of(path);
        if genre.is_file() {
            std::fs::create_dir_all(folder).map_err(|error| files::cannot_write(folder, &error))?;
        }
        let name =
            if path.as_os_str() == "-" { "<stdout>".to_owned() } else { files::name_of(path) };
        Ok(Spec {
            name,
            folder: Folders::new().resolve(folder),
            origin: Origin::File(path.to_owned()),
            row: None,
        })
    }

    fn search(&self, request: &Request, spec: &Spec, console: &Console) -> Result<Search, Refusal> {
        // Each attempt has one core, and the search keeps the time.
        let options = RunOptions {
            timeout: Some(Duration::MAX),
            memory: self.memory,
            jobs: Some(NonZeroUsize::MIN),
            allow_read: self.allow_read.clone(),
            ..RunOptions::default()
        };
        let runner = &Runner::new(&options, std::slice::from_ref(spec), Detail::Values)?;
        signal::catch_interrupt();
        let (count, cores) = (self.count as usize, options::cores(self.jobs));
        Ok(Job { request, spec, runner, count, cores, timeout: self.timeout }.run(console)?)
    }

    /// The call that gives the same puzzles again.
    fn heading(&self, genre: &Genre) -> String {
        let mut words =
            vec![if genre.is_file() { files::name_of(&self.genre) } else { genre.name.clone() }];
        words.extend(self.size.map(|it| format!("--size {}x{}", it.rows, it.cols)));
        words.extend(self.difficulty.as_ref().map(|it| format!("--difficulty {it}")));
        words.extend(
            (self.symmetry != Symmetry::None)
                .then(|| format!("--symmetry {}", self.symmetry.name())),
        );
        words.push(format!("--seed {}", self.seed));
        words.extend((self.count > 1).then(|| format!("--count {}", self.count)));
        comment(
            &format!("Made by puz {}: generate {}", env!("CARGO_PKG_VERSION"), words.join(" ")),
            "",
        )
    }

    fn shortfall(&self, nearest: &Candidate, search: &Search) -> String {
        let wanted = Difficulty::Within(search.wanted.clone());
        let grade = match nearest.grade {
            Grade::Exactly(it) if nearest.distance > 0 => {
                Some(format!("has a difficulty of {it}, not {wanted}"))
            }
            Grade::AtLeast(_) => Some(format!("is harder than {wanted}")),
            _ => None,
        };
        let symmetry =
            (!nearest.is_symmetric).then(|| format!("lacks {} symmetry", self.symmetry.name()));
        format!(
            "The nearest puzzle found {}.",
            grade.into_iter().chain(symmetry).collect::<Vec<_>>().join(", and ")
        )
    }

    fn failure(&self, search: Search) -> Option<Refusal> {
        let tries = format!("{} attempts", grouped(search.misses as u64));
        let (reason, help) = match search.end? {
            End::Done => return None,
            End::Fault(fault) => return Some(fault),
            End::OutOfTime => (
                format!("and time ran out after {tries} at the next"),
                "ask for less, or give a longer `--timeout`",
            ),
            End::Exhausted => {
                (format!("and {tries} at the next all failed"), "try another size or difficulty")
            }
            End::Lopsided => (
                "since this genre's recipe does not keep a symmetry".to_owned(),
                "leave out `--symmetry`",
            ),
        };
        let found = format!("made {} of {}", search.found.len(), count(self.count, "puzzle"));
        Some(Refusal {
            diagnostic: GenerationError::NotMet { found, reason, help }.into(),
            sources: Sources::default(),
        })
    }
}

fn block(title: &str, puzzle: &Candidate) -> String {
    let grade = match puzzle.grade {
        Grade::Exactly(it) => {
            format!(
                "  expect difficulty in {}..{}  # graded {it}\n",
                (it - LEEWAY).max(0),
                it + LEEWAY
            )
        }
        _ => String::new(),
    };
    let statements = puzzle.statements.trim_start_matches('\n');
    format!("csp {} {{\n{statements}\n  expect unique\n{grade}}}\n", quoted(title))
}
