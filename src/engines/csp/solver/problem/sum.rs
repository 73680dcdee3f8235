//! Weighted sums. They are kept in 128 bits, where no rearranging of a term can overflow.

use super::{Lit, Problem, Var, View, highest, lowest};

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Sum {
    pub ints: Vec<(i128, Var)>,
    /// Each counts its weight when true.
    pub lits: Vec<(i128, Lit)>,
    pub constant: i128,
}

impl Sum {
    pub fn of_view(view: View) -> Self {
        Self { ints: vec![(1, view.var)], lits: Vec::new(), constant: view.offset.into() }
    }

    pub fn of_lits(lits: impl IntoIterator<Item = Lit>) -> Self {
        Self { lits: lits.into_iter().map(|lit| (1, lit)).collect(), ..Self::default() }
    }

    pub fn add(&mut self, factor: i128, other: &Self) {
        self.ints.extend(other.ints.iter().map(|&(weight, var)| (weight * factor, var)));
        self.lits.extend(other.lits.iter().map(|&(weight, lit)| (weight * factor, lit)));
        self.constant += factor * other.constant;
    }

    pub fn scaled(&self, factor: i128) -> Self {
        let mut scaled = Self::default();
        scaled.add(factor, self);
        scaled
    }

    pub fn len(&self) -> usize {
        self.ints.len() + self.lits.len()
    }

    pub fn vars(&self) -> impl Iterator<Item = Var> + '_ {
        self.ints.iter().map(|part| part.1).chain(self.lits.iter().map(|part| part.1.var))
    }

    /// Folds what is fixed into the constant and merges like parts.
    pub fn simplify(&mut self, problem: &Problem) {
        let mut constant = self.constant;
        self.ints.retain(|&(weight, var)| {
            let fixed = problem.fixed(var.into());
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
            let (low, high) = problem.bounds(var.into());
            (weight * i128::from(low), weight * i128::from(high))
        });
        ints.chain(self.lits.iter().map(|part| (0, part.0)))
            .fold((self.constant, self.constant), |(low, high), (a, b)| {
                (low + a.min(b), high + a.max(b))
            })
    }

    /// The greatest common divisor of the weights, or 1 if there are none.
    pub fn divisor(&self) -> i128 {
        let weights =
            self.ints.iter().map(|part| part.0).chain(self.lits.iter().map(|part| part.0));
        let divisor = weights.fold(0, |mut a: i128, mut b| {
            while b != 0 && a != 1 {
                (a, b) = (b.abs(), a % b);
            }
            a
        });
        divisor.max(1)
    }

    /// Divides the weights, and not the constant, by a common divisor.
    pub fn divide_weights(&mut self, divisor: i128) {
        if divisor != 1 {
            self.ints.iter_mut().for_each(|part| part.0 /= divisor);
            self.lits.iter_mut().for_each(|part| part.0 /= divisor);
        }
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
