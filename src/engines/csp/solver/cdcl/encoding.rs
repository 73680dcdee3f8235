//! Integer variables as atoms: the direct encoding `x == v` and the order encoding `x >= v`, each
//! made when it is first needed.

use rustc_hash::FxHashMap;

use super::super::problem::{Condition, Domain, Lit, Problem, Var, View};
use super::sat::Sat;
use super::trail::Literal;

/// Up to this many literals exclude each other by a clause for each pair.
pub const MOST_PAIRED: usize = 24;

#[derive(Default)]
struct Atoms {
    values: Vec<i64>,
    /// For each value, that the variable is it, and that it is at least it.
    is: Vec<Literal>,
    at_least: Vec<Literal>,
    /// The value of bit 0, if the variable is small.
    base: i64,
    is_declared: bool,
}

#[derive(Default)]
pub struct Encoding {
    pub sat: Sat,
    vars: Vec<Atoms>,
    masks: FxHashMap<Lit, Literal>,
}

impl Encoding {
    pub fn new(problem: &Problem, seed: u64) -> Self {
        let vars = (0..).map(Var).zip(&problem.domains).map(|(var, domain)| Atoms {
            values: domain.values().collect(),
            base: if let Domain::Small { base, .. } = domain { *base } else { 0 },
            is_declared: problem.is_declared(var),
            ..Atoms::default()
        });
        let mut encoding = Self { sat: Sat::new(seed), vars: vars.collect(), ..Self::default() };
        for var in problem.vars() {
            if encoding.values(var).len() <= 2 {
                encoding.make_order(var);
                encoding.make_direct(var);
            }
        }
        encoding
    }

    pub fn auxiliary(&mut self) -> Literal {
        self.sat.add_atom(false, 0.0)
    }

    pub fn clause(&mut self, literals: &[Literal]) {
        self.sat.add_clause(literals, 0);
    }

    pub fn values(&self, var: Var) -> &[i64] {
        &self.vars[var.index()].values
    }

    fn atom_of(&mut self, var: Var, phase: bool) -> Literal {
        let atoms = &self.vars[var.index()];
        let priority = if atoms.is_declared { 0.1 / atoms.values.len() as f64 } else { 0.0 };
        self.sat.add_atom(phase, priority)
    }

    fn make_order(&mut self, var: Var) {
        let Atoms { values, is, at_least, .. } = &self.vars[var.index()];
        if !at_least.is_empty() {
            return;
        }
        let (count, is) = (values.len(), is.clone());
        let mut at_least = vec![Literal::TRUE];
        for at in 1..count {
            at_least.push(match is[..] {
                [first, ..] if at == 1 => !first,
                [.., last] if at == count - 1 => last,
                _ => self.atom_of(var, false),
            });
            self.clause(&[!at_least[at], at_least[at - 1]]);
        }
        self.channel(&is, &at_least);
        self.vars[var.index()].at_least = at_least;
    }

    fn make_direct(&mut self, var: Var) {
        let count = self.values(var).len();
        if !self.vars[var.index()].is.is_empty() {
            return;
        }
        if count > MOST_PAIRED {
            self.make_order(var);
        }
        let at_least = self.vars[var.index()].at_least.clone();
        let is = (0..count).map(|at| match at_least[..] {
            [.., last] if at == count - 1 => last,
            [_, second, ..] if at == 0 => !second,
            _ => self.atom_of(var, true),
        });
        let is: Vec<Literal> = is.collect();
        if at_least.is_empty() {
            self.at_most_one(&is);
        } else {
            self.channel(&is, &at_least);
        }
        self.clause(&is);
        self.vars[var.index()].is = is;
    }

    fn channel(&mut self, is: &[Literal], at_least: &[Literal]) {
        for (at, &literal) in is.iter().enumerate() {
            let above = at_least.get(at + 1).copied().unwrap_or(Literal::FALSE);
            self.clause(&[!literal, at_least[at]]);
            self.clause(&[!literal, !above]);
            self.clause(&[literal, !at_least[at], above]);
        }
    }

    pub fn at_most_one(&mut self, literals: &[Literal]) {
        if literals.len() > MOST_PAIRED {
            let terms = literals.iter().map(|&literal| vec![(literal, 1)]).collect();
            return self.sat.sums.add(terms, 1);
        }
        for (at, &first) in literals.iter().enumerate() {
            literals[..at].iter().for_each(|&second| self.clause(&[!first, !second]));
        }
    }

