//! Attempts on all cores. They are numbered, and taken in that order, so no puzzle depends on timing.

use std::collections::{BTreeMap, HashSet};
use std::ops::RangeInclusive;
use std::sync::Mutex;
use std::time::{Duration, Instant};

use crate::cli::exit::{Refusal, Result};
use crate::cli::find::Spec;
use crate::cli::host::SpecHost;
use crate::cli::pool::{self, lock};
use crate::cli::runner::Runner;
use crate::cli::{Console, progress};
use crate::dispatch::generation::{self, Candidate, Generator, Request};
use crate::outcome::{Severity, count, grouped};

/// A request is given up after so many attempts in a row that do not meet it.
const MOST_MISSES: usize = 5000;
/// So many puzzles without the symmetry, and none with it, show that the recipe does not heed it.
const MOST_LOPSIDED: usize = 10;

pub enum End {
    Done,
    OutOfTime,
    Exhausted,
    Lopsided,
    Fault(Refusal),
}

type Attempt = Result<Option<Candidate>, Refusal>;

pub struct Search {
    pub found: Vec<Candidate>,
    pub nearest: Option<Candidate>,
    pub wanted: RangeInclusive<i64>,
    /// How many attempts have failed since the last that did not.
    pub misses: usize,
    pub end: Option<End>,
    count: usize,
    started: usize,
    taken: usize,
    waiting: BTreeMap<usize, Attempt>,
    seen: HashSet<String>,
    lopsided: usize,
    last_found: Instant,
}

pub struct Job<'a> {
    pub request: &'a Request,
    pub spec: &'a Spec,
    pub runner: &'a Runner,
    pub count: usize,
    pub cores: usize,
    /// For each puzzle.
    pub timeout: Duration,
}

impl Job<'_> {
    pub fn run(&self, console: &Console) -> Result<Search> {
        let search = Mutex::new(Search::new(self.count));
        let mut line = progress::line(console);
        let tick = || {
            let mut search = lock(&search);
            if search.last_found.elapsed() > self.timeout {
                search.end.get_or_insert(End::OutOfTime);
                self.runner.limits.interrupt();
            }
            line(&|| search.account(&self.request.genre));
        };
        pool::in_order(
            &vec![(); self.cores],
            self.cores,
            |()| self.work(&search),
            drop,
            || (),
            tick,
        )?;
        console.hide_progress();
        Ok(search.into_inner().unwrap_or_else(std::sync::PoisonError::into_inner))
    }

    fn work(&self, search: &Mutex<Search>) {
        let (host, mut current) = (SpecHost::new(self.runner, self.spec), None);
        let take = |number: usize, attempt: Attempt| {
            if lock(search).take(number, attempt) {
                self.runner.limits.interrupt();
            }
        };
        let attempts = |generator: &mut Generator| {
            lock(search).wanted = generator.wanted().clone();
            loop {
                let Some((number, margin)) = lock(search).begin() else { return Ok(()) };
                current = Some(number);
                take(number, Ok(generator.attempt(number, margin)?));
            }
        };
        let result = generation::with_generator(
            &self.spec.name,
            self.request,
            &host,
            &self.runner.caches,
            attempts,
        );
        if let Err((diagnostic, sources)) = result
            && let Some(number) = current.or_else(|| Some(lock(search).begin()?.0))
        {
            take(number, Err(Refusal { diagnostic, sources }));
        }
    }
}

impl Search {
    fn new(count: usize) -> Self {
        let (found, nearest, misses, end, started, taken, waiting, seen, lopsided) =
            Default::default();
        let (wanted, last_found) = (0..=0, Instant::now());
        Self {
            found,
            nearest,
            wanted,
            misses,
            end,
            count,
            started,
            taken,
            waiting,
            seen,
            lopsided,
            last_found,
        }
    }

    /// The next attempt's number, and how far past the range it grades. That grows with the misses,
    /// since the nearest puzzle then begins to matter.
    fn begin(&mut self) -> Option<(usize, i64)> {
        self.started += 1;
        let nearest = self.nearest.as_ref().map_or(i64::MAX, |it| it.distance);
        self.end.is_none().then(|| (self.started - 1, nearest.min(self.misses as i64 / 2)))
    }

    /// Tells whether the search is over.
    fn take(&mut self, number: usize, attempt: Attempt) -> bool {
        self.waiting.insert(number, attempt);
        while self.end.is_none()
            && let Some(attempt) = self.waiting.remove(&self.taken)
        {
            self.taken += 1;
            self.end = attempt.map_or_else(|fault| Some(End::Fault(fault)), |it| self.weigh(it));
        }
        self.end.is_some()
    }

    fn weigh(&mut self, candidate: Option<Candidate>) -> Option<End> {
        self.misses += 1;
        match candidate.filter(|it| !self.seen.contains(&it.statements)) {
            Some(candidate) if candidate.is_as_asked() => {
                self.seen.insert(candidate.statements.clone());
                self.found.push(candidate);
                (self.misses, self.nearest, self.last_found) = (0, None, Instant::now());
            }
            Some(candidate) => {
                self.lopsided += usize::from(!candidate.is_symmetric);
                if self.nearest.as_ref().is_none_or(|it| candidate.rank() < it.rank()) {
                    self.nearest = Some(candidate);
                }
            }
            None => {}
        }
        let has_symmetric = self.found.iter().chain(&self.nearest).any(|it| it.is_symmetric);
        if self.found.len() == self.count {
            Some(End::Done)
        } else if self.lopsided >= MOST_LOPSIDED && !has_symmetric {
            Some(End::Lopsided)
        } else {
            (self.misses >= MOST_MISSES).then_some(End::Exhausted)
        }
    }

    fn account(&self, genre: &str) -> Vec<String> {
        let made = format!("{} of {}", self.found.len(), count(self.count, "puzzle"));
        vec![genre.to_owned(), made, format!("{} tried", grouped(self.taken as u64))]
    }

    /// A fault in the recipe, after which nothing is written.
    pub fn take_error(&mut self) -> Option<Refusal> {
        let is_error = |it: &mut End| matches!(it, End::Fault(it) if it.diagnostic.severity != Severity::Undecided);
        match self.end.take_if(is_error) {
            Some(End::Fault(fault)) => Some(fault),
            _ => None,
        }
    }
}
