//! The domains during a search, and the trail that undoes changes to them.
//!
//! A small variable is one word of bits. A large one has bounds and, unless it is very wide, a run
//! of words; a value inside a very wide domain cannot be removed.

use super::super::problem::{
    Condition, Domain, Lit, Problem, Var, View, bit_at, highest, is_single, lowest, mask_of,
    shifted, up_to,
};
use crate::model::IntSet;

/// The widest domain that keeps a bit for each value, and the most words that all of them take.
const WIDEST_LISTED: u64 = 1 << 13;
const MOST_WORDS: usize = 1 << 20;

/// A domain became empty.
#[derive(Clone, Copy, Debug)]
pub struct Fail;

pub type Outcome = Result<(), Fail>;

/// One change to a cell. Those to small variables are also the queue of what is to be propagated.
#[derive(Clone, Copy, Default)]
pub struct Change {
    pub cell: u32,
    pub old: u64,
    pub new: u64,
}

/// What happened to a variable. Each event includes those before it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Event {
    Removal,
    Bound,
    Fixing,
}

#[derive(Clone, Copy)]
struct Layout {
    base: i64,
    /// For a large variable, the cell of its low bound. Its high bound and its words follow.
    cell: u32,
    words: u32,
}

pub struct Store {
    /// First a cell for each variable, which is 0 if that is large.
    pub(super) cells: Vec<u64>,
    /// Only the part below `top` counts; the rest is room to write without a branch.
    pub(super) trail: Vec<Change>,
    pub(super) top: usize,
    pub(super) touched: Vec<(Var, Event)>,
    /// A measure of effort, in steps of a few nanoseconds.
    pub work: u64,
    layouts: Vec<Layout>,
    /// The first domains of very wide variables.
    sets: Vec<IntSet>,
    /// When each variable's bounds were last saved, so that creeping bounds are saved once a node.
    saved: Vec<u64>,
    epoch: u64,
}

impl Store {
    pub fn new(problem: &Problem) -> Self {
        let count = problem.domains.len();
        let (mut cells, mut layouts) = (vec![0; count], Vec::with_capacity(count));
        let mut sets = vec![IntSet::default(); count];
        for (index, domain) in problem.domains.iter().enumerate() {
            layouts.push(match domain {
                &Domain::Small { base, mask } => {
                    cells[index] = mask;
                    Layout { base, cell: 0, words: 0 }
                }
                Domain::Large(set) => {
                    let ((low, high), cell) = (domain.bounds(), cells.len() as u32);
                    let is_listed =
                        high.abs_diff(low) < WIDEST_LISTED && cells.len() < count + MOST_WORDS;
                    let words = if is_listed { (high - low) / 64 + 1 } else { 0 };
                    cells.extend([low as u64, high as u64]);
                    cells.extend((0..words).map(|word| mask_of(set, low + 64 * word)));
                    if !is_listed {
                        sets[index] = set.clone();
                    }
                    Layout { base: low, cell, words: words as u32 }
                }
            });
        }
        let (trail, touched, saved) = (Vec::new(), Vec::new(), vec![0; count]);
        Self { cells, trail, top: 0, touched, work: 0, layouts, sets, saved, epoch: 1 }
    }

    /// The least value of each variable.
    pub fn lows(&self) -> Vec<i64> {
        (0..self.layouts.len() as u32).map(|var| self.bounds(Var(var)).0).collect()
    }

    /// Cells for a propagator's own use, restored with the domains. Returns the first.
    pub fn allocate(&mut self, values: impl IntoIterator<Item = u64>) -> usize {
        let first = self.cells.len();
        self.cells.extend(values);
        first
    }

    #[inline]
    pub fn cell(&self, cell: usize) -> u64 {
        self.cells[cell]
    }

    #[inline]
    pub fn write(&mut self, cell: usize, new: u64) {
        self.make_room(1);
        let old = std::mem::replace(&mut self.cells[cell], new);
        self.trail[self.top] = Change { cell: cell as u32, old, new };
        self.top += 1;
    }

