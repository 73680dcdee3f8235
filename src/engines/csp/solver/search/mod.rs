//! Depth-first search over a [`Network`], which can pause, resume and give work away.

mod branching;
mod tuning;

use super::problem::{Condition, Problem, Var};
use super::propagate::{Network, Strength};
use crate::ground::budget::{Budget, Undecided};
use branching::Branching;
pub use branching::{Order, Values};
pub use tuning::{Estimate, tune};

/// Everything that can be chosen about a depth-first search.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Tactic {
    pub strength: Strength,
    pub order: Order,
    pub values: Values,
}

impl Tactic {
    /// What is tried first, and is enough for most puzzles.
    pub const USUAL: Self =
        Self { strength: Strength::Medium, order: Order::Weighted, values: Values::Ascending };
}

/// Why a search has stopped.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Step {
    Solution,
    Exhausted,
    Paused,
}

/// A part of the search tree.
#[derive(Clone, Debug)]
pub struct Task {
    pub conditions: Vec<Condition>,
    /// How many solutions each of its own stands for.
    pub multiplier: u128,
}

impl Task {
    pub fn new(conditions: Vec<Condition>) -> Self {
        Self { conditions, multiplier: 1 }
    }
}

/// A node whose second branch is still to come.
#[derive(Clone, Copy)]
struct Frame {
    mark: usize,
    /// The place of its first branch in the path.
    depth: usize,
    cursor: usize,
    /// The second branch's share of the whole tree.
    share: f32,
    multiplier: u128,
}

pub struct Search {
    network: Network,
    branching: Branching,
    /// The store's mark at the root, unless that has failed.
    root: Option<usize>,
    /// The conditions that lead to the current node.
    path: Vec<Condition>,
    /// Conditions imposed again at each node.
    standing: Vec<Condition>,
    frames: Vec<Frame>,
    cursor: usize,
    share: f32,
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
            network,
            branching: Branching::new(problem, tactic.order, tactic.values),
            root,
            path: Vec::new(),
            standing: Vec::new(),
            frames: Vec::new(),
            cursor: 0,
            share: 1.0,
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
        (self.cursor, self.share, self.is_alive) = (0, 1.0, self.root.is_some());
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
        self.path.clone_from(&task.conditions);
        self.standing.clear();
        let store = &mut self.network.store;
        for &condition in &task.conditions {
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

    /// A guess at the share of the tree that has been searched.
    pub fn progress(&self) -> f64 {
        let left: f64 = self.frames.iter().map(|frame| f64::from(frame.share)).sum();
        (1.0 - left - f64::from(self.share)).max(0.0)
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
                while self.frames.pop_if(|frame| !self.branching.is_leading(frame.cursor)).is_some()
                {
                }
                self.is_alive = false;
                if !self.is_counting {
                    break Step::Solution;
                }
                self.tally = self.tally.saturating_add(self.multiplier);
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
            self.is_alive = self.standing.iter().all(|&condition| store.impose(condition).is_ok());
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
        } else {
            let (condition, share) = self.branching.divide(var, &mut self.network.store);
            self.frames.push(Frame {
                mark: self.network.store.mark(),
                depth: self.path.len(),
                cursor: self.cursor,
                share: self.share * (1.0 - share),
                multiplier: self.multiplier,
            });
            // Arithmetic on numbers too small to be normal is slow.
            self.share = (self.share * share).max(1e-30);
            condition
        };
        self.take(condition);
        true
    }

    #[inline]
    fn take(&mut self, condition: Condition) {
        self.path.push(condition);
        self.is_alive = self.network.store.impose(condition).is_ok();
    }

    /// Takes the second branch of the deepest node that has one.
    #[inline]
    fn backtrack(&mut self) -> bool {
        let Some(frame) = self.frames.pop() else { return false };
        self.network.undo(frame.mark);
        (self.cursor, self.share, self.multiplier) = (frame.cursor, frame.share, frame.multiplier);
        let condition = !self.path[frame.depth];
        self.path.truncate(frame.depth);
        self.take(condition);
        true
    }

    /// Gives away the second branch of the highest node, which this search then leaves out.
    pub fn donate(&mut self) -> Option<Task> {
        self.frames.first().filter(|frame| self.branching.is_leading(frame.cursor))?;
        let frame = self.frames.remove(0);
        let mut conditions = self.path[..frame.depth].to_vec();
        conditions.push(!self.path[frame.depth]);
        Some(Task { conditions, multiplier: frame.multiplier })
    }
}
