//! The CDCL loop of deciding, propagating and learning, as in `MiniSat` (Eén and Sörensson, 2003).

use super::super::random::Random;
use super::super::search::Step;
use super::clauses::{Clauses, SharedClause};
use super::globals::Globals;
use super::linear::Inequalities;
use super::restarts::RestartPolicy;
use super::seen::{Mark, Seen};
use super::trail::{Literal, Reason, Trail};
use super::vsids::Vsids;
use crate::model::{Budget, Decided};

/// Clauses of at most this LBD and length are passed on to other searches.
const SHARED_LBD: u32 = 5;
const SHARED_LENGTH: usize = 40;

#[derive(Default)]
pub struct Sat {
    pub trail: Trail,
    pub clauses: Clauses,
    pub sums: Inequalities,
    pub globals: Globals,
    pub shared: Vec<SharedClause>,
    pub(super) activity: Vsids,
    pub(super) seen: Seen,
    restarts: RestartPolicy,
    /// For each atom, its last value, and its value in the largest assignment without a conflict.
    phases: Vec<bool>,
    targets: Vec<bool>,
    target_size: usize,
    /// The first literals of the trail that the short clauses, and the rest, have not seen.
    implied: usize,
    visited: usize,
    /// False literals, one of which must be true.
    pub(super) conflict: Vec<Literal>,
    is_refuted: bool,
    /// Present if ties are to be broken at random.
    random: Option<Random>,
}

impl Sat {
    pub fn new(seed: u64) -> Self {
        let restarts = RestartPolicy::new(seed % 2 == 1);
        let random = (seed > 0).then_some(Random(seed));
        let mut sat = Self { activity: Vsids::new(), restarts, random, ..Self::default() };
        let truth = sat.add_atom(true, 0.0);
        sat.trail.assign(truth, Reason::Decision);
        sat
    }

    /// A new atom, with the value to try first and a priority below 1.
    pub fn add_atom(&mut self, phase: bool, priority: f64) -> Literal {
        let in_order = -(self.phases.len() as f64);
        let tie = self.random.as_mut().map_or(in_order, |random| random.below(1 << 20) as f64);
        self.activity.add_atom(priority + tie * 1e-12);
        self.clauses.add_atom();
        self.seen.marks.push(Mark::None);
        self.phases.push(phase);
        self.targets.push(phase);
        self.trail.add_atom()
    }

    pub fn prefer(&mut self, literal: Literal) {
        self.phases[literal.atom()] = literal.is_positive();
        self.targets[literal.atom()] = literal.is_positive();
    }

    /// Adds a clause, at level 0. The LBD of a given clause is 0.
    pub fn add_clause(&mut self, literals: &[Literal], lbd: u32) {
        let open = &mut self.conflict;
        open.clear();
        open.extend(literals.iter().filter(|&&literal| !self.trail.is_false(literal)));
        open.sort_unstable();
        open.dedup();
        let is_tautology = || open.windows(2).any(|pair| pair[0] == !pair[1]);
        match open[..] {
            _ if open.iter().any(|&it| self.trail.is_true(it)) || is_tautology() => {}
            [] => self.is_refuted = true,
            [only] => self.trail.assign(only, Reason::Decision),
            _ => drop(self.clauses.add(open, lbd)),
        }
    }

    pub fn backtrack(&mut self, level: u32) {
        let Some(&(start, _)) = self.trail.levels.get(level as usize) else { return };
        for &literal in &self.trail.literals[start..self.visited.max(start)] {
            self.sums.uncount(literal);
        }
        self.trail.undo(level, |literal| {
            self.phases[literal.atom()] = literal.is_positive();
            self.activity.insert(literal.atom());
        });
        (self.implied, self.visited) = (start, start);
        self.sums.forget_waiting();
        self.globals.forget_waiting();
    }

    /// Runs to a fixed point, or else leaves a conflict.
    fn propagate(&mut self) -> bool {
        self.conflict.clear();
        loop {
            while let Some(&literal) = self.trail.literals.get(self.implied) {
                self.implied += 1;
                if let Err(implied) = self.clauses.imply(literal, &mut self.trail) {
                    self.conflict.extend([!literal, implied]);
                    return false;
                }
            }
            if let Some(&literal) = self.trail.literals.get(self.visited) {
                self.visited += 1;
                self.sums.count(literal);
                self.globals.notice(literal);
                if let Err(clause) = self.clauses.visit(!literal, &mut self.trail) {
                    self.conflict.extend(self.clauses.literals(clause));
                    self.touch(clause);
                    return false;
                }
                continue;
            }
            let (trail, conflict) = (&mut self.trail, &mut self.conflict);
            let outcome = self.sums.propagate_next(trail, conflict);
            match outcome.or_else(|| self.globals.propagate_next(trail, conflict)) {
                Some(true) => {}
                Some(false) => return false,
                None => return true,
            }
        }
    }

    /// Searches until it has a solution, or until its work has reached `limit`.
    pub fn solve(&mut self, assumptions: &[Literal], limit: u64, budget: &Budget) -> Decided<Step> {
        while !self.is_refuted {
            if !self.propagate() {
                budget.spend(1)?;
                self.resolve_conflict();
                continue;
            }
            budget.check()?;
            if self.trail.work >= limit {
                return Ok(Step::Paused);
            }
            if self.restarts.should_reduce() {
                self.backtrack(0);
                self.clauses.reduce(&mut self.trail);
            } else if self.restarts.should_restart() {
                self.backtrack(assumptions.len() as u32);
                self.target_size = 0;
            }
            let decision = match assumptions.get(self.trail.level() as usize) {
                Some(&assumed) if self.trail.is_false(assumed) => break,
                Some(&assumed) => assumed,
                None if let Some(decision) = self.decide() => decision,
                None => return Ok(Step::Solution),
            };
            self.trail.open_level();
            if !self.trail.is_true(decision) {
                self.trail.assign(decision, Reason::Decision);
            }
        }
        Ok(Step::Exhausted)
    }

    fn decide(&mut self) -> Option<Literal> {
        if self.trail.literals.len() == self.phases.len() {
            return None;
        }
        let phases = if self.restarts.is_stable { &self.targets } else { &self.phases };
        loop {
            let atom = self.activity.pop()?;
            let literal = Literal::new(atom, phases[atom]);
            self.trail.work += 12;
            if self.trail.truth(literal).is_none() {
                return Some(literal);
            }
        }
    }

    fn resolve_conflict(&mut self) {
        let level = self.conflict.iter().map(|&it| self.trail.level_of(it)).max().unwrap_or(0);
        if level == 0 {
            self.is_refuted = true;
            return;
        }
        self.backtrack(level);
        let consistent = self.trail.levels[level as usize - 1].0;
        if self.restarts.is_stable && consistent > self.target_size {
            self.target_size = consistent;
            for literal in &self.trail.literals[..consistent] {
                self.targets[literal.atom()] = literal.is_positive();
            }
        }
        let lbd = self.analyze();
        let learned = std::mem::take(&mut self.conflict);
        self.backtrack(learned.get(1).map_or(0, |&second| self.trail.level_of(second)));
        let reason =
            if learned.len() == 1 { Reason::Decision } else { self.clauses.add(&learned, lbd) };
        self.trail.assign(learned[0], reason);
        if lbd <= SHARED_LBD && learned.len() <= SHARED_LENGTH {
            self.shared.push(SharedClause(learned.clone(), lbd));
        }
        self.conflict = learned;
        self.restarts.note_conflict(lbd);
        self.activity.decay(if self.restarts.is_stable { 0.95 } else { 0.92 });
    }
}
