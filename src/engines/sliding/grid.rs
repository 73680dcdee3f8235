//! The rectangle, its four directions and its symmetries.

/// A cell's number in reading order, from 0.
pub type Cell = usize;

/// The way that a piece goes. The order is that of every tie-break.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Direction {
    #[default]
    Up,
    Down,
    Left,
    Right,
}

impl Direction {
    pub const ALL: [Self; 4] = [Self::Up, Self::Down, Self::Left, Self::Right];

    pub fn opposite(self) -> Self {
        Self::ALL[self as usize ^ 1]
    }

    pub fn is_vertical(self) -> bool {
        matches!(self, Self::Up | Self::Down)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Grid {
    pub rows: usize,
    pub cols: usize,
}

impl Grid {
    /// Enough for 100 by 100, and few enough that a cell fits in 16 bits.
    pub const MAX_CELLS: usize = 10_000;

    pub fn cells(self) -> usize {
        self.rows * self.cols
    }

    pub fn cell(self, row: usize, col: usize) -> Cell {
        row * self.cols + col
    }

    pub fn row_col(self, cell: Cell) -> (usize, usize) {
        (cell / self.cols, cell % self.cols)
    }

    /// In a single row or column no piece can pass another, so parity says nothing.
    pub fn is_line(self) -> bool {
        self.rows == 1 || self.cols == 1
    }

    /// How many cells lie between this one and the edge.
    pub fn room(self, cell: Cell, direction: Direction) -> usize {
        let (row, col) = self.row_col(cell);
        match direction {
            Direction::Up => row,
            Direction::Down => self.rows - 1 - row,
            Direction::Left => col,
            Direction::Right => self.cols - 1 - col,
        }
    }

    /// What a step adds to a cell's number.
    pub fn stride(self, direction: Direction) -> isize {
        match direction {
            Direction::Up => -(self.cols as isize),
            Direction::Down => self.cols as isize,
            Direction::Left => -1,
            Direction::Right => 1,
        }
    }

    pub fn neighbor(self, cell: Cell, direction: Direction) -> Option<Cell> {
        (self.room(cell, direction) > 0).then(|| cell.wrapping_add_signed(self.stride(direction)))
    }

    pub fn neighbors(self, cell: Cell) -> impl Iterator<Item = (Direction, Cell)> {
        Direction::ALL.into_iter().filter_map(move |way| Some((way, self.neighbor(cell, way)?)))
    }

    /// The first of these cells, in reading order, that no path among them joins to the first.
    pub fn first_disconnected(self, cells: &[Cell]) -> Option<Cell> {
        let mut apart: Vec<bool> = cells.iter().map(|&cell| cell != cells[0]).collect();
        let mut joined = vec![cells[0]];
        while let Some(cell) = joined.pop() {
            let beside = self.neighbors(cell).flat_map(|(_, next)| cells.binary_search(&next));
            joined.extend(beside.filter(|&at| std::mem::take(&mut apart[at])).map(|at| cells[at]));
        }
        Some(cells[apart.iter().position(|&apart| apart)?])
    }

    /// The direction of the first step from one cell to another in the same row or column.
    pub fn heading(self, from: Cell, to: Cell) -> Direction {
        match (from / self.cols == to / self.cols, to < from) {
            (false, true) => Direction::Up,
            (false, false) => Direction::Down,
            (true, true) => Direction::Left,
            (true, false) => Direction::Right,
        }
    }

    pub fn distance(self, from: Cell, to: Cell) -> usize {
        let (from, to) = (self.row_col(from), self.row_col(to));
        from.0.abs_diff(to.0) + from.1.abs_diff(to.1)
    }

    /// The same rectangle, standing on its shorter side.
    pub fn upright(self) -> Self {
        Self { rows: self.rows.max(self.cols), cols: self.rows.min(self.cols) }
    }

    /// Every way to lay this rectangle on its upright form, as the image of each cell.
    pub fn symmetries(self) -> Vec<Vec<Cell>> {
        let upright = self.upright();
        let fits = |transpose| if transpose { self.cols >= self.rows } else { self == upright };
        let image = |cell, (transpose, flip_rows, flip_cols)| {
            let (row, col) = self.row_col(cell);
            let (row, col) = if transpose { (col, row) } else { (row, col) };
            let row = if flip_rows { upright.rows - 1 - row } else { row };
            upright.cell(row, if flip_cols { upright.cols - 1 - col } else { col })
        };
        let all = (0..8).map(|bits| (bits & 4 != 0, bits & 2 != 0, bits & 1 != 0));
        let images = |symmetry| (0..self.cells()).map(|cell| image(cell, symmetry)).collect();
        all.filter(|&(transpose, ..)| fits(transpose)).map(images).collect()
    }
}
