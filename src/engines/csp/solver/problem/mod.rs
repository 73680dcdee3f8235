//! A model flattened into a few primitive constraints, which every method of search starts from.
//!
//! Each auxiliary variable is a function of the declared ones, so flattening changes no count.

mod builder;
mod constraint;
mod differences;
mod interchange;
mod linear;
mod operation;
mod sum;
mod tables;

use crate::model::int_set::IntSet;
pub use builder::Builder;
pub use constraint::Constraint;
pub use differences::Difference;
pub use interchange::Interchange;
pub use linear::UNBOUNDED;
pub use operation::Operation;
pub use sum::Sum;

/// A variable of the flat problem: [`Var::ZERO`], the declared ones in order, then auxiliaries.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Var(pub u32);

impl Var {
    /// Always 0. Constants are views of it.
    pub const ZERO: Self = Self(0);

    pub fn declared(index: usize) -> Self {
        Self(index as u32 + 1)
    }

    pub fn index(self) -> usize {
        self.0 as usize
    }
}

/// The statement that a small variable takes one of the values in `mask`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Lit {
    pub var: Var,
    pub mask: u64,
}

impl Lit {
    pub const TRUE: Self = Self { var: Var::ZERO, mask: u64::MAX };
    pub const FALSE: Self = Self { var: Var::ZERO, mask: 0 };

    pub fn constant(truth: bool) -> Self {
        if truth { Self::TRUE } else { Self::FALSE }
    }

    /// The literal itself, or its negation.
    pub fn is(self, truth: bool) -> Self {
        if truth { self } else { !self }
    }

    /// Its truth, if the values that are left decide it.
    #[inline]
    pub fn given(self, values: u64) -> Option<bool> {
        if values & self.mask == 0 {
            Some(false)
        } else {
            (values & !self.mask == 0).then_some(true)
        }
    }
}

impl std::ops::Not for Lit {
    type Output = Self;

    fn not(self) -> Self {
        Self { var: self.var, mask: !self.mask }
    }
}

/// A variable plus a constant.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct View {
    pub var: Var,
    pub offset: i64,
}

impl View {
    pub fn constant(value: i64) -> Self {
        Self { var: Var::ZERO, offset: value }
    }
}

impl From<Var> for View {
    fn from(var: Var) -> Self {
        Self { var, offset: 0 }
    }
}

/// A decision of the search, an assumption, or a bound on the objective.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Condition {
    Holds(Lit),
    Is(Var, i64),
    IsNot(Var, i64),
    AtMost(Var, i64),
    Above(Var, i64),
}

impl std::ops::Not for Condition {
    type Output = Self;

    fn not(self) -> Self {
        match self {
            Self::Holds(lit) => Self::Holds(!lit),
            Self::Is(var, value) => Self::IsNot(var, value),
            Self::IsNot(var, value) => Self::Is(var, value),
            Self::AtMost(var, value) => Self::Above(var, value),
            Self::Above(var, value) => Self::AtMost(var, value),
        }
    }
}

/// Never empty.
#[derive(Clone, Debug)]
pub enum Domain {
    /// Bit `i` stands for `base + i`.
    Small {
        base: i64,
        mask: u64,
    },
    Large(IntSet),
}

impl Domain {
    pub fn of(set: &IntSet) -> Self {
        match (set.min(), set.max()) {
            (Some(base), Some(high)) if high.abs_diff(base) < 64 => {
                Self::Small { base, mask: mask_of(set, base) }
            }
            _ => Self::Large(set.clone()),
        }
    }

    pub fn bounds(&self) -> (i64, i64) {
        match self {
            Self::Small { base, mask } => (base + lowest(*mask), base + highest(*mask)),
            Self::Large(set) => (set.min().unwrap_or(0), set.max().unwrap_or(0)),
        }
    }

    pub fn size(&self) -> u64 {
        match self {
            Self::Small { mask, .. } => mask.count_ones().into(),
            Self::Large(set) => set.len(),
        }
    }

    pub fn contains(&self, value: i64) -> bool {
        match self {
            Self::Small { base, mask } => mask & bit_at(value.saturating_sub(*base)) != 0,
            Self::Large(set) => set.contains(value),
        }
    }

