//! Sets of integers as ranges, so that `1..10**9` costs no more than `1..9`.

/// Sorted, inclusive ranges that neither overlap nor touch.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct IntSet {
    ranges: Vec<(i64, i64)>,
}

impl IntSet {
    /// From `low` to `high` inclusive; empty when `high < low`.
    pub fn range(low: i64, high: i64) -> Self {
        Self { ranges: if low <= high { vec![(low, high)] } else { Vec::new() } }
    }

    /// The union of inclusive ranges in any order.
    pub fn from_ranges(mut given: Vec<(i64, i64)>) -> Self {
        given.retain(|(low, high)| low <= high);
        given.sort_unstable();
        let mut ranges: Vec<(i64, i64)> = Vec::new();
        for (low, high) in given {
            match ranges.last_mut() {
                Some((_, end)) if low <= end.saturating_add(1) => *end = high.max(*end),
                _ => ranges.push((low, high)),
            }
        }
        Self { ranges }
    }

    pub fn ranges(&self) -> &[(i64, i64)] {
        &self.ranges
    }

    pub fn is_empty(&self) -> bool {
        self.ranges.is_empty()
    }

    /// The number of members, or `u64::MAX` for all of `i64`.
    pub fn len(&self) -> u64 {
        self.ranges.iter().fold(0, |total: u64, &(low, high)| {
            total.saturating_add(high.abs_diff(low)).saturating_add(1)
        })
    }

    pub fn min(&self) -> Option<i64> {
        self.ranges.first().map(|range| range.0)
    }

    pub fn max(&self) -> Option<i64> {
        self.ranges.last().map(|range| range.1)
    }

    /// The member that has so many before it.
    pub fn nth(&self, mut before: u64) -> Option<i64> {
        for &(low, high) in self.ranges() {
            match before.checked_sub(high.abs_diff(low).saturating_add(1)) {
                Some(rest) => before = rest,
                None => return Some(low.wrapping_add_unsigned(before)),
            }
        }
        None
    }

    pub fn contains(&self, value: i64) -> bool {
        let at = self.ranges.partition_point(|&(_, high)| high < value);
        self.ranges.get(at).is_some_and(|&(low, _)| low <= value)
    }

    pub fn iter(&self) -> impl DoubleEndedIterator<Item = i64> + Clone + '_ {
        self.ranges.iter().flat_map(|&(low, high)| low..=high)
    }

    pub fn union(&self, other: &Self) -> Self {
        Self::from_ranges([self.ranges.as_slice(), &other.ranges].concat())
    }

    pub fn intersection(&self, other: &Self) -> Self {
        let (mut mine, mut theirs) = (0, 0);
        let mut ranges = Vec::new();
        while let (Some(a), Some(b)) = (self.ranges.get(mine), other.ranges.get(theirs)) {
            let (low, high) = (a.0.max(b.0), a.1.min(b.1));
            if low <= high {
                ranges.push((low, high));
            }
            if a.1 < b.1 { mine += 1 } else { theirs += 1 }
        }
        Self { ranges }
    }

    pub fn difference(&self, other: &Self) -> Self {
        self.intersection(&other.complement())
    }

    /// Every other `i64`.
    pub fn complement(&self) -> Self {
        let mut ranges = Vec::new();
        let mut next = Some(i64::MIN);
        for &(low, high) in &self.ranges {
            if let Some(start) = next.filter(|&start| start < low) {
                ranges.push((start, low - 1));
            }
            next = high.checked_add(1);
        }
        ranges.extend(next.map(|start| (start, i64::MAX)));
        Self { ranges }
    }
}

impl FromIterator<i64> for IntSet {
    fn from_iter<I: IntoIterator<Item = i64>>(values: I) -> Self {
        Self::from_ranges(values.into_iter().map(|value| (value, value)).collect())
    }
}
