//! Posts each constraint: chooses its propagators, and subscribes them to their variables.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::super::problem::{Constraint, Lit, Problem, Var, View, bits, is_single, shifted};
use super::all_different::{HiddenSingles, ValueElimination};
use super::channel::Channel;
use super::clauses::Clauses;
use super::combination::Combination;
use super::differences::Finder;
use super::element::Element;
use super::equal::{Equal, Member};
use super::forward_checking::ForwardChecksBuilder;
use super::function::Function;
use super::global::GlobalPropagator;
use super::matching::Matching;
use super::network::{Failure, Network};
use super::on_bounds::OnBounds;
use super::powers::PowerSum;
use super::queue::{Priority, Queue, Subscribers};
use super::table::{BinaryTable, Table};
use super::{Boxed, Consistency, Event, Store, linear, lookup};
use crate::model::{Budget, Decided};

/// The most items of an `all_different` that become forward checks, pair by pair.
const MOST_PAIRED: usize = 64;
/// The most values that an `all_different` may span, for the propagators that list them.
const WIDEST_SPAN: i64 = 2048;
/// The most items times values for which hidden singles are looked for.
const MOST_PLACES: i64 = 1 << 16;

/// The most parts of a sum that is propagated before the heavy constraints.
const MOST_PROMPT: usize = 64;

struct Entry {
    priority: Priority,
    propagator: Boxed,
    /// The least event that wakes it, on each variable.
    triggers: Vec<(Var, Event)>,
    /// The literals that wake it by becoming true or false.
    lits: Vec<Lit>,
}

struct Poster<'a> {
    problem: &'a Problem,
    consistency: Consistency,
    store: Store,
    forward_checks: ForwardChecksBuilder,
    clauses: Clauses,
    entries: Vec<Entry>,
    is_watched: Vec<bool>,
    /// For large variables, values and the true-or-false variable that says whether it has each.
    value_flags: BTreeMap<Var, BTreeMap<i64, Var>>,
    /// For each variable, how many constraints make use of more than its bounds.
    value_uses: Vec<u32>,
    /// What must hold from the start.
    units: Vec<Lit>,
}

impl Network {
    /// Every propagator waits to run.
    pub fn new(problem: &Problem, consistency: Consistency, budget: &Budget) -> Decided<Self> {
        let vars = problem.domains.len();
        let mut poster = Poster {
            problem,
            consistency,
            store: Store::new(problem),
            forward_checks: ForwardChecksBuilder::new(problem),
            clauses: Clauses::new(vars),
            entries: Vec::new(),
            is_watched: vec![false; vars],
            value_flags: BTreeMap::new(),
            value_uses: value_uses(problem),
            units: Vec::new(),
        };
        let gaps =
            if consistency <= Consistency::Standard { Finder::search(problem) } else { None };
        for (at, constraint) in problem.constraints.iter().enumerate() {
            budget.check()?;
            if gaps.as_ref().is_none_or(|gaps| !gaps.is_replaced[at]) {
                poster.constraint(constraint);
            }
        }
        for gaps in gaps.into_iter().flat_map(|gaps| gaps.found) {
            let triggers = gaps.triggers();
            poster.add(Priority::Linear, Box::new(gaps), triggers);
        }
        for sum in PowerSum::find(problem) {
            let triggers = sum.vars().map(|var| (var, Event::Bound)).collect();
            poster.add(Priority::Constant, Box::new(sum), triggers);
        }
        for (var, flags) in std::mem::take(&mut poster.value_flags) {
            let (low, high) = problem.bounds(var);
            let partners = (low..=high).map(|value| flags.get(&value).map(|&flag| flag.into()));
            poster.channel(var.into(), low, partners.collect(), 1);
        }
        let Poster { mut store, clauses, mut entries, mut is_watched, .. } = poster;
        entries.sort_by_key(|entry| entry.priority);
        let mut subscriptions: Vec<[Vec<Subscribers>; 3]> = vec![Default::default(); vars];
        let mut literal_subscriptions = vec![Vec::new(); vars];
        for (at, entry) in entries.iter().enumerate() {
            let wake = Subscribers::one(at);
            for lit in &entry.lits {
                is_watched[lit.var.index()] = true;
                literal_subscriptions[lit.var.index()].push((lit.mask, wake));
            }
            for &(var, event) in &entry.triggers {
                is_watched[var.index()] |= event != Event::Fixing;
                // A variable with two values has no other event.
                let event = if problem.mask(var).count_ones() == 2 { Event::Fixing } else { event };
                for list in &mut subscriptions[var.index()][event as usize..] {
                    match list.last_mut() {
                        Some(last) if last.word == wake.word => last.bits |= wake.bits,
                        _ => list.push(wake),
                    }
                }
            }
        }
        let is_contradictory = poster.units.into_iter().any(|lit| store.assert(lit).is_err());
        let scope = |entry: &Entry| {
            let triggers = entry.triggers.iter().map(|it| it.0);
            triggers.chain(entry.lits.iter().map(|lit| lit.var)).collect()
        };
        Ok(Self {
            store,
            head: 0,
            forward_checks: poster.forward_checks.finish(),
            clauses,
            scopes: entries.iter().map(scope).collect(),
            queue: Queue::new(&entries.iter().map(|entry| entry.priority).collect::<Vec<_>>()),
            propagators: entries.into_iter().map(|entry| entry.propagator).collect(),
            subscriptions,
            literal_subscriptions,
            is_watched,
            failure: Failure::Pair(Var::ZERO, Var::ZERO),
            is_contradictory,
        })
    }
}