    #[inline]
    pub(super) fn make_room(&mut self, changes: usize) {
        if self.top + changes > self.trail.len() {
            self.grow(changes);
        }
    }

    #[cold]
    fn grow(&mut self, changes: usize) {
        self.trail.resize(2 * (self.top + changes) + 64, Change::default());
    }

    pub fn mark(&mut self) -> usize {
        self.epoch += 1;
        self.top
    }

    pub fn undo(&mut self, mark: usize) {
        for change in self.trail[mark..self.top].iter().rev() {
            self.cells[change.cell as usize] = change.old;
        }
        self.top = mark;
        self.epoch += 1;
        self.touched.clear();
    }

    /// The values of a small variable; none for a large one.
    #[inline]
    pub fn mask(&self, var: Var) -> u64 {
        self.cells[var.index()]
    }

    #[inline]
    pub fn base(&self, var: Var) -> i64 {
        self.layouts[var.index()].base
    }

    /// Whether any value can be removed from the variable, not only those at its ends.
    pub fn is_listed(&self, var: Var) -> bool {
        let layout = self.layouts[var.index()];
        layout.cell == 0 || layout.words > 0
    }

    #[inline]
    pub fn truth(&self, lit: Lit) -> Option<bool> {
        lit.given(self.mask(lit.var))
    }

    /// Narrows a small variable to the values in `mask`.
    #[inline]
    pub fn keep(&mut self, var: Var, mask: u64) -> Outcome {
        let old = self.mask(var);
        if old & !mask != 0 {
            if old & mask == 0 {
                return Err(Fail);
            }
            self.write(var.index(), old & mask);
        }
        Ok(())
    }

    /// Keeps a small variable within `up` of its least value and `down` of its greatest.
    #[inline]
    pub fn limit_moves(&mut self, var: Var, up: i64, down: i64) -> Outcome {
        let values = self.mask(var);
        self.keep(var, up_to(lowest(values) + up) & !up_to(highest(values) - down - 1))
    }

    #[inline]
    pub fn assert(&mut self, lit: Lit) -> Outcome {
        self.keep(lit.var, lit.mask)
    }

    #[inline]
    pub fn bounds(&self, view: impl Into<View>) -> (i64, i64) {
        let View { var, offset } = view.into();
        let (mask, layout) = (self.mask(var), self.layouts[var.index()]);
        if mask == 0 {
            let cell = layout.cell as usize;
            (self.cells[cell] as i64 + offset, self.cells[cell + 1] as i64 + offset)
        } else {
            (layout.base + lowest(mask) + offset, layout.base + highest(mask) + offset)
        }
    }

    #[inline]
    pub fn fixed(&self, view: impl Into<View>) -> Option<i64> {
        let View { var, offset } = view.into();
        match self.mask(var) {
            0 => self.large_fixed(var).map(|value| value + offset),
            mask => is_single(mask).then(|| self.base(var) + lowest(mask) + offset),
        }
    }

    #[inline(never)]
    fn large_fixed(&self, var: Var) -> Option<i64> {
        let (low, high) = self.bounds(var);
        (low == high).then_some(low)
    }

    #[inline]
    pub fn is_fixed(&self, var: Var) -> bool {
        match self.mask(var) {
            0 => self.large_fixed(var).is_some(),
            mask => is_single(mask),
        }
    }

    /// The number of values. For a very wide variable, those in its holes count too.
    #[inline]
    pub fn size(&self, var: Var) -> u64 {
        match self.mask(var) {
            0 => self.large_size(var),
            mask => mask.count_ones().into(),
        }
    }

    #[inline(never)]
    fn large_size(&self, var: Var) -> u64 {
        let (low, high) = self.bounds(var);
        if !self.is_listed(var) {
            return high.abs_diff(low) + 1;
        }
        let layout = self.layouts[var.index()];
        let (first, last) = (low - layout.base, high - layout.base);
        let words =
            &self.cells[layout.cell as usize + 2..][first as usize / 64..=last as usize / 64];
        let outside = (words[0] & up_to(first % 64 - 1)).count_ones()
            + (words[words.len() - 1] & !up_to(last % 64)).count_ones();
        (words.iter().map(|word| word.count_ones()).sum::<u32>() - outside).into()
    }

