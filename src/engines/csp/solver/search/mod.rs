//! Depth-first search over a [`Network`], which can pause, resume and give work away.

mod alike;
mod branching;
mod mirrors;
mod setting;
mod tuning;

use super::problem::{Condition, Problem, Var};
use super::propagate::{Network, Strength};
use crate::model::budget::{Budget, Undecided};
use alike::AlikeValues;
use branching::Branching;
pub use branching::{Order, Values};
use mirrors::Mirrors;
pub use setting::Setting;
pub use tuning::Tuner;

/// Everything that can be chosen about a depth-first search.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Tactic {
    pub strength: Strength,
    pub order: Order,
}

impl Tactic {
    /// What is tried first, and is enough for most puzzles.
    pub const USUAL: Self = Self { strength: Strength::Medium, order: Order::Weighted };
    /// What a long search of the whole tree starts from.
    pub const FIRST_FAIL: Self = Self { strength: Strength::Medium, order: Order::Smallest };
}

/// Why a search has stopped.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Step {
    Solution,
    Exhausted,
    Paused,
}

/// One step of a path through the tree.
#[derive(Clone, Copy, Debug)]
struct Turn {
    condition: Condition,
    /// Whether it is a second branch, whose first is searched elsewhere.
    is_refutation: bool,
}

impl Turn {
    fn opposite(self) -> Self {
        Self { condition: !self.condition, is_refutation: true }
    }
}

/// A part of the search tree.
#[derive(Clone, Debug)]
pub struct Task {
    path: Vec<Turn>,
    /// How many solutions each of its own stands for.
    multiplier: u128,
}

impl Task {
    pub fn assuming(conditions: &[Condition]) -> Self {
        let path = conditions.iter().map(|&condition| Turn { condition, is_refutation: false });
        Self { path: path.collect(), multiplier: 1 }
    }

    pub fn whole() -> Self {
        Self::assuming(&[])
    }
}

/// A node whose second branch is still to come.
#[derive(Clone, Copy)]
struct Frame {
    mark: usize,
    /// The place of its first branch in the path.
    depth: usize,
    cursor: usize,
    multiplier: u128,
}

pub struct Search {
    network: Network,
    branching: Branching,
    alike: AlikeValues,
    mirrors: Option<Mirrors>,
    /// The store's mark at the root, unless that has failed.
    root: Option<usize>,
    path: Vec<Turn>,
    /// Conditions imposed again at each node.
    standing: Vec<Condition>,
    frames: Vec<Frame>,
    cursor: usize,
    is_alive: bool,
    /// Whether solutions are added to `tally`, not reported one by one.
    pub is_counting: bool,
    pub tally: u128,
    /// How many solutions the current one stands for.
    multiplier: u128,
    pub failures: u64,
}

impl Search {
    /// A search of the whole problem. Its solutions differ in their visible variables if
    /// `distinct`; otherwise it is free to branch on hidden ones first.
    pub fn new(
        problem: &Problem,
        tactic: Tactic,
        distinct: bool,
        budget: &Budget,
    ) -> Result<Self, Undecided> {
        let mut network = Network::new(problem, tactic.strength, budget)?;
        let root = network.propagate(budget)?.then(|| network.store.mark());
        let mut search = Self {
            alike: AlikeValues::new(problem, &network.store),
            network,
            branching: Branching::new(problem, tactic.order),
            mirrors: None,
            root,
            path: Vec::new(),
            standing: Vec::new(),
            frames: Vec::new(),
            cursor: 0,
            is_alive: root.is_some(),
            is_counting: false,
            tally: 0,
            multiplier: 1,
            failures: 0,
        };
        search.focus(problem, problem.declared(), distinct);
        Ok(search)
    }

    /// Branches on these variables only, which no constraint ties to the others.
    pub fn focus(&mut self, problem: &Problem, vars: impl Iterator<Item = Var>, distinct: bool) {
        self.rewind();
        let open = vars.filter(|&var| !self.network.store.is_fixed(var));
        let (leading, trailing): (Vec<_>, Vec<_>) =
            open.partition(|&var| !distinct || problem.is_visible(var));
        self.branching.focus(&leading, &trailing);
    }

    fn rewind(&mut self) {
        if let Some(root) = self.root {
            self.network.undo(root);
        }
        self.frames.clear();
        (self.cursor, self.is_alive) = (0, self.root.is_some());
    }

    /// The problem with what propagation at the root has removed, unless that has failed.
    pub fn narrowed(&mut self, problem: &Problem) -> Option<Problem> {
        self.rewind();
        self.root.map(|_| self.network.narrowed(problem))
    }

    /// Starts again, on one part of the tree.
    pub fn start(&mut self, task: &Task) {
        self.rewind();
        self.multiplier = task.multiplier;
        self.path.clone_from(&task.path);
        self.standing.clear();
        let store = &mut self.network.store;
        for &Turn { condition, .. } in &task.path {
            self.is_alive = self.is_alive && store.impose(condition).is_ok();
            if matches!(condition, Condition::IsNot(var, _) if !store.is_listed(var)) {
                self.standing.push(condition);
            }
        }
    }

    /// Starts again with ties broken differently.
    pub fn restart(&mut self, task: &Task) {
        self.branching.restart();
        self.start(task);
    }

