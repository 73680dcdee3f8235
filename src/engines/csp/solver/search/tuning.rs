//! Chooses a tactic by trying its rivals on the same small parts of the tree, as Palmieri, Régin
//! and Schaus do (2016), and estimates the work of the whole.
//!
//! A part is reached by a random path, and stands for all those that it was chosen among (Knuth,
//! 1975).

use super::super::problem::Constraint;
use super::super::propagate::Strength;
use super::super::random::Random;
use super::{Order, Search, Setting, Step, Tactic, Task, branching};
use crate::model::budget::{Budget, Undecided};

/// No search of this much work will end, so there is nothing to choose.
const HOPELESS: f64 = 1e14;
/// Beyond this many children of a node, the rest count as one.
const MOST_CHILDREN: usize = 64;
/// Once the best tactic has done so many parts' worth of work beside a rival, the rival replaces it
/// if its own work is below the first percentage of that, and is dropped if above the second.
const VERDICTS: [(u64, u64, u64); 3] = [(8, 93, 93), (3, 75, 130), (1, 45, 200)];

struct Rival {
    tactic: Tactic,
    search: Search,
    /// Its work, and that of the best tactic on the same parts.
    own: u64,
    best: u64,
}

pub struct Tuner<'a> {
    setting: &'a Setting,
    budget: &'a Budget,
    task: Task,
    pub tactic: Tactic,
    search: Search,
    rivals: Option<Vec<Rival>>,
    tried: Vec<Tactic>,
    /// The work that one part should take, and how many it should stand for to be that small.
    part: u64,
    weight: f64,
    samples: u32,
    total: f64,
    pub spent: u64,
    random: Random,
}

impl<'a> Tuner<'a> {
    /// Starts from the order of declaration unless that looks far worse than first-fail. A changing
    /// order can show its worth in any part of the tree, but a fixed one only in its own.
    pub fn new(
        setting: &'a Setting,
        task: &Task,
        effort: u64,
        budget: &'a Budget,
    ) -> Result<Self, Undecided> {
        let [fixed, changing] = [Order::Declared, Order::Smallest].map(|order| {
            let mut tuner =
                Self::resume(setting, task, Tactic { order, ..Tactic::FIRST_FAIL }, budget)?;
            while tuner.samples == 0 || tuner.spent < effort / 8 {
                tuner.sample()?;
            }
            Ok(tuner)
        });
        let (fixed, changing) = (fixed?, changing?);
        let is_fixed = fixed.estimate() < HOPELESS.min(10.0 * changing.estimate());
        Ok(if is_fixed { fixed } else { changing })
    }

    pub fn resume(
        setting: &'a Setting,
        task: &Task,
        tactic: Tactic,
        budget: &'a Budget,
    ) -> Result<Self, Undecided> {
        Ok(Self {
            setting,
            budget,
            task: task.clone(),
            tactic,
            search: setting.counter(tactic, budget)?,
            rivals: None,
            tried: vec![tactic],
            part: 1,
            weight: f64::INFINITY,
            samples: 0,
            total: 0.0,
            spent: 0,
            random: Random::new(0),
        })
    }

    /// The work that the best tactic is expected to take.
    pub fn estimate(&self) -> f64 {
        self.total / f64::from(self.samples.max(1))
    }

    pub fn is_settled(&self) -> bool {
        self.rivals.as_ref().is_some_and(Vec::is_empty) || self.estimate() > HOPELESS
    }

    /// Takes samples until it has spent `effort` in all, or a part of that if it has settled.
    pub fn run(&mut self, effort: u64) -> Result<(), Undecided> {
        self.part = effort / 100 + 50;
        self.weight = self.weight.min(if self.samples > 0 {
            self.estimate() / self.part as f64
        } else {
            f64::INFINITY
        });
        while self.samples == 0 || self.spent < if self.is_settled() { effort / 3 } else { effort }
        {
            if let Some((task, work)) = self.sample()?.filter(|_| !self.is_settled()) {
                self.compare(&task, work)?;
            }
        }
        Ok(())
    }

    /// Adds to the estimate. Returns the part that it searched, if it reached one, and the work.
    fn sample(&mut self) -> Result<Option<(Task, u64)>, Undecided> {
        let (mut task, mut weight, mut estimate, mut part) = (self.task.clone(), 1.0, 0.0, None);
        let start = self.search.work();
        self.search.start(&task);
        while estimate < 1e4 * HOPELESS {
            let before = self.search.work();
            if weight >= self.weight {
                task = self.search.here();
                if self.search.advance(before + 3 * self.part, self.budget)? == Step::Exhausted {
                    let work = self.search.work() - before;
                    estimate += weight * work as f64;
                    part = Some((task, work));
                    break;
                }
                self.weight = 2.0 * weight;
                self.search.start(&task);
            }
            let before = self.search.work();
            let odds = self.search.descend(&mut self.random, self.budget)?;
            estimate += weight * (self.search.work() - before) as f64;
            let Some(odds) = odds else { break };
            weight *= odds;
        }
        self.spent += self.search.work() - start;
        self.samples += 1;
        self.total += estimate;
        if self.part > 1 && part.as_ref().is_none_or(|part| part.1 < self.part / 3) {
            self.weight = (self.weight / 1.3).min(4.0 * self.estimate() / self.part as f64);
        }
        Ok(part)
    }