    /// The number of values, holes left out.
    pub fn exact_size(&self, var: Var) -> u64 {
        let (low, high) = self.bounds(var);
        if self.is_listed(var) {
            self.size(var)
        } else {
            self.sets[var.index()].intersection(&IntSet::range(low, high)).len()
        }
    }

    /// Which of the 64 values from `start` are left.
    #[inline]
    pub fn window(&self, view: impl Into<View>, start: i64) -> u64 {
        let View { var, offset } = view.into();
        let start = start.saturating_sub(offset);
        match self.mask(var) {
            0 => self.large_window(var, start),
            mask => shifted(mask, self.base(var).saturating_sub(start)),
        }
    }

    #[inline(never)]
    fn large_window(&self, var: Var, start: i64) -> u64 {
        let ((low, high), layout) = (self.bounds(var), self.layouts[var.index()]);
        if start > high || start < low - 63 {
            return 0;
        }
        let inside = up_to(high - start) & !up_to(low - start - 1);
        if layout.words == 0 {
            return match self.sets[var.index()].ranges() {
                [_] => inside,
                _ => inside & mask_of(&self.sets[var.index()], start),
            };
        }
        let words = &self.cells[layout.cell as usize + 2..][..layout.words as usize];
        let word = |at: i64| u128::from(words.get(at as usize).copied().unwrap_or(0));
        let place = start - layout.base;
        inside & ((word(place >> 6) | word((place >> 6) + 1) << 64) >> (place & 63)) as u64
    }

    #[inline]
    pub fn contains(&self, view: impl Into<View>, value: i64) -> bool {
        self.window(view, value) & 1 != 0
    }

    /// The least value from `start` up, which must not be above the high bound.
    pub fn next(&self, var: Var, mut start: i64) -> i64 {
        if !self.is_listed(var) {
            let ranges = self.sets[var.index()].ranges();
            return ranges[ranges.partition_point(|range| range.1 < start)].0.max(start);
        }
        loop {
            match self.window(var, start) {
                0 => start += 64,
                window => return start + lowest(window),
            }
        }
    }

    /// The greatest value from `start` down, which must not be below the low bound.
    fn previous(&self, var: Var, mut start: i64) -> i64 {
        if !self.is_listed(var) {
            let ranges = self.sets[var.index()].ranges();
            return ranges[ranges.partition_point(|range| range.0 <= start) - 1].1.min(start);
        }
        loop {
            match self.window(var, start - 63) {
                0 => start -= 64,
                window => return start - 63 + highest(window),
            }
        }
    }

    /// Replaces `values` with those of a view, which must be few.
    pub fn list(&self, view: View, values: &mut Vec<i64>) {
        values.clear();
        let (mut value, high) = self.bounds(view.var);
        while value < high {
            values.push(value + view.offset);
            value = self.next(view.var, value + 1);
        }
        values.push(high + view.offset);
    }

    /// Removes the values outside a range.
    #[inline]
    pub fn narrow(&mut self, view: impl Into<View>, low: i64, high: i64) -> Outcome {
        let View { var, offset } = view.into();
        if self.mask(var) == 0 {
            return self.narrow_large(var, low.saturating_sub(offset), high.saturating_sub(offset));
        }
        let base = self.base(var) + offset;
        let below = up_to(low.saturating_sub(base).saturating_sub(1));
        self.keep(var, up_to(high.saturating_sub(base)) & !below)
    }

