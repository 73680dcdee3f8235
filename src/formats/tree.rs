//! Builds a tree from a reader's events, within the limits on its depth and size.

use super::datum::{Datum, DatumKind, refuse_repeats};
use crate::model::budget::Budget;
use crate::outcome::errors::data::DataError;
use crate::outcome::source::Span;
use crate::outcome::{Diagnostic, Locate};

pub const MAX_DEPTH: usize = 200;
pub const MAX_VALUES: usize = 20_000_000;

/// A long string counts as several values, so that the limit bounds memory.
pub fn weight_of(text: &str) -> usize {
    1 + text.len() / 128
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

    pub fn count(&mut self, values: usize, span: Span) -> Result<(), Diagnostic> {
        self.budget.check().map_err(|reason| Diagnostic::from(reason).or_at(span))?;
        self.values += values;
        if self.values > MAX_VALUES {
            let error = DataError::TooManyValues { limit: MAX_VALUES };
            return Err(error.label(span, "the limit is reached here"));
        }
        Ok(())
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
    pub fn open(&mut self, start: Span) -> Result<(), Diagnostic> {
        self.check_depth(1, start)?;
        self.open.push(Open { start, items: Vec::new(), weight: 1, depth: 1 });
        Ok(())
    }

    pub fn add(&mut self, subtree: Subtree) -> Result<(), Diagnostic> {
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
    pub fn close(&mut self, is_map: bool, bracket: Option<Span>) -> Result<Subtree, Diagnostic> {
        let Open { start, mut items, weight, depth } =
            self.open.pop().expect("a reader closes only what it opened");
        let span = start.to(bracket.or(items.last().map(|last| last.span)).unwrap_or(start));
        let kind = if is_map {
            let mut entries = Vec::with_capacity(items.len() / 2);
            let mut items = items.into_iter();
            while let (Some(key), Some(value)) = (items.next(), items.next()) {
                entries.push((key, value));
            }
            refuse_repeats(entries.iter().map(|(key, _)| key), "key")?;
            DatumKind::Map(entries)
        } else {
            items.shrink_to_fit();
            DatumKind::List(items)
        };
        Ok(Subtree { datum: Datum { kind, span }, weight, depth })
    }

    fn check_depth(&self, more: usize, span: Span) -> Result<(), Diagnostic> {
        if self.open.len() + more > MAX_DEPTH {
            let error = DataError::TooDeep { limit: MAX_DEPTH };
            return Err(error.label(span, "the limit is reached here"));
        }
        Ok(())
    }
}