    fn compare(&mut self, task: &Task, mut work: u64) -> Result<(), Undecided> {
        let mut rivals = match self.rivals.take() {
            Some(rivals) => rivals,
            None => self.recruit()?,
        };
        if work < self.part / 2 {
            // A rival has to propagate the whole path, which the descent had done already.
            let before = self.search.work();
            self.search.start(task);
            self.search.advance(before + 3 * self.part, self.budget)?;
            work = self.search.work() - before;
            self.spent += work;
        }
        for rival in &mut rivals {
            let before = rival.search.work();
            rival.search.start(task);
            let step = rival.search.advance(before + 2 * work + self.part / 8, self.budget)?;
            let own = rival.search.work() - before;
            self.spent += own;
            rival.own += if step == Step::Paused { own + own / 2 } else { own };
            rival.best += work;
        }
        let verdict = |rival: &Rival| {
            let percent = 100 * rival.own / rival.best.max(1);
            let (_, wins, loses) =
                VERDICTS.into_iter().find(|it| rival.best >= it.0 * self.part)?;
            (percent < wins || percent >= loses).then_some(percent < wins)
        };
        rivals.retain(|rival| verdict(rival) != Some(false));
        let winner = (0..rivals.len())
            .filter(|&at| verdict(&rivals[at]).is_some())
            .min_by_key(|&at| rivals[at].own);
        match winner.map(|at| rivals.swap_remove(at)) {
            Some(winner) => {
                let gain = winner.own.max(1) as f64 / winner.best as f64;
                (self.tactic, self.search) = (winner.tactic, winner.search);
                (self.total, self.samples) = (gain * self.estimate(), 1);
                self.tried.retain(|&tactic| rivals.iter().all(|rival| rival.tactic != tactic));
            }
            None => self.rivals = Some(rivals),
        }
        Ok(())
    }

    /// The tactics that differ from the best in one way, might do better, and have not lost yet.
    fn recruit(&mut self) -> Result<Vec<Rival>, Undecided> {
        let problem = &self.setting.problem;
        let any = |test: &dyn Fn(&Constraint) -> bool| problem.constraints.iter().any(test);
        let has_distinct = any(&|it| matches!(it, Constraint::AllDifferent(_)));
        let has_tables = has_distinct || any(&|it| matches!(it, Constraint::Pairs { .. }));
        let has_covers =
            any(&|it| matches!(it, Constraint::Clause(lits) if branching::is_cover(problem, lits)));
        let strengths = [
            (Strength::Light, has_tables),
            (Strength::Medium, has_tables),
            (Strength::Bounds, has_distinct),
            (Strength::Matching, has_distinct),
        ];
        let orders = [
            (Order::Smallest, true),
            (Order::Declared, true),
            (Order::Weighted, true),
            (Order::Covering, has_covers),
        ];
        let strengths =
            strengths.map(|(strength, is_apt)| (Tactic { strength, ..self.tactic }, is_apt));
        let orders = orders.map(|(order, is_apt)| (Tactic { order, ..self.tactic }, is_apt));
        let mut rivals = Vec::new();
        for (tactic, is_apt) in strengths.into_iter().chain(orders) {
            if is_apt && !self.tried.contains(&tactic) {
                self.tried.push(tactic);
                self.spent += 4 * problem.size() as u64;
                rivals.push(Rival {
                    tactic,
                    search: self.setting.counter(tactic, self.budget)?,
                    own: 0,
                    best: 0,
                });
            }
        }
        Ok(rivals)
    }
}

impl Search {
    /// Moves to a random child of the current node, if it has one, and returns the odds against
    /// that choice. The children are its first branch, the first branch of its second, and so on:
    /// mostly, the values of a variable. Those that leave more open are chosen more often.
    fn descend(&mut self, random: &mut Random, budget: &Budget) -> Result<Option<f64>, Undecided> {
        if !self.settle(budget)? {
            return Ok(None);
        }
        let (mark, depth, cursor) = (self.network.store.mark(), self.path.len(), self.cursor);
        let mut children = Vec::new();
        let mut note = |search: &Self| {
            let size =
                (1.0 + search.branching.openness(&search.network.store, search.cursor)).powi(3);
            children.push((search.path.len() - 1, search.path[search.path.len() - 1], size));
            children.len()
        };
        self.frames.clear();
        while self.branch() {
            let count = if self.settle(budget)? { note(self) } else { 0 };
            if !self.backtrack() || !self.settle(budget)? {
                break;
            }
            if count == MOST_CHILDREN {
                note(self);
                break;
            }
        }
        let total: f64 = children.iter().map(|child| child.2).sum();
        let mut lot = total * random.below(1 << 32) as f64 / (1_u64 << 32) as f64;
        let is_drawn = |child: &(_, _, f64)| {
            lot -= child.2;
            lot < 0.0
        };
        let Some((place, turn, size)) = children.into_iter().find(is_drawn) else {
            return Ok(None);
        };
        self.network.undo(mark);
        self.frames.clear();
        self.path.truncate(place);
        self.path.push(turn);
        let store = &mut self.network.store;
        self.is_alive = self.path[depth..].iter().all(|turn| store.impose(turn.condition).is_ok());
        self.cursor = cursor;
        Ok(Some(total / size))
    }
}