    /// Adds an upper bound to what is left of the search, in place of any before it.
    pub fn tighten(&mut self, var: Var, most: i64) {
        self.standing.retain(|condition| !matches!(condition, Condition::AtMost(..)));
        self.standing.push(Condition::AtMost(var, most));
    }

    pub fn choose_values(&mut self, values: Values) {
        self.branching.values = values;
    }

    /// Prefers the values of this solution, where the tactic varies them.
    pub fn follow(&mut self, solution: &[i64]) {
        self.branching.guide = solution.to_vec();
    }

    pub fn work(&self) -> u64 {
        self.network.store.work
    }

    /// The value of every variable, just after [`Step::Solution`].
    pub fn solution(&self, problem: &Problem) -> Vec<i64> {
        (0..problem.domains.len() as u32).map(|var| self.network.store.bounds(Var(var)).0).collect()
    }

    /// Searches until the next solution, or until its work has reached `limit`.
    pub fn advance(&mut self, limit: u64, budget: &Budget) -> Result<Step, Undecided> {
        let mut nodes = 0;
        let step = loop {
            if !self.is_alive && !self.backtrack() {
                break Step::Exhausted;
            }
            if self.network.store.work >= limit {
                break Step::Paused;
            }
            nodes += 1;
            if nodes % 1024 == 0 {
                budget.spend(std::mem::take(&mut nodes))?;
            }
            if self.settle(budget)? && !self.branch() {
                self.frames.truncate(self.leading_frames());
                self.is_alive = false;
                if !self.is_counting {
                    break Step::Solution;
                }
                let orbit = self.mirrors.as_ref().map(|it| it.orbit_size(&self.network.store));
                self.tally = self.tally.saturating_add(orbit.unwrap_or(self.multiplier));
            }
        };
        budget.spend(nodes).map(|()| step)
    }

    /// Propagates at the current node, and says whether it survives.
    #[inline]
    fn settle(&mut self, budget: &Budget) -> Result<bool, Undecided> {
        self.network.store.work += 6;
        while self.is_alive {
            if !self.network.propagate(budget)? {
                self.branching.learn_from_failure(&self.network);
                self.is_alive = false;
                break;
            }
            let store = &mut self.network.store;
            self.is_alive = self.standing.iter().all(|&condition| store.impose(condition).is_ok())
                && self.mirrors.as_mut().is_none_or(|it| it.prune(&self.path, store));
            if self.is_alive && self.network.is_settled() {
                return Ok(true);
            }
        }
        self.failures += 1;
        Ok(false)
    }

    /// Takes the first branch of the current node, unless it is a solution.
    #[inline]
    fn branch(&mut self) -> bool {
        let Some(var) = self.branching.select(&mut self.network.store, &mut self.cursor) else {
            return false;
        };
        let condition = if self.is_counting && self.network.is_free(var) {
            let store = &self.network.store;
            if self.branching.is_leading(self.cursor) {
                self.multiplier = self.multiplier.saturating_mul(store.exact_size(var).into());
            }
            Condition::Is(var, store.bounds(var).0)
        } else if let Some(lit) = self.alike.worth_trying(var, &mut self.network.store) {
            Condition::Holds(lit)
        } else {
            let condition = self.branching.divide(var, &mut self.network.store);
            self.frames.push(Frame {
                mark: self.network.store.mark(),
                depth: self.path.len(),
                cursor: self.cursor,
                multiplier: self.multiplier,
            });
            condition
        };
        self.take(Turn { condition, is_refutation: false });
        true
    }

    #[inline]
    fn take(&mut self, turn: Turn) {
        self.path.push(turn);
        self.is_alive = self.network.store.impose(turn.condition).is_ok();
    }

    /// Takes the second branch of the deepest node that has one.
    #[inline]
    fn backtrack(&mut self) -> bool {
        let Some(frame) = self.frames.pop() else { return false };
        self.network.undo(frame.mark);
        (self.cursor, self.multiplier) = (frame.cursor, frame.multiplier);
        let turn = self.path[frame.depth].opposite();
        self.path.truncate(frame.depth);
        self.take(turn);
        true
    }

    /// How many frames come before those that only look for values of the hidden variables.
    fn leading_frames(&self) -> usize {
        self.frames
            .iter()
            .rposition(|it| self.branching.is_leading(it.cursor))
            .map_or(0, |at| at + 1)
    }

    fn here(&self) -> Task {
        Task { path: self.path.clone(), multiplier: self.multiplier }
    }

    /// Gives away the second branch of the highest node, which this search then leaves out.
    pub fn donate(&mut self) -> Option<Task> {
        self.frames.first().filter(|frame| self.branching.is_leading(frame.cursor))?;
        let frame = self.frames.remove(0);
        let mut path = self.path[..frame.depth].to_vec();
        path.push(self.path[frame.depth].opposite());
        Some(Task { path, multiplier: frame.multiplier })
    }

    /// What is left of a search that has paused, the next part last.
    pub fn into_tasks(mut self) -> Vec<Task> {
        let mut tasks: Vec<Task> = std::iter::from_fn(|| self.donate()).collect();
        if let Some(frame) = self.frames.first() {
            self.path.truncate(frame.depth);
        }
        tasks.push(self.here());
        tasks
    }
}
