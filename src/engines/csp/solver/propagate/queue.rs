//! The propagation queue, as a bit set in the order of priority.

use super::super::problem::bits;

/// Cheaper propagators run first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Priority {
    Constant,
    Linear,
    Heavy,
}

/// Some propagators, as the bits of one word of the queue.
#[derive(Clone, Copy)]
pub struct Subscribers {
    pub word: u32,
    pub bits: u64,
}

impl Subscribers {
    pub fn one(propagator: usize) -> Self {
        Self { word: (propagator / 64) as u32, bits: 1 << (propagator % 64) }
    }

    pub fn propagators(self) -> impl Iterator<Item = usize> {
        bits(self.bits).map(move |bit| self.word as usize * 64 + bit)
    }
}

pub struct Queue {
    words: Vec<u64>,
    /// One bit for each word that has any. None is before the word `first` of this.
    summary: Vec<u64>,
    first: usize,
    /// For each propagator, those of its word that have the same priority.
    peers: Vec<u64>,
    /// The bits above that of the propagator that ran last. Peers take turns from there.
    ahead: u64,
}

impl Queue {
    /// For propagators with these ascending priorities, all of which wait.
    pub fn new(priorities: &[Priority]) -> Self {
        let mut peers = Vec::new();
        for word in priorities.chunks(64) {
            for alike in word.chunk_by(|a, b| a == b) {
                let mask = u64::MAX >> (64 - alike.len()) << (peers.len() % 64);
                peers.extend(std::iter::repeat_n(mask, alike.len()));
            }
        }
        let words = vec![0; priorities.len().div_ceil(64)];
        let summary = vec![0; words.len().div_ceil(64)];
        let mut queue = Self { words, summary, first: 0, peers, ahead: 0 };
        (0..priorities.len()).for_each(|propagator| queue.schedule(Subscribers::one(propagator)));
        queue
    }

    #[inline]
    pub fn schedule(&mut self, wake: Subscribers) {
        let word = wake.word as usize;
        self.words[word] |= wake.bits;
        self.summary[word / 64] |= 1 << (word % 64);
        self.first = self.first.min(word / 64);
    }

    #[inline]
    pub fn pop(&mut self) -> Option<usize> {
        while *self.summary.get(self.first)? == 0 {
            self.first += 1;
        }
        let summary = &mut self.summary[self.first];
        let word = self.first * 64 + summary.trailing_zeros() as usize;
        let waiting = self.words[word];
        let next_in_turn =
            waiting & self.ahead & self.peers[word * 64 + waiting.trailing_zeros() as usize];
        let bit = if next_in_turn == 0 { waiting } else { next_in_turn }.trailing_zeros();
        self.words[word] = waiting & !(1 << bit);
        self.ahead = !1 << bit;
        *summary &= *summary - u64::from(self.words[word] == 0);
        Some(word * 64 + bit as usize)
    }

    pub fn clear(&mut self) {
        for (group, summary) in self.summary.iter_mut().enumerate().skip(self.first) {
            bits(std::mem::take(summary)).for_each(|word| self.words[group * 64 + word] = 0);
        }
    }
}
