//! Random solvable boards, by a Fisher-Yates shuffle. Specs depend on every detail here, so none
//! may ever change.

use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{Rng, SeedableRng};

use super::grid::Grid;
use super::tiles::TileBoard;

/// The tiles in reading order, numbered from 1, with `None` for the blank.
pub fn shuffled(grid: Grid, seed: i64) -> Vec<Option<usize>> {
    let mut key = [0; 32];
    key[..8].copy_from_slice(&seed.to_le_bytes());
    let mut stream = ChaCha8Rng::from_seed(key);
    let last = grid.cells() - 1;
    let mut homes: Vec<usize> = (0..=last).collect();
    if grid.is_line() {
        homes[below(&mut stream, last + 1)..].rotate_right(1);
    } else {
        for cell in (1..=last).rev() {
            homes.swap(cell, below(&mut stream, cell + 1));
        }
        // Swapping tiles 1 and 2 pairs each unsolvable board with one solvable board.
        if !TileBoard::new(grid, &homes, last).is_even() {
            for home in homes.iter_mut().filter(|home| **home < 2) {
                *home ^= 1;
            }
        }
    }
    homes.into_iter().map(|home| (home != last).then_some(home + 1)).collect()
}

/// Uniform in `0..count`: words from the last, incomplete run of `count` are drawn again.
fn below(stream: &mut ChaCha8Rng, count: usize) -> usize {
    let count = count as u64;
    let limit = (1 << 32) / count * count;
    loop {
        let word = u64::from(stream.next_u32());
        if word < limit {
            return (word % count) as usize;
        }
    }
}
