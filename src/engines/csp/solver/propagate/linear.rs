//! Linear sums, by bounds propagation (Harvey and Schimpf, 2002).

use std::ops::{Add, Div, Mul, Sub};

use super::super::problem::{Lit, Problem, Sum, Var, highest, is_single, lowest, shifted};
use super::bool_sum::BoolSum;
use super::sleep::Sleep;
use super::{Boxed, Event, Outcome, Propagator, Store};

/// The propagator for `condition` implying that a sum is in a range, and the event on an integer
/// that should wake it. The weights of literals are positive.
pub fn new(
    problem: &Problem,
    condition: Lit,
    sum: &Sum,
    (low, high): (i128, i128),
    store: &mut Store,
) -> (Boxed, Event) {
    if let ([(1, a), (-1, b)] | [(-1, b), (1, a)], []) = (&sum.ints[..], &sum.lits[..])
        && let (Ok(low), Ok(high)) = (i32::try_from(low), i32::try_from(high))
        && low < high
    {
        let distance = Distance { condition, a: *a, b: *b, low: low.into(), high: high.into() };
        return (Box::new(distance), Event::Bound);
    }
    let is_modest = |weight: i128| weight.abs() < 1 << 32;
    let is_modest_int = |&(weight, var): &(i128, Var)| is_modest(weight) && problem.mask(var) != 0;
    let is_small = sum.ints.iter().all(is_modest_int) && sum.lits.iter().all(|it| is_modest(it.0));
    if !is_small || sum.len() >= 1 << 20 {
        let (least, most) = sum.bounds(problem);
        let (low, high) = (low.max(least), high.min(most));
        let magnitude = |&(weight, var): &(i128, Var)| {
            let (low, high) = problem.bounds(var);
            weight.abs() * i128::from(low.abs().max(high.abs()).max(1))
        };
        let size: i128 = sum.ints.iter().map(magnitude).chain(sum.lits.iter().map(|it| it.0)).sum();
        let propagator: Boxed = if size.max(low.abs()).max(high.abs()) < 1 << 60 {
            Box::new(WideSum::new(condition, sum, low, high, |number| number as i64))
        } else {
            Box::new(WideSum::new(condition, sum, low, high, |number| number))
        };
        return (propagator, Event::Bound);
    }
    let bases: i128 = sum.ints.iter().map(|it| it.0 * i128::from(store.base(it.1))).sum();
    let (low, high) = ((low - bases) as i64, (high - bases) as i64);
    let sleep = Sleep::if_long(sum, problem, store);
    if let Some(mut bool_sum) = BoolSum::new(condition, sum, (low, high), store) {
        bool_sum.sleep = sleep;
        return (Box::new(bool_sum), Event::Bound);
    }
    let ints: Vec<_> = sum.ints.iter().map(|&(weight, var)| (weight as i64, var)).collect();
    let lits = sum.lits.iter().map(|&(weight, lit)| (weight as i64, lit)).collect();
    let has_holes =
        low == high && sum.len() <= 4 && ints.iter().filter(|part| part.0.abs() == 1).count() >= 2;
    let small = SmallSum { condition, ints, lits, sleep, low, high };
    (Box::new(small), if has_holes { Event::Removal } else { Event::Bound })
}

/// The difference `a - b`.
struct Distance {
    condition: Lit,
    a: Var,
    b: Var,
    low: i64,
    high: i64,
}

impl Propagator for Distance {
    fn propagate(&mut self, store: &mut Store) -> Outcome {
        let ((a_low, a_high), (b_low, b_high)) = (store.bounds(self.a), store.bounds(self.b));
        if a_high - b_low < self.low || a_low - b_high > self.high {
            return store.assert(!self.condition);
        }
        if store.truth(self.condition) == Some(true) {
            if a_low - b_low < self.low || a_high - b_high > self.high {
                store.narrow(self.a, b_low + self.low, b_high + self.high)?;
            }
            if a_high - b_high < self.low || a_low - b_low > self.high {
                store.narrow(self.b, a_low - self.high, a_high - self.low)?;
            }
        }
        Ok(())
    }

    fn is_entailed(&self, store: &Store) -> bool {
        let ((a_low, a_high), (b_low, b_high)) = (store.bounds(self.a), store.bounds(self.b));
        store.truth(self.condition) == Some(false)
            || self.low <= a_low - b_high && a_high - b_low <= self.high
    }
}

/// A sum of small variables, each counted from its base.
struct SmallSum {
    condition: Lit,
    ints: Vec<(i64, Var)>,
    lits: Vec<(i64, Lit)>,
    sleep: Option<Sleep>,
    low: i64,
    high: i64,
}

impl SmallSum {
    /// With two variables left in an equation, each one's mask is an image of the other's.
    fn match_last_two(&self, store: &mut Store) -> Option<Outcome> {
        let (mut open, mut count, mut rest) = ([(0, Var::ZERO); 2], 0, self.low);
        for &(weight, var) in &self.ints {
            let values = store.mask(var);
            if is_single(values) {
                rest -= weight * lowest(values);
            } else {
                open[count & 1] = (weight, var);
                count += 1;
            }
        }
        for &(weight, lit) in &self.lits {
            rest -= weight * i64::from(store.truth(lit)?);
        }
        let [(a_weight, a), (b_weight, b)] = open;
        if a_weight.abs() != 1 || b_weight.abs() != 1 {
            return None;
        }
        let image = |values: u64, weight: i64| {
            if a_weight == b_weight {
                shifted(values.reverse_bits(), weight * rest - 63)
            } else {
                shifted(values, weight * rest)
            }
        };
        let outcome = store.keep(a, image(store.mask(b), a_weight));
        Some(outcome.and_then(|()| store.keep(b, image(store.mask(a), b_weight))))
    }
}

