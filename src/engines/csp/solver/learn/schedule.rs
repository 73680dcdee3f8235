//! When to restart and when to thin the learned clauses.
//!
//! Two modes take turns (Oh, 2015). The focused one restarts as soon as its clauses get worse,
//! which suits proofs. The stable one restarts rarely and steers for the largest assignment that it
//! has seen, which suits finding solutions (Biere and Fleury, 2020).

use super::super::random::luby;

const FIRST_MODE: u64 = 1000;
const STABLE_RUN: u64 = 256;
const FIRST_THINNING: u64 = 1500;

pub struct Schedule {
    pub is_stable: bool,
    conflicts: u64,
    /// Moving averages of the glue.
    recent: f64,
    usual: f64,
    earliest_restart: u64,
    stable_runs: u64,
    modes: u64,
    next_mode: u64,
    thinnings: u64,
    next_thinning: u64,
}

impl Schedule {
    pub fn new(is_stable: bool) -> Self {
        Self {
            is_stable,
            conflicts: 0,
            recent: 0.0,
            usual: 0.0,
            earliest_restart: 50,
            stable_runs: 0,
            modes: 0,
            next_mode: FIRST_MODE,
            thinnings: 0,
            next_thinning: FIRST_THINNING,
        }
    }

    pub fn note_conflict(&mut self, glue: u32) {
        self.conflicts += 1;
        self.recent += (f64::from(glue) - self.recent) / self.conflicts.min(32) as f64;
        self.usual += (f64::from(glue) - self.usual) / self.conflicts.min(8192) as f64;
    }

    pub fn should_restart(&mut self) -> bool {
        if self.conflicts >= self.next_mode {
            self.is_stable = !self.is_stable;
            self.modes += 1;
            self.next_mode = self.conflicts + FIRST_MODE * (1 + self.modes / 2).pow(2);
        } else if self.conflicts < self.earliest_restart
            || !self.is_stable && self.recent < 1.1 * self.usual
        {
            return false;
        }
        self.stable_runs += u64::from(self.is_stable);
        self.earliest_restart =
            self.conflicts + if self.is_stable { STABLE_RUN * luby(self.stable_runs) } else { 8 };
        true
    }

    pub fn should_thin(&mut self) -> bool {
        let is_due = self.conflicts >= self.next_thinning;
        if is_due {
            self.thinnings += 1;
            self.next_thinning = self.conflicts + FIRST_THINNING + 300 * self.thinnings.isqrt();
        }
        is_due
    }
}
