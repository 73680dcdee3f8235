//! Adds sums to a problem, each as the simplest constraint that says the same.

use super::{Builder, Constraint, Lit, Problem, Sum, View, highest, lowest};
use crate::model::IntSet;

/// Stands for a missing bound. No sum comes near it.
pub const UNBOUNDED: i128 = i128::MAX;

/// A sum whose weights have no common divisor, and a range for it within its bounds.
struct Inequality {
    sum: Sum,
    low: i128,
    high: i128,
    least: i128,
    most: i128,
}

impl Sum {
    /// Folds what is fixed into the constant and merges like parts.
    pub fn simplify(&mut self, problem: &Problem) {
        let mut constant = self.constant;
        self.ints.retain(|&(weight, var)| {
            let fixed = problem.fixed(var);
            constant += weight * i128::from(fixed.unwrap_or(0));
            fixed.is_none()
        });
        self.lits.retain_mut(|(weight, lit)| {
            let (truth, values) = (problem.truth(*lit), problem.mask(lit.var));
            // A literal and its negation merge once both are written without the lowest value.
            if lit.mask >> lowest(values) & 1 == 1 {
                constant += *weight;
                (*weight, *lit) = (-*weight, !*lit);
            }
            lit.mask &= values;
            truth.is_none()
        });
        self.constant = constant;
        merge(&mut self.ints);
        merge(&mut self.lits);
    }

    /// Rewrites each variable with two values as a literal, and makes literals' weights positive.
    pub fn prefer_lits(&mut self, problem: &Problem) {
        self.ints.retain(|&(weight, var)| match problem.small(var) {
            Some((base, mask)) if mask.count_ones() == 2 => {
                self.constant += weight * i128::from(base + lowest(mask));
                let step = i128::from(highest(mask) - lowest(mask));
                self.lits.push((weight * step, Lit { var, mask: mask & (mask - 1) }));
                false
            }
            _ => true,
        });
        merge(&mut self.lits);
        for (weight, lit) in self.lits.iter_mut().filter(|part| part.0 < 0) {
            self.constant += *weight;
            (*weight, *lit) = (-*weight, !*lit);
        }
    }

    pub fn bounds(&self, problem: &Problem) -> (i128, i128) {
        let ints = self.ints.iter().map(|&(weight, var)| {
            let (low, high) = problem.bounds(var);
            (weight * i128::from(low), weight * i128::from(high))
        });
        let parts = ints.chain(self.lits.iter().map(|part| (0, part.0)));
        let start = (self.constant, self.constant);
        parts.fold(start, |(low, high), (a, b)| (low + a.min(b), high + a.max(b)))
    }
}

fn merge<T: Ord + Copy>(parts: &mut Vec<(i128, T)>) {
    parts.sort_unstable_by_key(|part| part.1);
    parts.dedup_by(|later, kept| {
        let alike = later.1 == kept.1;
        kept.0 += if alike { later.0 } else { 0 };
        alike
    });
    parts.retain(|part| part.0 != 0);
}

impl Builder {
    /// `Err` holds the truth, where the bounds decide it.
    fn normalize(&self, mut sum: Sum, low: i128, high: i128) -> Result<Inequality, bool> {
        sum.simplify(&self.problem);
        sum.prefer_lits(&self.problem);
        let (least, most) = sum.bounds(&self.problem);
        if low > most || high < least {
            return Err(false);
        }
        let (constant, divisor) = (std::mem::take(&mut sum.constant), sum.divisor());
        sum.divide_weights(divisor);
        let low = -(constant - low.max(least)).div_euclid(divisor);
        let high = (high.min(most) - constant).div_euclid(divisor);
        let (least, most) = ((least - constant) / divisor, (most - constant) / divisor);
        if low > high || (low, high) == (least, most) {
            return Err(low <= high);
        }
        Ok(Inequality { sum, low, high, least, most })
    }

