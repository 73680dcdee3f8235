//! Propagation to a fixed point, for the searches that do not learn.
//!
//! Constraints on two small variables are lists of masks and clauses have watched literals; both
//! run straight off the trail. The rest are propagators, which wait in a bit set, cheapest first.

mod agenda;
mod clauses;
mod combination;
mod distinct;
mod element;
mod equal;
mod exclusions;
mod function;
mod gaps;
mod hall;
mod linear;
mod matching;
mod shape;
mod sleep;
mod store;
mod table;
mod tally;
mod wiring;

use super::problem::{Lit, Problem, Var, highest, is_single, lowest};
use crate::model::budget::{Budget, Undecided};
use agenda::{Agenda, Cost, Wake};
use clauses::Clauses;
use exclusions::Exclusions;
pub use store::Store;
use store::{Event, Fail, Outcome};

/// How much is inferred at each node. Every strength finds the same solutions.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Strength {
    /// Forward checking, and bounds on sums.
    Light,
    /// Also arc consistency, values with one place left, and the sets that can make a sum.
    Medium,
    /// Also Hall intervals in `all_different`.
    Bounds,
    /// Instead, matching in `all_different`.
    Matching,
}

trait Propagator: Send {
    /// Once all its other variables are fixed, it must fix its result, or fail if it is broken.
    fn propagate(&mut self, store: &mut Store) -> Outcome;

    /// Whether it is known to hold under every choice of the values left.
    fn is_entailed(&self, _store: &Store) -> bool {
        false
    }
}

/// What the last failure is blamed on.
#[derive(Clone, Copy)]
enum Culprit {
    Pair(Var, Var),
    Clause(usize),
    Propagator(usize),
}

pub struct Network {
    pub store: Store,
    /// The first change on the trail that has not been propagated.
    head: usize,
    exclusions: Exclusions,
    clauses: Clauses,
    propagators: Vec<Box<dyn Propagator>>,
    scopes: Vec<Vec<Var>>,
    /// For each variable and each event, who is woken.
    wakes: Vec<[Vec<Wake>; 3]>,
    /// For each variable with more than two values, masks and who is woken when each is decided.
    literal_wakes: Vec<Vec<(u64, Wake)>>,
    /// For each variable, whether anything but its fixing is of interest.
    is_watched: Vec<bool>,
    agenda: Agenda,
    culprit: Culprit,
    is_contradictory: bool,
}

impl Network {
    /// Every propagator waits to run.
    pub fn new(problem: &Problem, strength: Strength, budget: &Budget) -> Result<Self, Undecided> {
        wiring::wire(problem, strength, budget)
    }

    /// Runs to a fixed point, and says whether every domain still has a value.
    pub fn propagate(&mut self, budget: &Budget) -> Result<bool, Undecided> {
        while !self.is_contradictory && self.follow_trail().is_ok() {
            while let Some((var, event)) = self.store.touched.pop() {
                self.wakes[var.index()][event as usize]
                    .iter()
                    .for_each(|&wake| self.agenda.wake(wake));
            }
            let Some(next) = self.agenda.pop() else { return Ok(true) };
            budget.check()?;
            self.store.work += 4;
            if self.propagators[next].propagate(&mut self.store).is_err() {
                self.culprit = Culprit::Propagator(next);
                break;
            }
        }
        self.agenda.clear();
        Ok(false)
    }

    fn follow_trail(&mut self) -> Result<(), Fail> {
        while self.head < self.store.top {
            let change = self.store.trail[self.head];
            self.head += 1;
            let Some(&is_watched) = self.is_watched.get(change.cell as usize) else { continue };
            let (var, is_fixed) = (Var(change.cell), is_single(change.new));
            if is_fixed {
                if let Err(other) = self.exclusions.apply(var, change.new, &mut self.store) {
                    self.culprit = Culprit::Pair(var, other);
                    return Err(Fail);
                }
            } else if !is_watched {
                continue;
            }
            let ends = 1 << lowest(change.old) | 1 << highest(change.old);
            let event = usize::from(is_fixed) + usize::from(ends & !change.new != 0);
            self.wakes[var.index()][event].iter().for_each(|&wake| self.agenda.wake(wake));
            for &(mask, wake) in &self.literal_wakes[var.index()] {
                let lit = Lit { var, mask };
                if lit.given(change.new).is_some() && lit.given(change.old).is_none() {
                    self.agenda.wake(wake);
                }
            }
            self.store.work += 2 + self.literal_wakes[var.index()].len() as u64 / 3;
            if let Err(clause) = self.clauses.notify(var, &mut self.store) {
                self.culprit = Culprit::Clause(clause);
                return Err(Fail);
            }
        }
        Ok(())
    }

    /// Whether nothing has changed since the last fixed point.
    pub fn is_settled(&self) -> bool {
        self.head == self.store.top && self.store.touched.is_empty()
    }

    /// Goes back to a mark of the store, which was made at a fixed point.
    pub fn undo(&mut self, mark: usize) {
        self.store.undo(mark);
        self.head = mark;
    }

    /// Visits the variables of the constraint that failed last.
    pub fn blame(&self, visit: impl FnMut(Var)) {
        match self.culprit {
            Culprit::Pair(a, b) => [a, b].into_iter().for_each(visit),
            Culprit::Clause(clause) => {
                self.clauses.lits(clause).iter().map(|lit| lit.var).for_each(visit);
            }
            Culprit::Propagator(at) => self.scopes[at].iter().copied().for_each(visit),
        }
    }

    /// Whether a large variable may take any of its values, whatever the others do.
    pub fn is_free(&self, var: Var) -> bool {
        self.store.mask(var) == 0
            && self.wakes[var.index()][Event::Fixing as usize]
                .iter()
                .flat_map(|wake| wake.propagators())
                .all(|at| self.propagators[at].is_entailed(&self.store))
    }

    /// The problem with the domains as they are now.
    pub fn narrowed(&self, problem: &Problem) -> Problem {
        let domains = (0..problem.domains.len() as u32).map(|var| self.store.domain(Var(var)));
        Problem { domains: domains.collect(), ..problem.clone() }
    }
}
