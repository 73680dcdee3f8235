//! `puz tables`.

use std::num::NonZeroUsize;
use std::sync::Arc;
use std::time::{Duration, Instant};

use crate::cli::tables::{Cache, Cached};
use crate::cli::{Console, Exit, files, memory, options, pool};
use crate::kinds::sliding::{self, Grid};
use crate::model::{Budget, Resources};
use crate::outcome::{CallError, Diagnostic, Sources, WriteError, count};
use crate::report::clean;
use crate::report::terminal::{Align, Page, Text};

pub const EXAMPLES: &str = "\
Small tables are built and cached when a search needs them. They are kept in
PUZ_CACHE_DIR, or else in your cache folder.

Examples:
  puz tables build 4x4
  puz tables build 5x5 --blank 3,3
  puz tables clear";

/// A row and a column, from 1.
type Cell = (usize, usize);

#[derive(clap::Args)]
pub struct Tables {
    #[command(subcommand)]
    action: Action,
}

#[derive(clap::Subcommand)]
enum Action {
    /// Show the cached tables, and whether each is sound
    List,
    /// Build the large tables, which solve hard boards several times faster
    Build {
        /// Sizes of board, rows first, such as 4x4
        #[arg(value_name = "SIZE", value_parser = size, default_values = ["4x4", "5x5"])]
        sizes: Vec<Grid>,

        /// Where the goal has its blank. One set of tables serves all four corners
        #[arg(long, value_name = "ROW,COL", value_parser = pair, default_value = "1,1")]
        blank: Cell,

        /// How many cores to use [default: all]
        #[arg(long, short, value_name = "N", value_parser = options::jobs)]
        jobs: Option<NonZeroUsize>,
    },
    /// Remove the cached tables
    Clear {
        /// Only those for these sizes of board, rows first, such as 4x4
        #[arg(value_name = "SIZE", value_parser = size)]
        sizes: Vec<Grid>,
    },
}

impl Tables {
    pub fn run(self, console: &Console) -> Exit {
        let cache = Cache::find().ok_or(WriteError::NoCacheFolder)?;
        match self.action {
            Action::List => Ok(list(&cache, console)),
            Action::Clear { sizes } => clear(&cache, &sizes, console),
            Action::Build { sizes, blank, jobs } => {
                let cores = options::cores(jobs);
                pool::install(cores, || build(&Arc::new(cache), &sizes, blank, cores, console))?
            }
        }
    }
}

fn list(cache: &Cache, console: &Console) -> u8 {
    let tables = cache.list();
    let mut page = Page::new(console.screen);
    let row = |table: &Cached| {
        let Grid { rows, cols } = table.name.grid();
        let class = if table.name.large { "large" } else { "default" };
        let (board, tiles) = (format!("{rows}x{cols}"), table.name.tiles().to_string());
        let (size, file) = (megabytes(table.bytes), table.name.to_string());
        [&board, class, &tiles, &size, state(table), &file].map(Text::from).to_vec()
    };
    if !tables.is_empty() {
        let is_number = |name| matches!(name, "tiles" | "size");
        let column = |name| (name, if is_number(name) { Align::Right } else { Align::Left });
        let columns = ["board", "set", "tiles", "size", "state", "file"].map(column);
        page.table(&columns, tables.iter().map(row).collect());
    }
    page.line(format!("{} in {}", summary(&tables), cache.folder.display()));
    console.print(page.finish());
    0
}

fn state(table: &Cached) -> &'static str {
    let is_sound = || std::fs::read(&table.path).is_ok_and(|bytes| table.name.vouches_for(&bytes));
    if !table.name.is_current() {
        return "other version";
    }
    if table.bytes < 1 << 32 && is_sound() { "sound" } else { "damaged" }
}

fn clear(cache: &Cache, sizes: &[Grid], console: &Console) -> Exit {
    let mut tables = cache.list();
    let is_named = |grid| sizes.iter().any(|size| size.upright() == grid);
    tables.retain(|table| sizes.is_empty() || is_named(table.name.grid()));
    for Cached { path, .. } in &tables {
        std::fs::remove_file(path).map_err(|error| files::cannot_write(path, &error))?;
    }
    cache.sweep(Duration::ZERO);
    let folder = cache.folder.to_string_lossy();
    console.print(format!("Removed {} from {}\n", summary(&tables), clean(&folder)));
    Ok(0)
}

fn build(cache: &Arc<Cache>, sizes: &[Grid], blank: Cell, cores: usize, console: &Console) -> Exit {
    let plan = |&grid: &Grid| {
        let (size, (row, col)) = (format!("{}x{}", grid.rows, grid.cols), blank);
        if row > grid.rows || col > grid.cols {
            return Err(CallError::NoSuchCell { size, row, col });
        }
        let blank = grid.cell(row - 1, col - 1);
        let (tier, names) = sliding::Tables::strongest(grid, blank)
            .ok_or_else(|| CallError::NoTables { size: size.clone() })?;
        Ok((size, grid, blank, tier, names))
    };
    let plans: Vec<_> = sizes.iter().map(plan).collect::<Result<_, _>>()?;
    let cannot_write = |error| {
        files::cannot_write(&cache.folder, &error).help("name another folder in `PUZ_CACHE_DIR`")
    };
    for (size, grid, blank, tier, names) in plans {
        let is_wanted = |table: &Cached| names.contains(&table.name);
        let stored = || cache.list().into_iter().filter(is_wanted).collect::<Vec<_>>();
        if stored().len() < names.len() {
            cache.begin().map_err(cannot_write)?;
        }
        let started = Instant::now();
        let budget = Budget::new(Resources::new(memory::default_limit(), cores - 1));
        let progress =
            |done| _ = console.show_progress("{msg} {bar:30} {percent:>3}%", &size, done);
        progress(0.0);
        let tables = sliding::Tables::with_store(cache.clone());
        if let Err(why) = tables.prepare(grid, blank, tier, &budget, &progress) {
            let help = "build fewer tables at once, with `--jobs 1`";
            console.complain(&Diagnostic::from(why).help(help), &Sources::default());
            return Ok(3);
        }
        cache.take_failure().map_or(Ok(()), |error| Err(cannot_write(error)))?;
        let (stored, seconds) = (summary(&stored()), started.elapsed().as_secs_f64());
        console.print(format!("{size}: {stored} ready in {seconds:.1} s\n"));
    }
    Ok(0)
}

fn summary(tables: &[Cached]) -> String {
    let bytes = tables.iter().map(|table| table.bytes).sum();
    format!("{} ({})", count(tables.len(), "table"), megabytes(bytes))
}

fn megabytes(bytes: u64) -> String {
    format!("{:.1} MB", bytes as f64 / 1e6)
}

fn size(text: &str) -> Result<Grid, &'static str> {
    let size = two_numbers(text, &['x', 'X', '×']).map(|(rows, cols)| Grid { rows, cols });
    size.ok_or("write the rows and columns, as in 4x4")
}

fn pair(text: &str) -> Result<Cell, &'static str> {
    two_numbers(text, &[',']).ok_or("write the row and column from 1, as in 2,2")
}

fn two_numbers(text: &str, separators: &[char]) -> Option<(usize, usize)> {
    let number = |text: &str| text.trim().parse::<u16>().ok().filter(|&it| it > 0).map(usize::from);
    let (first, second) = text.split_once(separators)?;
    Some((number(first)?, number(second)?))
}
