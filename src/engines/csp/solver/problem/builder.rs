//! Adds variables, domains and logic to a problem, folding whatever is already decided.

use rustc_hash::FxHashMap;

use super::{Constraint, Domain, Lit, Problem, Sum, Var, View, bit_at, mask_of};
use crate::model::IntSet;

#[derive(Default)]
pub struct Builder {
    pub problem: Problem,
    disjunctions: FxHashMap<Vec<Lit>, Lit>,
    members: FxHashMap<(Var, IntSet), Lit>,
    equalities: FxHashMap<(View, View), Lit>,
    pub(super) totals: FxHashMap<Sum, View>,
}

impl Builder {
    pub fn new(problem: Problem) -> Self {
        Self { problem, ..Self::default() }
    }

    pub fn post(&mut self, constraint: Constraint) {
        self.problem.constraints.push(constraint);
    }

    pub fn contradict(&mut self) {
        self.post(Constraint::Clause(Vec::new()));
    }

    /// A new variable. An empty set is a contradiction.
    pub fn var(&mut self, values: &IntSet) -> Var {
        if values.is_empty() {
            self.contradict();
            return self.var(&IntSet::range(0, 0));
        }
        self.problem.domains.push(Domain::of(values));
        Var(self.problem.domains.len() as u32 - 1)
    }

    /// A new variable over 0 and 1, as the statement that it is 1.
    pub fn flag(&mut self) -> Lit {
        self.problem.domains.push(Domain::Small { base: 0, mask: 0b11 });
        Lit { var: Var(self.problem.domains.len() as u32 - 1), mask: 0b10 }
    }

    pub fn require(&mut self, lit: Lit) {
        match &mut self.problem.domains[lit.var.index()] {
            Domain::Small { mask, .. } if *mask & lit.mask != 0 => *mask &= lit.mask,
            _ => self.contradict(),
        }
    }

    pub fn restrict(&mut self, view: View, allowed: &IntSet) {
        let allowed = unshifted(allowed, view.offset);
        match &mut self.problem.domains[view.var.index()] {
            &mut Domain::Small { base, .. } => {
                self.require(Lit { var: view.var, mask: mask_of(&allowed, base) });
            }
            Domain::Large(set) => match set.intersection(&allowed) {
                left if left.is_empty() => self.contradict(),
                left => *set = left,
            },
        }
    }

    pub fn is(&mut self, view: View, value: i64) -> Lit {
        let Some((base, _)) = self.problem.small(view.var) else {
            return self.member(view, &IntSet::range(value, value));
        };
        Lit { var: view.var, mask: bit_at(value.saturating_sub(base + view.offset)) }
    }

    pub fn member(&mut self, view: View, set: &IntSet) -> Lit {
        let (var, set) = (view.var, unshifted(set, view.offset));
        let set = match self.problem.domain(var) {
            Domain::Small { base, .. } => return Lit { var, mask: mask_of(&set, *base) },
            Domain::Large(values) => match values.intersection(&set) {
                inside if inside.is_empty() => return Lit::FALSE,
                inside if inside == *values => return Lit::TRUE,
                inside => inside,
            },
        };
        if let Some(&known) = self.members.get(&(var, set.clone())) {
            return known;
        }
        let truth = self.flag();
        self.members.insert((var, set.clone()), truth);
        self.post(Constraint::Member { truth, var, set });
        truth
    }

    pub fn equal(&mut self, a: View, b: View) -> Lit {
        let (a, b) = (a.min(b), a.max(b));
        let known = self.equal_without_constraint(a, b);
        if let Some(known) = known.or_else(|| self.equalities.get(&(a, b)).copied()) {
            return known;
        }
        let truth = self.flag();
        self.equalities.insert((a, b), truth);
        self.post(Constraint::Equal { truth, a, b });
        truth
    }