    #[inline(never)]
    fn narrow_large(&mut self, var: Var, low: i64, high: i64) -> Outcome {
        let (old_low, old_high) = self.bounds(var);
        if low <= old_low && old_high <= high {
            return Ok(());
        }
        if low > old_high || high < old_low {
            return Err(Fail);
        }
        let low = if low > old_low { self.next(var, low) } else { old_low };
        let high = if high < old_high { self.previous(var, high) } else { old_high };
        if low > high {
            return Err(Fail);
        }
        let cell = self.layouts[var.index()].cell as usize;
        if std::mem::replace(&mut self.saved[var.index()], self.epoch) != self.epoch {
            self.write(cell, 0);
            self.write(cell + 1, 0);
        }
        (self.cells[cell], self.cells[cell + 1]) = (low as u64, high as u64);
        self.touched.push((var, if low == high { Event::Fixing } else { Event::Bound }));
        Ok(())
    }

    /// Removes those of the 64 values from `start` that are in `unwanted`, where it can.
    #[inline]
    pub fn remove_window(&mut self, view: impl Into<View>, start: i64, unwanted: u64) -> Outcome {
        let View { var, offset } = view.into();
        let start = start.saturating_sub(offset);
        if self.mask(var) == 0 {
            return self.remove_large(var, start, unwanted);
        }
        self.keep(var, !shifted(unwanted, start.saturating_sub(self.base(var))))
    }

    #[inline(never)]
    fn remove_large(&mut self, var: Var, start: i64, unwanted: u64) -> Outcome {
        let window = self.large_window(var, start);
        let (unwanted, kept) = (window & unwanted, window & !unwanted);
        if unwanted == 0 {
            return Ok(());
        }
        let ((low, high), layout) = (self.bounds(var), self.layouts[var.index()]);
        if unwanted & (bit_at(low - start) | bit_at(high - start)) != 0 {
            let (first, last) = if kept == 0 { (64, -1) } else { (lowest(kept), highest(kept)) };
            let low = if low >= start { start + first } else { low };
            let high = if high < start + 64 { start + last } else { high };
            self.narrow_large(var, low, high)?;
            return self.remove_large(var, start, unwanted);
        }
        if layout.words > 0 {
            let place = start - layout.base;
            let spread = u128::from(unwanted) << (place & 63);
            let parts = [(place >> 6, spread as u64), ((place >> 6) + 1, (spread >> 64) as u64)];
            for (word, part) in parts {
                if part != 0 {
                    let cell = (i64::from(layout.cell) + 2 + word) as usize;
                    self.write(cell, self.cells[cell] & !part);
                }
            }
            self.touched.push((var, Event::Removal));
        }
        Ok(())
    }

    #[inline]
    pub fn remove(&mut self, view: impl Into<View>, value: i64) -> Outcome {
        let View { var, offset } = view.into();
        let (value, layout) = (value.saturating_sub(offset), self.layouts[var.index()]);
        if layout.words > 0 {
            let (low, high) = self.bounds(var);
            if low < value && value < high {
                let place = (value - layout.base) as usize;
                let (cell, bit) = (layout.cell as usize + 2 + place / 64, 1 << (place % 64));
                if self.cells[cell] & bit != 0 {
                    self.write(cell, self.cells[cell] & !bit);
                    self.touched.push((var, Event::Removal));
                }
                return Ok(());
            }
        }
        self.remove_window(var, value, 1)
    }

    #[inline]
    pub fn impose(&mut self, condition: Condition) -> Outcome {
        match condition {
            Condition::Holds(lit) => self.assert(lit),
            Condition::Is(var, value) => self.narrow(var, value, value),
            Condition::IsNot(var, value) => self.remove(var, value),
            Condition::AtMost(var, value) => self.narrow(var, i64::MIN, value),
            Condition::Above(var, value) => self.narrow(var, value + 1, i64::MAX),
        }
    }

    /// A variable's domain as it is now. A small one keeps its base.
    pub fn domain(&self, var: Var) -> Domain {
        let (low, high) = self.bounds(var);
        match self.mask(var) {
            0 if self.is_listed(var) => {
                let mut values = Vec::new();
                self.list(var.into(), &mut values);
                Domain::of(&values.into_iter().collect())
            }
            0 => Domain::of(&self.sets[var.index()].intersection(&IntSet::range(low, high))),
            mask => Domain::Small { base: self.base(var), mask },
        }
    }
}
