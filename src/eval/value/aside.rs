//! Terms that are kept out of a puzzle's model, so that they cannot change how it is searched.

use super::{Sort, Symbols, Value};
use crate::model::{Node, TermId};

/// Terms and strings that were taken off the end of the [`Symbols`], which gives their numbers to
/// others. They may refer to any that came before them.
pub struct Aside {
    first_term: usize,
    terms: Vec<Node>,
    first_string: usize,
    strings: Vec<Value>,
}

impl Symbols {
    /// How many terms and strings there are.
    pub fn size(&self) -> (usize, usize) {
        (self.terms.len(), self.strings.len())
    }

    /// Takes away all that was added since there was this size. It must hold no variable.
    pub fn set_aside(&mut self, (first_term, first_string): (usize, usize)) -> Aside {
        let added = (first_term..self.terms.len()).map(|at| self.terms.node(TermId(at as u32)));
        let terms: Vec<Node> = added.cloned().collect();
        if !terms.is_empty() {
            self.terms.truncate(first_term);
            self.itemised.retain(|term, _| term.index() < first_term);
        }
        let strings = self.strings.drain(first_string..).collect();
        Aside { first_term, terms, first_string, strings }
    }
}

impl Aside {
    pub fn is_empty(&self) -> bool {
        self.terms.is_empty() && self.strings.is_empty()
    }

    pub fn node<'a>(&'a self, term: TermId, symbols: &'a Symbols) -> &'a Node {
        match term.index().checked_sub(self.first_term) {
            Some(own) => &self.terms[own],
            None => symbols.terms.node(term),
        }
    }

    /// The constant that a term's number stands for.
    pub fn decode(&self, number: i64, sort: Sort, symbols: &Symbols) -> Option<Value> {
        let string = |at: usize| match at.checked_sub(self.first_string) {
            Some(own) => self.strings.get(own),
            None => symbols.strings.get_index(at),
        };
        match sort {
            Sort::Bool => Some(Value::Bool(number == 1)),
            Sort::Int => Some(Value::Int(number)),
            Sort::Str => string(usize::try_from(number).ok()?).cloned(),
        }
    }
}
