//! Weighted sums. They are kept in 128 bits, where no rearranging of a term can overflow.

use super::{Lit, Var, View};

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

    /// The greatest common divisor of the weights, or 1 if there are none.
    pub fn divisor(&self) -> i128 {
        let weights = self.ints.iter().map(|it| it.0).chain(self.lits.iter().map(|it| it.0));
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
