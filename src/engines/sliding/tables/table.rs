//! One pattern database: how many moves of its own a pattern of tiles needs to get home.
//!
//! Every move changes that distance by exactly 1, so its second-lowest bit is enough to tell
//! whether it rose or fell. That bit is all that is stored.

use std::sync::Arc;

use super::cohorts::{Cohorts, Mask, Transition};
use super::format::HEADER;
use super::orders::order_of;
use crate::engines::sliding::grid::{Cell, Grid};
use crate::model::budget::Reservation;

/// What a table is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Pattern {
    /// Upright.
    pub grid: Grid,
    /// The tiles' goal cells.
    pub homes: Mask,
    /// The lowest cell of the region that the blank ends in.
    pub blank: Cell,
}

impl Pattern {
    pub fn tiles(self) -> usize {
        self.homes.count_ones() as usize
    }
}

pub struct Table {
    pub(super) pattern: Pattern,
    pub(super) cohorts: Arc<Cohorts>,
    /// As in its file, header and all.
    pub(super) bytes: Vec<u8>,
    pub(super) _memory: Reservation,
}

/// A pattern's cohort and order, and its distance from home, in one word.
#[derive(Clone, Copy, Default)]
pub struct Entry(u64);

impl Entry {
    fn new(cohort: usize, order: usize, distance: u16) -> Self {
        Self((cohort as u64) << 32 | (order as u64) << 16 | u64::from(distance))
    }

    fn cohort(self) -> usize {
        (self.0 >> 32) as usize
    }

    fn order(self) -> usize {
        usize::from((self.0 >> 16) as u16)
    }

    pub fn distance(self) -> u16 {
        self.0 as u16
    }

    fn bit(self, byte: u8) -> u64 {
        u64::from(byte) >> (self.order() % 8) & 1
    }

    /// Brings the distance up to date after a move, given the new state's byte.
    #[inline]
    pub fn settle(self, byte: u8) -> Self {
        let risen = self.0 + 1;
        Self(risen - ((risen ^ self.bit(byte) << 1) & 2))
    }
}

impl Table {
    pub fn reader(&self) -> Reader<'_> {
        Reader {
            transitions: &self.cohorts.transitions,
            shifted: &self.cohorts.orders.shifted,
            bits: &self.bytes[HEADER..],
            edges: self.cohorts.edges.len(),
            orders: self.cohorts.orders.count,
            bytes_per_cohort: self.cohorts.bytes_each(),
        }
    }

    /// The number of the edge between two neighbouring cells.
    pub fn edge(&self, a: Cell, b: Cell) -> u8 {
        self.cohorts.edges.iter().take_while(|&&edge| edge != (a.min(b), a.max(b))).count() as u8
    }

    /// The entry for the pattern's tiles, given as cell and home, on a solvable board.
    pub fn locate(&self, mut tiles: Vec<(Cell, Cell)>, blank: Cell) -> Entry {
        tiles.sort_unstable();
        let cover = tiles.iter().map(|(cell, _)| 1 << cell).sum();
        let homes: Vec<Cell> = tiles.iter().map(|&(_, home)| home).collect();
        let (cohort, order) = (self.cohorts.cohort(cover, blank), order_of(&homes));
        // The distance modulo 4 is known, which is enough to walk downhill and count the steps.
        let reader = self.reader();
        let grid = self.pattern.grid;
        let odd = tiles.iter().map(|&(cell, home)| grid.distance(cell, home)).sum::<usize>() % 2;
        let state = Entry::new(cohort, order, 0);
        let high = 0x8000 + 2 * state.bit(*reader.byte(state)) as u16 + odd as u16;
        let downhill = |&entry: &Entry| {
            let exits = self.cohorts.exits(entry.cohort());
            let crossed = exits.map(|next| reader.cross(entry, next));
            let mut beside = crossed.map(|next| next.settle(*reader.byte(next)));
            beside.find(|next| next.distance() < entry.distance())
        };
        let steps = std::iter::successors(downhill(&Entry::new(cohort, order, high)), downhill);
        Entry::new(cohort, order, steps.take(0x4000).count() as u16)
    }
}

/// A table's arrays, laid out for the search's inner loop.
#[derive(Clone, Copy)]
pub struct Reader<'a> {
    transitions: &'a [Transition],
    shifted: &'a [u16],
    bits: &'a [u8],
    edges: usize,
    orders: usize,
    bytes_per_cohort: usize,
}

/// A move is looked up in steps, so that a search can do the slow reads of many moves together.
impl<'a> Reader<'a> {
    /// Where to read what happens when one of the pattern's tiles crosses an edge.
    #[inline]
    pub fn transition(&self, entry: Entry, edge: u8) -> &'a Transition {
        &self.transitions[entry.cohort() * self.edges + usize::from(edge)]
    }

    /// The state after a transition, still at the old distance.
    #[inline]
    pub fn cross(&self, entry: Entry, next: Transition) -> Entry {
        let order = self.shifted[next.shift() * self.orders + entry.order()];
        Entry::new(next.cohort(), usize::from(order), entry.distance())
    }

    /// Where to read the byte that holds a state's bit.
    #[inline]
    pub fn byte(&self, entry: Entry) -> &'a u8 {
        &self.bits[entry.cohort() * self.bytes_per_cohort + entry.order() / 8]
    }
}
