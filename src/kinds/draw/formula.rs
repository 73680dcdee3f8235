//! A drawn value as a function of its variables.

use rustc_hash::FxHashSet;

use super::state::State;
use crate::eval::{Aside, Form, Symbols, Value};
use crate::model::{Node, TermId, VarId, run_lengths};

/// How many combinations of undecided values are tried, and how many terms in all of those.
const MOST_CASES: usize = 64;
const MOST_WORK: usize = 4096;

pub struct Formula<'a> {
    value: &'a Value,
    aside: &'a Aside,
    symbols: &'a Symbols,
    /// Ascending, and so children first.
    pub terms: Vec<TermId>,
    pub scope: Vec<VarId>,
}

impl<'a> Formula<'a> {
    pub fn new(value: &'a Value, aside: &'a Aside, symbols: &'a Symbols) -> Self {
        let (mut terms, mut scope, mut waiting) = (Vec::new(), Vec::new(), Vec::new());
        roots(value, &mut waiting);
        let mut seen = FxHashSet::default();
        while let Some(term) = waiting.pop() {
            if seen.insert(term) {
                terms.push(term);
                match aside.node(term, symbols) {
                    Node::Var(x) => scope.push(*x),
                    node => node.for_each_child(|child| waiting.push(child)),
                }
            }
        }
        terms.sort_unstable();
        scope.sort_unstable();
        Self { value, aside, symbols, terms, scope }
    }

    /// The different constants that it can come to; none if too little is known to tell.
    pub fn values(&self, state: &State) -> Vec<Value> {
        let most = (MOST_WORK / self.terms.len().max(1)).clamp(1, MOST_CASES);
        let (mut domains, mut cases) = (Vec::new(), 1);
        for &x in &self.scope {
            let Some(domain) = state.values(x, most / cases) else { return Vec::new() };
            cases *= domain.len();
            domains.push(domain);
        }
        let mut found = Vec::new();
        for mut case in 0..cases {
            let pick = |domain: &Vec<i64>| {
                let value = domain[case % domain.len()];
                case /= domain.len();
                value
            };
            let value = self.under(&domains.iter().map(pick).collect::<Vec<_>>());
            if !found.contains(&value) {
                found.push(value);
            }
        }
        found
    }

    /// Given a number for each variable of the scope. What is undefined is `none`.
    fn under(&self, assignment: &[i64]) -> Value {
        let position = |term: TermId| self.terms.partition_point(|&other| other < term);
        let variable = |x: VarId| assignment[self.scope.partition_point(|&other| other < x)];
        let mut numbers = Vec::with_capacity(self.terms.len());
        for &term in &self.terms {
            let node = self.aside.node(term, self.symbols);
            numbers.push(node.value(|child| numbers[position(child)], variable));
        }
        self.constant(self.value, &|term| numbers[position(term)])
    }

    fn constant(&self, value: &Value, number: &dyn Fn(TermId) -> Option<i64>) -> Value {
        let one = |item: &Value| self.constant(item, number);
        match (value, value.as_open()) {
            _ if !value.has_variables() => value.clone(),
            (&Value::Term(term, sort), _) => {
                number(term).and_then(|it| self.aside.decode(it, sort, self.symbols)).into()
            }
            (Value::List(list), _) => list.with_items(list.items().iter().map(one).collect()),
            (Value::Map(map), _) => Value::map(map.keys().cloned().zip(map.values().map(one))),
            (_, Some(Form::Choice { index, options })) => {
                options.iter().find(|it| Some(it.0) == number(*index)).map(|it| one(&it.1)).into()
            }
            (_, Some(Form::Set(items))) => Value::set(items.iter().map(one)),
            (_, Some(Form::Runs(cells))) => {
                Value::list(run_lengths(cells.iter().map(|cell| one(cell).as_int() == Some(1))))
            }
            _ => Value::None,
        }
    }
}

fn roots(value: &Value, found: &mut Vec<TermId>) {
    match (value, value.as_open()) {
        _ if !value.has_variables() => {}
        (Value::Term(term, _), _) => found.push(*term),
        (Value::Map(map), _) => map.values().for_each(|item| roots(item, found)),
        (_, Some(Form::Choice { index, options })) => {
            found.push(*index);
            for (_, option) in options {
                roots(option, found);
            }
        }
        (_, Some(Form::Set(items) | Form::Runs(items))) => {
            for item in items {
                roots(item, found);
            }
        }
        _ => value.members().for_each(|item| roots(item, found)),
    }
}
