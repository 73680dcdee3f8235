//! Value precedence (Law and Lee, 2004), which breaks the symmetry of interchangeable values.

use super::{Builder, Interchange, Lit};
use crate::model::IntSet;

impl Builder {
    /// Keeps the nth of the first `count` leaders to the first n values.
    pub fn bound_leaders(&mut self, interchange: &Interchange, count: usize) {
        for (at, &var) in interchange.leaders.iter().enumerate().take(count) {
            let too_early: IntSet = interchange.values.iter().skip(at + 1).copied().collect();
            self.restrict(var.into(), &too_early.complement());
        }
    }

    /// Lets no value appear among the leaders until the one below it has.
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
