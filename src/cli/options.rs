//! The options that several commands share.

use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::str::FromStr;
use std::time::Duration;

use bytesize::ByteSize;

#[derive(Clone, clap::Args)]
pub struct Paths {
    /// Specs, folders of specs, or `-` for standard input
    #[arg(value_name = "PATH", default_value = ".")]
    pub paths: Vec<PathBuf>,
}

// What decides the answers, for every command that runs specs.
#[derive(Clone, Default, clap::Args)]
pub struct RunOptions {
    /// Set a param to an expression, or to plain text where its default is a string
    #[arg(short = 'D', value_name = "NAME=VALUE", value_parser = definition)]
    pub definitions: Vec<(String, String)>,

    /// Set params from a YAML map; -D wins
    #[arg(long, value_name = "FILE")]
    pub params: Option<PathBuf>,

    /// Run only the puzzles whose name contains this text
    #[arg(long, value_name = "TEXT")]
    pub filter: Option<String>,

    /// Run one of N disjoint parts of the puzzles, counted from 1
    #[arg(long, value_name = "I/N")]
    pub shard: Option<Shard>,

    /// Time for each puzzle, 0 for no limit [default: 60]
    #[arg(long, value_name = "SECONDS", value_parser = timeout, allow_negative_numbers = true, help_heading = "Limits")]
    pub timeout: Option<Duration>,

    /// Memory for the whole run, such as 500M or 2G [default: half of the machine's]
    #[arg(long, value_name = "SIZE", value_parser = memory, help_heading = "Limits")]
    pub memory: Option<usize>,

    /// How many cores to use [default: all]
    #[arg(short, long, value_name = "N", value_parser = jobs, help_heading = "Limits")]
    pub jobs: Option<NonZeroUsize>,

    /// One more folder that `load` and `import` may read
    #[arg(long, value_name = "DIR", value_parser = folder, help_heading = "Limits")]
    pub allow_read: Vec<PathBuf>,

    // Only `puz run` has the flag for this.
    #[arg(skip)]
    pub print: Option<String>,
}

#[derive(Clone, Copy, Debug)]
pub struct Shard {
    /// From 0.
    index: u64,
    count: u64,
}

impl Shard {
    /// A file's puzzles go to the shards in turn, starting where the hash of its path says. So a
    /// new file moves no other, and a loop over many puzzles is spread evenly.
    pub fn holds(self, path_hash: u64, ordinal: usize) -> bool {
        (path_hash % self.count + ordinal as u64) % self.count == self.index
    }
}

impl FromStr for Shard {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let number = |text: &str| text.trim().parse::<u32>().ok().map(u64::from);
        let pair = text.split_once('/').and_then(|(index, count)| number(index).zip(number(count)));
        match pair {
            Some((index @ 1.., count)) if index <= count => Ok(Self { index: index - 1, count }),
            _ => Err("write it as in `2/8`, with the first number from 1 to the second"),
        }
    }
}

fn definition(text: &str) -> Result<(String, String), &'static str> {
    let parts = text.split_once('=').filter(|(name, _)| !name.trim().is_empty());
    let (name, value) = parts.ok_or("write it as in `-D n=12`")?;
    Ok((name.trim().into(), value.into()))
}

pub fn jobs(text: &str) -> Result<NonZeroUsize, &'static str> {
    const MOST: NonZeroUsize = NonZeroUsize::new(1024).unwrap();
    text.parse().map(|jobs| MOST.min(jobs)).map_err(|_| "give a whole number from 1")
}

pub fn folder(text: &str) -> Result<PathBuf, &'static str> {
    std::fs::canonicalize(text).ok().filter(|path| path.is_dir()).ok_or("there is no such folder")
}

/// How many cores `--jobs` allows.
pub fn cores(jobs: Option<NonZeroUsize>) -> usize {
    jobs.or_else(|| std::thread::available_parallelism().ok()).map_or(1, NonZeroUsize::get)
}

/// A bare number is seconds. No limit is the longest duration.
pub fn timeout(text: &str) -> Result<Duration, &'static str> {
    let duration = match text.trim().parse() {
        Ok(seconds @ 0.0..) => Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX),
        // To humantime, `M` is a month.
        _ => humantime::parse_duration(&text.to_lowercase())
            .map_err(|_| "give seconds, as in `30` or `0.5`, or `0` for no limit")?,
    };
    Ok(if duration.is_zero() { Duration::MAX } else { duration })
}

/// Every unit is a power of 1024, which bytesize takes only `MiB` and its like to be.
pub fn memory(text: &str) -> Result<usize, &'static str> {
    let lower = text.trim().to_lowercase();
    let size = lower.strip_suffix("ib").or(lower.strip_suffix('b')).unwrap_or(&lower);
    let unit = if size.ends_with(char::is_alphabetic) { "ib" } else { "" };
    let size = format!("{size}{unit}").parse().ok().filter(|&it: &ByteSize| it >= ByteSize::mib(1));
    let size = size.ok_or("give a size of at least 1M with its unit, as in `500M` or `2G`")?;
    Ok(size.as_u64().min(usize::MAX as u64 / 2) as usize)
}
