//! A portfolio of CDCL workers that share their best clauses (Hamadi, Jabbour and Sais, 2009).
//!
//! One starts, and a second joins it on a long problem, whatever the number of threads. Further idle
//! cores get workers that share nothing, and may only report that nothing is left to find. That is
//! true whenever it is found out, so no answer depends on them.

use super::super::cdcl::{Cdcl, SharedClause};
use super::super::config::Config;
use super::super::problem::{Builder, Condition, Problem, Var};
use super::super::search::Step;
use super::results::{Job, Results};
use crate::model::{Budget, Decided};

const MAIN_WORKERS: usize = 2;
/// After how many units of effort the second worker starts.
const SECOND_START: u64 = 1000;

pub struct CdclPortfolio {
    config: Config,
    /// The problem with its interchangeable values put in order, if it has any.
    ordered: Option<Problem>,
    /// The work of building one search.
    setup_cost: u64,
    spent: u64,
    assumptions: Vec<Condition>,
    /// The main workers, and then the extra ones.
    workers: Vec<Worker>,
    /// Each shared clause, and who learned it.
    shared: Vec<(usize, SharedClause)>,
}

struct Worker {
    cdcl: Cdcl,
    /// The solutions that it has been told not to find again.
    excluded: Vec<Vec<i64>>,
    bound: Option<i64>,
    imported: usize,
}

impl CdclPortfolio {
    /// `None` if the problem is too large to be written as clauses.
    pub fn new(problem: &Problem, config: Config, budget: &Budget) -> Option<Self> {
        let ordered = (!problem.interchanges.is_empty()).then(|| {
            let mut builder = Builder::new(problem.clone());
            problem.interchanges.iter().for_each(|each| builder.order_appearances(each));
            builder.problem
        });
        let setup_cost = Cdcl::size(ordered.as_ref().unwrap_or(problem), budget)?;
        let (assumptions, workers, shared) = Default::default();
        Some(Self { config, ordered, setup_cost, spent: 0, assumptions, workers, shared })
    }

    pub fn assume(&mut self, conditions: &[Condition]) {
        conditions.clone_into(&mut self.assumptions);
        self.workers.iter_mut().for_each(|worker| worker.cdcl.assume(conditions));
    }

    /// Divides some work among the main workers, and gives each extra one as much as one of them.
    pub fn jobs<'a>(
        &'a mut self,
        work: u64,
        spare_threads: usize,
        problem: &'a Problem,
        budget: &'a Budget,
    ) -> Decided<Vec<Job<'a>>> {
        self.spent += work;
        let is_long = self.spent >= SECOND_START * self.config.unit() + 20 * self.setup_cost;
        let first = usize::from(self.setup_cost <= 3 * self.spent);
        let wanted = if is_long { MAIN_WORKERS.max(1 + spare_threads) } else { first };
        let (seed, stated) = (self.workers.len(), self.ordered.as_ref().unwrap_or(problem));
        if seed < wanted && (seed < MAIN_WORKERS || Cdcl::size(stated, budget).is_some()) {
            let mut cdcl = Cdcl::new(stated, seed as u64, budget)?;
            cdcl.assume(&self.assumptions);
            self.workers.push(Worker { cdcl, excluded: Vec::new(), bound: None, imported: 0 });
        }
        let main = self.workers.len().min(MAIN_WORKERS);
        for (place, worker) in self.workers.iter_mut().enumerate().filter(|_| is_long) {
            let shared = worker.cdcl.take_shared().into_iter().filter(|_| place < MAIN_WORKERS);
            self.shared.extend(shared.map(|clause| (place, clause)));
        }
        let shared = &self.shared;
        let job = |(place, worker): (usize, &'a mut Worker)| -> Job<'a> {
            Box::new(move |results| {
                let unread = &shared[std::mem::replace(&mut worker.imported, shared.len())..];
                unread.iter().filter(|it| it.0 != place).for_each(|it| worker.cdcl.learn(&it.1));
                worker.run(work / main as u64, place < MAIN_WORKERS, results, problem)
            })
        };
        let workers = self.workers.iter_mut().enumerate();
        Ok(workers.take(main.max(1 + spare_threads)).map(job).collect())
    }
}

impl Worker {
    fn run(
        &mut self,
        work: u64,
        is_main: bool,
        results: &mut Results,
        problem: &Problem,
    ) -> Decided<()> {
        let limit = self.cdcl.work() + work;
        while !results.is_complete() {
            self.catch_up(results);
            match self.cdcl.advance(limit, results.budget)? {
                Step::Solution if is_main => results.record(self.cdcl.solution(problem)),
                Step::Exhausted => results.is_exhausted = true,
                _ => break,
            }
        }
        Ok(())
    }

    fn catch_up(&mut self, results: &Results) {
        if let Some((var, most)) = results.bound() {
            if self.bound.replace(most) != Some(most) {
                self.cdcl.require_any([Condition::AtMost(var, most)].into_iter());
                self.cdcl.follow(&results.solutions[0]);
            }
            return;
        }
        for solution in &results.solutions {
            if !self.excluded.contains(solution) {
                let differs = |var: Var| Condition::IsNot(var, solution[var.index()]);
                self.cdcl.require_any(results.problem.visible().map(differs));
                self.cdcl.follow(solution);
                self.excluded.push(solution.clone());
            }
        }
    }
}
