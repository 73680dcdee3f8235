//! Integer terms: as sums, as views, and the literal that says where each is defined.

use super::super::problem::{Constraint, Lit, Operation, Sum, View};
use super::{Compiler, var_of};
use crate::model::{Decided, IntSet, Node, TermId};

/// The most values that are listed one by one to work out a result's domain.
const LISTED: u64 = 4096;
const ZERO: View = View::constant(0);

impl Compiler<'_> {
    pub(super) fn sum(&mut self, term: TermId) -> Decided<Sum> {
        let mut sum = Sum::default();
        self.add_to(&mut sum, 1, term)?;
        sum.simplify(&self.builder.problem);
        Ok(sum)
    }

    fn add_to(&mut self, sum: &mut Sum, factor: i128, term: TermId) -> Decided<()> {
        let terms = self.terms;
        match terms.node(term) {
            Node::Linear { parts, constant } => {
                if !self.known.sums.contains_key(&term) {
                    let mut inner = Sum { constant: (*constant).into(), ..Sum::default() };
                    for &(weight, part) in parts {
                        self.add_to(&mut inner, weight.into(), part)?;
                    }
                    inner.simplify(&self.builder.problem);
                    self.known.sums.insert(term, inner);
                }
                sum.add(factor, &self.known.sums[&term]);
            }
            &Node::If(condition, a, b)
                if let [Node::Const(a), Node::Const(b)] = [a, b].map(|it| terms.node(it)) =>
            {
                sum.lits.push((factor * i128::from(a - b), self.lit(condition)?));
                sum.constant += factor * i128::from(*b);
            }
            Node::GroupSize { groups, point, among: Some(among) } => {
                sum.add(factor, &self.members_among(groups, *point as usize, among)?);
            }
            node if node.is_predicate() => {
                let lit = self.lit(term)?;
                sum.lits.extend((!self.builder.problem.is_false(lit)).then_some((factor, lit)));
            }
            _ => {
                let view = self.view(term)?;
                sum.ints.push((factor, view.var));
                sum.constant += factor * i128::from(view.offset);
            }
        }
        Ok(())
    }

    /// A view that equals the term wherever that is defined, and is within its bounds everywhere.
    pub(super) fn view(&mut self, term: TermId) -> Decided<View> {
        let node = self.terms.node(term);
        match node {
            Node::Const(value) => return Ok(View::constant(*value)),
            Node::Var(id) => return Ok(var_of(*id).into()),
            Node::Undefined => return Ok(ZERO),
            _ if let Some(&known) = self.known.views.get(&term) => return Ok(known),
            _ => self.account()?,
        }
        let view = match node {
            Node::Linear { .. } => self.sum(term).map(|sum| self.builder.total(sum))?,
            _ if node.is_predicate() => self.lit(term).map(|lit| self.builder.indicator(lit))?,
            _ if !self.is_wide_power(term)
                && let Some(view) = self.tabulate_view(term) =>
            {
                view
            }
            Node::Mul(a, b) => self.product(term, *a, *b)?,
            Node::Div(a, b) => self.binary(term, Operation::Div, [*a, *b])?,
            Node::Mod(a, b) => self.binary(term, Operation::Mod, [*a, *b])?,
            Node::Pow(a, b) => self.binary(term, Operation::Pow, [*a, *b])?,
            Node::Gcd(a, b) => self.binary(term, Operation::Gcd, [*a, *b])?,
            Node::Abs(a) => self.view(*a).map(|a| self.apply(term, Operation::Abs, a, ZERO))?,
            Node::Min(items) => self.extreme(false, items)?,
            Node::Max(items) => self.extreme(true, items)?,
            Node::If(condition, a, b) => self.element(term, *condition, &[(0, *b), (1, *a)])?,
            Node::Element { index, entries } => self.element(term, *index, entries)?,
            Node::GroupSize { groups, point, among } => {
                self.group_size(groups, *point as usize, among.as_deref())?
            }
            _ => unreachable!("every other node is a predicate or a leaf"),
        };
        self.known.views.insert(term, view);
        Ok(view)
    }

    pub(super) fn views_of(&mut self, terms: &[TermId]) -> Decided<Vec<View>> {
        terms.iter().map(|&term| self.view(term)).collect()
    }

    /// Whether the term is a product or a power whose values lie too far apart to be listed.
    fn is_wide_power(&self, term: TermId) -> bool {
        let bounds = self.terms.bounds(term);
        matches!(self.terms.node(term), Node::Mul(..) | Node::Pow(..))
            && bounds.high.abs_diff(bounds.low) > LISTED
    }

    /// The quotient and the remainder by a positive constant, tied by one equation.
    fn division(&mut self, dividend: View, divisor: i64) -> [View; 2] {
        *self.known.divisions.entry((dividend, divisor)).or_insert_with(|| {
            let (low, high) = self.builder.problem.bounds(dividend);
            let quotient =
                self.builder.var(&IntSet::range(low.div_euclid(divisor), high.div_euclid(divisor)));
            let remainder = self.builder.var(&IntSet::range(0, divisor - 1));
            let mut equation = Sum::of_view(dividend);
            equation.ints.extend([(-i128::from(divisor), quotient), (-1, remainder)]);
            self.builder.linear(Lit::TRUE, equation, 0, 0);
            [quotient.into(), remainder.into()]
        })
    }

    fn product(&mut self, term: TermId, a: TermId, b: TermId) -> Decided<View> {
        if self.is_truth(a) && self.is_truth(b) {
            let factors = self.lits_of(&[a, b])?;
            let both = self.builder.all(factors);
            return Ok(self.builder.indicator(both));
        }
        let (x, y) = (self.view(a)?, self.view(b)?);
        for (factor, other) in [(x, y), (y, x)] {
            if let Some(value) = self.builder.problem.fixed(factor) {
                return Ok(self.builder.total(Sum::of_view(other).scaled(value.into())));
            }
            if self.builder.problem.bounds(factor) == (0, 1) {
                return Ok(self.choice(factor, vec![(0, View::constant(0)), (1, other)]));
            }
        }
        let (operation, y) =
            if x == y { (Operation::Pow, View::constant(2)) } else { (Operation::Mul, y) };
        Ok(self.apply(term, operation, x, y))
    }

    fn binary(&mut self, term: TermId, operation: Operation, [a, b]: [TermId; 2]) -> Decided<View> {
        let (a, b) = (self.view(a)?, self.view(b)?);
        Ok(self.apply(term, operation, a, b))
    }

    fn apply(&mut self, term: TermId, operation: Operation, a: View, b: View) -> View {
        let (problem, bounds) = (&self.builder.problem, self.terms.bounds(term));
        let otherwise = bounds.low;
        let value = |x, y| operation.apply(x, y).unwrap_or(otherwise);
        let (a_size, b_size) = (problem.domain(a.var).size(), problem.domain(b.var).size());
        if b_size == 1 && a_size <= 256 && !self.is_wide_power(term) {
            let y = problem.bounds(b).0;
            let pairs: Vec<_> = problem.values(a).map(|x| (x - a.offset, value(x, y))).collect();
            return self.builder.mapped(a.var, &pairs);
        }
        if let (Operation::Div | Operation::Mod, Some(divisor @ 1..)) =
            (operation, problem.fixed(b))
        {
            return self.division(a, divisor)[usize::from(operation == Operation::Mod)];
        }
        let values = if a_size.saturating_mul(b_size) <= LISTED && !self.is_wide_power(term) {
            problem.values(a).flat_map(|x| problem.values(b).map(move |y| value(x, y))).collect()
        } else {
            let (low, high) = operation.image(problem.bounds(a), problem.bounds(b), otherwise);
            IntSet::range(low.max(bounds.low), high.min(bounds.high))
        };
        let result = self.builder.var(&values);
        self.builder.post(Constraint::Function { operation, a, b, result, otherwise });
        result.into()
    }

    fn extreme(&mut self, greatest: bool, items: &[TermId]) -> Decided<View> {
        let items = self.views_of(items)?;
        let pick = if greatest { i64::max } else { i64::min };
        let bounds = items.iter().map(|&item| self.builder.problem.bounds(item));
        let (low, high) = bounds.reduce(|a, b| (pick(a.0, b.0), pick(a.1, b.1))).unwrap_or((0, 0));
        let result = self.builder.var(&IntSet::range(low, high));
        self.builder.post(Constraint::Extreme { greatest, items, result });
        Ok(result.into())
    }

    fn element(&mut self, term: TermId, index: TermId, entries: &[(i64, TermId)]) -> Decided<View> {
        let otherwise = View::constant(self.terms.bounds(term).low);
        let index = self.view(index)?;
        let mut present = Vec::new();
        for &(key, entry) in entries {
            if self.can_be(index, key) && *self.terms.node(entry) != Node::Undefined {
                present.push((key, self.view(entry)?));
            }
        }
        if self.builder.problem.domain(index.var).size() <= 64 + 2 * present.len() as u64 {
            let entry = |key: i64| {
                let at = present.binary_search_by_key(&key, |entry| entry.0);
                (key, at.map_or(otherwise, |at| present[at].1))
            };
            let entries = self.builder.problem.values(index).map(entry).collect();
            return Ok(self.choice(index, entries));
        }
        // Too many values are no key to list them, so they share the place after the last entry.
        let place = self.builder.var(&IntSet::range(0, present.len() as i64)).into();
        for (at, entry) in (0..).zip(&mut present) {
            let (keyed, placed) = (self.builder.is(index, entry.0), self.builder.is(place, at));
            self.builder.require_same(keyed, placed);
            entry.0 = at;
        }
        present.push((present.len() as i64, otherwise));
        Ok(self.choice(place, present))
    }

    fn can_be(&self, view: View, value: i64) -> bool {
        self.builder.problem.domain(view.var).contains(value.saturating_sub(view.offset))
    }

    /// The entry whose key the index is, where each of its values is a key.
    pub(super) fn choice(&mut self, index: View, mut entries: Vec<(i64, View)>) -> View {
        if entries.iter().all(|entry| entry.1 == entries[0].1) {
            return entries[0].1;
        }
        for entry in &mut entries {
            entry.0 -= index.offset;
        }
        let problem = &self.builder.problem;
        let constants = entries.iter().map(|&(key, entry)| Some((key, problem.fixed(entry)?)));
        if let Some(pairs) = constants.collect::<Option<Vec<_>>>() {
            return self.builder.mapped(index.var, &pairs);
        }
        let ranges = entries.iter().map(|entry| problem.bounds(entry.1)).collect();
        let result = self.builder.var(&IntSet::from_ranges(ranges));
        self.builder.post(Constraint::Element { index: index.var, entries, result });
        result.into()
    }

    pub(super) fn require_defined(&mut self, terms: &[TermId]) -> Decided<()> {
        terms.iter().try_for_each(|&term| self.defined(term).map(|lit| self.builder.require(lit)))
    }

    pub(super) fn defined(&mut self, term: TermId) -> Decided<Lit> {
        if !self.terms.is_partial(term) {
            return Ok(Lit::TRUE);
        }
        if let Some(&known) = self.known.definitions.get(&term) {
            return Ok(known);
        }
        let node = self.terms.node(term);
        let (mut needs, mut children) = match node {
            Node::Undefined => (vec![Lit::FALSE], Vec::new()),
            &Node::If(test, a, b) => (self.entry_needs(test, &[(0, b), (1, a)])?, vec![test]),
            Node::Element { index, entries } => (self.entry_needs(*index, entries)?, vec![*index]),
            _ => Default::default(),
        };
        if children.is_empty() {
            node.for_each_child(|child| children.push(child));
        }
        if let Node::Div(_, b) | Node::Mod(_, b) | Node::Pow(_, b) = node {
            let (low, high) = if matches!(node, Node::Pow(..)) { (i64::MIN, -1) } else { (0, 0) };
            let operand = self.view(*b)?;
            needs.push(!self.builder.member(operand, &IntSet::range(low, high)));
        }
        for child in children {
            needs.push(self.defined(child)?);
        }
        let lit = self.builder.all(needs);
        self.known.definitions.insert(term, lit);
        Ok(lit)
    }

    /// What must hold for the index to be a key whose entry is defined.
    fn entry_needs(&mut self, index: TermId, entries: &[(i64, TermId)]) -> Decided<Vec<Lit>> {
        let index = self.view(index)?;
        let mut needs = vec![self.builder.member(index, &entries.iter().map(|it| it.0).collect())];
        for &(key, entry) in entries {
            if self.terms.is_partial(entry) && self.can_be(index, key) {
                let unharmed = vec![!self.builder.is(index, key), self.defined(entry)?];
                needs.push(self.builder.any(unharmed));
            }
        }
        Ok(needs)
    }
}
