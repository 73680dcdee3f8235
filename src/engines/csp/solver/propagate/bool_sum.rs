//! Sums that are mostly of true-or-false variables, which can be counted without a branch.

use super::super::problem::{Lit, Sum, Var, highest, lowest};
use super::sleep::Sleep;
use super::{Outcome, Propagator, Store};

pub struct BoolSum {
    condition: Lit,
    /// Variables with the bits 0 and 1, by the weight that bit 1 has.
    groups: Vec<(i64, Vec<Var>)>,
    /// One more small variable, and whether it is added or taken away.
    other: Option<(i64, Var)>,
    low: i64,
    high: i64,
    pub sleep: Option<Sleep>,
}

impl BoolSum {
    /// For a sum with modest weights, whose bounds count its integers from their bases.
    pub fn new(condition: Lit, sum: &Sum, range: (i64, i64), store: &Store) -> Option<Self> {
        let (mut low, mut high) = range;
        let other = match sum.ints[..] {
            [] => None,
            [(sign @ (1 | -1), var)] => Some((sign as i64, var)),
            _ => return None,
        };
        let mut parts = Vec::new();
        for &(weight, lit) in &sum.lits {
            let (weight, truth) = (weight as i64, store.truth(lit));
            let is_negated = truth.is_none() && lit.mask & 1 == 1;
            if truth == Some(true) || is_negated {
                (low, high) = (low - weight, high - weight);
            }
            if truth.is_none() {
                (store.mask(lit.var) == 0b11).then_some(())?;
                parts.push((if is_negated { -weight } else { weight }, lit.var));
            }
        }
        parts.sort_unstable();
        let group = |alike: &[(i64, Var)]| (alike[0].0, alike.iter().map(|it| it.1).collect());
        let groups: Vec<_> = parts.chunk_by(|a, b| a.0 == b.0).map(group).collect();
        let has_few_weights = groups.len() <= 1 + parts.len() / 3;
        has_few_weights.then_some(Self { condition, groups, other, low, high, sleep: None })
    }
}

impl Propagator for BoolSum {
    fn propagate(&mut self, store: &mut Store) -> Outcome {
        let condition = store.truth(self.condition);
        if condition == Some(false) || self.sleep.is_some_and(|sleep| sleep.lasts(store)) {
            return Ok(());
        }
        let (mut least, mut most) = (0, 0);
        for (weight, vars) in &self.groups {
            store.work += 1 + vars.len() as u64 / 6;
            let masks = vars.iter().map(|&var| store.mask(var));
            let (all, may_be_true) =
                masks.fold((0, 0), |(all, upper), mask| (all + mask, upper + (mask >> 1)));
            let are_true = vars.len() as u64 - (all - 2 * may_be_true);
            let (a, b) = (weight * are_true as i64, weight * may_be_true as i64);
            (least, most) = (least + a.min(b), most + a.max(b));
        }
        if let Some((sign, var)) = self.other {
            let (a, b) = (sign * lowest(store.mask(var)), sign * highest(store.mask(var)));
            (least, most) = (least + a.min(b), most + a.max(b));
        }
        let (rise, fall) = (self.high - least, most - self.low);
        if rise < 0 || fall < 0 {
            return store.assert(!self.condition);
        }
        self.sleep.inspect(|sleep| sleep.begin(rise.min(fall), store));
        if condition.is_none() || least == most {
            return Ok(());
        }
        if let Some((sign, var)) = self.other {
            let (up, down) = if sign > 0 { (rise, fall) } else { (fall, rise) };
            store.limit_moves(var, up, down)?;
        }
        for (weight, vars) in self.groups.iter().filter(|group| group.0.abs() > rise.min(fall)) {
            let mask = if (weight.abs() > fall) == (*weight > 0) { 0b10 } else { 0b01 };
            store.work += vars.len() as u64 / 2;
            for &var in vars {
                if store.mask(var) == 0b11 {
                    store.write(var.index(), mask);
                }
            }
        }
        Ok(())
    }
}
