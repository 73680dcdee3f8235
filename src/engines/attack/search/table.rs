//! What has been proved about positions, shared between threads.
//!
//! An entry holds its whole key: a hash only says where to look. The table starts empty, doubles
//! up to a limit, and then forgets what was cheapest to prove.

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
pub trait Finding: Copy + Default + Send {
    fn merge(self, other: Self) -> Self;

    /// Grows with the work that it would take to prove again.
    fn worth(self) -> u32;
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
struct Address(u64);

impl Address {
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

impl<P: Position, F: Finding> Table<P, F> {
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
        let address = Address::of(key);
        let shard = self.shard(address);
        shard.find(address, key).map_or_else(F::default, |index| shard.entries[index].1)
    }

    pub fn add(&self, key: P::Key, finding: F) {
        let address = Address::of(&key);
        let mut shard = self.shard(address);
        if let Some(index) = shard.find(address, &key) {
            let known = &mut shard.entries[index].1;
            *known = known.merge(finding);
            return;
        }
        if 3 * shard.used >= 2 * shard.entries.len() {
            shard.grow();
        }
        shard.insert(address, (key, finding));
    }

    fn shard(&self, address: Address) -> MutexGuard<'_, Shard<P::Key, F>> {
        self.shards[address.shard()].lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl<K: Default + Eq + Hash, F: Finding> Shard<K, F> {
    fn find(&self, address: Address, key: &K) -> Option<usize> {
        let bucket = address.bucket(self.tags.len());
        let tags = self.tags.get(bucket)?;
        let tagged = (0..WAYS).filter(|&way| tags[way] == address.tag());
        tagged.map(|way| bucket * WAYS + way).find(|&index| self.entries[index].0 == *key)
    }

    fn insert(&mut self, address: Address, entry: (K, F)) {
        let bucket = address.bucket(self.tags.len());
        let Some(tags) = self.tags.get_mut(bucket) else { return };
        let entries = &mut self.entries[bucket * WAYS..][..WAYS];
        let free = tags.iter().position(|&tag| tag == 0);
        self.used += usize::from(free.is_some());
        // Starting from a way that the hash picks spreads the losses among equals.
        let ways = (0..WAYS).map(|way| (way + usize::from(address.tag() >> 1)) % WAYS);
        if let Some(way) = free.or_else(|| ways.min_by_key(|&way| entries[way].1.worth())) {
            tags[way] = address.tag();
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
            self.insert(Address::of(&entry.0), entry);
        }
    }
}
