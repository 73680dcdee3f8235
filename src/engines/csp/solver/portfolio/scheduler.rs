//! Runs the methods in rounds, each for its share of the work.

use super::super::config::{Config, Method, SYMMETRY_EFFORT};
use super::super::cover::CoverSearch;
use super::super::lcg::Lcg;
use super::super::local::LocalSearch;
use super::super::presolve::Presolved;
use super::super::problem::{Builder, Condition, Constraint, Problem};
use super::super::propagate::Consistency;
use super::super::search::{Search, Step, Strategy, Subproblem};
use super::super::symmetry::Symmetries;
use super::depth_first::DepthFirst;
use super::learning::Learner;
use super::restarts::Restarts;
use super::results::{Job, Results};
use super::shares::Progress;
use super::streamlining::Streamliner;
use crate::model::{Budget, Decided};

/// In units of effort: the longest round, and the shortest that is worth threads.
const LONGEST_ROUND: u64 = 40;
const THREADED_ROUND: u64 = 4;
/// How many times the work of all the others goes to a learner that had a head start.
const EARLY_SHARE: u64 = 4;

/// The longest `all_different` that restarts can afford to match at every node.
const MOST_MATCHED: usize = 64;

pub struct Scheduler {
    problem: Problem,
    plain: Problem,
    /// The problem with its interchangeable values put in order, if it has any.
    ordered: Option<Problem>,
    config: Config,
    restarts: Restarts,
    /// Without the linear relaxation, and with it.
    learners: [Option<Learner>; 2],
    streamliner: Option<Streamliner>,
    local: Option<LocalSearch>,
    /// The search for exact covers, and the work that it is expected to take.
    cover: Option<(CoverSearch, Option<f64>)>,
}

impl Scheduler {
    pub fn new(presolved: Presolved, config: Config, results: &Results) -> Decided<Self> {
        let (Presolved { problem, plain, .. }, Results { goal, budget, .. }) = (presolved, results);
        let is_long = |it: &Constraint| matches!(it, Constraint::AllDifferent(items) if items.len() > MOST_MATCHED);
        let can_match = !problem.constraints.iter().any(is_long);
        let consistency = if can_match { Consistency::Domain } else { Consistency::Standard };
        let strategy = config.strategy.unwrap_or(Strategy { consistency, ..Strategy::DEFAULT });
        let restarts = Restarts::new(Search::new(&problem, strategy, goal.is_distinct(), budget)?);
        let ordered = (!problem.interchanges.is_empty()).then(|| {
            let mut builder = Builder::new(problem.clone());
            problem.interchanges.iter().for_each(|each| builder.order_appearances(each));
            builder.problem
        });
        let size = Lcg::size(ordered.as_ref().unwrap_or(&problem), budget);
        let can_relax = suits_relaxation(&problem) || config.method == Some(Method::Relaxation);
        let learner = |is_relaxed| Some(Learner::new(size?, is_relaxed));
        let learners = [learner(false), learner(true).filter(|_| can_relax)];
        Ok(Self {
            problem,
            plain,
            ordered,
            config,
            restarts,
            learners,
            streamliner: None,
            local: None,
            cover: None,
        })
    }

    /// How much of the gap between the first bound and the best solution a relaxation has closed.
    fn closed_gap(&self, relaxed: &Learner, results: &Results) -> Option<f64> {
        let (objective, most) = results.bound()?;
        let first = self.problem.bounds(objective).0;
        Some(
            ((relaxed.relaxed_bound(objective)? - first) as f64 / (most + 1 - first).max(1) as f64)
                .min(1.0),
        )
    }

