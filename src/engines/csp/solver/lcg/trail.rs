//! The bounds of the variables, and the order and the reasons in which they were raised.

use super::literal::{Literal, Signed};

/// Why a literal holds. Most are worked out only if conflict analysis asks.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reason {
    Decision,
    /// One true literal.
    Implied(Literal),
    /// Where a clause starts. The literal that it implies is its first.
    Clause(u32),
    /// An edge that raised a bound, or whose condition had to be false.
    Edge(u32),
    Disabled(u32),
    Inequality(u32),
    Channel(u32),
    /// A range of [`Trail::causes`].
    Listed(u32, u32),
}

/// A literal that has a reason to hold, and is false.
#[derive(Clone, Copy, Debug)]
pub struct Conflict {
    pub literal: Literal,
    pub reason: Reason,
}

pub type Outcome = Result<(), Conflict>;

#[derive(Clone, Copy)]
pub struct Event {
    pub literal: Literal,
    /// The bound before this one, and the place of the event that set that.
    pub old: Literal,
    pub previous: u32,
    pub level: u32,
    pub reason: Reason,
}

pub struct Trail {
    /// For each signed variable: its bound, its bound at level 0, and the place of its last event.
    lows: Vec<Literal>,
    roots: Vec<Literal>,
    latest: Vec<u32>,
    /// Place 0 stands for everything that holds at level 0.
    pub events: Vec<Event>,
    /// True literals that reasons refer to.
    pub causes: Vec<Literal>,
    /// Where each level begins, in `events` and in `causes`.
    pub levels: Vec<(usize, usize)>,
    /// For each level, how many had been opened before it, and how many have been in all.
    serials: Vec<u64>,
    opened: u64,
    /// How many bounds have risen at level 0.
    pub committed: usize,
    /// A measure of effort, in the steps of the other searches.
    pub work: u64,
}

impl Default for Trail {
    fn default() -> Self {
        let (literal, old, reason) = (Literal::TRUE, Literal(0), Reason::Decision);
        let events = vec![Event { literal, old, previous: 0, level: 0, reason }];
        let (lows, roots, latest, causes, levels) = Default::default();
        Self {
            lows,
            roots,
            latest,
            events,
            causes,
            levels,
            serials: Vec::new(),
            opened: 0,
            committed: 0,
            work: 0,
        }
    }
}

impl Trail {
    /// A variable from 0 to `high`.
    pub fn add_var(&mut self, high: i64) -> Signed {
        let signed = Signed::of(self.vars());
        self.lows.extend([signed.at_least(0), signed.at_most(high)]);
        self.roots.extend([signed.at_least(0), signed.at_most(high)]);
        self.latest.extend([0, 0]);
        signed
    }

    pub fn vars(&self) -> usize {
        self.lows.len() / 2
    }

    /// The strongest literal on a signed variable that is true.
    #[inline]
    pub fn strongest(&self, signed: Signed) -> Literal {
        self.lows[signed.index()]
    }

    #[inline]
    pub fn low(&self, signed: Signed) -> i64 {
        self.strongest(signed).bound()
    }

    #[inline]
    pub fn high(&self, signed: Signed) -> i64 {
        -self.low(-signed)
    }

    pub fn is_fixed(&self, signed: Signed) -> bool {
        self.low(signed) == self.high(signed)
    }

    /// The bounds at level 0, as of the last time that it was left.
    #[inline]
    pub fn root(&self, signed: Signed) -> (i64, i64) {
        (self.roots[signed.index()].bound(), -self.roots[(-signed).index()].bound())
    }

    #[inline]
    pub fn is_root(&self, literal: Literal) -> bool {
        self.roots[literal.signed().index()] >= literal
    }

    #[inline]
    pub fn is_true(&self, literal: Literal) -> bool {
        self.strongest(literal.signed()) >= literal
    }

    #[inline]
    pub fn is_false(&self, literal: Literal) -> bool {
        self.is_true(!literal)
    }

