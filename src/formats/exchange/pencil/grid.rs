//! Rectangles of marks, and the regions that walls cut them into.

use petgraph::unionfind::UnionFind;

use super::Written;
pub use crate::model::layout::Size;
use crate::outcome::Unwritable;
use crate::outcome::rules::Plain;

/// A row and a column, from 1.
pub type Place = (i64, i64);

impl Size {
    pub fn square(side: usize) -> Self {
        Self { rows: side, cols: side }
    }

    /// The pairs of cells that share a side: first those in a row, then those in a column.
    pub fn links(self) -> Vec<(usize, usize)> {
        let across = (0..self.cells()).filter(|cell| (cell + 1) % self.cols != 0);
        let down = (self.cols..self.cells()).map(|cell| (cell - self.cols, cell));
        across.map(|cell| (cell, cell + 1)).chain(down).collect()
    }

    /// The size of a diagram that also has a place between every two cells.
    pub fn with_gaps(self) -> Self {
        Self { rows: 2 * self.rows - 1, cols: 2 * self.cols - 1 }
    }

    pub fn without_gaps(self) -> Self {
        Self { rows: self.rows.div_ceil(2), cols: self.cols.div_ceil(2) }
    }

    /// The region of each cell, where `walls` has an entry for each link. Regions are numbered in
    /// the order of their first cells.
    pub fn regions(self, walls: &[bool]) -> Vec<usize> {
        let mut joined = UnionFind::new(self.cells());
        for ((one, other), _) in self.links().into_iter().zip(walls).filter(|it| !it.1) {
            joined.union(one, other);
        }
        numbered(&joined.into_labeling())
    }

    /// For each link, whether its cells have different labels.
    pub fn walls<T: PartialEq>(self, labels: &[T]) -> Vec<bool> {
        self.links().into_iter().map(|(one, other)| labels[one] != labels[other]).collect()
    }
}

/// Numbers the labels from 0, in the order in which they first stand.
pub fn numbered<T: Ord>(labels: &[T]) -> Vec<usize> {
    let mut numbers = std::collections::BTreeMap::new();
    let number = |label| {
        let next = numbers.len();
        *numbers.entry(label).or_insert(next)
    };
    labels.iter().map(number).collect()
}

/// The cells of each region, given the region of each cell.
pub fn members(regions: &[usize]) -> Vec<Vec<usize>> {
    let mut members = vec![Vec::new(); regions.iter().max().map_or(0, |last| last + 1)];
    for (cell, &region) in regions.iter().enumerate() {
        members[region].push(cell);
    }
    members
}

/// The height and width of a sudoku's usual boxes, which are its rows if the side is prime.
pub fn usual_box(side: usize) -> (usize, usize) {
    let height = (1..=side.isqrt()).rfind(|&it| side.is_multiple_of(it)).unwrap_or(1);
    (height, side / height)
}

/// The box of each cell of a sudoku whose boxes have this height and width.
pub fn boxes_of((height, width): (usize, usize)) -> Vec<usize> {
    let side = height * width;
    (0..side * side).map(|cell| cell / side / height * height + cell % side / width).collect()
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Grid {
    pub size: Size,
    pub cells: Vec<Plain>,
}

impl Grid {
    pub fn blank(size: Size) -> Self {
        Self { size, cells: vec![Plain::None; size.cells()] }
    }

    /// A list of rows, or a map from every place of a rectangle.
    pub fn of(value: &Plain) -> Written<Self> {
        let grid = match value {
            Plain::List(rows) => {
                Self::of_rows(rows.iter().map(|it| it.as_list()?.iter().collect::<Vec<_>>().into()))
            }
            Plain::Map(entries) => Self::of_places(entries),
            _ => None,
        };
        grid.ok_or(Unwritable::NotAGrid)
    }

    /// Also a map of maps, whatever its keys, for a rule that names no place.
    pub fn of_lines(value: &Plain) -> Written<Self> {
        let by_rows = || Self::of_rows(value.members()?.into_iter().map(Plain::members));
        Self::of(value).or_else(|fault| by_rows().ok_or(fault))
    }

    fn of_rows<'a>(rows: impl Iterator<Item = Option<Vec<&'a Plain>>>) -> Option<Self> {
        let rows: Vec<_> = rows.collect::<Option<_>>()?;
        let size = Size { rows: rows.len(), cols: rows.first()?.len() };
        let is_whole = size.cols > 0 && rows.iter().all(|row| row.len() == size.cols);
        is_whole.then(|| Self { size, cells: rows.into_iter().flatten().cloned().collect() })
    }

    fn of_places(entries: &[(Plain, Plain)]) -> Option<Self> {
        let (rows, cols) = entries.iter().map(|entry| entry.0.as_pair()).max()??;
        let size = Size { rows: rows.try_into().ok()?, cols: cols.try_into().ok()? };
        (size.rows.checked_mul(size.cols) == Some(entries.len())).then_some(())?;
        let mut grid = Self::blank(size);
        for (key, value) in entries {
            grid.cells[size.cell(key.as_pair()?)?] = value.clone();
        }
        Some(grid)
    }

    pub fn is_blank(&self) -> bool {
        self.cells.iter().all(Plain::is_none)
    }

    pub fn rows(&self) -> impl Iterator<Item = &[Plain]> {
        self.cells.chunks(self.size.cols)
    }

    /// The cells that are not blank.
    pub fn marks(&self) -> impl Iterator<Item = (Place, &Plain)> {
        let marked = self.cells.iter().enumerate().filter(|it| !it.1.is_none());
        marked.map(|(cell, mark)| (self.size.place(cell), mark))
    }

    pub fn get(&self, place: Place) -> Option<&Plain> {
        self.size.cell(place).map(|cell| &self.cells[cell])
    }

    /// Does nothing outside the grid.
    pub fn set(&mut self, place: Place, mark: Plain) {
        if let Some(cell) = self.size.cell(place) {
            self.cells[cell] = mark;
        }
    }
}

/// The places in a rule's argument.
pub fn places_in(argument: &Plain) -> Written<Vec<Place>> {
    let places = argument.as_list().and_then(|all| all.iter().map(Plain::as_pair).collect());
    places.ok_or(Unwritable::NotAGrid)
}

/// The pairs of places in a rule's argument, each with the upper or left one first.
pub fn pairs_in(argument: &Plain) -> Written<Vec<(Place, Place)>> {
    let pair = |pair| match places_in(pair)?[..] {
        [one, other] => Ok((one.min(other), one.max(other))),
        _ => Err(Unwritable::NotAGrid),
    };
    argument.as_list().ok_or(Unwritable::NotAGrid)?.iter().map(pair).collect()
}

/// The lengths of the runs in each line of a nonogram.
pub fn runs_in(argument: &Plain) -> Written<Vec<Vec<i64>>> {
    let runs = |line: &Plain| {
        let listed = line.as_list().unwrap_or(std::slice::from_ref(line));
        let runs =
            listed.iter().map(Plain::as_int).filter(|&it| it != Some(0)).collect::<Option<_>>();
        runs.ok_or_else(|| Unwritable::no_place("a line without a clue"))
    };
    argument.as_list().ok_or(Unwritable::NotAGrid)?.iter().map(runs).collect()
}