impl Propagator for SmallSum {
    fn propagate(&mut self, store: &mut Store) -> Outcome {
        let condition = store.truth(self.condition);
        if condition == Some(false) || self.sleep.is_some_and(|sleep| sleep.lasts(store)) {
            return Ok(());
        }
        store.work += (2 * self.ints.len() + self.lits.len() / 2) as u64;
        let (mut least, mut most, mut widest, mut open) = (0, 0, 0, 0);
        for &(weight, var) in &self.ints {
            let values = store.mask(var);
            let (a, b) = (weight * lowest(values), weight * highest(values));
            least += a.min(b);
            most += a.max(b);
            widest = widest.max((a - b).abs());
            open += u32::from(a != b);
        }
        for &(weight, lit) in &self.lits {
            let values = store.mask(lit.var);
            let a = weight * i64::from(values & !lit.mask == 0);
            let b = weight * i64::from(values & lit.mask != 0);
            least += a;
            most += b;
            widest = widest.max(b - a);
        }
        let (rise, fall) = (self.high - least, most - self.low);
        if rise < 0 || fall < 0 {
            return store.assert(!self.condition);
        }
        self.sleep.inspect(|sleep| sleep.begin(rise.min(fall), store));
        if condition.is_none() {
            return Ok(());
        }
        if open == 2
            && self.low == self.high
            && let Some(outcome) = self.match_last_two(store)
        {
            return outcome;
        }
        if widest <= rise.min(fall) {
            return Ok(());
        }
        // A variable in several parts may have been narrowed by now. Measuring from its new bounds
        // with the old slack removes too little, never too much.
        for &(weight, var) in &self.ints {
            let (up, down) = match weight {
                1 => (rise, fall),
                -1 => (fall, rise),
                2.. => (rise / weight, fall / weight),
                _ => (fall / -weight, rise / -weight),
            };
            store.limit_moves(var, up, down)?;
        }
        force_heavy(&self.lits, rise, fall, store)
    }
}

/// Decides the literals that weigh more than the sum may still rise, or fall.
#[inline]
fn force_heavy<N: Ord + Copy>(lits: &[(N, Lit)], rise: N, fall: N, store: &mut Store) -> Outcome {
    for &(weight, lit) in lits {
        if weight > rise.min(fall) && store.truth(lit).is_none() {
            store.assert(lit.is(weight > fall))?;
        }
    }
    Ok(())
}

/// The integers in which a sum of any variables is worked out.
trait Number: Copy + Ord + Send + From<i64> + Into<i128>
where
    Self: Add<Output = Self> + Sub<Output = Self> + Mul<Output = Self> + Div<Output = Self>,
{
}

impl Number for i64 {}
impl Number for i128 {}

struct WideSum<N> {
    condition: Lit,
    ints: Vec<(N, Var)>,
    lits: Vec<(N, Lit)>,
    low: N,
    high: N,
}

impl<N: Number> WideSum<N> {
    fn new(condition: Lit, sum: &Sum, low: i128, high: i128, convert: fn(i128) -> N) -> Self {
        let ints = sum.ints.iter().map(|&(weight, var)| (convert(weight), var)).collect();
        let lits = sum.lits.iter().map(|&(weight, lit)| (convert(weight), lit)).collect();
        Self { condition, ints, lits, low: convert(low), high: convert(high) }
    }

    /// The least and the most that the sum can be, and the most that one part can vary.
    #[inline]
    fn measure(&self, store: &Store) -> (N, N, N) {
        let zero = N::from(0);
        let ints = self.ints.iter().map(|&(weight, var)| {
            let (low, high) = store.bounds(var);
            (weight * N::from(low), weight * N::from(high))
        });
        let lits = self.lits.iter().map(|&(weight, lit)| match store.truth(lit) {
            Some(true) => (weight, weight),
            Some(false) => (zero, zero),
            None => (zero, weight),
        });
        ints.chain(lits).fold((zero, zero, zero), |(least, most, widest), (a, b)| {
            (least + a.min(b), most + a.max(b), widest.max(a.max(b) - a.min(b)))
        })
    }
}

impl<N: Number> Propagator for WideSum<N> {
    fn propagate(&mut self, store: &mut Store) -> Outcome {
        let condition = store.truth(self.condition);
        if condition == Some(false) {
            return Ok(());
        }
        store.work += (3 * self.ints.len() + self.lits.len()) as u64;
        let (zero, (least, most, widest)) = (N::from(0), self.measure(store));
        let (rise, fall) = (self.high - least, most - self.low);
        if rise < zero || fall < zero {
            return store.assert(!self.condition);
        }
        if condition.is_none() || widest <= rise.min(fall) {
            return Ok(());
        }
        for &(weight, var) in &self.ints {
            let (low, high) = store.bounds(var);
            let (size, up, down) =
                if weight > zero { (weight, rise, fall) } else { (zero - weight, fall, rise) };
            let span = N::from(high - low);
            if size * span > up.min(down) {
                let steps = |slack: N| if size == N::from(1) { slack } else { slack / size };
                let [down, up] = [steps(down), steps(up)].map(|it| it.min(span).into() as i64);
                store.narrow(var, high - down, low + up)?;
            }
        }
        force_heavy(&self.lits, rise, fall, store)
    }

    fn is_entailed(&self, store: &Store) -> bool {
        let (least, most, _) = self.measure(store);
        store.truth(self.condition) == Some(false) || self.low <= least && most <= self.high
    }
}
