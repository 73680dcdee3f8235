//! One direction of a leaper, a rider or a hopper.

/// The range of a rider that goes on until something stops it.
pub const UNLIMITED: u64 = u64::MAX;

/// One leap in one direction, repeated up to `range` times.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Line {
    /// Rows forwards and columns to the right.
    pub leap: (i8, i8),
    pub range: u64,
    /// It may end on an empty square.
    pub moves: bool,
    /// It may end on an enemy piece.
    pub captures: bool,
    /// A piece on one of [`Line::squares_passed`] stops each leap.
    pub blockable: bool,
    pub hop: Hop,
}

/// What a rider does at the first piece in its way.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Hop {
    /// It stops there.
    Never,
    /// It may only land beyond that piece, as far as the next one.
    Cannon,
    /// It may only land just beyond that piece.
    Grasshopper,
}

impl Line {
    /// The squares inside one leap: straight until the rest of the way is diagonal, as
    /// xiangqi's horse goes.
    pub fn squares_passed(&self) -> Vec<(i8, i8)> {
        let (rows, cols) = self.leap;
        let steps = rows.abs().max(cols.abs());
        // A leg starts once the steps that are left are no more than its length.
        let along = |leg: i8, left: i8| leg.signum() * (leg.abs() - left).max(0);
        (1..steps).rev().map(|left| (along(rows, left), along(cols, left))).collect()
    }

    pub(super) fn reaches(&self, rows: i64, cols: i64) -> bool {
        let (rows, cols) = (i128::from(rows), i128::from(cols));
        let (leap_rows, leap_cols) = (i128::from(self.leap.0), i128::from(self.leap.1));
        // Most squares are off the line, and this tells so without dividing.
        if rows * leap_cols != cols * leap_rows {
            return false;
        }
        let leaps = if leap_rows == 0 { cols / leap_cols } else { rows / leap_rows };
        (1..=i128::from(self.range)).contains(&leaps)
            && (leaps * leap_rows, leaps * leap_cols) == (rows, cols)
    }
}
