//! How a pattern of tiles moves, whichever tiles they are.
//!
//! A pattern's state is a *placement* (the cells that it covers, and which of the regions between
//! them holds the blank) and an *order* (that of its tiles as the board is read). What a move does to the
//! placement does not depend on the order, and what it does to the order is one of a few fixed shifts.
//! So a move is two look-ups, and a whole placement can be moved at once. Telling the blank's regions
//! apart follows Clausecker and Reinefeld, 2019.

use super::permutations::{BLOCK_BYTES, Permutations};
use crate::engines::sliding::grid::{Cell, Grid};
use crate::model::{Budget, Decided, Reservation};

/// A set of cells, a bit to each.
pub type Mask = u32;

/// The placement that a move leads to, and its shift.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Transition(u32);

impl Transition {
    /// No tile of the pattern can cross this edge.
    pub const NONE: Self = Self(u32::MAX);

    #[inline]
    pub fn placement(self) -> usize {
        (self.0 >> 6) as usize
    }

    /// Shift 0 keeps the order.
    #[inline]
    pub fn shift(self) -> usize {
        (self.0 & 63) as usize
    }
}

pub struct Placements {
    pub orders: Permutations,
    /// The pairs of neighbouring cells, the lower first.
    pub edges: Vec<(Cell, Cell)>,
    /// By placement, then by edge.
    pub transitions: Vec<Transition>,
    /// The first placement of each set of cells, by its rank among them.
    firsts: Vec<u32>,
    /// Each placement's region.
    regions: Vec<Mask>,
    memory: Reservation,
}

impl Placements {
    /// For patterns of 1 to 8 tiles.
    pub fn new(grid: Grid, tiles: usize, budget: &Budget) -> Decided<Self> {
        let pairs = (0..grid.cells()).flat_map(|a| grid.neighbors(a).map(move |(_, b)| (a, b)));
        let mut this = Self {
            orders: Permutations::new(tiles, grid.cols),
            edges: pairs.filter(|(a, b)| a < b).collect(),
            transitions: Vec::new(),
            firsts: Vec::new(),
            regions: Vec::new(),
            memory: budget.reserve(0)?,
        };
        let flood = Flood::new(grid);
        let mut covers = Vec::new();
        for cover in subsets(grid.cells(), tiles) {
            budget.check()?;
            this.firsts.push(this.regions.len() as u32);
            let mut free = flood.board & !cover;
            while free != 0 {
                let region = flood.region(cover, free.trailing_zeros() as Cell);
                this.regions.push(region);
                covers.push(cover);
                free &= !region;
            }
        }
        this.memory
            .grow(4 * this.count() * (this.edges.len() + 2) + 2 * this.orders.shifted.len())?;
        this.transitions = vec![Transition::NONE; this.count() * this.edges.len()];
        for (placement, cover) in covers.into_iter().enumerate() {
            budget.check()?;
            let region = this.regions[placement];
            let mut crossings = 0u64;
            for (edge, &(a, b)) in this.edges.iter().enumerate() {
                crossings |=
                    u64::from((cover >> a & region >> b | cover >> b & region >> a) & 1) << edge;
            }
            while crossings != 0 {
                let edge = crossings.trailing_zeros() as usize;
                crossings &= crossings - 1;
                let (a, b) = this.edges[edge];
                let (from, to) = if cover >> a & 1 == 1 { (a, b) } else { (b, a) };
                let moved = cover ^ 1 << from ^ 1 << to;
                let place = |set: Mask, cell: Cell| (set & ((1 << cell) - 1)).count_ones() as usize;
                let shift = u32::from(this.orders.shifts[place(cover, from)][place(moved, to)]);
                let next = Transition((this.placement(moved, from) as u32) << 6 | shift);
                this.transitions[placement * this.edges.len() + edge] = next;
            }
        }
        Ok(this)
    }

    pub fn count(&self) -> usize {
        self.regions.len()
    }

    /// The bytes that hold a bit for each order.
    pub fn bytes_each(&self) -> usize {
        BLOCK_BYTES * self.orders.blocks()
    }

    /// The blank is on no covered cell.
    pub fn placement(&self, cover: Mask, blank: Cell) -> usize {
        let mut placement = self.firsts[subset_rank(cover)] as usize;
        while self.regions[placement] >> blank & 1 == 0 {
            placement += 1;
        }
        placement
    }

    /// Where the moves of a placement's tiles lead.
    pub fn exits(&self, placement: usize) -> impl Iterator<Item = Transition> {
        let row = &self.transitions[placement * self.edges.len()..][..self.edges.len()];
        row.iter().copied().filter(|&next| next != Transition::NONE)
    }
}

/// Finds the region that the blank can roam without moving the pattern.
pub struct Flood {
    cols: usize,
    board: Mask,
    first_column: Mask,
}

impl Flood {
    pub fn new(grid: Grid) -> Self {
        let first_column = (0..grid.rows).map(|row| 1 << grid.cell(row, 0)).sum();
        Self { cols: grid.cols, board: (1 << grid.cells()) - 1, first_column }
    }

    pub fn region(&self, cover: Mask, blank: Cell) -> Mask {
        let mut region: Mask = 1 << blank;
        loop {
            let sideways = region << 1 & !self.first_column | (region & !self.first_column) >> 1;
            let up_and_down = region << self.cols | region >> self.cols;
            let grown = (region | sideways | up_and_down) & self.board & !cover;
            if grown == region {
                return region;
            }
            region = grown;
        }
    }
}

/// The sets of `size` cells, in rising order (Gosper's method).
fn subsets(cells: usize, size: usize) -> impl Iterator<Item = Mask> {
    let next = |&set: &Mask| {
        let carried = set + (set & set.wrapping_neg());
        Some(carried | (set ^ carried) >> 2 >> set.trailing_zeros())
    };
    std::iter::successors(Some((1 << size) - 1), next).take_while(move |set| set >> cells == 0)
}

/// A set's place among [`subsets`].
fn subset_rank(mut set: Mask) -> usize {
    const CHOOSE: [[u32; 9]; 32] = {
        let mut choose = [[1, 0, 0, 0, 0, 0, 0, 0, 0]; 32];
        let mut index = 8;
        while index < 32 * 8 {
            let (n, k) = (index / 8, index % 8 + 1);
            choose[n][k] = choose[n - 1][k - 1] + choose[n - 1][k];
            index += 1;
        }
        choose
    };
    let (mut rank, mut size) = (0, 0);
    while set != 0 {
        size += 1;
        rank += CHOOSE[set.trailing_zeros() as usize][size];
        set &= set - 1;
    }
    rank as usize
}
