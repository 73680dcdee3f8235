//! The transposition table: what has been proved about positions, shared between threads.
//!
//! An entry holds its whole key: a hash only says where to look. The table starts empty, doubles
//! up to a limit, and then replaces the shallowest entry of a bucket.

use std::hash::Hash;
use std::sync::{Mutex, MutexGuard, PoisonError};

use rustc_hash::FxBuildHasher;

use super::Position;
use crate::model::budget::{Budget, Reservation};

const MOST_BYTES: usize = 224 << 20;
const SHARDS: usize = 32;
const WAYS: usize = 8;
const FIRST_BUCKETS: usize = 2;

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
        Self {
            disproved: self.disproved.max(other.disproved),
            proved: self.proved.min(other.proved),
        }
    }

    fn depth(self) -> u32 {
        self.disproved.into()
    }
}

pub struct Table<P: Position, F> {
    shards: Vec<Mutex<Shard<P::Key, F>>>,
}

struct Shard<K, F> {
    /// Some bits of each entry's hash, or 0 where there is none. A miss reads only these.
    tags: Vec<[u16; WAYS]>,
    entries: Vec<(K, F)>,
    used: usize,
    bucket_bytes: usize,
    most_buckets: usize,
    reservation: Option<Reservation>,
}

#[derive(Clone, Copy)]
struct TableHash(u64);

impl TableHash {
    fn of(key: &impl Hash) -> Self {
        let hash = std::hash::BuildHasher::hash_one(&FxBuildHasher, key);
        Self((hash ^ hash >> 32).wrapping_mul(0x9e37_79b9_7f4a_7c15))
    }

    fn shard(self) -> usize {
        (self.0 >> 16) as usize % SHARDS
    }

    fn bucket(self, buckets: usize) -> usize {
        (((self.0 >> 32) * buckets as u64) >> 32) as usize
    }

    fn tag(self) -> u16 {
        self.0 as u16 | 1
    }
}

impl<P: Position, F: Entry> Table<P, F> {
    pub fn new(root: &P, budget: &Budget) -> Self {
        let entry_bytes = size_of::<(P::Key, F)>() + size_of::<u16>() + root.key_heap_bytes();
        let bucket_bytes = WAYS * entry_bytes;
        let shard = || Shard {
            tags: Vec::new(),
            entries: Vec::new(),
            used: 0,
            bucket_bytes,
            most_buckets: MOST_BYTES.min(budget.memory_left() / 2) / SHARDS / bucket_bytes,
            reservation: budget.reserve(0).ok(),
        };
        Self { shards: (0..SHARDS).map(|_| Mutex::new(shard())).collect() }
    }

    pub fn get(&self, key: &P::Key) -> F {
        let hash = TableHash::of(key);
        let shard = self.shard(hash);
        shard.find(hash, key).map_or_else(F::default, |index| shard.entries[index].1)
    }

    pub fn add(&self, key: P::Key, entry: F) {
        let hash = TableHash::of(&key);
        let mut shard = self.shard(hash);
        if let Some(index) = shard.find(hash, &key) {
            let known = &mut shard.entries[index].1;
            *known = known.merge(entry);
            return;
        }
        if 3 * shard.used >= 2 * shard.entries.len() {
            shard.grow();
        }
        shard.insert(hash, (key, entry));
    }

    fn shard(&self, hash: TableHash) -> MutexGuard<'_, Shard<P::Key, F>> {
        self.shards[hash.shard()].lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl<K: Default + Eq + Hash, F: Entry> Shard<K, F> {
    fn find(&self, hash: TableHash, key: &K) -> Option<usize> {
        let bucket = hash.bucket(self.tags.len());
        let tags = self.tags.get(bucket)?;
        let tagged = (0..WAYS).filter(|&way| tags[way] == hash.tag());
        tagged.map(|way| bucket * WAYS + way).find(|&index| self.entries[index].0 == *key)
    }

    fn insert(&mut self, hash: TableHash, entry: (K, F)) {
        let bucket = hash.bucket(self.tags.len());
        let Some(tags) = self.tags.get_mut(bucket) else { return };
        let entries = &mut self.entries[bucket * WAYS..][..WAYS];
        let free = tags.iter().position(|&tag| tag == 0);
        self.used += usize::from(free.is_some());
        // Starting from a way that the hash picks spreads the losses among equals.
        let ways = (0..WAYS).map(|way| (way + usize::from(hash.tag() >> 1)) % WAYS);
        if let Some(way) = free.or_else(|| ways.min_by_key(|&way| entries[way].1.depth())) {
            tags[way] = hash.tag();
            entries[way] = entry;
        }
    }

    /// Where memory is short the table stays as it is, which only slows the search.
    fn grow(&mut self) {
        let buckets = (2 * self.tags.len()).max(FIRST_BUCKETS).min(self.most_buckets);
        let more_bytes = (buckets - self.tags.len()) * self.bucket_bytes;
        if more_bytes == 0
            || self.reservation.as_mut().is_none_or(|held| held.grow(more_bytes).is_err())
        {
            self.most_buckets = self.tags.len();
            return;
        }
        let blank = std::iter::repeat_with(Default::default).take(buckets * WAYS).collect();
        let entries = std::mem::replace(&mut self.entries, blank);
        let tags = std::mem::replace(&mut self.tags, vec![[0; WAYS]; buckets]);
        self.used = 0;
        for (entry, _) in entries.into_iter().zip(tags.as_flattened()).filter(|(_, tag)| **tag != 0)
        {
            self.insert(TableHash::of(&entry.0), entry);
        }
    }
}
