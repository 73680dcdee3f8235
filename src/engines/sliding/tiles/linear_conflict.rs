//! Search by Manhattan distance and linear conflicts (Hansson, Mayer and Yung, 1992), which needs no
//! tables and suits a board of any size.

use super::board::TileBoard;
use super::ida_star::{Tree, Walk};
use crate::engines::sliding::grid::{Cell, Grid};
use crate::engines::sliding::heuristics::out_of_order;
use crate::engines::sliding::pruner::Move;

pub struct LinearConflict<'a> {
    start: &'a TileBoard,
    /// Each cell's row and column, to save dividing.
    places: Vec<[u16; 2]>,
}

/// A position on the current path.
struct Frame<'a> {
    blank: Cell,
    estimate: u32,
    untried: &'a [Move],
}

impl<'a> LinearConflict<'a> {
    pub fn new(start: &'a TileBoard) -> Self {
        let places = (0..start.grid.cells()).map(|cell| start.grid.row_col(cell));
        Self { start, places: places.map(|(row, col)| [row as u16, col as u16]).collect() }
    }

    /// How many tiles must leave their own row (axis 0) or column to let the others pass.
    fn must_leave(&self, axis: usize, line: usize, tile_on: impl Fn(Cell) -> Option<u16>) -> u32 {
        let Grid { rows, cols } = self.start.grid;
        let (first, stride, length) = [(line * cols, 1, cols), (line, cols, rows)][axis];
        let homes = (0..length).filter_map(|index| tile_on(first + index * stride));
        let homes = homes.map(|home| self.places[usize::from(home)]);
        let own = homes.filter(|home| usize::from(home[axis]) == line);
        out_of_order(own.map(|home| usize::from(home[1 - axis])), length) as u32
    }

    /// The estimate after a move.
    pub fn after(&self, homes: &[u16], blank: Cell, estimate: u32, step: Move) -> u32 {
        let from = usize::from(step.from);
        let axis = usize::from(!step.direction.is_vertical());
        let [old, new, own] =
            [from, blank, usize::from(homes[from])].map(|cell| self.places[cell][axis]);
        let estimate = estimate + u32::from(new.abs_diff(own)) - u32::from(old.abs_diff(own));
        // Conflicts change only in the tile's own line, as it enters or leaves.
        if own != old && own != new {
            return estimate;
        }
        let line = usize::from(own);
        let before = self.must_leave(axis, line, |cell| (cell != blank).then(|| homes[cell]));
        let after = self.must_leave(axis, line, |cell| {
            (cell != from).then(|| homes[if cell == blank { from } else { cell }])
        });
        estimate + 2 * after - 2 * before
    }
}

impl Tree for LinearConflict<'_> {
    type Scratch = ();

    fn estimate(&self) -> u32 {
        let (board, grid) = (self.start, self.start.grid);
        let manhattan: usize = board.tiles().map(|(cell, home)| grid.distance(cell, home)).sum();
        let lines = (0..grid.rows).map(|row| (0, row)).chain((0..grid.cols).map(|col| (1, col)));
        let tile_on = |cell| (cell != board.blank).then(|| board.homes[cell]);
        manhattan as u32
            + 2 * lines.map(|(axis, line)| self.must_leave(axis, line, tile_on)).sum::<u32>()
    }

    fn explore(&self, walk: &mut Walk, (): &mut ()) {
        let (pruner, prefix) = (walk.pruner, walk.prefix);
        let offered = |depth: usize, list| prefix.get(depth..=depth).unwrap_or(pruner.moves(list));
        let mut homes = self.start.homes.clone();
        let blank = self.start.blank;
        let mut here =
            Frame { blank, estimate: self.estimate(), untried: offered(0, pruner.start(blank)) };
        let (mut above, mut path) = (Vec::new(), Vec::new());
        while walk.spend(usize::from(!here.untried.is_empty())) {
            let Some(&step) = here.untried.split_off_first() else {
                let Some(parent): Option<Frame> = above.pop() else { return };
                homes.swap(here.blank, parent.blank);
                path.pop();
                here = parent;
                continue;
            };
            let estimate = self.after(&homes, here.blank, here.estimate, step);
            if path.len() + estimate as usize >= walk.length {
                continue;
            }
            path.push(step);
            let (blank, arrived) = (usize::from(step.from), path.len() == walk.depth);
            if arrived && !(walk.arrive)(&path) {
                return;
            }
            homes.swap(here.blank, blank);
            let untried = if arrived { &[] } else { offered(path.len(), step.next) };
            above.push(std::mem::replace(&mut here, Frame { blank, estimate, untried }));
        }
    }
}
