//! A breadth-first pass before the search for lines, which can be run a little at a time.
//!
//! It finds how soon each position can be reached, and how soon any line can end. A position that
//! is reached after g moves then needs at least that length less g, so in a sound problem the
//! search expands each position once, however long the play. It also tells what that will cost.

use rustc_hash::FxHashMap;

use super::Schedule;
use super::depth_first::Needed;
use crate::engines::attack::search::{Position, Result, Table};
use crate::model::{Budget, Reservation};

const MOST_BYTES: usize = 512 << 20;
const POSITIONS_PER_RESERVATION: usize = 1024;

pub struct Survey<P: Position> {
    schedule: Schedule,
    /// By side to move: the free moves that lead to each position.
    earliest: [FxHashMap<P::Key, u16>; 2],
    /// What is left of the positions after `depth` moves, and those after one more.
    layer: Vec<P>,
    next_layer: Vec<P>,
    depth: u16,
    /// The fewest free moves of any line, once one has been seen.
    shortest: Option<u16>,
    expanded: u64,
    moves_made: u64,
    memory: Reservation,
    position_bytes: usize,
    /// How many more positions there is memory for.
    room: usize,
}

impl<P: Position> Survey<P> {
    pub fn new(root: &P, schedule: Schedule, budget: &Budget) -> Result<Self> {
        // A map is at worst half full, and is there twice while it grows.
        let position_bytes = 3 * size_of::<(P::Key, u16)>() + size_of::<P>() + root.heap_bytes();
        Ok(Self {
            schedule,
            earliest: Default::default(),
            layer: Vec::from_iter(schedule.may_move(root).then(|| root.clone())),
            next_layer: Vec::new(),
            depth: 0,
            shortest: None,
            expanded: 0,
            moves_made: 0,
            memory: budget.reserve(0)?,
            position_bytes,
            room: MOST_BYTES.min(budget.memory_left() / 4) / position_bytes,
        })
    }

    /// The last moves are left to the search, which need not store their positions.
    fn is_finished(&self) -> bool {
        let spared = if self.schedule.is_series() { 1 } else { 2 };
        self.layer.is_empty() || self.depth + spared >= self.schedule.free_moves
    }

    /// About how many nodes the survey and the search take together, if the survey is finished.
    pub fn cost(&self) -> Option<u64> {
        let branching = self.moves_made.checked_div(self.expanded).unwrap_or(0) + 1;
        let rest = branching.saturating_pow((self.schedule.free_moves - self.depth).into());
        let rest = rest.saturating_mul(self.layer.len() as u64);
        (self.is_finished() && self.room > 0).then(|| rest.saturating_add(2 * self.moves_made))
    }

    /// Goes on until it has made this many moves in all, or is finished, or has no more room.
    pub fn advance(&mut self, moves: u64, budget: &Budget) -> Result<()> {
        while self.moves_made < moves && self.room > 0 && !self.is_finished() {
            let Some(at) = self.layer.pop() else { break };
            let before = self.moves_made;
            at.each_move(|played| self.visit(&at.play(played)));
            self.expanded += 1;
            if self.layer.is_empty() && self.room > 0 {
                self.layer = std::mem::take(&mut self.next_layer);
                self.depth += 1;
            }
            budget.spend(self.moves_made - before)?;
        }
        Ok(())
    }

    fn visit(&mut self, after: &P) {
        self.moves_made += 1;
        let (depth, schedule) = (self.depth + 1, self.schedule);
        let left = schedule.free_moves - depth;
        let earliest = &mut self.earliest[schedule.parity(left)];
        let known = earliest.len();
        earliest.entry(after.key()).or_insert(depth);
        if earliest.len() == known {
            return;
        }
        if self.shortest.is_none() {
            schedule.endings(after, left, &mut |_| self.shortest = Some(depth));
        }
        self.next_layer.extend(schedule.onward(after));
        let bytes = POSITIONS_PER_RESERVATION * self.position_bytes;
        let is_due = known % POSITIONS_PER_RESERVATION == POSITIONS_PER_RESERVATION - 1;
        let fits = !is_due || self.memory.grow(bytes).is_ok();
        self.room = if fits { self.room.saturating_sub(1) } else { 0 };
    }

    /// Whether it has seen every position that can be reached, and no line ends in any.
    pub fn is_barren(&self) -> bool {
        self.layer.is_empty() && self.room > 0 && self.shortest.is_none()
    }

    /// What it has proved, finished or not.
    pub fn into_table(self, root: &P, budget: &Budget) -> Result<Table<P, Needed>> {
        let unseen = if self.is_barren() { u16::MAX } else { self.depth + 1 };
        let shortest = self.shortest.unwrap_or(unseen);
        drop((self.layer, self.next_layer));
        let table = Table::new(root, budget);
        for (side, earliest) in self.earliest.into_iter().enumerate() {
            for (key, depth) in earliest.into_iter().filter(|&(_, depth)| depth + 2 < shortest) {
                budget.check()?;
                let mut needed = Needed::default();
                needed.0[side] = shortest - depth;
                table.add(key, needed);
            }
        }
        Ok(table)
    }
}
