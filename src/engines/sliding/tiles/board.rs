//! A tile board, with each tile named for the cell that the goal wants it on.

use crate::engines::sliding::grid::{Cell, Direction, Grid};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TileBoard {
    pub grid: Grid,
    /// For each cell, the goal cell of what stands there, the blank included.
    pub homes: Vec<u16>,
    pub blank: Cell,
}

impl TileBoard {
    pub fn new(grid: Grid, homes: &[Cell], blank_home: Cell) -> Self {
        let blank = homes.iter().position(|&home| home == blank_home).unwrap_or(blank_home);
        Self { grid, homes: homes.iter().map(|&home| home as u16).collect(), blank }
    }

    pub fn home(&self, cell: Cell) -> Cell {
        usize::from(self.homes[cell])
    }

    pub fn blank_home(&self) -> Cell {
        self.home(self.blank)
    }

    /// The cell and the home of every tile.
    pub fn tiles(&self) -> impl Iterator<Item = (Cell, Cell)> {
        (0..self.homes.len()).filter(|&cell| cell != self.blank).map(|cell| (cell, self.home(cell)))
    }

    /// A move is one swap, and takes the blank one cell nearer to home or further from it. So a
    /// solvable board needs an even total of swaps and cells (Johnson and Story, 1879).
    pub fn is_even(&self) -> bool {
        let mut homes = self.homes.clone();
        let mut swaps = 0;
        for cell in 0..homes.len() {
            while usize::from(homes[cell]) != cell {
                let home = usize::from(homes[cell]);
                homes.swap(cell, home);
                swaps += 1;
            }
        }
        (swaps + self.grid.distance(self.blank, self.blank_home())).is_multiple_of(2)
    }

    /// Slides the tile on a cell beside the blank, and says which way it went.
    pub fn slide(&mut self, from: Cell) -> Direction {
        let direction = self.grid.heading(from, self.blank);
        self.homes.swap(from, self.blank);
        self.blank = from;
        direction
    }
}
