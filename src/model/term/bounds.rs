//! The range of values that a term can take.

/// An inclusive range, never empty. A term that is never defined has an arbitrary one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Bounds {
    pub low: i64,
    pub high: i64,
}

impl Bounds {
    pub fn contains(self, value: i64) -> bool {
        self.low <= value && value <= self.high
    }

    pub fn magnitude(self) -> i64 {
        self.low.abs().max(self.high.abs())
    }

    pub(super) fn spanning(values: impl IntoIterator<Item = i64>) -> Self {
        let mut values = values.into_iter();
        let first = values.next().unwrap_or(0);
        let widen = |(low, high): (i64, i64), value| (low.min(value), high.max(value));
        let (low, high) = values.fold((first, first), widen);
        Self { low, high }
    }

    pub(super) fn ends(self) -> [i64; 2] {
        [self.low, self.high]
    }
}
