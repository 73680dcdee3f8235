//! The transposition table: what has been proved about positions, shared between threads.
//!
//! An entry holds its whole key: a hash only says where to look. Each shard starts empty, doubles
//! up to a limit, and then drops the shallower half of its entries whenever it is full.

use std::cmp::Reverse;
use std::hash::{BuildHasher, Hash};
use std::sync::{Mutex, MutexGuard, PoisonError};

use hashbrown::HashTable;
use rustc_hash::FxBuildHasher;

use super::Position;
use crate::model::{Budget, Reservation};

const MOST_BYTES: usize = 224 << 20;
/// So many that shards of 2^17 bitboard entries nearly fill [`MOST_BYTES`].
const SHARDS: usize = 43;
const FIRST_SLOTS: usize = 16;

/// A proved fact about a position. The default says nothing.
pub trait Entry: Copy + Default + Send {
    fn merge(self, other: Self) -> Self;

    /// How deep a search it would take to prove again.
    fn depth(self) -> u32;
}

/// What is known of the number of moves that the attacker, who is to move, needs.
#[derive(Clone, Copy)]
pub struct Bounds {
    /// This many are too few.
    pub disproved: u8,
    /// This many are enough.
    pub proved: u8,
}

impl Default for Bounds {
    fn default() -> Self {
        Self { disproved: 0, proved: u8::MAX }
    }
}

impl Entry for Bounds {
    fn merge(self, other: Self) -> Self {
        let disproved = self.disproved.max(other.disproved);
        Self { disproved, proved: self.proved.min(other.proved) }
    }

    fn depth(self) -> u32 {
        self.disproved.into()
    }
}

pub struct Table<P: Position, E> {
    shards: Vec<Mutex<Shard<P::Key, E>>>,
    slot_bytes: usize,
    most_slots: usize,
}

struct Shard<K, E> {
    entries: HashTable<(K, E)>,
    slots: usize,
    memory: Option<Reservation>,
}

fn hash(key: &impl Hash) -> u64 {
    let code = FxBuildHasher.hash_one(key);
    // The hash is only as wide as an address, and its upper half chooses the shard.
    if usize::BITS < 64 { code.wrapping_mul(0x9e37_79b9_7f4a_7c15) } else { code }
}

impl<P: Position, E: Entry> Table<P, E> {
    pub fn new(root: &P, budget: &Budget) -> Self {
        let slot_bytes = size_of::<(P::Key, E)>() + 1 + root.key_heap_bytes();
        let most_slots = MOST_BYTES.min(budget.memory_left() / 2) / SHARDS / slot_bytes;
        let shard = |memory| Mutex::new(Shard { entries: HashTable::new(), slots: 0, memory });
        let shards = (0..SHARDS).map(|_| shard(budget.reserve(0).ok())).collect();
        Self { shards, slot_bytes, most_slots }
    }

    pub fn get(&self, key: &P::Key) -> E {
        let (shard, code) = self.shard(key);
        shard.entries.find(code, |(known, _)| known == key).map_or_else(E::default, |known| known.1)
    }

    pub fn add(&self, key: P::Key, entry: E) {
        let (mut shard, code) = self.shard(&key);
        if let Some((_, known)) = shard.entries.find_mut(code, |(known, _)| *known == key) {
            *known = known.merge(entry);
        } else if shard.entries.len() < shard.entries.capacity() || self.make_room(&mut shard) {
            shard.entries.insert_unique(code, (key, entry), |(key, _)| hash(key));
        }
    }

    fn shard(&self, key: &P::Key) -> (MutexGuard<'_, Shard<P::Key, E>>, u64) {
        let code = hash(key);
        let shard = &self.shards[usize::from((code >> 32) as u16) % SHARDS];
        (shard.lock().unwrap_or_else(PoisonError::into_inner), code)
    }

    /// Where memory is short the table stays small, which only slows the search.
    fn make_room(&self, shard: &mut Shard<P::Key, E>) -> bool {
        let more = shard.slots.max(FIRST_SLOTS);
        let grow = |memory: &mut Reservation| memory.grow(more * self.slot_bytes).is_ok();
        if shard.slots + more <= self.most_slots && shard.memory.as_mut().is_some_and(grow) {
            shard.slots += more;
            shard.entries.reserve(FIRST_SLOTS / 2, |(key, _)| hash(key));
        } else {
            let mut entries: Vec<_> = shard.entries.drain().collect();
            // Equals go by bits that do not choose the slot, so that those kept do not cluster.
            entries.sort_by_cached_key(|(key, it)| (Reverse(it.depth()), (hash(key) >> 48) as u8));
            entries.truncate(entries.len() / 2);
            for entry in entries {
                shard.entries.insert_unique(hash(&entry.0), entry, |(key, _)| hash(key));
            }
        }
        shard.slots > 0
    }
}
