//! Chooses the propagators for each constraint, and connects them to their variables.

use std::sync::Arc;

use super::super::problem::{Constraint, Lit, Problem, Var, View, bits, is_single, shifted};
use super::combination::Combination;
use super::distinct::{Places, Spread};
use super::element::{Element, Extreme};
use super::equal::{Equal, Member};
use super::exclusions::Draft;
use super::function::Function;
use super::gaps::Finder;
use super::hall::HallIntervals;
use super::matching::Matching;
use super::shape::Pattern;
use super::table::{Arcs, Table};
use super::{
    Agenda, Clauses, Cost, Culprit, Event, Network, Propagator, Store, Strength, Wake, linear,
};
use crate::model::budget::{Budget, Undecided};

/// The most items of an `all_different` that become pairs of exclusions.
const MOST_PAIRED: usize = 64;
/// The most values that an `all_different` may span, for the propagators that list them.
const WIDEST_SPAN: i64 = 2048;
/// The most items times values for which the places of each value are counted.
const MOST_PLACES: i64 = 1 << 16;

struct Entry {
    cost: Cost,
    propagator: Box<dyn Propagator>,
    /// The least event that wakes it, on each variable.
    triggers: Vec<(Var, Event)>,
    /// The literals that wake it by becoming true or false.
    lits: Vec<Lit>,
}

impl Entry {
    fn scope(&self) -> Vec<Var> {
        self.triggers.iter().map(|it| it.0).chain(self.lits.iter().map(|lit| lit.var)).collect()
    }
}

struct Wiring<'a> {
    problem: &'a Problem,
    strength: Strength,
    store: Store,
    exclusions: Draft,
    clauses: Clauses,
    entries: Vec<Entry>,
    is_watched: Vec<bool>,
    /// What must hold from the start.
    units: Vec<Lit>,
}

pub fn wire(problem: &Problem, strength: Strength, budget: &Budget) -> Result<Network, Undecided> {
    let vars = problem.domains.len();
    let mut wiring = Wiring {
        problem,
        strength,
        store: Store::new(problem),
        exclusions: Draft::new(problem),
        clauses: Clauses::new(vars),
        entries: Vec::new(),
        is_watched: vec![false; vars],
        units: Vec::new(),
    };
    let gaps = (strength <= Strength::Medium).then(|| Finder::search(problem)).flatten();
    for (at, constraint) in problem.constraints.iter().enumerate() {
        budget.check()?;
        if gaps.as_ref().is_none_or(|gaps| !gaps.is_replaced[at]) {
            wiring.constraint(constraint);
        }
    }
    for gaps in gaps.into_iter().flat_map(|gaps| gaps.found) {
        let mut triggers: Vec<_> = gaps.vars().map(|var| (var, Event::Fixing)).collect();
        triggers.sort_unstable();
        triggers.dedup();
        wiring.add(Cost::Linear, Box::new(gaps), triggers.into_iter());
    }
    let Wiring { mut store, exclusions, clauses, mut entries, mut is_watched, units, .. } = wiring;
    entries.sort_by_key(|entry| entry.cost);
    let mut wakes: Vec<[Vec<Wake>; 3]> = vec![Default::default(); vars];
    let mut literal_wakes = vec![Vec::new(); vars];
    for (at, entry) in entries.iter().enumerate() {
        let wake = Wake::one(at);
        for lit in &entry.lits {
            is_watched[lit.var.index()] = true;
            literal_wakes[lit.var.index()].push((lit.mask, wake));
        }
        for &(var, event) in &entry.triggers {
            is_watched[var.index()] |= event != Event::Fixing;
            // A variable with two values has no other event.
            let event = if problem.mask(var).count_ones() == 2 { Event::Fixing } else { event };
            for list in &mut wakes[var.index()][event as usize..] {
                match list.last_mut() {
                    Some(last) if last.word == wake.word => last.bits |= wake.bits,
                    _ => list.push(wake),
                }
            }
        }
    }
    let is_contradictory = units.into_iter().any(|lit| store.assert(lit).is_err());
    Ok(Network {
        store,
        head: 0,
        exclusions: exclusions.finish(),
        clauses,
        scopes: entries.iter().map(Entry::scope).collect(),
        agenda: Agenda::new(&entries.iter().map(|entry| entry.cost).collect::<Vec<_>>()),
        propagators: entries.into_iter().map(|entry| entry.propagator).collect(),
        wakes,
        literal_wakes,
        is_watched,
        culprit: Culprit::Pair(Var::ZERO, Var::ZERO),
        is_contradictory,
    })
}