    /// `None` for a method that cannot run.
    fn weight(
        &self,
        method: Method,
        progress: Progress,
        tree: &DepthFirst,
        results: &Results,
    ) -> Option<f64> {
        let [plain, relaxed] =
            self.learners.each_ref().map(|it| it.as_ref().filter(|it| !it.is_stuck()));
        Some(match method {
            Method::Restarts => progress.restarts(),
            Method::DepthFirst if self.problem.objective.is_none() => {
                progress.depth_first(tree.remaining(), plain).max(progress.enumeration(plain))
            }
            Method::DepthFirst => progress.depth_first(tree.remaining(), plain),
            Method::Learning => plain.map(|_| 1.0)?,
            Method::Relaxation if self.problem.objective.is_none() => {
                progress.refuting(relaxed?, plain)
            }
            Method::Relaxation => progress.bounding(relaxed?, self.closed_gap(relaxed?, results)),
            Method::Cover => {
                let (search, estimate) = self.cover.as_ref().filter(|it| !it.0.is_futile())?;
                progress.cover(*estimate, search.work())
            }
            Method::LocalSearch => {
                progress.local_search(self.local.as_ref().filter(|it| it.best.0 > 0)?)
            }
            Method::Streamlining => {
                self.streamliner.as_ref().filter(|it| !it.is_finished())?;
                progress.streamlining()
            }
        })
    }

    /// The work of each method in a round.
    fn shares(
        &self,
        round: u64,
        spent: u64,
        tree: &DepthFirst,
        results: &Results,
    ) -> [u64; Method::ALL.len()] {
        let spent = (spent + round) as f64;
        let progress = Progress { spent, age: spent / self.config.unit() as f64 };
        let mut weights =
            Method::ALL.map(|it| self.weight(it, progress, tree, results).unwrap_or(0.0));
        // Enumeration is no match for a relaxation that has closed most of the gap.
        if weights[Method::Relaxation as usize] > 3.0 {
            weights[Method::DepthFirst as usize] = weights[Method::DepthFirst as usize].min(1.5);
        }
        if let Some(forced) = self.config.method.filter(|&it| weights[it as usize] > 0.0) {
            // Local search would never end where there is no solution.
            let other = if forced == Method::LocalSearch { Method::Learning } else { forced };
            weights = Method::ALL
                .map(|method| f64::from(method == forced) + f64::from(method == other) / 10.0);
        }
        weights.map(|weight| (round as f64 * weight / weights.iter().sum::<f64>()) as u64)
    }

    /// Gives each method the symmetries that so much effort finds. Says whether there may be more.
    fn share_symmetries(
        &mut self,
        effort: u64,
        tree: &mut DepthFirst,
        budget: &Budget,
    ) -> Decided<bool> {
        let (symmetries, is_whole) = Symmetries::find(&self.plain, effort, budget)?;
        if let Some(symmetries) = symmetries {
            let moves = symmetries.first_moves();
            for learner in self.learners.iter_mut().flatten() {
                learner.symmetries.clone_from(&moves);
            }
            if self.problem.objective.is_none() {
                let size = Lcg::size(&self.problem, budget);
                self.streamliner =
                    size.map(|it| Streamliner::new(symmetries.samples(), it, self.config.unit()));
            }
            // Lexicographic constraints in one order can be added to, but a search has to keep its group.
            tree.space.symmetries.get_or_insert(symmetries);
        }
        Ok(!is_whole)
    }

