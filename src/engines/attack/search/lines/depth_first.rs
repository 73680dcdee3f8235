//! Depth-first search for all the lines of a schedule, the shorter ones too.

use rayon::iter::{IntoParallelRefIterator, ParallelIterator};

use super::Schedule;
use crate::engines::attack::Move;
use crate::engines::attack::search::parallel::is_worth_sharing;
use crate::engines::attack::search::{Entry, NodeCounter, Position, Result, Table};
use crate::model::{Goal, Reservation};

/// About what a move of a line takes once it is a string in a list.
const BYTES_PER_MOVE: usize = 128;
/// A node is shared among threads until the lines that lead to its depth are about so many.
const MOST_TASKS: usize = 4096;

/// A lower bound that follows the line being searched. It may only rule out what has no solution.
pub trait Guide<P: Position>: Send + Sync {
    /// Drops moves that lead nowhere, from `start` on.
    fn sift(&mut self, _at: &P, _moves: &mut Vec<P::Move>, _start: usize) {}

    /// Follows a move, unless it leads nowhere.
    fn enter(&mut self, _at: &P, _played: P::Move) -> bool {
        true
    }

    /// Takes back the move that was followed last.
    fn leave(&mut self) {}

    /// Whether the winner's last move could be the next.
    fn may_end(&self) -> bool {
        true
    }

    /// The work done since the last call, in nodes.
    fn take_work(&mut self) -> u64 {
        0
    }

    /// A guide for another thread, from the present position on.
    fn fork(&self) -> Self;
}

impl<P: Position> Guide<P> for () {
    fn fork(&self) {}
}

/// By side to move: no line ends within fewer free moves than this.
#[derive(Clone, Copy, Default)]
pub struct Needed(pub [u16; 2]);

impl Entry for Needed {
    fn merge(self, other: Self) -> Self {
        Self([0, 1].map(|side| self.0[side].max(other.0[side])))
    }

    fn depth(self) -> u32 {
        self.0[0].max(self.0[1]).into()
    }
}

/// Lines in any order, with the memory that they take.
#[derive(Default)]
pub struct Lines {
    lines: Vec<Vec<Move>>,
    memory: Vec<Reservation>,
}

impl Lines {
    pub fn append(&mut self, mut other: Self) {
        if !other.lines.is_empty() {
            self.lines.append(&mut other.lines);
            self.memory.append(&mut other.memory);
        }
    }

    pub fn sorted(mut self) -> Vec<Vec<Move>> {
        self.lines.sort_unstable();
        self.lines.dedup();
        self.lines
    }
}

/// One thread's search.
pub struct LineSearch<'a, P: Position, G> {
    schedule: Schedule,
    table: &'a Table<P, Needed>,
    nodes: NodeCounter<'a>,
    guide: G,
    line: Vec<P::Move>,
    found: Lines,
    /// The moves still to try, of all the positions of the line.
    untried: Vec<P::Move>,
}

impl<'a, P: Position, G: Guide<P>> LineSearch<'a, P, G> {
    pub fn new(
        schedule: Schedule,
        table: &'a Table<P, Needed>,
        nodes: NodeCounter<'a>,
        guide: G,
    ) -> Self {
        let (line, found, untried) = Default::default();
        Self { schedule, table, nodes, guide, line, found, untried }
    }

    pub fn run(mut self, root: &P) -> Result<Lines> {
        let mut endings = Vec::new();
        self.schedule.first_endings(root, &mut |ending| endings.push(ending.to_vec()));
        self.record(root, &endings)?;
        if self.schedule.free_moves > 0 && self.schedule.may_move(root) {
            self.expand(root, self.schedule.free_moves, 1)?;
        }
        Ok(self.found)
    }

    /// Tries each move. `width` is about how many positions there are at this depth.
    fn expand(&mut self, at: &P, left: u16, width: usize) -> Result<()> {
        let start = self.untried.len();
        at.each_move(|played| self.untried.push(played));
        self.guide.sift(at, &mut self.untried, start);
        self.nodes.count::<P>(1 + self.guide.take_work())?;
        let width = width.saturating_mul(self.untried.len() - start);
        for index in start..self.untried.len() {
            if width < MOST_TASKS && left > 2 && is_worth_sharing(self.nodes.budget) {
                self.share(at, index, left - 1, width)?;
                break;
            }
            self.visit(at, self.untried[index], left - 1, width)?;
        }
        self.untried.truncate(start);
        Ok(())
    }

    /// Searches the moves from `start` on, side by side.
    fn share(&mut self, at: &P, start: usize, left: u16, width: usize) -> Result<()> {
        let search = |&played: &P::Move| {
            let (nodes, guide) = (self.nodes.fork(), self.guide.fork());
            let mut helper = Self::new(self.schedule, self.table, nodes, guide);
            helper.line.clone_from(&self.line);
            helper.visit(&at.for_another_thread(), played, left, width).map(|()| helper.found)
        };
        for lines in self.untried[start..].par_iter().map(search).collect::<Result<Vec<_>>>()? {
            self.found.append(lines);
        }
        Ok(())
    }

    #[inline]
    fn visit(&mut self, at: &P, played: P::Move, left: u16, width: usize) -> Result<()> {
        self.nodes.count::<P>(1)?;
        let (after, schedule) = (at.play(played), self.schedule);
        // A mate in one is ruled out sooner than the guide is brought up to date.
        if left == 0 && schedule.goal == Goal::Mate {
            return self.end(&after, played, left);
        }
        let (key, side) = ((left > 1).then(|| after.key()), schedule.parity(left));
        if key.as_ref().is_some_and(|key| left < self.table.get(key).0[side]) {
            return Ok(());
        }
        if !self.guide.enter(at, played) {
            return Ok(());
        }
        let known_lines = self.found.lines.len();
        if schedule.goal == Goal::Mate || schedule.has_reply() || self.guide.may_end() {
            self.end(&after, played, left)?;
        }
        if let Some(next) = (left > 0).then(|| schedule.onward(&after)).flatten() {
            self.line.push(played);
            self.expand(&next, left, width)?;
            self.line.pop();
        }
        self.guide.leave();
        if let Some(key) = key.filter(|_| self.found.lines.len() == known_lines) {
            let mut needed = Needed::default();
            needed.0[side] = left + 1;
            self.table.add(key, needed);
        }
        Ok(())
    }

    #[inline]
    fn end(&mut self, after: &P, played: P::Move, left: u16) -> Result<()> {
        let mut endings = Vec::new();
        self.schedule.endings(after, left, &mut |end| endings.push([&[played], end].concat()));
        if endings.is_empty() { Ok(()) } else { self.record(after, &endings) }
    }

    fn record(&mut self, at: &P, endings: &[Vec<P::Move>]) -> Result<()> {
        if self.found.memory.is_empty() {
            self.found.memory.push(self.nodes.budget.reserve(0)?);
        }
        for ending in endings {
            self.found.memory[0].grow(BYTES_PER_MOVE * (self.line.len() + ending.len()))?;
            let line = self.line.iter().chain(ending).map(|&played| at.describe(played));
            self.found.lines.push(line.collect());
        }
        Ok(())
    }
}
