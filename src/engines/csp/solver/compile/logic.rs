//! True-or-false terms: posted at the top of a constraint, and reified as literals below it.

use super::super::problem::{Lit, Sum, UNBOUNDED, View};
use super::{Compiler, accepted, negated, var_of};
use crate::model::{Comparison, Decided, IntSet, Node, TermId};

impl Compiler<'_> {
    /// Requires a term to have this truth.
    pub(super) fn post(&mut self, term: TermId, truth: bool) -> Decided<()> {
        self.account()?;
        let node = self.terms.node(term);
        let is_disjunction = matches!((node, truth), (Node::Or(_), true) | (Node::And(_), false));
        if is_disjunction && let Some(orders) = self.note_separation(term, truth)? {
            self.post_either_order(orders);
            return Ok(());
        }
        if is_disjunction && self.post_not_all_equal(node, truth) {
            return Ok(());
        }
        if !self.is_primitive(term, truth) && self.post_table(term, truth) {
            return Ok(());
        }
        if is_disjunction {
            return self.post_any(term, truth);
        }
        if let Some([test, a, b]) = self.branches(node)? {
            self.builder.clause(vec![!test, a.is(truth)]);
            self.builder.clause(vec![test, b.is(truth)]);
            return Ok(());
        }
        let operands = self.partial_operands(node);
        if truth {
            self.require_defined(&operands)?;
        }
        match node {
            _ if !truth && !operands.is_empty() => {}
            Node::Compare(comparison, a, b) => {
                let comparison = if truth { *comparison } else { negated(*comparison) };
                return self.post_comparison(comparison, *a, *b);
            }
            Node::Member(item, set) if truth => return self.post_member(*item, set),
            Node::Member(item, set) => return self.post_member(*item, &set.complement()),
            _ if self.post_global(node, truth)? => return Ok(()),
            _ => {}
        }
        self.lit(term).map(|lit| self.builder.require(lit.is(truth)))
    }

    /// Whether the term is a primitive constraint as it stands, which a table would not improve.
    fn is_primitive(&mut self, term: TermId, truth: bool) -> bool {
        let terms = self.terms;
        let is_var = |term: TermId| matches!(terms.node(term), Node::Var(_) | Node::Const(_));
        let is_linear = |term: TermId| match terms.node(term) {
            Node::Linear { parts, .. } => parts.iter().all(|part| is_var(part.1)),
            _ => is_var(term),
        };
        match terms.node(term) {
            Node::Or(items) | Node::And(items) => items.iter().all(|&item| self.is_unary(item)),
            // Two statements whose literals lose nothing are the same or not.
            &Node::Compare(Comparison::Eq | Comparison::Ne, a, b)
                if self.is_truth(a) && self.is_truth(b) && [a, b].into_iter().all(|side| {
                    self.is_unary(side) || matches!(*terms.node(side), Node::Compare(Comparison::Eq | Comparison::Ne, a, b) if is_var(a) && is_var(b))
                }) => true,
            Node::Compare(comparison, a, b) => {
                let equation = if truth { Comparison::Eq } else { Comparison::Ne };
                let has_holes =
                    *comparison == equation && self.scope(term).is_some_and(|it| it.len == 2);
                is_linear(*a) && is_linear(*b) && !has_holes
            }
            Node::AllDifferent { width: 1, items } => {
                truth && items.iter().all(|&it| is_linear(it))
            }
            Node::Table { items, .. } => truth && items.iter().all(|&item| is_var(item)),
            _ => false,
        }
    }

    /// The literals of an `if` whose branches are true or false.
    fn branches(&mut self, node: &Node) -> Decided<Option<[Lit; 3]>> {
        Ok(match *node {
            Node::If(test, a, b) if self.is_truth(a) && self.is_truth(b) => {
                Some([self.lit(test)?, self.lit(a)?, self.lit(b)?])
            }
            _ => None,
        })
    }

    /// Posts a disjunction of `!=` that joins some small variables as a clause for each value.
    fn post_not_all_equal(&mut self, node: &Node, truth: bool) -> bool {
        let (Node::Or(items) | Node::And(items)) = node else { return false };
        let (terms, mut vars) = (self.terms, Vec::new());
        for &item in items {
            let &Node::Compare(comparison, a, b) = terms.node(item) else { return false };
            let [&Node::Var(a), &Node::Var(b)] = [a, b].map(|it| terms.node(it)) else {
                return false;
            };
            let ends = [var_of(a), var_of(b)];
            let is_joined = vars.is_empty() || ends.iter().any(|end| vars.contains(end));
            let is_small = ends.iter().all(|&end| self.builder.problem.mask(end) != 0);
            if comparison != if truth { Comparison::Ne } else { Comparison::Eq }
                || !is_joined
                || !is_small
            {
                return false;
            }
            vars.extend(ends);
        }
        vars.sort_unstable();
        vars.dedup();
        let Some(&first) = vars.first().filter(|_| items.len() > 1) else { return false };
        for value in self.builder.problem.values(first).collect::<Vec<_>>() {
            let differs = vars.iter().map(|&var| !self.builder.is(var.into(), value)).collect();
            self.builder.clause(differs);
        }
        true
    }

    /// Requires one of a disjunction's parts, however they are nested.
    fn post_any(&mut self, term: TermId, truth: bool) -> Decided<()> {
        let mut seen = rustc_hash::FxHashSet::default();
        let (mut waiting, mut lits, mut equation) = (vec![(term, truth)], Vec::new(), None);
        while let Some((term, truth)) = waiting.pop() {
            match (self.terms.node(term), truth) {
                (Node::Not(inner), _) => waiting.push((*inner, !truth)),
                (Node::Or(_), true) | (Node::And(_), false) if !seen.insert(term) => {}
                (Node::Or(items), true) | (Node::And(items), false) => {
                    waiting.extend(items.iter().map(|&item| (item, truth)));
                }
                (node @ &Node::Compare(Comparison::Eq, a, b), true)
                    if equation.is_none()
                        && self.partial_operands(node).is_empty()
                        && self.is_count(a, b)? =>
                {
                    equation = Some(self.difference(a, b)?);
                }
                _ => lits.push(self.lit(term)?.is(truth)),
            }
        }
        // A count only has to hold where the other parts fail, so it needs no variable for its total.
        match equation {
            Some(difference) => {
                let others = self.builder.any(lits);
                self.builder.linear(!others, difference, 0, 0);
            }
            None => self.builder.clause(lits),
        }
        Ok(())
    }

    /// Whether two terms differ by a sum of three or more truth values.
    fn is_count(&mut self, a: TermId, b: TermId) -> Decided<bool> {
        if !matches!(self.terms.node(a), Node::Linear { .. }) {
            return Ok(false);
        }
        let mut difference = self.difference(a, b)?;
        difference.prefer_lits(&self.builder.problem);
        Ok(difference.ints.is_empty() && difference.lits.len() > 2)
    }

    fn post_member(&mut self, item: TermId, set: &IntSet) -> Decided<()> {
        let bounds = self.terms.bounds(item);
        let set = set.intersection(&IntSet::range(bounds.low, bounds.high));
        if let [(low, high)] = *set.ranges() {
            let sum = self.sum(item);
            return sum.map(|sum| self.builder.linear(Lit::TRUE, sum, low.into(), high.into()));
        }
        let (item, set) = match self.terms.node(item) {
            Node::Abs(inner) => {
                let ranges = set.ranges().iter().flat_map(|&(a, b)| [(a, b), (-b, -a)]);
                (*inner, IntSet::from_ranges(ranges.collect()))
            }
            _ => (item, set),
        };
        // A few forbidden differences of two variables are so many `!=`.
        let sum = self.sum(item)?;
        let (low, high) = sum.bounds(&self.builder.problem);
        let forbidden = IntSet::range(low as i64, high as i64).difference(&set);
        if forbidden.len() <= 8 && self.as_difference(&sum).is_some() {
            for value in forbidden.iter() {
                let excess = Sum { constant: sum.constant - i128::from(value), ..sum.clone() };
                self.post_zero(excess, false);
            }
        } else {
            let view = self.view(item)?;
            self.builder.restrict(view, &set);
        }
        Ok(())
    }

    fn post_comparison(&mut self, comparison: Comparison, a: TermId, b: TermId) -> Decided<()> {
        let is_equality = matches!(comparison, Comparison::Eq | Comparison::Ne);
        if let Node::Const(value) = self.terms.node(b) {
            return self.post_member(a, &accepted(comparison, *value));
        }
        if is_equality && self.is_truth(a) && self.is_truth(b) {
            let (a, b) = (self.lit(a)?, self.lit(b)?);
            self.builder.require_same(a, b.is(comparison == Comparison::Eq));
            return Ok(());
        }
        let difference = self.difference(a, b)?;
        if is_equality {
            self.post_zero(difference, comparison == Comparison::Eq);
        } else {
            let (low, high) = range_of(comparison);
            self.builder.linear(Lit::TRUE, difference, low, high);
        }
        Ok(())
    }

    fn post_zero(&mut self, sum: Sum, zero: bool) {
        if let Some((a, b)) = self.as_difference(&sum) {
            self.builder.require_equal(a, b, zero);
        } else if zero {
            self.builder.linear(Lit::TRUE, sum, 0, 0);
        } else {
            let lit = self.builder.between(sum, 0, 0);
            self.builder.require(!lit);
        }
    }

    /// The literal that is true exactly when the term is.
    pub(super) fn lit(&mut self, term: TermId) -> Decided<Lit> {
        let node = self.terms.node(term);
        match node {
            Node::Const(value) => return Ok(Lit::constant(*value == 1)),
            Node::Var(id) => return Ok(self.builder.is(var_of(*id).into(), 1)),
            Node::Not(inner) => return Ok(!self.lit(*inner)?),
            &Node::Compare(Comparison::Eq, a, b)
                if let (Node::Var(id), Node::Const(value)) =
                    (self.terms.node(a), self.terms.node(b)) =>
            {
                return Ok(self.builder.is(var_of(*id).into(), *value));
            }
            _ if let Some(&known) = self.known.lits.get(&term) => return Ok(known),
            _ => self.account()?,
        }
        let lit = if let Some(lit) = self.tabulate_lit(term) {
            lit
        } else {
            let operands =
                if node.is_predicate() { self.partial_operands(node) } else { vec![term] };
            let mut parts = vec![self.lit_where_defined(term)?];
            for operand in operands {
                parts.push(self.defined(operand)?);
            }
            self.builder.all(parts)
        };
        self.known.lits.insert(term, lit);
        Ok(lit)
    }

    pub(super) fn lits_of(&mut self, terms: &[TermId]) -> Decided<Vec<Lit>> {
        terms.iter().map(|&term| self.lit(term)).collect()
    }

    fn lit_where_defined(&mut self, term: TermId) -> Decided<Lit> {
        match self.terms.node(term) {
            Node::And(items) => self.lits_of(items).map(|lits| self.builder.all(lits)),
            Node::Or(items) => self.lits_of(items).map(|lits| self.builder.any(lits)),
            Node::Compare(comparison, a, b) => self.comparison(*comparison, *a, *b),
            Node::Lex(comparison, pairs) => self.lex(*comparison, pairs),
            Node::Member(item, set) => self.view(*item).map(|view| self.builder.member(view, set)),
            node if node.is_predicate() => self.global(node),
            node if let Some([test, a, b]) = self.branches(node)? => {
                let ways = vec![self.builder.all(vec![test, a]), self.builder.all(vec![!test, b])];
                Ok(self.builder.any(ways))
            }
            _ => self.view(term).map(|view| self.builder.is(view, 1)),
        }
    }

    fn comparison(&mut self, comparison: Comparison, a: TermId, b: TermId) -> Decided<Lit> {
        let is_equality = matches!(comparison, Comparison::Eq | Comparison::Ne);
        if is_equality && self.is_truth(a) && self.is_truth(b) {
            let (a, b) = (self.lit(a)?, self.lit(b)?);
            return Ok(self.builder.same(a, b).is(comparison == Comparison::Eq));
        }
        let difference = self.difference(a, b)?;
        let (low, high) = range_of(comparison);
        let lit = match self.as_difference(&difference) {
            Some((a, b)) if is_equality => self.builder.equal(a, b),
            _ => self.builder.between(difference, low, high),
        };
        Ok(lit.is(comparison != Comparison::Ne))
    }

    fn lex(&mut self, comparison: Comparison, pairs: &[(TermId, TermId)]) -> Decided<Lit> {
        let (strict, weak) = match comparison {
            Comparison::Eq | Comparison::Ne => {
                let equal = pairs.iter().map(|&(a, b)| self.comparison(Comparison::Eq, a, b));
                let equal = equal.collect::<Result<_, _>>()?;
                return Ok(self.builder.all(equal).is(comparison == Comparison::Eq));
            }
            Comparison::Lt | Comparison::Le => (Comparison::Lt, Comparison::Le),
            Comparison::Gt | Comparison::Ge => (Comparison::Gt, Comparison::Ge),
        };
        let mut rest = Lit::constant(comparison == weak);
        for &(a, b) in pairs.iter().rev() {
            let (decided, allowed) = (self.comparison(strict, a, b)?, self.comparison(weak, a, b)?);
            let settled = self.builder.any(vec![decided, rest]);
            rest = self.builder.all(vec![allowed, settled]);
        }
        Ok(rest)
    }

    /// Whether a term is always defined, and 0 or 1.
    pub(super) fn is_truth(&self, term: TermId) -> bool {
        let bounds = self.terms.bounds(term);
        let is_plain =
            matches!(self.terms.node(term), Node::Var(_) | Node::Const(_) | Node::If(..))
                && !self.terms.is_partial(term);
        self.terms.node(term).is_predicate() || is_plain && bounds.low >= 0 && bounds.high <= 1
    }

    /// The operands that make a predicate false by being undefined.
    pub(super) fn partial_operands(&self, node: &Node) -> Vec<TermId> {
        let mut operands = Vec::new();
        let is_logic = matches!(node, Node::And(_) | Node::Or(_));
        let has_cells =
            matches!(node, Node::Runs { .. } | Node::Connected { .. } | Node::Edges { .. });
        if node.is_predicate() && !is_logic && !has_cells {
            node.for_each_child(|it| operands.extend(self.terms.is_partial(it).then_some(it)));
        }
        operands
    }

    pub(super) fn difference(&mut self, a: TermId, b: TermId) -> Decided<Sum> {
        let mut difference = self.sum(a)?;
        difference.add(-1, &self.sum(b)?);
        difference.simplify(&self.builder.problem);
        Ok(difference)
    }

    /// Two views whose difference is the sum, if it has that form and can be 0.
    fn as_difference(&self, sum: &Sum) -> Option<(View, View)> {
        let ([(1, a), (-1, b)] | [(-1, b), (1, a)]) = sum.ints[..] else { return None };
        let (low, high) = sum.bounds(&self.builder.problem);
        let (a_low, a_high) = self.builder.problem.bounds(a);
        let fits = |end: i64| (i128::from(end) + sum.constant).abs() < 1 << 62;
        (sum.lits.is_empty() && low <= 0 && 0 <= high && fits(a_low) && fits(a_high))
            .then_some((View { var: a, offset: sum.constant as i64 }, b.into()))
    }
}

/// The differences that a comparison accepts; for `!=`, those that it does not.
pub(super) fn range_of(comparison: Comparison) -> (i128, i128) {
    match comparison {
        Comparison::Eq | Comparison::Ne => (0, 0),
        Comparison::Lt => (-UNBOUNDED, -1),
        Comparison::Le => (-UNBOUNDED, 0),
        Comparison::Gt => (1, UNBOUNDED),
        Comparison::Ge => (0, UNBOUNDED),
    }
}