    pub fn is(&mut self, view: impl Into<View>, value: i64) -> Literal {
        let View { var, offset } = view.into();
        self.make_direct(var);
        let atoms = &self.vars[var.index()];
        let place = atoms.values.binary_search(&value.saturating_sub(offset));
        place.map_or(Literal::FALSE, |at| atoms.is[at])
    }

    pub fn at_least(&mut self, view: impl Into<View>, value: i64) -> Literal {
        let View { var, offset } = view.into();
        self.make_order(var);
        let atoms = &self.vars[var.index()];
        let at = atoms.values.partition_point(|&it| it + offset < value);
        atoms.at_least.get(at).copied().unwrap_or(Literal::FALSE)
    }

    /// Each value of a view, with the literal that it is that.
    pub fn cases(&mut self, view: impl Into<View>) -> Vec<(i64, Literal)> {
        let View { var, offset } = view.into();
        self.make_direct(var);
        let atoms = &self.vars[var.index()];
        atoms.values.iter().map(|value| value + offset).zip(atoms.is.iter().copied()).collect()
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

    /// The literal that a variable's value passes a test.
    pub fn member(&mut self, var: Var, test: impl Fn(i64) -> bool) -> Literal {
        let (inside, outside): (Vec<i64>, _) = self.values(var).iter().partition(|&&it| test(it));
        match (&inside[..], &outside[..]) {
            ([], _) => Literal::FALSE,
            (_, []) => Literal::TRUE,
            (&[only], _) => self.is(var, only),
            (_, &[only]) => !self.is(var, only),
            (&[first, ..], &[.., last]) if last < first => self.at_least(var, first),
            (&[.., last], &[first, ..]) if last < first => !self.at_least(var, first),
            _ => {
                let member = self.auxiliary();
                for (values, truth) in [(inside, true), (outside, false)] {
                    let cases: Vec<_> = values.iter().map(|&value| self.is(var, value)).collect();
                    self.define_any(member.is(truth), &cases);
                }
                member
            }
        }
    }

    pub fn literal(&mut self, lit: Lit) -> Literal {
        let &Atoms { ref values, ref is, base, .. } = &self.vars[lit.var.index()];
        let has = |value: i64| lit.mask >> (value - base) & 1 == 1;
        let is_negated = has(values[0]);
        if let [_, second] = values[..] {
            return if has(second) == is_negated { Literal::FALSE } else { is[1] }.is(!is_negated);
        }
        let inside = values.iter().filter(|&&it| has(it) != is_negated);
        let mask = inside.fold(0, |mask, it| mask | 1 << (it - base));
        let key = Lit { var: lit.var, mask };
        let known = self.masks.get(&key).copied();
        let literal = known.unwrap_or_else(|| self.member(lit.var, |it| has(it) != is_negated));
        self.masks.insert(key, literal);
        literal.is(!is_negated)
    }

    pub fn condition(&mut self, condition: Condition) -> Literal {
        match condition {
            Condition::Holds(lit) => self.literal(lit),
            Condition::Is(var, value) => self.is(var, value),
            Condition::Above(var, value) => self.at_least(var, value + 1),
            Condition::IsNot(..) | Condition::AtMost(..) => !self.condition(!condition),
        }
    }

    pub fn prefer(&mut self, var: Var, value: i64) {
        let Atoms { values, is, at_least, .. } = &self.vars[var.index()];
        let equal = is.iter().zip(values).map(|(literal, &it)| literal.is(value == it));
        let ordered = at_least.iter().zip(values).map(|(literal, &it)| literal.is(value >= it));
        equal.chain(ordered).for_each(|literal| self.sat.prefer(literal));
    }

    /// A variable's value, when every atom has one.
    pub fn value(&self, var: Var) -> i64 {
        let Atoms { values, is, at_least, .. } = &self.vars[var.index()];
        let last_true = |list: &[Literal]| list.iter().rposition(|&it| self.sat.trail.is_true(it));
        values[last_true(is).or_else(|| last_true(at_least)).unwrap_or(0)]
    }
}
