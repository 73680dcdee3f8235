//! `puz tables`.

use std::num::NonZeroUsize;
use std::sync::Arc;
use std::time::{Duration, Instant};

use crate::cli::tables::{Cache, Cached};
use crate::cli::{Console, Exit, files, memory, options, pool};
use crate::kinds::sliding::{self, Grid};
use crate::model::budget::{Budget, Resources};
use crate::outcome::Diagnostic;
use crate::outcome::errors::command::{CallError, WriteError};
use crate::outcome::source::Sources;
use crate::outcome::wording::count;
use crate::report::clean;
use crate::report::terminal::{Align, Page, Text};

pub const EXAMPLES: &str = "\
Small tables are built and cached when a search needs them. They are kept in
PUZ_CACHE_DIR, or else in your cache folder.

Examples:
  puz tables build 4x4
  puz tables build 5x5 --blank 3,3
  puz tables clear";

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
        blank: (usize, usize),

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
        let cells = [
            &format!("{rows}x{cols}"),
            class,
            &table.name.tiles().to_string(),
            &megabytes(table.bytes),
            state(table),
            &table.name.to_string(),
        ];
        cells.map(Text::from).to_vec()
    };
    if !tables.is_empty() {
        let (left, right) = (Align::Left, Align::Right);
        let columns = [
            ("board", left),
            ("set", left),
            ("tiles", right),
            ("size", right),
            ("state", left),
            ("file", left),
        ];
        page.table(&columns, tables.iter().map(row).collect());
    }
    page.line(format!("{} in {}", summary(&tables), cache.folder.display()));
    console.print(&page.finish());
    0
}

fn state(table: &Cached) -> &'static str {
    if !table.name.is_current() {
        "other version"
    } else if table.bytes < 1 << 32
        && std::fs::read(&table.path).is_ok_and(|bytes| table.name.vouches_for(&bytes))
    {
        "sound"
    } else {
        "damaged"
    }
}

fn clear(cache: &Cache, sizes: &[Grid], console: &Console) -> Exit {
    let mut tables = cache.list();
    tables.retain(|table| {
        sizes.is_empty() || sizes.iter().any(|size| size.upright() == table.name.grid())
    });
    for table in &tables {
        std::fs::remove_file(&table.path)
            .map_err(|error| files::cannot_write(&table.path, &error))?;
    }
    cache.sweep(Duration::ZERO);
    console.print(&format!(
        "Removed {} from {}\n",
        summary(&tables),
        clean(&cache.folder.to_string_lossy())
    ));
    Ok(0)
}

fn build(
    cache: &Arc<Cache>,
    sizes: &[Grid],
    (row, col): (usize, usize),
    cores: usize,
    console: &Console,
) -> Exit {
    let plan = |&grid: &Grid| {
        let size = format!("{}x{}", grid.rows, grid.cols);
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
        let stored = || {
            cache.list().into_iter().filter(|table| names.contains(&table.name)).collect::<Vec<_>>()
        };
        if stored().len() < names.len() {
            cache.begin().map_err(cannot_write)?;
        }
        let started = Instant::now();
        let budget = Budget::new(Resources::new(memory::default_limit(), cores - 1));
        let progress =
            |done| _ = console.show_progress("{msg} {bar:30} {percent:>3}%", &size, done);
        progress(0.0);
        let outcome = sliding::Tables::with_store(cache.clone())
            .prepare(grid, blank, tier, &budget, &progress);
        if let Err(why) = outcome {
            console.complain(
                &Diagnostic::from(why).help("build fewer tables at once, with `--jobs 1`"),
                &Sources::default(),
            );
            return Ok(3);
        }
        cache.take_failure().map_or(Ok(()), |error| Err(cannot_write(error)))?;
        console.print(&format!(
            "{size}: {} ready in {:.1} s\n",
            summary(&stored()),
            started.elapsed().as_secs_f64()
        ));
    }
    Ok(0)
}

fn summary(tables: &[Cached]) -> String {
    format!(
        "{} ({})",
        count(tables.len(), "table"),
        megabytes(tables.iter().map(|table| table.bytes).sum())
    )
}

fn megabytes(bytes: u64) -> String {
    format!("{:.1} MB", bytes as f64 / 1e6)
}

fn size(text: &str) -> Result<Grid, String> {
    let (rows, cols) =
        two_numbers(text, &['x', 'X', '×']).ok_or("write the rows and columns, as in 4x4")?;
    Ok(Grid { rows, cols })
}

fn pair(text: &str) -> Result<(usize, usize), String> {
    Ok(two_numbers(text, &[',']).ok_or("write the row and column from 1, as in 2,2")?)
}

fn two_numbers(text: &str, separators: &[char]) -> Option<(usize, usize)> {
    let number =
        |text: &str| text.trim().parse::<u16>().ok().filter(|&number| number > 0).map(usize::from);
    let (first, second) = text.split_once(separators)?;
    Some((number(first)?, number(second)?))
}
