//! One pattern database (Culberson and Schaeffer, 1998): how many moves of its own a pattern of
//! tiles needs to get home.
//!
//! Every move changes that distance by exactly 1, so its second-lowest bit is enough to tell
//! whether it rose or fell. That bit is all that is stored.

use std::sync::Arc;

use super::format::HEADER;
use super::partition::Pattern;
use super::permutations::order_of;
use super::placements::{Placements, Transition};
use crate::engines::sliding::grid::Cell;
use crate::model::Reservation;

pub struct PatternDatabase {
    pub(super) pattern: Pattern,
    pub(super) placements: Arc<Placements>,
    /// As in its file, header and all.
    pub(super) bytes: Vec<u8>,
    pub(super) _memory: Reservation,
}

/// A pattern's placement and order, and its distance from home, in one word.
#[derive(Clone, Copy, Default)]
pub struct Entry(u64);

impl Entry {
    fn new(placement: usize, order: usize, distance: u16) -> Self {
        Self((placement as u64) << 32 | (order as u64) << 16 | u64::from(distance))
    }

    fn placement(self) -> usize {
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

impl PatternDatabase {
    pub fn reader(&self) -> Reader<'_> {
        Reader {
            transitions: &self.placements.transitions,
            shifted: &self.placements.orders.shifted,
            bits: &self.bytes[HEADER..],
            edges: self.placements.edges.len(),
            orders: self.placements.orders.count,
            bytes_per_placement: self.placements.bytes_each(),
        }
    }

    /// The number of the edge between two neighbouring cells.
    pub fn edge(&self, a: Cell, b: Cell) -> u8 {
        self.placements.edges.iter().take_while(|&&edge| edge != (a.min(b), a.max(b))).count() as u8
    }

    /// The entry for the pattern's tiles, given as cell and home, on a solvable board.
    pub fn locate(&self, mut tiles: Vec<(Cell, Cell)>, blank: Cell) -> Entry {
        tiles.sort_unstable();
        let cover = tiles.iter().map(|(cell, _)| 1 << cell).sum();
        let homes: Vec<Cell> = tiles.iter().map(|&(_, home)| home).collect();
        let (placement, order) = (self.placements.placement(cover, blank), order_of(&homes));
        // The distance modulo 4 is known, which is enough to walk downhill and count the steps.
        let reader = self.reader();
        let grid = self.pattern.grid;
        let odd = tiles.iter().map(|&(cell, home)| grid.distance(cell, home)).sum::<usize>() % 2;
        let state = Entry::new(placement, order, 0);
        let high = 0x8000 + 2 * state.bit(*reader.byte(state)) as u16 + odd as u16;
        let downhill = |&entry: &Entry| {
            let exits = self.placements.exits(entry.placement());
            let crossed = exits.map(|next| reader.cross(entry, next));
            let mut beside = crossed.map(|next| next.settle(*reader.byte(next)));
            beside.find(|next| next.distance() < entry.distance())
        };
        let steps = std::iter::successors(downhill(&Entry::new(placement, order, high)), downhill);
        Entry::new(placement, order, steps.take(0x4000).count() as u16)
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
    bytes_per_placement: usize,
}

/// A move is looked up in steps, so that a search can do the slow reads of many moves together.
impl<'a> Reader<'a> {
    /// Where to read what happens when one of the pattern's tiles crosses an edge.
    #[inline]
    pub fn transition(&self, entry: Entry, edge: u8) -> &'a Transition {
        &self.transitions[entry.placement() * self.edges + usize::from(edge)]
    }

    /// The state after a transition, still at the old distance.
    #[inline]
    pub fn cross(&self, entry: Entry, next: Transition) -> Entry {
        let order = self.shifted[next.shift() * self.orders + entry.order()];
        Entry::new(next.placement(), usize::from(order), entry.distance())
    }

    /// Where to read the byte that holds a state's bit.
    #[inline]
    pub fn byte(&self, entry: Entry) -> &'a u8 {
        &self.bits[entry.placement() * self.bytes_per_placement + entry.order() / 8]
    }
}
