//! Constraints on the pattern that some true-or-false cells make.
//!
//! They are written once for both kinds of search: each reads the cells and lists what follows,
//! with the cells that it follows from. Once all cells are known, each is exact.

mod region;
mod runs;
mod strand;
mod tour;

use std::ops::Range;

pub use runs::Runs;

#[derive(Clone, Debug)]
pub enum Shape {
    Runs(Runs),
    Region(region::Region),
    Strand(strand::Strand),
    Tour(tour::Tour),
}

impl Shape {
    pub fn runs(lengths: &[usize]) -> Self {
        Self::Runs(Runs::new(lengths))
    }

    /// The true cells of a grid are connected.
    pub fn region(cols: usize, cells: usize) -> Self {
        Self::Region(region::Region::new(cols, cells))
    }

    /// The true edges, if there are any, are one loop.
    pub fn strand(points: usize, edges: &[(usize, usize)]) -> Self {
        Self::Strand(strand::Strand::new(points, edges))
    }

    /// The true arcs, of which at most one leaves each stop, are one circuit of all the stops.
    pub fn tour(stops: usize, arcs: &[(usize, usize)]) -> Self {
        Self::Tour(tour::Tour::new(stops, arcs))
    }

    /// Fills `out`, and returns false if the cells cannot make the shape.
    pub fn deduce(&mut self, cells: &[Option<bool>], out: &mut Deductions) -> bool {
        out.found.clear();
        out.causes.clear();
        out.start = 0;
        match self {
            Self::Runs(runs) => runs.deduce(cells, out),
            Self::Region(region) => region.deduce(cells, out),
            Self::Strand(strand) => strand.deduce(cells, out),
            Self::Tour(tour) => tour.deduce(cells, out),
        }
    }
}

/// That a cell has a value, because of the known cells in a range of [`Deductions::causes`].
#[derive(Clone, Debug)]
pub struct Deduction {
    pub cell: usize,
    pub value: bool,
    pub causes: Range<usize>,
}

#[derive(Clone, Debug, Default)]
pub struct Deductions {
    /// Whether anyone will read the causes.
    pub explaining: bool,
    pub found: Vec<Deduction>,
    pub causes: Vec<usize>,
    start: usize,
}

impl Deductions {
    /// Begins the causes of the deductions, or of the failure, that come next.
    fn because(&mut self, causes: impl FnOnce(&mut Vec<usize>)) {
        if self.explaining {
            self.start = self.causes.len();
            causes(&mut self.causes);
        }
    }

    fn conclude(&mut self, cell: usize, value: bool) {
        self.found.push(Deduction { cell, value, causes: self.start..self.causes.len() });
    }

    /// After a failure, the cells that caused it.
    pub fn failure(&self) -> &[usize] {
        &self.causes[self.start..]
    }
}
