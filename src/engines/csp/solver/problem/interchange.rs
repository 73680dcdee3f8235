//! Values that can be renamed into each other without changing whether there is a solution, or the
//! optimum.

use super::{Builder, Lit, Var};
use crate::model::int_set::IntSet;

#[derive(Clone, Debug)]
pub struct Interchange {
    /// Every variable that could take the values.
    pub vars: Vec<Var>,
    /// Ascending.
    pub values: Vec<i64>,
    /// The variables among which the values are made to appear in order, a clique first.
    pub leaders: Vec<Var>,
}

impl Builder {
    /// Keeps the nth of the first `count` leaders to the first n values.
    pub fn bound_leaders(&mut self, interchange: &Interchange, count: usize) {
        for (at, &var) in interchange.leaders.iter().enumerate().take(count) {
            let too_early: IntSet = interchange.values.iter().skip(at + 1).copied().collect();
            self.restrict(var.into(), &too_early.complement());
        }
    }

    /// Lets no value appear among the leaders until the one below it has (Law and Lee, 2004).
    pub fn order_appearances(&mut self, interchange: &Interchange) {
        let Interchange { leaders, values, .. } = interchange;
        self.bound_leaders(interchange, leaders.len());
        let mut has_appeared = vec![Lit::FALSE; values.len().min(leaders.len())];
        for (at, &var) in leaders.iter().enumerate() {
            for place in (0..values.len().min(at + 1)).rev() {
                let is = self.is(var.into(), values[place]);
                if place > 0 {
                    self.clause(vec![!is, has_appeared[place - 1]]);
                }
                has_appeared[place] = self.any(vec![is, has_appeared[place]]);
            }
        }
    }
}