impl Wiring<'_> {
    fn add(
        &mut self,
        cost: Cost,
        propagator: Box<dyn Propagator>,
        triggers: impl Iterator<Item = (Var, Event)>,
    ) {
        let triggers = triggers.filter(|trigger| !self.store.is_fixed(trigger.0)).collect();
        self.entries.push(Entry { cost, propagator, triggers, lits: Vec::new() });
    }

    /// Has literals wake the propagator that was added last.
    fn watch(&mut self, lits: impl Iterator<Item = Lit>) {
        let Some(entry) = self.entries.last_mut() else { return };
        for lit in lits.filter(|&lit| self.problem.truth(lit).is_none()) {
            if self.problem.mask(lit.var).count_ones() == 2 {
                entry.triggers.push((lit.var, Event::Fixing));
            } else {
                entry.lits.push(lit);
            }
        }
    }

    fn constraint(&mut self, constraint: &Constraint) {
        let (problem, store) = (self.problem, &mut self.store);
        let (cost, event, propagator): (_, _, Box<dyn Propagator>) = match constraint {
            Constraint::Clause(lits) => return self.clause(lits),
            Constraint::AllDifferent(items) => return self.all_different(items),
            Constraint::Pairs { a, b, supports } => return self.pairs(*a, *b, supports),
            &Constraint::Equal { truth, a, b } if problem.truth(truth) == Some(false) => {
                return self.pairwise_different(&[a, b]);
            }
            Constraint::Linear { condition, .. } if problem.truth(*condition) == Some(false) => {
                return;
            }
            Constraint::Combination { .. } if self.strength == Strength::Light => return,
            Constraint::Linear { condition, sum, low, high } => {
                let (propagator, event) =
                    linear::new(problem, *condition, sum, (*low, *high), store);
                let lits = sum.lits.iter().map(|part| part.1).chain([*condition]);
                let triggers = sum.ints.iter().map(|part| (part.1, event));
                let cost = if sum.len() <= 3 { Cost::Constant } else { Cost::Linear };
                self.add(cost, propagator, triggers);
                return self.watch(lits);
            }
            &Constraint::Equal { truth, a, b } => {
                (Cost::Constant, Event::Removal, Box::new(Equal { truth, a, b }))
            }
            Constraint::Member { truth, var, set } => {
                (Cost::Constant, Event::Removal, Box::new(Member::new(*truth, *var, set)))
            }
            Constraint::Combination { vars, base, sets } => {
                (Cost::Heavy, Event::Removal, Box::new(Combination::new(vars, *base, sets, store)))
            }
            Constraint::Table { vars, rows } => {
                (Cost::Linear, Event::Removal, Box::new(Table::new(vars, rows, store)))
            }
            Constraint::Element { index, entries, result } => {
                (Cost::Linear, Event::Removal, Box::new(Element::new(*index, entries, *result)))
            }
            Constraint::Extreme { greatest, items, result } => {
                let extreme = Extreme::new(*greatest, items, *result, store);
                (Cost::Linear, Event::Bound, Box::new(extreme))
            }
            &Constraint::Function { operation, a, b, result, otherwise } => (
                Cost::Heavy,
                Event::Removal,
                Box::new(Function::new(operation, [a, b], result, otherwise)),
            ),
            Constraint::Shape { truth, cells, shape } => {
                let propagator = Box::new(Pattern::new(*truth, cells, shape, store));
                self.add(Cost::Heavy, propagator, std::iter::empty());
                return self.watch(cells.iter().chain([truth]).copied());
            }
        };
        let mut triggers = Vec::new();
        constraint.for_each_var(|var| triggers.push((var, event)));
        triggers.dedup();
        self.add(cost, propagator, triggers.into_iter());
    }

    fn clause(&mut self, lits: &[Lit]) {
        let problem = self.problem;
        if lits.iter().any(|&lit| problem.truth(lit) == Some(true)) {
            return;
        }
        let lits: Vec<Lit> =
            lits.iter().copied().filter(|&lit| problem.truth(lit).is_none()).collect();
        let against = |lit: Lit| problem.mask(lit.var) & !lit.mask;
        match lits[..] {
            [] => self.units.push(Lit::FALSE),
            [only] => self.units.push(only),
            [a, b] if is_single(against(a)) && is_single(against(b)) => {
                self.exclusions.add_values(a.var, against(a), b.var, against(b));
                self.exclusions.add_values(b.var, against(b), a.var, against(a));
            }
            _ => {
                for &lit in &lits {
                    self.is_watched[lit.var.index()] |= !is_single(against(lit));
                }
                self.clauses.add(&lits);
            }
        }
    }

    fn pairs(&mut self, a: Var, b: Var, supports: &[u64]) {
        let (a_values, b_values) = (self.problem.mask(a), self.problem.mask(b));
        let forwards: Vec<u64> =
            (0..64 - a_values.leading_zeros() as usize).map(|bit| supports[bit]).collect();
        let mut backwards = vec![0; 64 - b_values.leading_zeros() as usize];
        for a_bit in bits(a_values) {
            bits(forwards[a_bit] & b_values).for_each(|b_bit| backwards[b_bit] |= 1 << a_bit);
        }
        for (from, to, supports) in [(a, b, forwards), (b, a, backwards)] {
            let (values, targets) = (self.problem.mask(from), self.problem.mask(to));
            for bit in bits(values) {
                self.exclusions.add_values(from, 1 << bit, to, targets & !supports[bit]);
            }
            if is_single(values) {
                self.units.push(Lit { var: to, mask: supports[values.ilog2() as usize] });
            } else if self.strength > Strength::Light {
                let arcs = Arcs::new(from, values, to, targets, supports);
                self.add(Cost::Constant, Box::new(arcs), [(from, Event::Removal)].into_iter());
            }
        }
    }

    fn pairwise_different(&mut self, items: &[View]) {
        let problem = self.problem;
        if items.len() > MOST_PAIRED || items.iter().any(|item| problem.mask(item.var) == 0) {
            let group: Arc<[View]> = items.into();
            for (at, item) in items.iter().enumerate() {
                let spread = Spread { group: Arc::clone(&group), at };
                self.add(Cost::Constant, Box::new(spread), [(item.var, Event::Fixing)].into_iter());
            }
            return;
        }
        for (at, a) in items.iter().enumerate() {
            for b in items[..at].iter().filter(|b| b.var != a.var) {
                let [a_base, b_base] = [a, b].map(|view| self.store.base(view.var) + view.offset);
                let distance = a_base.saturating_sub(b_base).clamp(-64, 64);
                let (a_values, b_values) = (problem.mask(a.var), problem.mask(b.var));

                if is_single(a_values) {
                    self.units.push(Lit { var: b.var, mask: !shifted(a_values, distance) });
                } else if is_single(b_values) {
                    self.units.push(Lit { var: a.var, mask: !shifted(b_values, -distance) });
                } else if shifted(a_values, distance) & b_values != 0 {
                    self.exclusions.add_distance(a.var, b.var, distance);
                }
            }
        }
    }

    fn all_different(&mut self, items: &[View]) {
        self.pairwise_different(items);
        if items.len() < 3 || self.strength == Strength::Light {
            return;
        }
        let bounds = items.iter().map(|&item| self.problem.bounds(item));
        let (low, high) = bounds.fold((i64::MAX, i64::MIN), |a, b| (a.0.min(b.0), a.1.max(b.1)));
        let is_listed =
            high - low < WIDEST_SPAN && items.iter().all(|item| self.store.is_listed(item.var));
        let on = |event: Event| items.iter().map(move |item| (item.var, event));
        let is_cheap = is_listed && items.len() as i64 * (high - low) < MOST_PLACES;
        if is_cheap
            && let Some(places) = Places::if_useful(items, (low, high), &self.store, self.strength)
        {
            self.add(Cost::Linear, places, on(Event::Removal));
        }
        if self.strength == Strength::Matching && is_listed {
            self.add(Cost::Heavy, Box::new(Matching::new(items, low, high)), on(Event::Removal));
        } else if self.strength >= Strength::Bounds {
            self.add(Cost::Heavy, Box::new(HallIntervals::new(items)), on(Event::Bound));
        }
    }
}