    pub fn values(&self) -> impl Iterator<Item = i64> + '_ {
        let (base, mask, ranges) = match self {
            Self::Small { base, mask } => (*base, *mask, [].as_slice()),
            Self::Large(set) => (0, 0, set.ranges()),
        };
        let large = ranges.iter().flat_map(|&(low, high)| low..=high);
        bits(mask).map(move |bit| base + bit as i64).chain(large)
    }
}

#[derive(Clone, Debug)]
pub struct Problem {
    pub domains: Vec<Domain>,
    /// For each declared variable, whether it is hidden.
    pub hidden: Vec<bool>,
    pub constraints: Vec<Constraint>,
    /// To be made as small as it can be.
    pub objective: Option<Var>,
    /// Among small variables. A search that is given any may leave out solutions.
    pub interchanges: Vec<Interchange>,
}

impl Problem {
    pub fn domain(&self, var: Var) -> &Domain {
        &self.domains[var.index()]
    }

    pub fn declared(&self) -> impl Iterator<Item = Var> + use<> {
        (0..self.hidden.len()).map(Var::declared)
    }

    pub fn is_declared(&self, var: Var) -> bool {
        (1..=self.hidden.len()).contains(&var.index())
    }

    pub fn is_visible(&self, var: Var) -> bool {
        self.is_declared(var) && !self.hidden[var.index() - 1]
    }

    /// The base and mask of a small variable.
    pub fn small(&self, var: Var) -> Option<(i64, u64)> {
        match *self.domain(var) {
            Domain::Small { base, mask } => Some((base, mask)),
            Domain::Large(_) => None,
        }
    }

    /// The values of a small variable; none for a large one.
    pub fn mask(&self, var: Var) -> u64 {
        self.small(var).map_or(0, |small| small.1)
    }

    pub fn truth(&self, lit: Lit) -> Option<bool> {
        lit.given(self.mask(lit.var))
    }

    pub fn bounds(&self, view: View) -> (i64, i64) {
        let (low, high) = self.domain(view.var).bounds();
        (low + view.offset, high + view.offset)
    }

    pub fn fixed(&self, view: View) -> Option<i64> {
        let (low, high) = self.bounds(view);
        (low == high).then_some(low)
    }

    pub fn values(&self, view: View) -> impl Iterator<Item = i64> + '_ {
        self.domain(view.var).values().map(move |value| value + view.offset)
    }

    /// Roughly how many numbers it takes to write the problem down.
    pub fn size(&self) -> usize {
        self.domains.len() + self.constraints.iter().map(Constraint::size).sum::<usize>()
    }
}

/// The places of a mask's bits, lowest first.
pub fn bits(mut mask: u64) -> impl Iterator<Item = usize> + Clone {
    std::iter::from_fn(move || {
        let bit = (mask != 0).then(|| mask.trailing_zeros() as usize);
        mask &= mask.wrapping_sub(1);
        bit
    })
}

#[inline]
pub fn lowest(mask: u64) -> i64 {
    mask.trailing_zeros().into()
}

#[inline]
pub fn highest(mask: u64) -> i64 {
    (mask | 1).ilog2().into()
}

/// Whether a mask has at most one bit.
#[inline]
pub fn is_single(mask: u64) -> bool {
    mask & mask.wrapping_sub(1) == 0
}

/// One bit, or none if the place is outside the word.
#[inline]
pub fn bit_at(place: i64) -> u64 {
    if (0..64).contains(&place) { 1 << place } else { 0 }
}

/// The bits at `place` and below.
#[inline]
pub fn up_to(place: i64) -> u64 {
    if place < 0 { 0 } else { u64::MAX >> (63 - place.min(63)) }
}

/// Moves every bit up by `distance`, which may be negative or larger than the word.
#[inline]
pub fn shifted(mask: u64, distance: i64) -> u64 {
    match distance {
        0..64 => mask << distance,
        -63..0 => mask >> -distance,
        _ => 0,
    }
}

/// The members of a set among the 64 values from `base`.
pub fn mask_of(set: &IntSet, base: i64) -> u64 {
    set.ranges().iter().fold(0, |mask, &(low, high)| {
        let below = up_to(low.saturating_sub(base).saturating_sub(1));
        mask | up_to(high.saturating_sub(base)) & !below
    })
}
