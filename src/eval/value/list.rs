//! Lists and tuples.

use std::rc::Rc;

use super::{Measure, Value};
use crate::outcome::source::Span;

#[derive(Debug)]
pub struct List {
    items: Vec<Value>,
    is_tuple: bool,
    /// Where each item was written, for a literal, a diagram or a data file.
    spans: Option<Box<[Span]>>,
    pub(super) measure: Measure,
}

impl List {
    pub fn new(items: Vec<Value>, is_tuple: bool, spans: Option<Box<[Span]>>) -> Self {
        Self { measure: Measure::of_all(&items), items, is_tuple, spans }
    }

    pub fn items(&self) -> &[Value] {
        &self.items
    }

    pub fn is_tuple(&self) -> bool {
        self.is_tuple
    }

    /// Where an item, counted from 0, was written.
    pub fn span(&self, index: usize) -> Option<Span> {
        self.spans.as_ref()?.get(index).copied()
    }

    /// A list for a list, and a tuple for a tuple.
    pub fn with_items(&self, items: Vec<Value>) -> Value {
        Self::new(items, self.is_tuple, None).into()
    }
}

impl From<List> for Value {
    fn from(list: List) -> Self {
        Self::List(Rc::new(list))
    }
}