    pub fn require_equal(&mut self, a: View, b: View, equal: bool) {
        match self.equal_without_constraint(a, b) {
            Some(lit) => self.require(lit.is(equal)),
            None => self.post(Constraint::Equal { truth: Lit::constant(equal), a, b }),
        }
    }

    fn equal_without_constraint(&mut self, a: View, b: View) -> Option<Lit> {
        let ((a_low, a_high), (b_low, b_high)) = (self.problem.bounds(a), self.problem.bounds(b));
        if a.var == b.var || a_high < b_low || b_high < a_low {
            Some(Lit::constant(a == b))
        } else if a_low == a_high {
            Some(self.is(b, a_low))
        } else {
            (b_low == b_high).then(|| self.is(a, b_low))
        }
    }

    /// The undecided literals, one to a variable; `None` if one of them is bound to be true.
    fn tidy(&self, mut lits: Vec<Lit>) -> Option<Vec<Lit>> {
        lits.sort_unstable();
        lits.dedup_by(|later, kept| {
            kept.mask |= if later.var == kept.var { later.mask } else { 0 };
            later.var == kept.var
        });
        for lit in &mut lits {
            lit.mask &= self.problem.mask(lit.var);
        }
        lits.retain(|lit| lit.mask != 0);
        lits.iter().all(|&lit| self.problem.truth(lit).is_none()).then_some(lits)
    }

    pub fn clause(&mut self, lits: Vec<Lit>) {
        match self.tidy(lits) {
            Some(lits) if lits.len() == 1 => self.require(lits[0]),
            Some(lits) => self.post(Constraint::Clause(lits)),
            None => {}
        }
    }

    pub fn any(&mut self, lits: Vec<Lit>) -> Lit {
        let Some(mut lits) = self.tidy(lits) else { return Lit::TRUE };
        if lits.len() < 2 {
            return lits.pop().unwrap_or(Lit::FALSE);
        }
        if let Some(&known) = self.disjunctions.get(&lits) {
            return known;
        }
        let truth = self.flag();
        self.disjunctions.insert(lits.clone(), truth);
        for &lit in &lits {
            self.post(Constraint::Clause(vec![!lit, truth]));
        }
        lits.push(!truth);
        self.post(Constraint::Clause(lits));
        truth
    }

    pub fn all(&mut self, lits: Vec<Lit>) -> Lit {
        !self.any(lits.into_iter().map(|lit| !lit).collect())
    }

    pub fn require_same(&mut self, a: Lit, b: Lit) {
        self.clause(vec![!a, b]);
        self.clause(vec![a, !b]);
    }

    pub fn same(&mut self, a: Lit, b: Lit) -> Lit {
        match (self.problem.truth(a), self.problem.truth(b)) {
            (Some(truth), _) => return b.is(truth),
            (_, Some(truth)) => return a.is(truth),
            _ => {}
        }
        let same = self.flag();
        for (x, y) in [(true, true), (true, false), (false, true), (false, false)] {
            self.clause(vec![!a.is(x), !b.is(y), same.is(x == y)]);
        }
        same
    }

    /// 1 when the literal is true, and 0 when it is not.
    pub fn indicator(&mut self, lit: Lit) -> View {
        match (self.problem.truth(lit), self.problem.small(lit.var)) {
            (Some(truth), _) => View::constant(truth.into()),
            (_, Some((0, 0b11))) if lit.mask & 0b10 != 0 => lit.var.into(),
            _ => {
                let flag = self.flag();
                self.require_same(flag, lit);
                flag.var.into()
            }
        }
    }
}

/// What a variable must be in for its view with this offset to be in `set`.
fn unshifted(set: &IntSet, offset: i64) -> std::borrow::Cow<'_, IntSet> {
    if offset == 0 {
        return std::borrow::Cow::Borrowed(set);
    }
    let moved = |&(a, b): &(i64, i64)| (a.saturating_sub(offset), b.saturating_sub(offset));
    std::borrow::Cow::Owned(IntSet::from_ranges(set.ranges().iter().map(moved).collect()))
}
