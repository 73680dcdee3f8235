//! One pass of IDA* (Korf, 1985): every solution of exactly some length, in dictionary order,
//! shared among threads.

use std::sync::Mutex;
use std::sync::atomic::{AtomicU64, AtomicUsize, Ordering::Relaxed};

use crate::engines::sliding::grid::Direction;
use crate::engines::sliding::parallel;
use crate::engines::sliding::pdb::Tables;
use crate::engines::sliding::pruner::{Move, Pruner};
use crate::model::{Budget, Undecided};

/// A board's tree of moves, cut by a lower bound that is 0 only at the goal.
pub trait Tree: Sync {
    /// What a thread keeps from one walk to the next.
    type Scratch: Default;

    /// The bound at the start. It has the parity of every solution's length.
    fn estimate(&self) -> u32;

    /// Shows `walk` each of its paths in dictionary order, for as long as it says to go on.
    fn explore(&self, walk: &mut Walk, scratch: &mut Self::Scratch);
}

/// Why a pass ended before it had an answer.
#[derive(Clone, Copy, Debug)]
pub enum Halt {
    Undecided(Undecided),
    /// It has generated as many nodes as it was allowed.
    NodeLimit,
}

/// What a pass looks for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Want {
    First,
    Count,
}

#[derive(Default)]
pub struct Found {
    pub first: Option<Vec<Direction>>,
    pub count: u64,
}

/// The first moves of a path.
type Prefix = Vec<Move>;

/// Nodes between two looks at the budget.
const POLL: u64 = 4096;
/// Subtrees for each thread: enough that none waits long for the last.
const SUBTREES: usize = 1500;

pub struct Search<'a> {
    pub pruner: &'a Pruner,
    pub want: Want,
    pub budget: &'a Budget,
    /// Past its limit, a search goes on while another is building tables, rather than wait.
    pub tables: &'a Tables,
    pub node_limit: u64,
    pub nodes: AtomicU64,
}

impl Search<'_> {
    /// `length` is at least 1, and no solution is shorter.
    pub fn pass(&self, tree: &impl Tree, length: u32, threads: usize) -> Result<Found, Halt> {
        let (pruner, length) = (self.pruner, length as usize);
        let prefixes = self.split(tree, length, threads)?;
        let earliest = AtomicUsize::new(usize::MAX);
        let count = AtomicU64::new(0);
        let first = Mutex::new(None);
        let wanted = prefixes.iter().enumerate().take_while(|it| it.0 < earliest.load(Relaxed));
        // A halted thread may have left an earlier solution unseen, so its halt comes first.
        parallel::try_for_each(wanted, threads, |scratch, (index, prefix)| {
            let overtaken = &|| earliest.load(Relaxed) < index;
            let arrive = &mut |path: &[Move]| {
                count.fetch_add(1, Relaxed);
                if self.want == Want::First
                    && let Ok(mut first) = first.lock()
                    && index < earliest.fetch_min(index, Relaxed)
                {
                    *first = Some(path.iter().map(|step| step.direction).collect());
                }
                self.want == Want::Count
            };
            let (search, depth, nodes, halt) = (self, length, 0, None);
            let walk =
                Walk { pruner, prefix, depth, length, arrive, search, overtaken, nodes, halt };
            walk.through(tree, scratch)
        })?;
        Ok(Found { first: first.into_inner().unwrap_or_default(), count: count.into_inner() })
    }

    /// Openings that between them begin every solution, in dictionary order.
    fn split(&self, tree: &impl Tree, length: usize, threads: usize) -> Result<Vec<Prefix>, Halt> {
        let wanted = if threads > 1 { threads * SUBTREES } else { 1 };
        let mut prefixes = vec![Vec::new()];
        let mut scratch = Default::default();
        for depth in (2..length).step_by(2) {
            if prefixes.is_empty() || prefixes.len() >= wanted {
                break;
            }
            prefixes.clear();
            let arrive = &mut |path: &[Move]| {
                prefixes.push(path.to_vec());
                true
            };
            let (pruner, search, prefix, overtaken) = (self.pruner, self, &[], &|| false);
            Walk { pruner, prefix, depth, length, arrive, search, overtaken, nodes: 0, halt: None }
                .through(tree, &mut scratch)?;
        }
        Ok(prefixes)
    }
}

/// One thread's task: the paths of `depth` moves through `prefix` that could end in `length`.
pub struct Walk<'a> {
    pub pruner: &'a Pruner,
    pub prefix: &'a [Move],
    pub depth: usize,
    pub length: usize,
    /// Hears of each path, and says whether to go on.
    pub arrive: &'a mut dyn FnMut(&[Move]) -> bool,
    search: &'a Search<'a>,
    overtaken: &'a dyn Fn() -> bool,
    nodes: u64,
    halt: Option<Halt>,
}

impl Walk<'_> {
    fn through<T: Tree>(mut self, tree: &T, scratch: &mut T::Scratch) -> Result<(), Halt> {
        self.poll();
        if self.halt.is_none() {
            tree.explore(&mut self, scratch);
        }
        let halt = self.halt;
        self.poll();
        halt.map_or(Ok(()), Err)
    }

    /// Counts generated nodes, and says whether to go on.
    #[inline]
    pub fn spend(&mut self, nodes: usize) -> bool {
        self.nodes += nodes as u64;
        self.nodes < POLL || self.poll()
    }

    #[cold]
    fn poll(&mut self) -> bool {
        let nodes = std::mem::take(&mut self.nodes);
        let total = self.search.nodes.fetch_add(nodes, Relaxed) + nodes;
        self.halt = match self.search.budget.spend(nodes) {
            Err(why) => Some(Halt::Undecided(why)),
            Ok(()) if total <= self.search.node_limit || self.search.tables.is_upgrading() => None,
            Ok(()) => Some(Halt::NodeLimit),
        };
        self.halt.is_none() && !(self.overtaken)()
    }
}
