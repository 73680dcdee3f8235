//! Lists, tuples, sets and maps, written out or by comprehension.

use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;

use super::{Evaluator, World};
use crate::eval::operators::{select, set_of};
use crate::eval::value::{Argument, Cx, Form, List, Map, Result, Value};
use crate::outcome::{Locate, Span, ValueError};
use crate::syntax::ir::{Clause, Collect, Expr, MapKey, Name};

/// A map being built, with where each key was written.
#[derive(Default)]
struct Entries {
    map: IndexMap<Value, Value, FxBuildHasher>,
    spans: Vec<Span>,
}

impl Entries {
    fn insert(&mut self, key: &Argument, value: Value, cx: &Cx) -> Result<()> {
        if !key.constant()?.is_plain() {
            return Err(key.mismatch("a plain value as a key", cx));
        }
        if let (first, Some(_)) = self.map.insert_full(key.value.clone(), value) {
            let (first, error) =
                (self.spans[first], ValueError::KeyTwice { key: cx.brief(&key.value) });
            let error = error.label(key.span, "given again here");
            let is_one_key = first == key.span;
            return Err(if is_one_key { error } else { error.label(first, "first given here") });
        }
        self.spans.push(key.span);
        Ok(())
    }
}

impl<'p, W: World<'p>> Evaluator<'p, W> {
    pub(super) fn list(&mut self, items: &'p [Expr], is_tuple: bool) -> Result<Value> {
        let mut values = Vec::with_capacity(items.len());
        for item in items {
            values.push(self.eval(item)?);
        }
        let spans = (!is_tuple).then(|| items.iter().map(|item| item.span).collect());
        Ok(List::new(values, is_tuple, spans).into())
    }

    pub(super) fn set(&mut self, items: &'p [Expr]) -> Result<Value> {
        set_of(self.arguments(items)?.into_iter().map(|item| item.value).collect(), &self.cx)
    }

    pub(super) fn map(&mut self, written: &'p [(MapKey, Expr)]) -> Result<Value> {
        let mut entries = Entries::default();
        for (key, value) in written {
            let key = match key {
                MapKey::Bare(word) => self.bare_key(word)?,
                MapKey::Computed(key) => self.argument(key)?,
            };
            entries.insert(&key, self.eval(value)?, &self.cx)?;
        }
        Ok(Map::new(entries.map).into())
    }

    fn bare_key(&self, word: &Name) -> Result<Argument> {
        let name = &*word.text;
        match self.value_of(word) {
            Some(held) if !held.has_variables() && held.as_str() != Some(name) => {
                Err(ValueError::AmbiguousKey { name: name.to_owned() }
                    .label(word.span, format!("`{name}` is {}", self.cx.describe(held))))
            }
            _ => Ok(Argument::new(Value::text_at(name, Some(word.span)), word.span)),
        }
    }

    /// A comprehension. `source` is what the first clause goes over.
    pub(super) fn gather(
        &mut self,
        collect: &'p Collect,
        clauses: &'p [Clause],
        source: &Argument,
    ) -> Result<Value> {
        if let Some(Form::Choice { index, options }) = source.value.as_open() {
            let mut gathered = Vec::new();
            for (key, option) in options {
                let option = Argument::new(option.clone(), source.span);
                gathered.push((*key, self.gather(collect, clauses, &option)?));
            }
            return select(*index, gathered, &self.cx);
        }
        let (mut items, mut entries, mut weight) = (Vec::new(), Entries::default(), 0);
        let mut take = |evaluator: &mut Self| {
            let item = match collect {
                Collect::List(item) => evaluator.eval(item)?,
                Collect::Set(item) => evaluator.argument(item)?.value,
                Collect::Map(key, value) => {
                    let (key, value) = (evaluator.argument(key)?, evaluator.eval(value)?);
                    weight += key.value.weight() + value.weight();
                    entries.insert(&key, value, &evaluator.cx)?;
                    return evaluator.cx.make_room(weight);
                }
            };
            weight += item.weight();
            items.push(item);
            evaluator.cx.make_room(weight)
        };
        self.turns(clauses, source, &mut |evaluator, _| {
            take(evaluator).map(|()| true).map_err(|error| evaluator.in_turn(error, clauses, None))
        })?;
        match collect {
            Collect::List(_) => Ok(List::new(items, false, None).into()),
            Collect::Set(_) => set_of(items, &self.cx),
            Collect::Map(..) => Ok(Map::new(entries.map).into()),
        }
    }
}
