//! Several threads on one AND/OR search, after ABDADA (Weill, 1996): each runs the whole search,
//! and leaves for last what another is at work on. By then the answer is in the table.

use std::hash::BuildHasher;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use rustc_hash::FxBuildHasher;

use super::Position;

const SLOTS: usize = 4096;

/// The positions being searched, by hash. A collision only changes the order of some moves.
pub struct Claims(Vec<AtomicU64>);

/// Lasts until it is dropped.
pub struct Claim<'a>(&'a AtomicU64);

impl Claims {
    pub fn new() -> Self {
        Self((0..SLOTS).map(|_| AtomicU64::new(0)).collect())
    }

    /// `None` if another thread has it.
    pub fn claim<P: Position>(&self, at: &P, moves: u8) -> Option<Claim<'_>> {
        let code = FxBuildHasher.hash_one((at.key(), moves));
        let slot = &self.0[code as usize % SLOTS];
        (slot.swap(code | 1, Relaxed) != code | 1).then(|| Claim(slot))
    }
}

impl Drop for Claim<'_> {
    fn drop(&mut self) {
        self.0.store(0, Relaxed);
    }
}
