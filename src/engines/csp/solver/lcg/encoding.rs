//! The problem's variables in the engine: as a literal for each value, as an integer with bounds,
//! or as both, each made when it is first needed.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;

use super::super::problem::{Condition, Definition, Domain, Lit, Problem, Var, View};
use super::engine::Engine;
use super::inequalities::Inequality;
use super::literal::{Affine, Literal, Signed};
use super::usage::Usage;
use crate::model::IntSet;

/// Up to this many literals exclude each other by a clause for each pair.
const MOST_PAIRED: usize = 5;

/// How a search first treats a variable of the engine.
#[derive(Clone, Copy)]
pub struct Hint {
    pub value: i64,
    /// Below 1.
    pub priority: f64,
}

pub struct Encoded {
    pub domain: Domain,
    /// Ascending values, and the true-or-false literal that the variable has each. May be empty.
    pub cases: Vec<(i64, Literal)>,
    pub integer: Option<Affine>,
    pub usage: Usage,
    is_declared: bool,
}

pub struct Encoding {
    pub engine: Engine,
    pub vars: Vec<Encoded>,
    pub hints: Vec<Hint>,
    /// For a linear relaxation: what has been posted, and the literals that are sums of others.
    pub rows: Option<Vec<Inequality>>,
    pub unions: Vec<(Literal, Vec<Literal>)>,
    pub supports: BTreeMap<Literal, Vec<Literal>>,
    /// The true-or-false literal that stands for a bound.
    pub booleans: FxHashMap<Literal, Literal>,
    members: FxHashMap<(Var, IntSet), Literal>,
}

impl Encoding {
    pub fn new(problem: &Problem, usages: Vec<Usage>, is_relaxed: bool) -> Self {
        let vars = problem.vars().zip(usages).map(|(var, usage)| {
            let (domain, is_declared) = (problem.domain(var).clone(), problem.is_declared(var));
            Encoded { domain, cases: Vec::new(), integer: None, usage, is_declared }
        });
        let (engine, unions, supports, booleans, members) = Default::default();
        let (hints, rows) = (vec![Hint { value: 0, priority: 0.0 }], is_relaxed.then(Vec::new));
        Self { engine, vars: vars.collect(), hints, rows, unions, supports, booleans, members }
    }

    fn add_var(&mut self, high: i64, value: i64, priority: f64) -> Signed {
        self.hints.push(Hint { value, priority });
        self.engine.add_var(high)
    }

    pub fn auxiliary(&mut self) -> Literal {
        self.add_var(1, 0, 0.0).at_least(1)
    }

    pub fn size(&self, var: Var) -> u64 {
        self.vars[var.index()].domain.size()
    }

    pub fn clause(&mut self, literals: &[Literal]) {
        let open = self.engine.add_clause(literals);
        if let Some(rows) = self.rows.as_mut().filter(|_| open.len() > 1) {
            let open = open.to_vec();
            if open.iter().all(|literal| self.engine.clauses.is_boolean(literal.var())) {
                rows.push(count_at_most(open.iter().map(|&it| !it), open.len() as i64 - 1));
            }
        }
    }

    /// For true-or-false literals.
    pub fn at_most_one(&mut self, literals: &[Literal]) {
        if let Some(rows) = &mut self.rows {
            rows.push(count_at_most(literals.iter().copied(), 1));
        }
        let mut open: Vec<_> =
            literals.iter().copied().filter(|&it| it != Literal::FALSE).collect();
        open.sort_unstable();
        let is_plain = open.windows(2).all(|pair| pair[0].var() != pair[1].var())
            && open.iter().all(|&literal| !self.engine.trail.is_true(literal));
        if open.len() > MOST_PAIRED && is_plain {
            return self.engine.clauses.add_group(&open);
        }
        for (at, &first) in open.iter().enumerate() {
            open[..at].iter().for_each(|&second| _ = self.engine.add_clause(&[!first, !second]));
        }
    }

    pub fn exactly_one(&mut self, literals: &[Literal]) {
        self.at_most_one(literals);
        self.clause(literals);
    }

