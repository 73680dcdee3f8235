//! One depth-first search of the whole tree, with the tactic that is expected to finish soonest.

use std::sync::Arc;

use super::super::plan::Plan;
use super::super::problem::{Builder, Condition, Problem};
use super::super::search::{Order, Search, Setting, Step, Tactic, Task, Tuner};
use super::super::strengthen::narrow;
use super::super::symmetry::Symmetries;
use super::Findings;
use super::round::Turn;
use crate::model::budget::{Budget, Undecided};
use crate::model::int_set::IntSet;

/// A long search is divided among so many lanes, whatever the number of threads, once it has taken
/// so many units of effort.
const LANES: usize = 16;
const LONG_SEARCH: u64 = 150;
/// An estimate that took so many units of effort is not forgotten at the next.
const CAREFUL: u64 = 5;

/// A search, and the parts of the tree that it is to search, the current one apart.
struct Lane {
    search: Search,
    is_busy: bool,
    tasks: Vec<Task>,
}

pub struct Exhauster {
    plan: Plan,
    whole: Task,
    /// Its domains shrink as the bound on the objective falls.
    setting: Setting,
    tactic: Tactic,
    lanes: Vec<Lane>,
    spent: u64,
    estimate: f64,
    /// The last careful estimate, or 0.
    earlier_estimate: f64,
}

impl Exhauster {
    pub fn new(
        problem: &Problem,
        plan: Plan,
        assumptions: &[Condition],
        findings: &Findings,
    ) -> Self {
        Self {
            plan,
            whole: Task::assuming(assumptions),
            setting: Setting {
                problem: problem.clone(),
                is_distinct: findings.is_distinct(),
                symmetries: None,
            },
            tactic: plan.tactic.unwrap_or(Tactic::FIRST_FAIL),
            lanes: Vec::new(),
            spent: 0,
            estimate: f64::INFINITY,
            earlier_estimate: 0.0,
        }
    }

    /// The work that the rest of the search is expected to take.
    pub fn remaining(&self) -> f64 {
        let spent = self.spent as f64;
        if spent < 10.0 * self.estimate { (self.estimate - spent).max(0.0) } else { f64::INFINITY }
    }

    /// Looks for the symmetries of a problem that has the same solutions, unless it has some.
    pub fn seek_symmetries(
        &mut self,
        plain: &Problem,
        effort: u64,
        budget: &Budget,
    ) -> Result<(), Undecided> {
        // Two ways of leaving out solutions could each count on the other to keep one.
        if self.setting.symmetries.is_none() && plain.interchanges.is_empty() {
            self.setting.symmetries = Symmetries::find(plain, effort, budget)?.map(Arc::new);
        }
        Ok(())
    }

    /// Narrows the problem by the best solution so far, and chooses a tactic for what is left.
    pub fn reconsider(
        &mut self,
        effort: u64,
        findings: &mut Findings,
        budget: &Budget,
    ) -> Result<(), Undecided> {
        if let Some((var, most)) = findings.bound() {
            let mut builder = Builder::new(self.setting.problem.clone());
            builder.restrict(var.into(), &IntSet::range(i64::MIN, most));
            let Some(problem) = narrow(&builder.problem, budget)? else {
                findings.is_exhausted = true;
                return Ok(());
            };
            self.setting.problem = problem;
        }
        if self.plan.tactic.is_none() {
            let mut tuner = if self.lanes.is_empty() {
                Tuner::new(&self.setting, &self.whole, effort, budget)?
            } else {
                Tuner::resume(&self.setting, &self.whole, self.tactic, budget)?
            };
            tuner.run(effort)?;
            (self.tactic, self.estimate) = (tuner.tactic, tuner.estimate());
            // Samples mostly fall short, so with no bound to explain a fall, it has to be seen twice.
            if findings.bound().is_none() && effort > CAREFUL * self.plan.unit() {
                let earlier = std::mem::replace(&mut self.earlier_estimate, self.estimate);
                self.estimate = self.estimate.max(earlier);
            }
            // In a colouring, weights pay off over the whole search, which no small part shows.
            if self.tactic.order == Order::Smallest && !self.setting.problem.interchanges.is_empty()
            {
                self.tactic.order = Order::Weighted;
            }
        }
        let is_under_way = !self.lanes.is_empty()
            && (self.spent as f64 > self.estimate / 4.0 || self.plan.tactic.is_some());
        let mut tasks = Vec::new();
        for lane in self.lanes.drain(..).rev() {
            tasks.extend(lane.tasks);
            tasks.extend(lane.is_busy.then(|| lane.search.into_tasks()).into_iter().flatten());
        }
        if !is_under_way {
            // Little is lost, and the top of the tree may have been divided badly.
            (tasks, self.spent) = (vec![self.whole.clone()], 0);
        }
        self.lanes.push(Lane {
            search: self.setting.search(self.tactic, budget)?,
            is_busy: false,
            tasks,
        });
        Ok(())
    }

    pub fn is_finished(&self) -> bool {
        !self.lanes.is_empty() && self.lanes.iter().all(Lane::is_idle)
    }

    /// Divides some work among the lanes, having first found something to do for those that are idle.
    pub fn turns<'a>(
        &'a mut self,
        work: u64,
        budget: &'a Budget,
    ) -> Result<Vec<Turn<'a>>, Undecided> {
        self.spent += work;
        let is_long = self.spent > LONG_SEARCH * self.plan.unit()
            && self.remaining() < 100.0 * self.spent as f64;
        while is_long
            && (1..LANES).contains(&self.lanes.len())
            && self.setting.problem.size() < 50_000
        {
            let search = self.setting.search(self.tactic, budget)?;
            self.lanes.push(Lane { search, is_busy: false, tasks: Vec::new() });
        }
        let count = self.lanes.len();
        for idle in 0..count {
            if self.lanes[idle].is_idle() {
                let task = (1..count).find_map(|step| self.lanes[(idle + step) % count].spare());
                self.lanes[idle].tasks.extend(task);
            }
        }
        let (problem, busy) =
            (&self.setting.problem, self.lanes.iter().filter(|lane| !lane.is_idle()).count());
        let turn = |lane: &'a mut Lane| -> Turn<'a> {
            Box::new(move |it| lane.run(work / busy as u64, it, problem, budget))
        };
        Ok(self.lanes.iter_mut().filter(|lane| work > 0 && !lane.is_idle()).map(turn).collect())
    }
}

impl Lane {
    fn is_idle(&self) -> bool {
        !self.is_busy && self.tasks.is_empty()
    }

    /// The part that it would come to last, unless that is all it has.
    fn spare(&mut self) -> Option<Task> {
        if self.tasks.len() > usize::from(!self.is_busy) {
            return Some(self.tasks.remove(0));
        }
        self.search.donate()
    }

    fn run(
        &mut self,
        work: u64,
        findings: &mut Findings,
        problem: &Problem,
        budget: &Budget,
    ) -> Result<(), Undecided> {
        let limit = self.search.work() + work.max(1);
        while !findings.is_complete() {
            if !self.is_busy {
                let Some(task) = self.tasks.pop() else { break };
                self.search.start(&task);
                self.is_busy = true;
            }
            if let Some((var, most)) = findings.bound() {
                self.search.tighten(var, most);
            }
            match self.search.advance(limit, budget)? {
                Step::Solution => findings.record(self.search.solution(problem), problem),
                Step::Exhausted => self.is_busy = false,
                Step::Paused => break,
            }
        }
        Ok(())
    }
}