    #[inline]
    pub fn truth(&self, literal: Literal) -> Option<bool> {
        if self.is_true(literal) { Some(true) } else { self.is_false(literal).then_some(false) }
    }

    pub fn level(&self) -> u32 {
        self.levels.len() as u32
    }

    #[inline]
    pub fn latest(&self, signed: Signed) -> usize {
        self.latest[signed.index()] as usize
    }

    /// The place of the event that made a true literal true.
    #[inline]
    pub fn place_of(&self, literal: Literal) -> usize {
        let mut place = self.latest(literal.signed());
        while self.events[place].old >= literal && place > 0 {
            place = self.events[place].previous as usize;
        }
        place
    }

    pub fn level_of(&self, literal: Literal) -> u32 {
        self.events[self.place_of(literal)].level
    }

    /// The bound as it was just before the event at a place.
    #[inline]
    pub fn low_before(&self, signed: Signed, place: usize) -> i64 {
        let (mut low, mut at) = (self.strongest(signed), self.latest(signed));
        while at >= place {
            (low, at) = (self.events[at].old, self.events[at].previous as usize);
        }
        low.bound()
    }

    /// Stores true literals as a reason.
    pub fn list(&mut self, causes: impl IntoIterator<Item = Literal>) -> Reason {
        let (start, roots) = (self.causes.len() as u32, &self.roots);
        self.causes.extend(causes.into_iter().filter(|it| roots[it.signed().index()] < *it));
        Reason::Listed(start, self.causes.len() as u32)
    }

    /// Names the present level, which is above 0, for [`Self::is_open`].
    pub fn level_name(&self) -> (usize, u64) {
        (self.levels.len(), self.serials[self.levels.len() - 1])
    }

    /// Whether a level has not been taken back since it was named.
    pub fn is_open(&self, (level, serial): (usize, u64)) -> bool {
        level <= self.levels.len() && self.serials[level - 1] == serial
    }

    pub fn open_level(&mut self) {
        self.serials.truncate(self.levels.len());
        self.serials.push(self.opened);
        self.opened += 1;
        self.levels.push((self.events.len(), self.causes.len()));
    }

    /// Makes true a literal that is neither true nor false.
    #[inline]
    pub fn assign(&mut self, literal: Literal, reason: Reason) {
        let at = literal.signed().index();
        let old = std::mem::replace(&mut self.lows[at], literal);
        let previous = std::mem::replace(&mut self.latest[at], self.events.len() as u32);
        self.events.push(Event { literal, old, previous, level: self.level(), reason });
    }

    #[inline]
    pub fn enforce(&mut self, literal: Literal, reason: Reason) -> Outcome {
        if !self.is_true(literal) {
            if self.is_false(literal) {
                return Err(Conflict { literal, reason });
            }
            self.assign(literal, reason);
        }
        Ok(())
    }

    /// At level 0, forgets how the bounds came about.
    pub fn commit(&mut self) {
        self.committed += self.events.len() - 1;
        for event in self.events.drain(1..) {
            let at = event.literal.signed().index();
            (self.roots[at], self.latest[at]) = (event.literal, 0);
        }
        self.causes.clear();
    }

    /// Takes back the bound of an event that is about to be undone, once all later ones have been.
    /// Analysis would otherwise walk a long chain of rises again for each link of it.
    #[inline]
    pub fn retract(&mut self, place: usize) {
        let Event { literal, old, previous, .. } = self.events[place];
        (self.lows[literal.signed().index()], self.latest[literal.signed().index()]) =
            (old, previous);
    }

    /// Takes back the levels above `level`, which is below the current one.
    #[inline]
    pub fn undo(&mut self, level: u32, mut undone: impl FnMut(Literal)) {
        let (events, causes) = self.levels[level as usize];
        for event in self.events.drain(events..).rev() {
            let at = event.literal.signed().index();
            (self.lows[at], self.latest[at]) = (event.old, event.previous);
            undone(event.literal);
        }
        self.causes.truncate(causes);
        self.levels.truncate(level as usize);
    }
}