    /// Gives a variable a literal for each value, unless it has them.
    pub fn list_values(&mut self, var: Var) {
        let Encoded { domain, cases, usage, is_declared, .. } = &mut self.vars[var.index()];
        if !cases.is_empty() {
            return;
        }
        let values: Vec<i64> = domain.values().collect();
        let priority = if *is_declared { 0.1 / values.len() as f64 } else { 0.0 };
        let literals = match (usage.definition.take(), values.len()) {
            (Some(Definition::Image(source, pairs)), _) => self.images(&values, source, &pairs),
            (_, 1) => vec![Literal::TRUE],
            (definition, 2) => {
                let high = match definition {
                    Some(Definition::Member(source, set)) => self.member(source, &set),
                    Some(Definition::Same(lit)) => self.literal(lit),
                    _ => self.add_var(1, 0, priority).at_least(1),
                };
                let high = self.boolean(high);
                vec![!high, high]
            }
            (_, count) => {
                let literals: Vec<_> =
                    (0..count).map(|_| self.add_var(1, 1, priority).at_least(1)).collect();
                self.exactly_one(&literals);
                literals
            }
        };
        self.set_cases(var, values.into_iter().zip(literals).collect());
    }

    /// Gives a variable that has none these literals, exactly one of which is true.
    pub fn set_cases(&mut self, var: Var, cases: Vec<(i64, Literal)>) {
        self.vars[var.index()].cases = cases;
        self.channel(var);
    }

    /// The literal that a function of `source`, given as ascending pairs, has each of some values.
    fn images(&mut self, values: &[i64], source: Var, pairs: &[(i64, i64)]) -> Vec<Literal> {
        let mut inputs = vec![Vec::new(); values.len()];
        for (input, literal) in self.cases(source) {
            let output = pairs.binary_search_by_key(&input, |pair| pair.0).map(|at| pairs[at].1);
            match output.and_then(|output| values.binary_search(&output)) {
                Ok(at) => inputs[at].push(input),
                Err(_) => self.clause(&[!literal]),
            }
        }
        inputs.into_iter().map(|inputs| self.union(source, &inputs.into_iter().collect())).collect()
    }

    fn channel(&mut self, var: Var) {
        let Encoded { cases, integer: Some(integer), .. } = &self.vars[var.index()] else { return };
        if cases.is_empty() {
            return;
        }
        for &(value, literal) in cases {
            for bound in [integer.at_least(value), integer.at_most(value)] {
                match self.engine.trail.truth(literal) {
                    None => self.engine.clauses.add_implication(literal, bound),
                    Some(_) => _ = self.engine.add_clause(&[!literal, bound]),
                }
            }
        }
        let shifted = cases.iter().map(|&(value, literal)| (value - integer.offset, literal));
        self.engine.channels.add(integer.signed, shifted.collect());
    }

    /// Each value of a view, with the literal that it is that.
    pub fn cases(&mut self, view: impl Into<View>) -> Vec<(i64, Literal)> {
        let View { var, offset } = view.into();
        self.list_values(var);
        self.vars[var.index()].cases.iter().map(|case| (case.0 + offset, case.1)).collect()
    }

    pub fn integer(&mut self, view: impl Into<View>) -> Affine {
        let View { var, offset } = view.into();
        let integer = self.vars[var.index()].integer.unwrap_or_else(|| self.make_integer(var));
        Affine { offset: integer.offset + offset, ..integer }
    }

    fn make_integer(&mut self, var: Var) -> Affine {
        let (low, high) = self.vars[var.index()].domain.bounds();
        if high - low <= 1 || self.vars[var.index()].usage.is_listed {
            self.list_values(var);
        }
        let Encoded { cases, domain, .. } = &self.vars[var.index()];
        if high - low <= 1 {
            let Affine { signed, offset } = cases[cases.len() - 1].1.indicator();
            let integer = Affine { signed, offset: offset + high - 1 };
            return *self.vars[var.index()].integer.insert(integer);
        }
        let ranges = if cases.is_empty() { domain.set().ranges().to_vec() } else { Vec::new() };
        let integer = Affine { signed: self.add_var(high - low, 0, 0.0), offset: low };
        for pair in ranges.windows(2) {
            self.clause(&[integer.at_most(pair[0].1), integer.at_least(pair[1].0)]);
        }
        self.vars[var.index()].integer = Some(integer);
        self.channel(var);
        integer
    }

