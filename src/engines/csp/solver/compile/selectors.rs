//! Half reification (Feydy, Somogyi and Stuckey, 2011): a constraint that holds where its selector
//! does. It then prunes about as much as if it were posted outright, which its literal would not.

use super::super::problem::{Lit, Sum, Var, View, bit_at, bits};
use super::logic::range_of;
use super::{Compiler, negated};
use crate::model::{Comparison, Decided, IntSet, Node, TermId};

/// Up to this many literals exclude each other by a clause for each pair.
const MOST_PAIRED: usize = 10;
/// The most values of an `all_different` that are taken one by one.
const MOST_VALUES: u64 = 1024;

impl Compiler<'_> {
    /// A new literal that gives a term this truth.
    pub(super) fn selector(&mut self, term: TermId, truth: bool) -> Decided<Lit> {
        let selector = self.builder.flag();
        let parts = if truth { self.terms.conjuncts(&[term]) } else { vec![(term, false)] };
        for (term, truth) in parts {
            self.account()?;
            if !self.post_pair_if(selector, term, truth) && !self.post_if(selector, term, truth)? {
                let lit = self.lit(term)?;
                self.builder.clause(vec![!selector, lit.is(truth)]);
            }
        }
        Ok(selector)
    }

    /// A constraint on two small variables, as what each value of one leaves to the other.
    fn post_pair_if(&mut self, selector: Lit, term: TermId, truth: bool) -> bool {
        let Some(scope) = self.scope(term).filter(|scope| scope.len == 2) else { return false };
        let vars: [Var; 2] = [scope.vars[0], scope.vars[1]];
        let [Some((first, _)), Some((second, _))] = vars.map(|var| self.builder.problem.small(var))
        else {
            return false;
        };
        let mut supports = [[0; 64]; 2];
        self.evaluate(term, &vars, |row, value| {
            let places = [row[0] - first, row[1] - second];
            for side in (0..2).filter(|_| (value == Some(1)) == truth) {
                supports[side][places[side] as usize] |= bit_at(places[1 - side]);
            }
        });
        for side in 0..2 {
            for bit in bits(self.builder.problem.mask(vars[side])) {
                let other = Lit { var: vars[1 - side], mask: supports[side][bit] };
                self.builder.clause(vec![
                    !selector,
                    !Lit { var: vars[side], mask: 1 << bit },
                    other,
                ]);
            }
        }
        true
    }

    /// Says whether the term has a form of its own.
    fn post_if(&mut self, selector: Lit, term: TermId, truth: bool) -> Decided<bool> {
        let node = self.terms.node(term);
        match (node, truth) {
            _ if !self.partial_operands(node).is_empty() => return Ok(false),
            (Node::Or(items), true) | (Node::And(items), false) => {
                let lits = self.lits_of(items)?.into_iter().map(|lit| lit.is(truth));
                self.builder.clause(lits.chain([!selector]).collect());
            }
            (&Node::Compare(comparison, a, b), _) => {
                let comparison = if truth { comparison } else { negated(comparison) };
                let difference = self.difference(a, b)?;
                if comparison == Comparison::Ne || difference.len() <= 2 {
                    return Ok(false);
                }
                let (low, high) = range_of(comparison);
                self.builder.linear(selector, difference, low, high);
            }
            (Node::AllDifferent { width: 1, items }, true) => {
                return self.views_of(items).map(|items| self.post_different_if(selector, &items));
            }
            (Node::Table { items, rows }, true) => {
                let items = self.views_of(items)?;
                self.post_table_if(selector, &items, rows)?;
            }
            (Node::Edges { shape, points, edges }, true) => {
                self.post_edges(selector, *shape, *points, edges)?;
            }
            _ => return Ok(false),
        }
        Ok(true)
    }

    fn post_different_if(&mut self, selector: Lit, items: &[View]) -> bool {
        let problem = &self.builder.problem;
        if items.iter().any(|item| problem.domain(item.var).size() > MOST_VALUES) {
            return false;
        }
        let values: IntSet = items.iter().flat_map(|&item| problem.values(item)).collect();
        if values.len() < items.len() as u64 {
            self.builder.require(!selector);
        }
        for value in values.iter() {
            let mut holders: Vec<Lit> =
                items.iter().map(|&it| self.builder.is(it, value)).collect();
            holders.retain(|&lit| !self.builder.problem.is_false(lit));
            if holders.len() > MOST_PAIRED {
                let lits = holders.iter().map(|&lit| (1, lit)).collect();
                self.builder.linear(selector, Sum { lits, ..Sum::default() }, 0, 1);
            }
            for (at, &first) in holders.iter().enumerate().filter(|_| holders.len() <= MOST_PAIRED)
            {
                holders[..at]
                    .iter()
                    .for_each(|&second| self.builder.clause(vec![!selector, !first, !second]));
            }
            if values.len() == items.len() as u64 {
                holders.push(!selector);
                self.builder.clause(holders);
            }
        }
        true
    }

    /// Some row matches, and so does one for each value that an item takes.
    fn post_table_if(&mut self, selector: Lit, items: &[View], rows: &[i64]) -> Decided<()> {
        let mut matches = Vec::new();
        for row in rows.chunks(items.len()) {
            let lits = self.row_lits(items, row)?;
            matches.push((row, self.builder.all(lits)));
        }
        for (column, &item) in items.iter().enumerate() {
            matches.sort_by_key(|it| it.0[column]);
            let listed =
                self.builder.member(item, &matches.iter().map(|it| it.0[column]).collect());
            self.builder.clause(vec![!selector, listed]);
            for alike in matches.chunk_by(|a, b| a.0[column] == b.0[column]) {
                let taken = self.builder.is(item, alike[0].0[column]);
                self.builder
                    .clause(alike.iter().map(|it| it.1).chain([!selector, !taken]).collect());
            }
        }
        Ok(())
    }
}
