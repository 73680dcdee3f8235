//! Random solvable boards, by a Fisher-Yates shuffle. Specs depend on every detail here, so none
//! may ever change.

use super::grid::Grid;
use super::tiles::TileBoard;
use crate::model::Random;

/// The tiles in reading order, numbered from 1, with `None` for the blank.
pub fn shuffled(grid: Grid, mut random: Random) -> Vec<Option<usize>> {
    let last = grid.cells() - 1;
    let mut homes: Vec<usize> = (0..=last).collect();
    if grid.is_line() {
        homes[random.index(last + 1)..].rotate_right(1);
    } else {
        for cell in (1..=last).rev() {
            homes.swap(cell, random.index(cell + 1));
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
