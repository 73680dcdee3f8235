//! The positions that a search has met, packed and numbered in order of arrival.

use std::hash::BuildHasher;

use hashbrown::HashTable;
use hashbrown::hash_table::Entry;
use rustc_hash::FxBuildHasher;

use super::moves::Move;
use crate::engines::sliding::grid::Cell;
use crate::engines::sliding::puzzle::{Puzzle, Rules};
use crate::model::{Budget, Decided, Reservation, Undecided};

/// A position's number. The start is the first.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Position(pub u32);

impl Position {
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

/// Each position is its anchors, sorted within each class, at a fixed number of bits each.
pub struct Store<'a> {
    rules: &'a Rules,
    budget: &'a Budget,
    bits: usize,
    /// Anchors to a word, and words to a position.
    per_word: usize,
    words: usize,
    packed: Vec<u64>,
    index: HashTable<Position>,
    /// What the caller keeps for each position, in bytes.
    extra: usize,
    memory: Reservation,
    anchors: Vec<Cell>,
    key: Vec<u64>,
}

impl<'a> Store<'a> {
    pub fn new(puzzle: &'a Puzzle, extra: usize, budget: &'a Budget) -> Decided<Self> {
        let (rules, start) = (puzzle.rules(), puzzle.anchors());
        let bits = rules.grid.cells().next_power_of_two().ilog2().max(1) as usize;
        let per_word = 64 / bits;
        let mut store = Self {
            rules,
            budget,
            bits,
            per_word,
            words: start.len().div_ceil(per_word),
            packed: Vec::new(),
            index: HashTable::new(),
            extra,
            memory: budget.reserve(0)?,
            anchors: start.to_vec(),
            key: Vec::new(),
        };
        for class in &rules.classes {
            store.anchors[class.members.clone()].sort_unstable();
        }
        store.insert()?;
        Ok(store)
    }

    pub fn len(&self) -> usize {
        self.index.len()
    }

    pub fn unpack(&self, position: Position, anchors: &mut [Cell]) {
        let words = &self.packed[position.index() * self.words..];
        for (anchors, &word) in anchors.chunks_mut(self.per_word).zip(words) {
            for (place, anchor) in anchors.iter_mut().enumerate() {
                *anchor = (word >> (place * self.bits)) as usize & ((1 << self.bits) - 1);
            }
        }
    }

    /// The position that a move leads to from unpacked anchors, and whether it is new.
    pub fn reach(&mut self, anchors: &[Cell], mv: Move) -> Decided<(Position, bool)> {
        self.anchors.copy_from_slice(anchors);
        self.anchors[mv.piece.0] = mv.to;
        self.anchors[self.rules.class(mv.piece).members.clone()].sort_unstable();
        self.insert()
    }

    /// The anchors of the position last reached.
    pub fn reached(&self) -> &[Cell] {
        &self.anchors
    }

    fn insert(&mut self) -> Decided<(Position, bool)> {
        if self.index.len() == self.index.capacity() {
            self.grow()?;
        }
        let pack =
            |cells: &[Cell]| cells.iter().rfold(0, |word, &it| word << self.bits | it as u64);
        self.key.clear();
        self.key.extend(self.anchors.chunks(self.per_word).map(pack));
        let fresh = Position(self.index.len() as u32);
        let key_of = |at: &Position| &self.packed[at.index() * self.words..][..self.words];
        let same = |at: &Position| key_of(at).iter().zip(&self.key).all(|(a, b)| a == b);
        match self.index.entry(hash(&self.key), same, |position| hash(key_of(position))) {
            Entry::Occupied(entry) => Ok((*entry.get(), false)),
            Entry::Vacant(entry) => {
                entry.insert(fresh);
                self.packed.extend_from_slice(&self.key);
                Ok((fresh, true))
            }
        }
    }

    /// Doubles the room by hand, so that the memory is claimed first and the budget is heeded.
    fn grow(&mut self) -> Decided<()> {
        const INDEX_BYTES: usize = 6;
        let count = self.index.len();
        let added = count.max(56);
        if count + added > u32::MAX as usize {
            return Err(Undecided::Memory);
        }
        self.memory.grow(added * (8 * self.words + INDEX_BYTES + self.extra))?;
        self.packed.reserve_exact(added * self.words);
        self.index = HashTable::new();
        let mut index = HashTable::with_capacity(count + added);
        let hash_of = |at: &Position| hash(&self.packed[at.index() * self.words..][..self.words]);
        for position in (0..count as u32).map(Position) {
            self.budget.check()?;
            index.insert_unique(hash_of(&position), position, hash_of);
        }
        self.index = index;
        Ok(())
    }
}

fn hash(key: &[u64]) -> u64 {
    FxBuildHasher.hash_one(key)
}
