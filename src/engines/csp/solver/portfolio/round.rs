//! One round of the portfolio.
//!
//! Each turn starts from the same findings, and theirs are merged in a fixed order afterwards. So
//! the answer is the same whether the turns are taken one by one or side by side.

use std::sync::{Mutex, PoisonError};

use super::super::problem::Problem;
use super::Findings;
use crate::model::budget::Undecided;

/// A counted amount of work by one search.
pub type Turn<'a> = Box<dyn FnOnce(&mut Findings) -> Result<(), Undecided> + Send + 'a>;

pub fn play(
    turns: Vec<Turn>,
    findings: &mut Findings,
    problem: &Problem,
    threads: usize,
) -> Result<(), Undecided> {
    let (before, threads) = (findings.clone(), threads.min(turns.len()));
    let take = |turn: Turn| {
        let mut own = before.clone();
        turn(&mut own).map(|()| own)
    };
    // Once the findings are complete, no later turn can change them.
    let mut merge = |outcomes: &mut dyn Iterator<Item = Result<Findings, Undecided>>| {
        while !findings.is_complete()
            && let Some(own) = outcomes.next()
        {
            findings.merge(own?, problem);
        }
        Ok(())
    };
    if threads < 2 {
        return merge(&mut turns.into_iter().map(take));
    }
    let (waiting, done) = (Mutex::new(turns.into_iter().enumerate()), Mutex::new(Vec::new()));
    let next = || waiting.lock().unwrap_or_else(PoisonError::into_inner).next();
    let work = || {
        while let Some((place, turn)) = next() {
            let outcome = take(turn);
            done.lock().unwrap_or_else(PoisonError::into_inner).push((place, outcome));
        }
    };
    std::thread::scope(|scope| {
        for _ in 1..threads {
            scope.spawn(work);
        }
        work();
    });
    let mut done = done.into_inner().unwrap_or_else(PoisonError::into_inner);
    done.sort_by_key(|outcome| outcome.0);
    merge(&mut done.into_iter().map(|outcome| outcome.1))
}
