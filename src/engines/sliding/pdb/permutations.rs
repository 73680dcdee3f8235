//! The orders that a pattern's tiles can stand in, and the shifts that moves make to them.
//!
//! An order is numbered by its inversion table: tile `t` counts `t!` for each lower tile after it.
//! So the 24 orders of a *block* differ only in how the four lowest tiles stand among themselves,
//! and a shift takes every block whole to another.

/// The orders in a block, and the bytes that hold a bit for each.
pub const BLOCK: usize = 24;
pub const BLOCK_BYTES: usize = BLOCK / 8;
const MAX_TILES: usize = 8;

pub struct Permutations {
    pub count: usize,
    /// The new order, by shift and then by old order. Shift 0 changes nothing.
    pub shifted: Vec<u16>,
    /// The shift that carries a tile from one place in the order to another.
    pub shifts: [[u8; MAX_TILES]; MAX_TILES],
    /// The shift that undoes each.
    pub inverses: [u8; MAX_TILES * MAX_TILES],
}

impl Permutations {
    pub fn new(tiles: usize, board_width: usize) -> Self {
        let count = factorial(tiles);
        let mut swapped = vec![Vec::with_capacity(count); tiles - 1];
        let mut sequence = Vec::new();
        for order in 0..count {
            sequence.clear();
            for tile in 0..tiles {
                sequence.insert(tile - order / factorial(tile) % (tile + 1), tile);
            }
            for (swapped, pair) in swapped.iter_mut().zip(sequence.windows(2)) {
                let change = factorial(pair[0].max(pair[1]));
                swapped
                    .push(if pair[0] < pair[1] { order + change } else { order - change } as u16);
            }
        }
        let mut shifted: Vec<u16> = (0..count as u16).collect();
        let mut shifts = [[0; MAX_TILES]; MAX_TILES];
        for (from, shifts) in shifts.iter_mut().enumerate().take(tiles) {
            // A tile that moves up or down passes fewer than a row of others.
            let outwards = (from + 1..tiles).chain((0..from).rev());
            for to in outwards.filter(|to| to.abs_diff(from) < board_width) {
                let before = if to > from { to - 1 } else { to + 1 };
                let (start, swap) = (usize::from(shifts[before]) * count, &swapped[to.min(before)]);
                shifts[to] = (shifted.len() / count) as u8;
                for order in start..start + count {
                    shifted.push(swap[usize::from(shifted[order])]);
                }
            }
        }
        let mut inverses = [0; _];
        for (from, to) in (0..tiles).flat_map(|from| (0..tiles).map(move |to| (from, to))) {
            inverses[usize::from(shifts[from][to])] = shifts[to][from];
        }
        Self { count, shifted, shifts, inverses }
    }

    pub fn blocks(&self) -> usize {
        self.count.div_ceil(BLOCK)
    }
}

/// The number of the order that these distinct items stand in.
pub fn order_of(items: &[usize]) -> usize {
    let lower = |items: &[usize], item| items.iter().filter(|&other| other < item).count();
    let worth = |(place, item)| lower(&items[place..], item) * factorial(lower(items, item));
    items.iter().enumerate().map(worth).sum()
}

fn factorial(n: usize) -> usize {
    [1, 1, 2, 6, 24, 120, 720, 5040, 40_320][n]
}
