//! Adds tables and `all_different` to a problem, less what the domains already rule out.

use super::{Builder, Constraint, Var, View, bit_at};
use crate::model::IntSet;

impl Builder {
    /// A view that is a function of `var`, given as a pair for each of its values.
    pub fn mapped(&mut self, var: Var, pairs: &[(i64, i64)]) -> View {
        let (input, output) = pairs[0];
        if pairs.iter().all(|pair| pair.1 == output) {
            return View::constant(output);
        }
        if pairs.iter().all(|pair| pair.1 - pair.0 == output - input) {
            return View { var, offset: output - input };
        }
        let result = self.var(&pairs.iter().map(|pair| pair.1).collect());
        let rows: Vec<i64> = pairs.iter().flat_map(|&(x, y)| [x, y]).collect();
        self.table(&[var.into(), result.into()], &rows);
        result.into()
    }

    /// Requires the items to be one of the rows.
    pub fn table(&mut self, items: &[View], rows: &[i64]) {
        let first_of = |item: &View| items.iter().position(|other| other.var == item.var);
        let firsts: Vec<usize> = items.iter().filter_map(first_of).collect();
        let is_open = |&at: &usize| firsts[at] == at && self.problem.fixed(items[at]).is_none();
        let columns: Vec<usize> = (0..items.len()).filter(is_open).collect();
        let (mut kept, mut possible) = (Vec::new(), false);
        for row in rows.chunks(items.len()) {
            let value = |at: usize| row[at].saturating_sub(items[at].offset);
            let is_left = |at: usize| self.problem.domain(items[at].var).contains(value(at));
            if (0..items.len()).all(|at| is_left(at) && value(at) == value(firsts[at])) {
                possible = true;
                kept.extend(columns.iter().map(|&at| value(at)));
            }
        }
        if !possible {
            return self.contradict();
        }
        let vars: Vec<Var> = columns.iter().map(|&at| items[at].var).collect();
        if let [a, b] = vars[..]
            && let (Some((a_base, a_mask)), Some((b_base, _))) =
                (self.problem.small(a), self.problem.small(b))
        {
            let mut supports = vec![0; a_mask.ilog2() as usize + 1];
            for row in kept.chunks(2) {
                supports[(row[0] - a_base) as usize] |= bit_at(row[1] - b_base);
            }
            return self.pairs(a, b, supports);
        }
        for (column, &var) in vars.iter().enumerate() {
            let used: IntSet = kept.iter().skip(column).step_by(vars.len()).copied().collect();
            self.restrict(var.into(), &used);
        }
        if vars.len() > 1 {
            self.post(Constraint::Table { vars, rows: kept });
        }
    }

    fn pairs(&mut self, a: Var, b: Var, supports: Vec<u64>) {
        let supported = supports.iter().rev().fold(0, |mask, &row| mask << 1 | u64::from(row != 0));
        let reached = supports.iter().fold(0, |mask, row| mask | row);
        self.require(super::Lit { var: a, mask: supported });
        self.require(super::Lit { var: b, mask: reached });
        if supports.iter().any(|&row| row != 0 && row != reached) {
            self.post(Constraint::Pairs { a, b, supports });
        }
    }

    pub fn all_different(&mut self, mut items: Vec<View>) {
        let mut taken = Vec::new();
        items.retain(|&item| self.problem.fixed(item).map(|value| taken.push(value)).is_none());
        let mut sorted = items.clone();
        sorted.extend(taken.iter().map(|&value| View::constant(value)));
        sorted.sort_unstable();
        if sorted.windows(2).any(|pair| pair[0] == pair[1]) {
            return self.contradict();
        }
        if !taken.is_empty() {
            let free = taken.into_iter().collect::<IntSet>().complement();
            for &item in &items {
                self.restrict(item, &free);
            }
        }
        if items.len() > 1 {
            self.post(Constraint::AllDifferent(items));
        }
    }
}