    /// The inequality as a literal, if it has one part.
    fn as_lit(&mut self, inequality: &Inequality) -> Option<Lit> {
        let Inequality { sum, low, high, .. } = inequality;
        match (sum.ints.as_slice(), sum.lits.as_slice()) {
            ([], [(_, lit)]) => Some(lit.is(*low == 1)),
            ([(sign, var)], []) => {
                let (a, b) = ((sign * low) as i64, (sign * high) as i64);
                Some(self.member((*var).into(), &IntSet::range(a.min(b), a.max(b))))
            }
            _ => None,
        }
    }

    /// Requires `low <= sum <= high` wherever `condition` is true.
    pub fn linear(&mut self, condition: Lit, sum: Sum, low: i128, high: i128) {
        let inequality = match self.normalize(sum, low, high) {
            Ok(inequality) => inequality,
            Err(truth) => return self.clause(vec![!condition, Lit::constant(truth)]),
        };
        if let Some(lit) = self.as_lit(&inequality) {
            return self.clause(vec![!condition, lit]);
        }
        let Inequality { sum, low, high, least, most } = inequality;
        let lits = || sum.lits.iter().map(|part| part.1);
        if sum.ints.is_empty() && (high == least || low == most) {
            lits().for_each(|lit| self.clause(vec![!condition, lit.is(low == most)]));
        } else if sum.ints.is_empty() && (low, high) == (least + 1, most) {
            self.clause(lits().chain([!condition]).collect());
        } else if sum.ints.is_empty() && (low, high) == (least, most - 1) {
            self.clause(lits().chain([condition]).map(|lit| !lit).collect());
        } else if self.problem.truth(condition) != Some(false) {
            self.post(Constraint::Linear { condition, sum, low, high });
        }
    }

    /// The statement that `low <= sum <= high`.
    pub fn between(&mut self, sum: Sum, low: i128, high: i128) -> Lit {
        let inequality = match self.normalize(sum, low, high) {
            Ok(inequality) => inequality,
            Err(truth) => return Lit::constant(truth),
        };
        if let Some(lit) = self.as_lit(&inequality) {
            return lit;
        }
        let Inequality { sum, low, high, least, most } = inequality;
        if low > least && high < most {
            if most - least < 64 {
                let total = self.total(Sum { constant: -least, ..sum });
                let range = IntSet::range((low - least) as i64, (high - least) as i64);
                return self.member(total, &range);
            }
            let sides = vec![self.between(sum.clone(), low, most), self.between(sum, least, high)];
            return self.all(sides);
        }
        let truth = self.flag();
        let (other_low, other_high) = if low > least { (least, low - 1) } else { (high + 1, most) };
        self.linear(truth, sum.clone(), low, high);
        self.linear(!truth, sum, other_low, other_high);
        truth
    }

    /// A view that equals the sum, whose values must be within the range of a term.
    pub fn total(&mut self, mut sum: Sum) -> View {
        sum.simplify(&self.problem);
        match (sum.ints.as_slice(), sum.lits.as_slice()) {
            ([], []) => return View::constant(sum.constant as i64),
            ([(1, var)], []) => return View { var: *var, offset: sum.constant as i64 },
            ([], [(1, lit)]) => {
                let View { var, offset } = self.indicator(*lit);
                return View { var, offset: offset + sum.constant as i64 };
            }
            _ if let Some(&known) = self.totals.get(&sum) => return known,
            _ => {}
        }
        let result = if let ([(weight, var)], []) = (&sum.ints[..], &sum.lits[..])
            && self.problem.small(*var).is_some()
        {
            let image = |value: i64| (weight * i128::from(value) + sum.constant) as i64;
            let pairs: Vec<_> = self.problem.values(*var).map(|x| (x, image(x))).collect();
            self.mapped(*var, &pairs)
        } else {
            let (low, high) = sum.bounds(&self.problem);
            let result = self.var(&IntSet::range(low as i64, high as i64));
            let mut equation = sum.clone();
            equation.ints.push((-1, result));
            self.linear(Lit::TRUE, equation, 0, 0);
            result.into()
        };
        self.totals.insert(sum, result);
        result
    }
}
