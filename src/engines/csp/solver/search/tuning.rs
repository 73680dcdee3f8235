//! Chooses a tactic by estimating the work that each would take to search the whole tree.
//!
//! A probe goes down one random path, and counts each node on it as standing for all those that
//! it was chosen among (Knuth, 1975).

use super::super::problem::{Constraint, Problem};
use super::super::propagate::Strength;
use super::super::random::Random;
use super::{Order, Search, Tactic, Task, Values, branching};
use crate::ground::budget::{Budget, Undecided};

/// A tactic, and the work that it is expected to take.
#[derive(Clone, Copy, Debug)]
pub struct Estimate {
    pub tactic: Tactic,
    pub work: f64,
}

struct Candidate {
    tactic: Tactic,
    search: Search,
    probes: f64,
    total: f64,
}

impl Candidate {
    fn mean(&self) -> f64 {
        self.total / self.probes
    }
}

/// The best tactic that about `effort` of probing finds for a task, unless one is `forced`.
pub fn tune(
    problem: &Problem,
    task: &Task,
    distinct: bool,
    effort: u64,
    forced: Option<Tactic>,
    budget: &Budget,
) -> Result<Estimate, Undecided> {
    if let Some(tactic) = forced {
        return Ok(Estimate { tactic, work: 0.0 });
    }
    let any = |test: &dyn Fn(&Constraint) -> bool| problem.constraints.iter().any(test);
    let mut strengths = vec![Strength::Light];
    if any(&|it| matches!(it, Constraint::AllDifferent(_) | Constraint::Pairs { .. })) {
        strengths.push(Strength::Medium);
    }
    if any(&|it| matches!(it, Constraint::AllDifferent(_))) {
        strengths.extend([Strength::Bounds, Strength::Matching]);
    }
    let mut orders = vec![Order::Smallest, Order::Declared, Order::Weighted];
    if any(&|it| matches!(it, Constraint::Clause(lits) if branching::is_cover(problem, lits))) {
        orders.push(Order::Covering);
    }
    let race = |tactics: Vec<Tactic>| race(problem, task, distinct, &tactics, effort / 2, budget);
    let usual = Tactic::USUAL;
    let best = race(orders.into_iter().map(|order| Tactic { order, ..usual }).collect())?;
    if strengths.len() == 1 {
        return Ok(best);
    }
    race(
        strengths
            .into_iter()
            .map(|strength| Tactic { strength, values: Values::Ascending, ..best.tactic })
            .collect(),
    )
}

/// Probes with every tactic, drops the worse half, and so on.
fn race(
    problem: &Problem,
    task: &Task,
    distinct: bool,
    tactics: &[Tactic],
    effort: u64,
    budget: &Budget,
) -> Result<Estimate, Undecided> {
    let mut candidates = Vec::new();
    for &tactic in tactics {
        let search = Search::new(problem, tactic, distinct, budget)?;
        candidates.push(Candidate { tactic, search, probes: 0.0, total: 0.0 });
    }
    let mut random = Random::new(effort);
    while candidates.len() > 1 {
        let share = effort / 2 / candidates.len() as u64;
        for candidate in &mut candidates {
            let limit = candidate.search.work() + share;
            while candidate.probes == 0.0 || candidate.search.work() < limit {
                candidate.total += candidate.search.probe(task, &mut random, budget)?;
                candidate.probes += 1.0;
            }
        }
        candidates.sort_by(|a, b| a.mean().total_cmp(&b.mean()));
        candidates.truncate(candidates.len().div_ceil(2));
    }
    Ok(Estimate { tactic: candidates[0].tactic, work: candidates[0].mean() })
}

impl Search {
    /// One estimate of the work of a task. A node's children are its first branch, the first
    /// branch of its second branch, and so on: the values of a variable, for the most part.
    fn probe(
        &mut self,
        task: &Task,
        random: &mut Random,
        budget: &Budget,
    ) -> Result<f64, Undecided> {
        /// Beyond this many children, the rest count as one.
        const MOST_CHILDREN: usize = 64;
        /// No search of this size will end, so the probe need not go on.
        const HOPELESS: f64 = 1e18;
        self.start(task);
        self.network.store.work += 10;
        let (mut estimate, mut weight, mut children) = (0.0, 1.0, Vec::new());
        while estimate < HOPELESS && self.settle(budget)? {
            let (before, mark, depth, cursor) =
                (self.work(), self.network.store.mark(), self.path.len(), self.cursor);
            self.frames.clear();
            children.clear();
            while self.branch() {
                if self.settle(budget)? {
                    children.push((self.path.len() - 1, self.path[self.path.len() - 1]));
                }
                if !self.backtrack() || !self.settle(budget)? {
                    break;
                }
                if children.len() == MOST_CHILDREN {
                    children.push((self.path.len() - 1, self.path[self.path.len() - 1]));
                    break;
                }
            }
            estimate += weight * (self.work() - before) as f64;
            if children.is_empty() {
                break;
            }
            weight *= children.len() as f64;
            let (place, condition) = children[random.below(children.len() as u64) as usize];
            self.network.undo(mark);
            self.path.truncate(place);
            self.path.push(condition);
            let store = &mut self.network.store;
            self.is_alive =
                self.path[depth..].iter().all(|&condition| store.impose(condition).is_ok());
            self.cursor = cursor;
        }
        Ok(estimate)
    }
}