impl Poster<'_> {
    fn add(&mut self, priority: Priority, propagator: Boxed, mut triggers: Vec<(Var, Event)>) {
        triggers.retain(|trigger| !self.store.is_fixed(trigger.0));
        self.entries.push(Entry { priority, propagator, triggers, lits: Vec::new() });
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
        use {
            Event::{Bound, Removal},
            Priority::{Constant, Heavy, Linear},
        };
        let (problem, store) = (self.problem, &mut self.store);
        let is_lightest = self.consistency == Consistency::ForwardChecking;
        let (priority, event, propagator): (_, _, Boxed) = match constraint {
            Constraint::Clause(lits) => return self.clause(lits),
            Constraint::AllDifferent(items) => return self.all_different(constraint, items),
            Constraint::Pairs { a, b, supports } => return self.pairs(*a, *b, supports),
            &Constraint::Equal { truth, a, b } if problem.is_false(truth) => {
                return self.pairwise_different(&[a, b]);
            }
            Constraint::Linear { condition, .. } if problem.is_false(*condition) => return,
            Constraint::Combination { .. } if is_lightest => return,
            Constraint::Rectangles(_) => return,
            &Constraint::Linear { condition, ref sum, low, high } => {
                let (propagator, event) = linear::new(problem, condition, sum, (low, high), store);
                let triggers = sum.ints.iter().map(|part| (part.1, event)).collect();
                // A long sum waits for the short ones, or it would be added up after each of them.
                let priority = match sum.len() {
                    ..=3 => Constant,
                    4..=MOST_PROMPT => Linear,
                    _ => Heavy,
                };
                self.add(priority, propagator, triggers);
                return self.watch(sum.lits.iter().map(|part| part.1).chain([condition]));
            }
            &Constraint::Equal { truth, a, b } => {
                (Constant, Removal, Box::new(Equal { truth, a, b }))
            }
            Constraint::Member { truth, var, set } => {
                let member = Box::new(Member::new(*truth, *var, set));
                if let (1, Some(value)) = (set.len(), set.min())
                    && store.is_listed(*var)
                    && problem.small(truth.var) == Some((0, 0b11))
                    && truth.mask & 0b11 == 0b10
                    && problem.domain(*var).contains(value)
                    && *self.value_flags.entry(*var).or_default().entry(value).or_insert(truth.var)
                        == truth.var
                {
                    return self.add(Constant, member, vec![(truth.var, Event::Fixing)]);
                }
                (Constant, Removal, member)
            }
            Constraint::Combination { vars, base, sets, peers } => {
                (Heavy, Removal, Box::new(Combination::new(vars, *base, sets, peers, store)))
            }
            Constraint::Table { vars, rows } => {
                let last = vars[vars.len() - 1];
                let is_cost = vars.len() <= 3
                    && self.value_uses[last.index()] == 1
                    && !problem.is_declared(last);
                match is_cost.then(|| lookup::new(vars, rows, store)).flatten() {
                    Some(lookup) => (Constant, Removal, lookup),
                    None => (Linear, Removal, Box::new(Table::new(vars, rows, store))),
                }
            }
            &Constraint::Element { index, ref entries, result } => {
                (Linear, Removal, Box::new(Element { index, entries: entries.clone(), result }))
            }
            Constraint::Extreme { .. } => (Linear, Bound, Box::new(OnBounds::new(constraint))),
            Constraint::Cumulative { .. }
            | Constraint::Disjunctive(_)
            | Constraint::GroupSizes { .. } => (Heavy, Bound, Box::new(OnBounds::new(constraint))),
            &Constraint::Function { operation, a, b, result, otherwise } => {
                let function =
                    Function::new(operation, [a, b], result, otherwise, OnBounds::new(constraint));
                (if store.is_listed(result) { Heavy } else { Linear }, Removal, Box::new(function))
            }
            Constraint::Inverse(first, second) => return self.inverse(first, second),
            Constraint::Global { truth, cells, global } => {
                let propagator = Box::new(GlobalPropagator::new(*truth, cells, global, store));
                self.add(Heavy, propagator, Vec::new());
                return self.watch(cells.iter().chain([truth]).copied());
            }
        };
        let mut triggers = Vec::new();
        constraint.for_each_var(|var| triggers.push((var, event)));
        triggers.dedup();
        self.add(priority, propagator, triggers);
    }

    fn channel(&mut self, view: View, first: i64, partners: Arc<[Option<View>]>, value: i64) {
        let channel = Channel::new(view, first, partners, value, &mut self.store);
        self.add(Priority::Constant, Box::new(channel), vec![(view.var, Event::Removal)]);
    }

    fn inverse(&mut self, first: &[View], second: &[View]) {
        for (own, others) in [(first, second), (second, first)] {
            let partners: Arc<[_]> = others.iter().copied().map(Some).collect();
            (1..).zip(own).for_each(|(position, &view)| {
                self.channel(view, 1, Arc::clone(&partners), position);
            });
        }
    }

    fn clause(&mut self, lits: &[Lit]) {
        let problem = self.problem;
        if lits.iter().any(|&lit| problem.is_true(lit)) {
            return;
        }
        let lits: Vec<_> = lits.iter().copied().filter(|&it| problem.truth(it).is_none()).collect();
        let against = |lit: Lit| problem.mask(lit.var) & !lit.mask;
        match lits[..] {
            [] => self.units.push(Lit::FALSE),
            [only] => self.units.push(only),
            [a, b] if is_single(against(a)) && is_single(against(b)) => {
                self.forward_checks.add_values(a.var, against(a), b.var, against(b));
                self.forward_checks.add_values(b.var, against(b), a.var, against(a));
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
        let forwards = supports[..64 - a_values.leading_zeros() as usize].to_vec();
        let mut backwards = vec![0; 64 - b_values.leading_zeros() as usize];
        for a_bit in bits(a_values) {
            bits(forwards[a_bit] & b_values).for_each(|b_bit| backwards[b_bit] |= 1 << a_bit);
        }
        for (from, to, supports) in [(a, b, forwards), (b, a, backwards)] {
            let (values, targets) = (self.problem.mask(from), self.problem.mask(to));
            for bit in bits(values) {
                self.forward_checks.add_values(from, 1 << bit, to, targets & !supports[bit]);
            }
            if is_single(values) {
                self.units.push(Lit { var: to, mask: supports[values.ilog2() as usize] });
            } else if self.consistency > Consistency::ForwardChecking {
                let arcs = BinaryTable::new(from, values, to, targets, supports);
                self.add(Priority::Constant, Box::new(arcs), vec![(from, Event::Removal)]);
            }
        }
    }

    fn pairwise_different(&mut self, items: &[View]) {
        let problem = self.problem;
        if items.len() > MOST_PAIRED || items.iter().any(|item| problem.mask(item.var) == 0) {
            let group: Arc<[View]> = items.into();
            for (at, item) in items.iter().enumerate() {
                let elimination = Box::new(ValueElimination { group: Arc::clone(&group), at });
                self.add(Priority::Constant, elimination, vec![(item.var, Event::Fixing)]);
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
                    self.forward_checks.add_distance(a.var, b.var, distance);
                }
            }
        }
    }

    fn all_different(&mut self, constraint: &Constraint, items: &[View]) {
        self.pairwise_different(items);
        if items.len() < 3 || self.consistency == Consistency::ForwardChecking {
            return;
        }
        let bounds = items.iter().map(|&item| self.problem.bounds(item));
        let (low, high) = bounds.fold((i64::MAX, i64::MIN), |a, b| (a.0.min(b.0), a.1.max(b.1)));
        let is_listed =
            high - low < WIDEST_SPAN && items.iter().all(|item| self.store.is_listed(item.var));
        let on = |event: Event| items.iter().map(|item| (item.var, event)).collect();
        let is_cheap = is_listed && items.len() as i64 * (high - low) < MOST_PLACES;
        let spare = if self.consistency == Consistency::Standard { 2 } else { 0 };
        let singles =
            is_cheap.then(|| HiddenSingles::if_useful(items, low, high, spare, &self.store));
        if let Some(singles) = singles.flatten() {
            self.add(Priority::Linear, singles, on(Event::Removal));
        }
        if self.consistency == Consistency::Domain && is_listed {
            let matching = Box::new(Matching::new(items, low, high));
            self.add(Priority::Heavy, matching, on(Event::Removal));
        } else if self.consistency == Consistency::Domain {
            self.add(Priority::Heavy, Box::new(OnBounds::new(constraint)), on(Event::Bound));
        }
    }
}

fn value_uses(problem: &Problem) -> Vec<u32> {
    let mut uses = vec![0; problem.domains.len()];
    for constraint in &problem.constraints {
        if !matches!(constraint, Constraint::Linear { .. } | Constraint::Extreme { .. }) {
            constraint.for_each_var(|var| uses[var.index()] += 1);
        }
    }
    uses
}
