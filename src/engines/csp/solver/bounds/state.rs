//! The bounds that a propagator reads, and what it infers from them.

use std::ops::Range;

/// One of a constraint's items or its negation: twice its place, plus 1 if negated.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Item(u32);

impl Item {
    pub const fn new(place: usize) -> Self {
        Self(2 * place as u32)
    }

    pub fn place(self) -> usize {
        self.0 as usize / 2
    }

    pub fn is_negated(self) -> bool {
        self.0 & 1 == 1
    }

    pub fn negated_if(self, negate: bool) -> Self {
        Self(self.0 ^ u32::from(negate))
    }

    pub fn at_least(self, low: i64) -> Fact {
        Fact { item: self, low }
    }

    pub fn at_most(self, high: i64) -> Fact {
        Fact { item: self.negated_if(true), low: -high }
    }
}

/// That an item is at least `low`.
#[derive(Clone, Copy, Debug)]
pub struct Fact {
    pub item: Item,
    pub low: i64,
}

/// The constraint cannot hold. [`Bounds::inferred`] ends with what shows it.
pub struct Failed;

pub type Outcome = Result<(), Failed>;

pub trait BoundsPropagator: Send {
    fn propagate(&mut self, bounds: &mut Bounds) -> Outcome;
}

#[derive(Default)]
pub struct Bounds {
    lows: Vec<i64>,
    /// The places of the items that may differ from the run before, if that is known.
    pub updated: Option<Vec<usize>>,
    /// Whether anyone will read the causes.
    pub explaining: bool,
    /// Each fact, or `None` for a failure, and the range of `causes` that it follows from.
    pub inferred: Vec<(Option<Fact>, Range<usize>)>,
    pub causes: Vec<Fact>,
    /// A measure of the effort of this run.
    pub work: u64,
}

impl Bounds {
    /// Begins a run with the bounds of each item.
    #[inline]
    pub fn load(&mut self, ranges: impl Iterator<Item = (i64, i64)>) {
        self.lows.clear();
        ranges.for_each(|(low, high)| self.lows.extend([low, -high]));
        self.resume();
        self.updated = None;
    }

    /// Begins a run with the bounds that the last one left, which are then updated.
    pub fn resume(&mut self) {
        self.updated.get_or_insert_default().clear();
        self.inferred.clear();
        self.causes.clear();
        self.work = self.lows.len() as u64;
    }

    #[inline]
    pub fn update(&mut self, place: usize, (low, high): (i64, i64)) {
        (self.lows[2 * place], self.lows[2 * place + 1]) = (low, -high);
        self.updated.get_or_insert_default().push(place);
    }

    #[inline]
    pub fn low(&self, item: Item) -> i64 {
        self.lows[item.0 as usize]
    }

    /// Each item's least value, and then minus its greatest.
    pub fn lows(&self) -> &[i64] {
        &self.lows
    }

    #[inline]
    pub fn high(&self, item: Item) -> i64 {
        -self.low(item.negated_if(true))
    }

    pub fn range(&self, item: Item) -> (i64, i64) {
        (self.low(item), self.high(item))
    }

    /// Records a fact, unless it is known. Its causes must all hold already.
    #[inline]
    pub fn infer(&mut self, fact: Fact, because: impl FnOnce(&Self, &mut Vec<Fact>)) -> Outcome {
        if fact.low <= self.low(fact.item) {
            return Ok(());
        }
        self.record(Some(fact), because);
        self.lows[fact.item.0 as usize] = fact.low;
        if fact.low > self.high(fact.item) { Err(Failed) } else { Ok(()) }
    }

    pub fn fail(&mut self, because: impl FnOnce(&Self, &mut Vec<Fact>)) -> Outcome {
        self.record(None, because);
        Err(Failed)
    }

    fn record(&mut self, fact: Option<Fact>, because: impl FnOnce(&Self, &mut Vec<Fact>)) {
        let start = self.causes.len();
        if self.explaining {
            let mut causes = std::mem::take(&mut self.causes);
            because(self, &mut causes);
            self.causes = causes;
        }
        self.work += 4 + 2 * (self.causes.len() - start) as u64;
        self.inferred.push((fact, start..self.causes.len()));
    }
}

/// Insertion sort, for an order that changes little from run to run.
#[inline]
pub fn resort<T: Copy>(items: &mut [T], key: impl Fn(&T) -> i64) {
    if items.len() > 64 {
        return items.sort_by_key(key);
    }
    for at in 1..items.len() {
        let (item, own, mut place) = (items[at], key(&items[at]), at);
        while place > 0 && key(&items[place - 1]) > own {
            items[place] = items[place - 1];
            place -= 1;
        }
        items[place] = item;
    }
}
