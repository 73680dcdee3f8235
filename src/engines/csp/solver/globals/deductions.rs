//! What a global constraint infers, with its explanations.

use std::ops::Range;

/// For each cell, its value if that is known.
pub type Truths = [Option<bool>];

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
    /// A measure of the effort of this run.
    pub work: u64,
    start: usize,
}

impl Deductions {
    pub fn clear(&mut self) {
        self.found.clear();
        self.causes.clear();
        self.start = 0;
    }

    /// Begins the causes of the deductions, or of the failure, that come next.
    pub fn because(&mut self, causes: impl FnOnce(&mut Vec<usize>)) {
        if self.explaining {
            self.start = self.causes.len();
            causes(&mut self.causes);
        }
    }

    pub fn conclude(&mut self, cell: usize, value: bool) {
        self.found.push(Deduction { cell, value, causes: self.start..self.causes.len() });
    }

    /// After a failure, the cells that caused it.
    pub fn failure(&self) -> &[usize] {
        &self.causes[self.start..]
    }
}