    /// Works until the results are complete. Unless this is the `last` call, which assumes nothing, it
    /// has to leave the searches in a state that does not depend on threads, and to keep every solution.
    pub fn solve(
        &mut self,
        results: &mut Results,
        given: &[Condition],
        last: bool,
        mut early: Option<&mut Learner>,
    ) -> Decided<()> {
        self.restarts.assume(given);
        self.learners.iter_mut().flatten().for_each(|learner| learner.assume(given));
        let mut tree = DepthFirst::new(&self.problem, self.config, given, results.goal);
        let (unit, budget, mut spent) = (self.config.unit(), results.budget, 0);
        let mut next_tuning = if self.config.method.is_some() { 0 } else { 8 * unit };
        if last
            && self.problem.objective.is_none()
            && let Some(mut search) = CoverSearch::new(&self.problem, budget)?
        {
            let estimate = search.estimate(unit / 4);
            self.cover = Some((search, estimate));
        }
        // Two ways of leaving out solutions could each count on the other to keep one.
        let mut seeks_symmetry =
            last && !results.goal.is_distinct() && self.plain.interchanges.is_empty();
        let mut wants_local = last && self.problem.objective.is_none();
        while !results.is_complete() {
            if spent >= next_tuning {
                seeks_symmetry = seeks_symmetry
                    && self.share_symmetries(spent / 8 + SYMMETRY_EFFORT, &mut tree, budget)?;
                if std::mem::take(&mut wants_local) {
                    self.local = LocalSearch::new(&self.plain);
                }
                tree.retune(2 * unit + spent / 16, results, budget)?;
                next_tuning = 3 * spent.max(unit);
                continue;
            }
            let round = (spent / 4).clamp(unit, LONGEST_ROUND * unit);
            let shares = self.shares(round, spent, &tree, results);
            let mut jobs = self.jobs(shares);
            jobs.extend(tree.jobs(shares[Method::DepthFirst as usize], budget)?);
            if let Some(early) = early.as_deref_mut() {
                jobs.insert(0, Box::new(move |it| early.run(EARLY_SHARE * round, it.problem, it)));
            }
            results.run(
                jobs,
                if last && round >= THREADED_ROUND * unit { budget.threads() } else { 1 },
            )?;
            results.is_exhausted |= tree.is_finished();
            spent += round;
        }
        Ok(())
    }

    /// Those of every method but the depth-first search.
    fn jobs(&mut self, shares: [u64; Method::ALL.len()]) -> Vec<Job<'_>> {
        let Self { problem, ordered, restarts, learners, streamliner, cover, local, .. } = self;
        let (mut jobs, stated): (Vec<Job>, _) = (Vec::new(), ordered.as_ref().unwrap_or(problem));
        let share = |method: Method| Some(shares[method as usize]).filter(|&work| work > 0);
        for (learner, method) in learners.iter_mut().zip([Method::Learning, Method::Relaxation]) {
            if let Some((learner, work)) = learner.as_mut().zip(share(method)) {
                jobs.push(Box::new(move |it| learner.run(work, stated, it)));
            }
        }
        if let Some(((search, _), work)) = cover.as_mut().zip(share(Method::Cover)) {
            jobs.push(Box::new(move |it| run_cover(search, work, it)));
        }
        if let Some((streamliner, work)) = streamliner.as_mut().zip(share(Method::Streamlining)) {
            jobs.push(Box::new(move |it| streamliner.run(work, stated, it)));
        }
        if let Some((local, work)) = local.as_mut().zip(share(Method::LocalSearch)) {
            jobs.push(Box::new(move |it| run_local(local, work, it)));
        }
        if let Some(work) = share(Method::Restarts) {
            jobs.push(Box::new(move |it| restarts.run(work, it)));
        }
        jobs
    }
}

/// Without an objective, a relaxation can only help where sums are much of the problem.
fn suits_relaxation(problem: &Problem) -> bool {
    let is_sum = |it: &&Constraint| matches!(it, Constraint::Linear { sum, .. } if sum.len() > 3);
    let sums: usize = problem.constraints.iter().filter(is_sum).map(Constraint::size).sum();
    problem.objective.is_some() || 3 * sums > problem.size()
}

fn run_cover(search: &mut CoverSearch, work: u64, results: &mut Results) -> Decided<()> {
    let limit = search.work() + work;
    while !results.is_complete() {
        match search.advance(limit, results.budget)? {
            Step::Solution => results.record(search.rest.solution()),
            Step::Exhausted => results.is_exhausted = true,
            Step::Paused => break,
        }
    }
    Ok(())
}

/// A search fills in the auxiliaries of what it finds.
fn run_local(local: &mut LocalSearch, work: u64, results: &mut Results) -> Decided<()> {
    let Some(values) = local.advance(local.work + work, results.budget)? else { return Ok(()) };
    let mut search = Search::new(results.problem, Strategy::DEFAULT, false, results.budget)?;
    search.start(&Subproblem::assuming(&values));
    if search.advance(u64::MAX, results.budget)? == Step::Solution {
        results.record(search.solution());
    }
    Ok(())
}
