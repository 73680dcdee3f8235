//! Builds a tree from a reader's events, within the limits on its depth and size.

use super::datum::{Datum, DatumKind, Result, refuse_repeats};
use crate::model::Budget;
use crate::outcome::{DataError, Diagnostic, Locate, Span};

pub const MAX_DEPTH: usize = 200;
pub const MAX_VALUES: usize = 20_000_000;

/// A long string counts as several values, so that the limit bounds memory.
pub fn weight_of(text: &str) -> usize {
    1 + text.len() / 128
}

pub fn within(count: usize, limit: usize, error: fn(usize) -> DataError, span: Span) -> Result<()> {
    if count > limit { Err(error(limit).label(span, "the limit is reached here")) } else { Ok(()) }
}

/// Counts the values made, and watches the budget.
pub struct Meter<'a> {
    pub budget: &'a Budget,
    values: usize,
}

impl<'a> Meter<'a> {
    pub fn new(budget: &'a Budget) -> Self {
        Self { budget, values: 0 }
    }

    pub fn count(&mut self, values: usize, span: Span) -> Result<()> {
        self.budget.check().map_err(|reason| Diagnostic::from(reason).or_at(span))?;
        self.values += values;
        within(self.values, MAX_VALUES, |limit| DataError::TooManyValues { limit }, span)
    }
}

/// A finished value, with what a copy of it would cost.
#[derive(Clone)]
pub struct Subtree {
    pub datum: Datum,
    pub weight: usize,
    depth: usize,
}

impl Subtree {
    pub fn leaf(kind: DatumKind, span: Span) -> Self {
        let weight = if let DatumKind::Text(text) = &kind { weight_of(text) } else { 1 };
        Self { datum: Datum { kind, span }, weight, depth: 0 }
    }
}

/// A list or map whose end has not come yet. A map's keys and values alternate.
struct Open {
    start: Span,
    items: Vec<Datum>,
    weight: usize,
    depth: usize,
}

#[derive(Default)]
pub struct Tree {
    open: Vec<Open>,
    pub root: Option<Datum>,
}

impl Tree {
    pub fn open(&mut self, start: Span) -> Result<()> {
        self.check_depth(1, start)?;
        self.open.push(Open { start, items: Vec::new(), weight: 1, depth: 1 });
        Ok(())
    }

    pub fn add(&mut self, subtree: Subtree) -> Result<()> {
        self.check_depth(subtree.depth, subtree.datum.span)?;
        match self.open.last_mut() {
            Some(parent) => {
                parent.weight += subtree.weight;
                parent.depth = parent.depth.max(subtree.depth + 1);
                parent.items.push(subtree.datum);
            }
            None => self.root = Some(subtree.datum),
        }
        Ok(())
    }

    /// Whether the next value is that of this key of the outermost map.
    pub fn awaits(&self, key: &str) -> bool {
        let [Open { items, .. }] = &self.open[..] else { return false };
        items.len() % 2 == 1
            && matches!(&items[items.len() - 1].kind, DatumKind::Text(last) if last == key)
    }

    /// Ends the innermost collection, at its bracket or else at its last item.
    pub fn close(&mut self, is_map: bool, bracket: Option<Span>) -> Result<Subtree> {
        let Open { start, mut items, weight, depth } =
            self.open.pop().expect("a reader closes only what it opened");
        let span = start.to(bracket.or(items.last().map(|last| last.span)).unwrap_or(start));
        let kind = if is_map {
            let (pairs, mut items) = (items.len() / 2, items.into_iter());
            let mut entries = Vec::with_capacity(pairs);
            entries.extend(std::iter::from_fn(|| items.next().zip(items.next())));
            refuse_repeats(entries.iter().map(|(key, _)| key), "key")?;
            DatumKind::Map(entries)
        } else {
            items.shrink_to_fit();
            DatumKind::List(items)
        };
        Ok(Subtree { datum: Datum { kind, span }, weight, depth })
    }

    fn check_depth(&self, more: usize, span: Span) -> Result<()> {
        within(self.open.len() + more, MAX_DEPTH, |limit| DataError::TooDeep { limit }, span)
    }
}
