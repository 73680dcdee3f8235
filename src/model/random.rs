//! Random choices from a seed. Specs depend on every detail here, so none may ever change.

use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{Rng, SeedableRng};
use rustc_hash::FxHashMap;

pub struct Random(ChaCha8Rng);

impl Random {
    pub fn from_number(seed: i64) -> Self {
        let mut key = [0; 32];
        key[..8].copy_from_slice(&seed.to_le_bytes());
        Self(ChaCha8Rng::from_seed(key))
    }

    /// `"17"` is 17, since a table or `-D` may give a student's number as either.
    pub fn from_text(seed: &str) -> Self {
        if let Some(number) = seed.parse().ok().filter(|it: &i64| it.to_string() == seed) {
            return Self::from_number(number);
        }
        let mut key = [0; 32];
        key[..16].copy_from_slice(&xxhash_rust::xxh3::xxh3_128(seed.as_bytes()).to_le_bytes());
        key[16] = 1;
        Self(ChaCha8Rng::from_seed(key))
    }

    /// Uniform in `0..count`: words from the last, incomplete run of `count` are drawn again.
    pub fn below(&mut self, count: u64) -> u64 {
        let is_small = count <= 1 << 32;
        let words: u128 = if is_small { 1 << 32 } else { 1 << 64 };
        loop {
            let word = if is_small { self.0.next_u32().into() } else { self.0.next_u64() };
            if u128::from(word) < words - words % u128::from(count) {
                return word % count;
            }
        }
    }

    pub fn index(&mut self, count: usize) -> usize {
        self.below(count as u64) as usize
    }

    pub fn shuffled<T: Clone>(&mut self, items: &[T]) -> Vec<T> {
        self.order(items.len() as u64).map(|at| items[at as usize].clone()).collect()
    }

    pub fn choose<T: Copy>(&mut self, items: &[T]) -> Option<T> {
        (!items.is_empty()).then(|| items[self.index(items.len())])
    }

    /// The numbers below `count` in a random order, by a Fisher-Yates shuffle that stores only what
    /// it has moved.
    pub fn order(&mut self, count: u64) -> impl Iterator<Item = u64> {
        let mut moved = FxHashMap::default();
        (0..count).map(move |next| {
            let other = next + self.below(count - next);
            let displaced = moved.get(&next).copied().unwrap_or(next);
            moved.insert(other, displaced).unwrap_or(other)
        })
    }
}