    /// The true-or-false literal that a view has a value.
    pub fn is(&mut self, view: impl Into<View>, value: i64) -> Literal {
        let View { var, offset } = view.into();
        let value = value.saturating_sub(offset);
        let Encoded { cases, domain, usage, .. } = &self.vars[var.index()];
        if cases.is_empty() && !usage.is_listed && domain.size() > 64 {
            let literal = self.member(var, &IntSet::range(value, value));
            return self.boolean(literal);
        }
        self.list_values(var);
        let cases = &self.vars[var.index()].cases;
        cases.binary_search_by_key(&value, |case| case.0).map_or(Literal::FALSE, |at| cases[at].1)
    }

    /// A true-or-false literal that is the same as this one.
    pub fn boolean(&mut self, literal: Literal) -> Literal {
        if let Some(truth) = self.engine.trail.truth(literal) {
            return Literal::TRUE.is(truth);
        }
        if self.engine.clauses.is_boolean(literal.var()) {
            return literal;
        }
        let is_upwards = literal.signed().sign() > 0;
        let bound = literal.is(is_upwards);
        let same = self.booleans.get(&bound).copied().unwrap_or_else(|| {
            let same = self.auxiliary();
            self.engine.add_clause(&[!same, bound]);
            self.engine.add_clause(&[same, !bound]);
            *self.booleans.entry(bound).or_insert(same)
        });
        same.is(is_upwards)
    }

    /// The literal that one of these is true.
    pub fn any(&mut self, literals: &[Literal]) -> Literal {
        if literals.len() < 2 {
            return literals.first().copied().unwrap_or(Literal::FALSE);
        }
        let any = self.auxiliary();
        self.define_any(any, literals);
        any
    }

    /// Makes `any` true exactly when one of the literals is.
    pub fn define_any(&mut self, any: Literal, literals: &[Literal]) {
        for &literal in literals {
            self.clause(&[!literal, any]);
        }
        self.clause(&[literals, &[!any]].concat());
    }

    /// The literal that a variable is in a set. It is a bound, if it can be.
    pub fn member(&mut self, var: Var, set: &IntSet) -> Literal {
        let Encoded { domain, cases, usage, .. } = &self.vars[var.index()];
        let (all, is_listed) = (domain.set(), !cases.is_empty() || usage.is_listed);
        let (inside, outside) = (all.intersection(set), all.difference(set));
        let (Some(first), Some(other)) = (inside.min(), outside.min()) else {
            return Literal::TRUE.is(outside.is_empty());
        };
        let is_small = is_listed || all.len() <= 64;
        if is_small && inside.len().min(outside.len()) == 1 {
            self.union(var, &inside)
        } else if outside.max() < Some(first) {
            self.integer(var).at_least(first)
        } else if inside.max() < Some(other) {
            !self.integer(var).at_least(other)
        } else if is_small {
            self.union(var, &inside)
        } else if let Some(&known) = self.members.get(&(var, inside.clone())) {
            known
        } else {
            let (integer, member) = (self.integer(var), self.auxiliary());
            for (ranges, truth) in [(&inside, true), (&outside, false)] {
                for &(low, high) in ranges.ranges() {
                    self.clause(&[
                        !integer.at_least(low),
                        !integer.at_most(high),
                        member.is(truth),
                    ]);
                }
            }
            *self.members.entry((var, inside)).or_insert(member)
        }
    }

    /// The true-or-false literal that a variable has one of some of its values.
    fn union(&mut self, var: Var, values: &IntSet) -> Literal {
        if let (1, Some(only)) = (values.len(), values.min()) {
            self.list_values(var);
            return self.is(var, only);
        }
        // A set and its complement share a literal.
        let all = self.vars[var.index()].domain.set();
        if all.min().is_some_and(|least| values.contains(least)) {
            return !self.union(var, &all.difference(values));
        }
        if let Some(&known) = self.members.get(&(var, values.clone())) {
            return known;
        }
        let mut sides = [Vec::new(), Vec::new()];
        for (value, literal) in self.cases(var) {
            sides[usize::from(values.contains(value))].push(literal);
        }
        let union = match [&sides[0][..], &sides[1][..]] {
            [_, []] => Literal::FALSE,
            [&[only], _] => !only,
            [outside, inside] => {
                let (union, rows) = (self.auxiliary(), self.rows.take());
                self.define_any(union, inside);
                self.define_any(!union, outside);
                self.unions.extend(rows.is_some().then(|| (union, inside.to_vec())));
                self.rows = rows;
                union
            }
        };
        *self.members.entry((var, values.clone())).or_insert(union)
    }

