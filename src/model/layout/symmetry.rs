//! The symmetries that a pattern of clues may be asked to have.

use super::size::Size;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Symmetry {
    #[default]
    None,
    /// A half turn.
    Rotational,
    Quarter,
    /// Left to right.
    Mirror,
    /// Top to bottom.
    Flip,
    /// About the falling diagonal.
    Diagonal,
    Full,
}

impl Symmetry {
    pub const NAMES: [(&str, Self); 7] = [
        ("none", Self::None),
        ("rotational", Self::Rotational),
        ("quarter", Self::Quarter),
        ("mirror", Self::Mirror),
        ("flip", Self::Flip),
        ("diagonal", Self::Diagonal),
        ("full", Self::Full),
    ];

    pub fn name(self) -> &'static str {
        Self::NAMES[self as usize].0
    }

    pub fn fits(self, size: Size) -> bool {
        size.rows == size.cols || !matches!(self, Self::Quarter | Self::Diagonal | Self::Full)
    }

    /// Where each of its motions takes a cell of a grid that it fits. The first leaves it in place.
    pub fn images(self, cell: usize, size: Size) -> Vec<usize> {
        let (r, c) = size.place(cell);
        let (up, back) = (size.rows as i64 + 1 - r, size.cols as i64 + 1 - c);
        let all = [(r, c), (up, back), (c, up), (back, r), (r, back), (up, c), (c, r), (back, up)];
        let motions: &[usize] = match self {
            Self::None => &[0],
            Self::Rotational => &[0, 1],
            Self::Quarter => &[0, 1, 2, 3],
            Self::Mirror => &[0, 4],
            Self::Flip => &[0, 5],
            Self::Diagonal => &[0, 6],
            Self::Full => &[0, 1, 2, 3, 4, 5, 6, 7],
        };
        motions.iter().filter_map(|&at| size.cell(all[at])).collect()
    }

    /// The sets of cells that it takes to one another, in the order of their first cells.
    pub fn orbits(self, size: Size) -> Vec<Vec<usize>> {
        let orbit = |cell| {
            let mut images = self.images(cell, size);
            images.sort_unstable();
            images.dedup();
            (images[0] == cell).then_some(images)
        };
        (0..size.cells()).filter_map(orbit).collect()
    }
}
