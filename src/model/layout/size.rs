//! The cells of a rectangle, by number and by place.

/// Cells are numbered from 0, row by row. A place is a row and a column, from 1.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Size {
    pub rows: usize,
    pub cols: usize,
}

impl Size {
    pub fn cells(self) -> usize {
        self.rows * self.cols
    }

    pub fn place(self, cell: usize) -> (i64, i64) {
        ((cell / self.cols + 1) as i64, (cell % self.cols + 1) as i64)
    }

    pub fn cell(self, (row, col): (i64, i64)) -> Option<usize> {
        let is_inside =
            (1..=self.rows as i64).contains(&row) && (1..=self.cols as i64).contains(&col);
        is_inside.then(|| (row - 1) as usize * self.cols + (col - 1) as usize)
    }

    /// The cells that share a side with one.
    pub fn neighbors(self, cell: usize) -> impl Iterator<Item = usize> {
        let (row, col) = self.place(cell);
        let beside = [(row - 1, col), (row, col - 1), (row, col + 1), (row + 1, col)];
        beside.into_iter().filter_map(move |place| self.cell(place))
    }

    /// The top left and bottom right places of the least rectangle around some cells.
    pub fn bounds(self, cells: &[usize]) -> [(i64, i64); 2] {
        let widen = |[low, high]: [(i64, i64); 2], (row, col): (i64, i64)| {
            [(low.0.min(row), low.1.min(col)), (high.0.max(row), high.1.max(col))]
        };
        cells.iter().map(|&cell| self.place(cell)).fold([(i64::MAX, i64::MAX), (0, 0)], widen)
    }

    /// The cells of that rectangle.
    pub fn hull(self, cells: &[usize]) -> Vec<usize> {
        let [low, high] = self.bounds(cells);
        let places = (low.0..=high.0).flat_map(|row| (low.1..=high.1).map(move |col| (row, col)));
        places.filter_map(|place| self.cell(place)).collect()
    }
}
