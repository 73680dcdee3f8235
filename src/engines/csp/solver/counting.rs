//! Counts solutions by depth-first search, in constant memory and on every idle core.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::thread::Scope;

use super::partition::Partition;
use super::plan::{Plan, SYMMETRY_EFFORT};
use super::portfolio::{Goal, Portfolio};
use super::problem::{Domain, Problem, Var};
use super::search::{Search, Setting, Step, Tactic, Task, Tuner};
use super::strengthen::{Preserve, Strengthened, strengthen};
use super::symmetry::Symmetries;
use crate::model::budget::{Budget, Undecided};

/// A count that is expected to take more than this many units of effort is first tried as a proof
/// that there is no solution, or just one, which the other methods are better at.
const DAUNTING: f64 = 500.0;

/// The most units of effort that are spent on choosing a tactic.
const MOST_TUNING: u64 = 200;

/// The product of the counts of the parts that no constraint joins.
pub fn count(problem: &Problem, budget: &Budget) -> Result<u128, Undecided> {
    let plan = Plan::current();
    let mut search = Search::new(problem, plan.first_tactic(), true, budget)?;
    let Some(problem) = search.narrowed(problem) else { return Ok(0) };
    search.is_counting = true;
    let (mut total, mut hard, effort) = (1_u128, Vec::new(), plan.first_effort(&problem));
    for part in parts(&problem) {
        search.focus(&problem, part.iter().copied().filter(|&var| problem.is_declared(var)), true);
        search.start(&Task::whole());
        let step = search.advance(search.work() + effort, budget)?;
        match (step, std::mem::take(&mut search.tally)) {
            (Step::Exhausted, 0) => return Ok(0),
            (Step::Exhausted, tally) => total = total.saturating_mul(tally),
            (_, found) => hard.push((found, part)),
        }
    }
    hard.sort_by_key(|part| part.0);
    for (found, part) in hard {
        if total > 0 {
            total =
                total.saturating_mul(count_hard(&isolated(&problem, &part), found, plan, budget)?);
        }
    }
    Ok(total)
}

/// The open variables, in groups that share no constraint.
fn parts(problem: &Problem) -> Vec<Vec<Var>> {
    let is_open = |var: Var| problem.fixed(var.into()).is_none();
    let mut partition = Partition::new(problem.domains.len());
    for constraint in &problem.constraints {
        let mut first = None;
        constraint.for_each_var(|var| {
            if is_open(var) {
                partition.join(*first.get_or_insert(var), var);
            }
        });
    }
    partition.classes((0..problem.domains.len() as u32).map(Var).filter(|&var| is_open(var)))
}

/// One of the [`parts`] as a problem, in which every other variable is fixed and unconstrained.
fn isolated(problem: &Problem, part: &[Var]) -> Problem {
    let mut isolated = problem.clone();
    isolated.constraints.retain(|constraint| {
        let mut is_inside = false;
        constraint.for_each_var(|var| is_inside |= part.binary_search(&var).is_ok());
        is_inside
    });
    for (var, domain) in (0..).map(Var).zip(&mut isolated.domains) {
        if domain.size() > 1 && part.binary_search(&var).is_err() {
            *domain = Domain::Small { base: domain.bounds().0, mask: 1 };
        }
    }
    isolated
}

/// Counts a problem in which the first attempt found only so many solutions before it gave up.
fn count_hard(
    problem: &Problem,
    found: u128,
    plan: Plan,
    budget: &Budget,
) -> Result<u128, Undecided> {
    let Some(Strengthened { problem, plain, factor }) =
        strengthen(problem, Preserve::Count, budget)?
    else {
        return Ok(0);
    };
    let symmetries = Symmetries::find(&plain, 4 * SYMMETRY_EFFORT, budget)?.map(Arc::new);
    let setting = Setting { problem, is_distinct: true, symmetries };
    let tactic = if let Some(forced) = plan.tactic {
        forced
    } else {
        let mut tuner = Tuner::new(&setting, &Task::whole(), 2 * plan.effort, budget)?;
        tuner.run(2 * plan.effort)?;
        if found < 2 && tuner.estimate() > DAUNTING * plan.effort as f64 {
            let goal = Goal::Solutions(2);
            let solutions =
                Portfolio::new(plain, goal, false, budget)?.pursue(goal, &[], budget)?;
            if solutions.len() < 2 {
                return Ok(solutions.len() as u128 * factor);
            }
        }
        // A longer search deserves a more careful choice.
        while !tuner.is_settled()
            && tuner.spent < MOST_TUNING * plan.effort
            && (tuner.spent as f64) < tuner.estimate() / 15.0
        {
            tuner.run(2 * tuner.spent)?;
        }
        tuner.tactic
    };
    let pool = Pool {
        setting: &setting,
        tactic,
        slice: plan.effort / 4 + 20,
        budget,
        state: Mutex::new(State { tasks: vec![Task::whole()], busy: 0, total: Ok(0) }),
        changed: Condvar::new(),
        hungry: AtomicUsize::new(0),
        workers: AtomicUsize::new(1),
    };
    std::thread::scope(|scope| pool.work(scope));
    pool.lock().total.map(|total| total.saturating_mul(factor))
}

/// Workers that hand the tops of their trees to any of them that is idle.
struct Pool<'a> {
    setting: &'a Setting,
    tactic: Tactic,
    /// The work between two looks at the others.
    slice: u64,
    budget: &'a Budget,
    state: Mutex<State>,
    changed: Condvar,
    hungry: AtomicUsize,
    workers: AtomicUsize,
}

struct State {
    tasks: Vec<Task>,
    busy: usize,
    total: Result<u128, Undecided>,
}

/// A task in hand. Dropping it lets the others go on, even after a panic.
struct Claim<'a>(&'a Pool<'a>);

impl Drop for Claim<'_> {
    fn drop(&mut self) {
        self.0.lock().busy -= 1;
        self.0.changed.notify_all();
    }
}

impl Pool<'_> {
    fn lock(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn work<'scope>(&'scope self, scope: &'scope Scope<'scope, '_>) {
        let tally = self.tally(scope);
        let mut state = self.lock();
        state.total = state.total.and_then(|total| Ok(total.saturating_add(tally?)));
    }

    fn tally<'scope>(&'scope self, scope: &'scope Scope<'scope, '_>) -> Result<u128, Undecided> {
        let mut search = self.setting.counter(self.tactic, self.budget)?;
        while let Some((task, _claim)) = self.take() {
            search.start(&task);
            while search.advance(search.work() + self.slice, self.budget)? == Step::Paused {
                let threads = self.budget.threads();
                if self
                    .workers
                    .fetch_update(Relaxed, Relaxed, |it| (it < threads).then_some(it + 1))
                    .is_ok()
                {
                    scope.spawn(|| self.work(scope));
                }
                if self.hungry.load(Relaxed) > 0 {
                    self.lock().tasks.extend(search.donate());
                    self.changed.notify_one();
                }
            }
        }
        Ok(search.tally)
    }

    /// Waits for a task, unless there will be no more.
    fn take(&self) -> Option<(Task, Claim<'_>)> {
        self.hungry.fetch_add(1, Relaxed);
        let waited =
            self.changed.wait_while(self.lock(), |state| state.tasks.is_empty() && state.busy > 0);
        self.hungry.fetch_sub(1, Relaxed);
        let mut state = waited.unwrap_or_else(PoisonError::into_inner);
        let task = state.tasks.pop()?;
        state.busy += 1;
        Some((task, Claim(self)))
    }
}
