//! Products, quotients, remainders, powers and absolute values.

use super::super::problem::{Operation, Var, View, bit_at};
use super::{Fail, Outcome, Propagator, Store};

/// Up to this many pairs of operands are tried one by one. Beyond it only bounds are used.
const MOST_PAIRS: u64 = 256;

pub struct Function {
    operation: Operation,
    operands: [View; 2],
    result: Var,
    otherwise: i64,
    values: [Vec<i64>; 2],
    is_supported: [Vec<bool>; 2],
}

impl Function {
    pub fn new(operation: Operation, operands: [View; 2], result: Var, otherwise: i64) -> Self {
        let (values, is_supported) = Default::default();
        Self { operation, operands, result, otherwise, values, is_supported }
    }

    fn try_pairs(&mut self, store: &mut Store) -> Outcome {
        for side in 0..2 {
            store.list(self.operands[side], &mut self.values[side]);
            self.is_supported[side].clear();
            self.is_supported[side].resize(self.values[side].len(), false);
        }
        store.work += 3 * (self.values[0].len() * self.values[1].len()) as u64;
        let start = store.bounds(self.result).0;
        let (mut low, mut high, mut window) = (i64::MAX, i64::MIN, 0);
        for (i, &x) in self.values[0].iter().enumerate() {
            for (j, &y) in self.values[1].iter().enumerate() {
                let value = self.operation.apply(x, y).unwrap_or(self.otherwise);
                if store.contains(self.result, value) {
                    (self.is_supported[0][i], self.is_supported[1][j]) = (true, true);
                    (low, high) = (low.min(value), high.max(value));
                    window |= bit_at(value - start);
                }
            }
        }
        store.narrow(self.result, low, high)?;
        store.remove_window(self.result, start, !window)?;
        for side in 0..2 {
            for (&value, &is_supported) in self.values[side].iter().zip(&self.is_supported[side]) {
                if !is_supported {
                    store.remove(self.operands[side], value)?;
                }
            }
        }
        Ok(())
    }

    /// Cuts from each end of an operand the longest stretch whose image misses the result.
    fn shave(&self, side: usize, store: &mut Store) -> Outcome {
        let (ranges, (least, most)) =
            (self.operands.map(|view| store.bounds(view)), store.bounds(self.result));
        let mut misses = |range: (i64, i64)| {
            let mut ranges = ranges;
            ranges[side] = range;
            store.work += 8;
            let (low, high) = self.operation.image(ranges[0], ranges[1], self.otherwise);
            high < least || most < low
        };
        let (low, high) = ranges[side];
        let below = longest(high - low + 1, |length| misses((low, low + length - 1)));
        if below > high - low {
            return Err(Fail);
        }
        let above = longest(high - low + 1, |length| misses((high - length + 1, high)));
        store.narrow(self.operands[side], low + below, high - above)
    }
}

/// A length up to `limit` that is 0 or passes the test, and is the longest if the test is monotone.
fn longest(limit: i64, mut passes: impl FnMut(i64) -> bool) -> i64 {
    let (mut length, mut step) = (0, 1);
    while step <= limit - length && passes(length + step) {
        length += step;
        step = step.saturating_mul(2);
    }
    while step > 1 {
        step /= 2;
        if step <= limit - length && passes(length + step) {
            length += step;
        }
    }
    length
}

impl Propagator for Function {
    fn propagate(&mut self, store: &mut Store) -> Outcome {
        let [a, b] = self.operands;
        if store.size(a.var).saturating_mul(store.size(b.var)) <= MOST_PAIRS {
            return self.try_pairs(store);
        }
        let (low, high) = self.operation.image(store.bounds(a), store.bounds(b), self.otherwise);
        store.narrow(self.result, low, high)?;
        self.shave(0, store)?;
        self.shave(1, store)
    }
}