    pub fn literal(&mut self, lit: Lit) -> Literal {
        let Domain::Small { base, mask } = self.vars[lit.var.index()].domain else {
            unreachable!("a literal is on a small variable")
        };
        match [mask & lit.mask, mask & !lit.mask] {
            [0, _] => Literal::FALSE,
            [_, 0] => Literal::TRUE,
            [one, _] if one.is_power_of_two() => self.is(lit.var, base + i64::from(one.ilog2())),
            [_, one] if one.is_power_of_two() => !self.is(lit.var, base + i64::from(one.ilog2())),
            [mask, _] => self.member(lit.var, &Domain::Small { base, mask }.set()),
        }
    }

    pub fn condition(&mut self, condition: Condition) -> Literal {
        match condition {
            Condition::Holds(lit) => self.literal(lit),
            Condition::Is(var, value) => self.is(var, value),
            Condition::Above(var, value) => self.integer(var).at_least(value + 1),
            Condition::IsNot(..) | Condition::AtMost(..) => !self.condition(!condition),
        }
    }

    /// Visits the engine's variables that stand for one, with their values where it has this one.
    pub fn translate(&self, var: Var, value: i64, mut visit: impl FnMut(usize, i64)) {
        let Encoded { cases, integer, .. } = &self.vars[var.index()];
        for &(case, literal) in cases {
            visit(literal.var(), i64::from((case == value) == (literal.signed().sign() > 0)));
        }
        if let Some(Affine { signed, offset }) = *integer {
            visit(signed.var(), signed.sign() * (value - offset));
        }
    }

    /// Adds the true literals that give a variable its value, when all of the engine's have one.
    pub fn describe(&self, var: Var, out: &mut Vec<Literal>) {
        let (Encoded { cases, integer, .. }, trail) = (&self.vars[var.index()], &self.engine.trail);
        match cases.iter().find(|case| trail.is_true(case.1)) {
            Some(case) => out.push(case.1),
            None => out.extend(
                integer
                    .iter()
                    .flat_map(|it| [it.signed, -it.signed].map(|side| trail.strongest(side))),
            ),
        }
    }

    /// The values that a variable has left, as far as its literals and its bounds tell.
    pub fn domain(&self, var: Var) -> IntSet {
        let (Encoded { cases, integer, domain, .. }, trail) =
            (&self.vars[var.index()], &self.engine.trail);
        if !cases.is_empty() {
            return cases
                .iter()
                .filter(|case| !trail.is_false(case.1))
                .map(|case| case.0)
                .collect();
        }
        let bounds = integer.map(|it| {
            IntSet::range(trail.low(it.signed) + it.offset, trail.high(it.signed) + it.offset)
        });
        bounds.map_or_else(|| domain.set(), |bounds| bounds.intersection(&domain.set()))
    }

    /// A variable's value, when all of the engine's have one.
    pub fn value(&self, var: Var) -> i64 {
        let (Encoded { cases, integer, domain, .. }, trail) =
            (&self.vars[var.index()], &self.engine.trail);
        let by_case = || cases.iter().find(|case| trail.is_true(case.1)).map(|case| case.0);
        let by_bounds = integer.map(|integer| trail.low(integer.signed) + integer.offset);
        by_bounds.or_else(by_case).unwrap_or(domain.bounds().0)
    }
}

fn count_at_most(literals: impl Iterator<Item = Literal>, mut bound: i64) -> Inequality {
    let indicators = literals.map(Literal::indicator).inspect(|it| bound -= it.offset);
    Inequality { terms: indicators.map(|it| (1, it.signed)).collect(), bound }
}
