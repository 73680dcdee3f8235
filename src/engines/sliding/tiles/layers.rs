//! Breadth-first search of a whole small puzzle, at one bit a position.
//!
//! A position is the blank's cell and the rank of the tiles in reading order. A sideways move keeps
//! the rank, so it moves 64 positions at a time.

use crate::engines::sliding::grid::{Cell, Grid};
use crate::engines::sliding::stopped::Result;
use crate::model::Budget;

pub const MAX_RANKED_CELLS: usize = 12;

/// Words between two looks at the budget.
const BATCH: usize = 4096;

/// How many positions lie at each distance from a start with the blank on this cell.
pub fn layers(grid: Grid, blank: Cell, budget: &Budget) -> Result<Vec<u64>> {
    let (blank, grid) = (grid.symmetries()[0][blank], grid.upright());
    let tiles = grid.cells() - 1;
    let words = factorial(tiles).div_ceil(64);
    let _memory = budget.reserve((2 * grid.cells() + 1) * words * 8)?;
    let mut seen = vec![vec![0u64; words]; grid.cells()];
    let mut reached = seen.clone();
    let mut fresh = vec![0u64; words];
    reached[blank][0] = 1;
    let mut layers = Vec::new();
    loop {
        let mut count = 0;
        let depth = layers.len();
        for cell in (0..grid.cells()).filter(|&cell| grid.distance(cell, blank) % 2 == depth % 2) {
            let known = reached[cell].iter().zip(&mut seen[cell]);
            for (fresh, (reached, seen)) in fresh.iter_mut().zip(known) {
                *fresh = reached & !*seen;
                *seen |= *fresh;
                count += u64::from(fresh.count_ones());
            }
            for (_, from) in grid.neighbors(cell) {
                let (old, new) = if from < cell { (from, cell - 1) } else { (from - 1, cell) };
                spread(&fresh, &Swap::carrying(tiles, old, new), &mut reached[from], budget)?;
            }
        }
        if count == 0 {
            return Ok(layers);
        }
        budget.spend(count)?;
        budget.announce(format!("depth {depth}"));
        layers.push(count);
    }
}

fn spread(fresh: &[u64], swaps: &[Swap], into: &mut [u64], budget: &Budget) -> Result<()> {
    if swaps.is_empty() {
        into.iter_mut().zip(fresh).for_each(|(into, fresh)| *into |= fresh);
        return Ok(());
    }
    for (index, &word) in fresh.iter().enumerate() {
        if index.is_multiple_of(BATCH) {
            budget.poll()?;
        }
        let mut ones = word;
        while ones != 0 {
            let rank = index as u32 * 64 + ones.trailing_zeros();
            let rank = swaps.iter().fold(rank, |rank, swap| swap.apply(rank)) as usize;
            into[rank / 64] |= 1 << (rank % 64);
            ones &= ones - 1;
        }
    }
    Ok(())
}

fn factorial(n: usize) -> usize {
    (1..=n).product()
}

/// Exchanges two neighbouring items of a permutation that is known only by its rank in dictionary order.
#[derive(Clone, Copy)]
struct Swap {
    /// The weight of the second item's digit.
    weight: u32,
    /// How many values that digit has.
    base: u32,
}

impl Swap {
    /// The swaps that carry one of at most 12 items from one place to another.
    fn carrying(length: usize, from: usize, to: usize) -> Vec<Self> {
        let bases = (from..to).chain((to..from).rev()).map(|place| length - place - 1);
        bases.map(|base| Self { weight: factorial(base - 1) as u32, base: base as u32 }).collect()
    }

    /// Only the two items' own digits of the Lehmer code change.
    #[inline]
    fn apply(self, rank: u32) -> u32 {
        let pair = rank / self.weight % (self.base * (self.base + 1));
        let (first, second) = (pair / self.base, pair % self.base);
        let (first, second) =
            if first <= second { (second + 1, first) } else { (second, first - 1) };
        rank - pair * self.weight + (first * self.base + second) * self.weight
    }
}
