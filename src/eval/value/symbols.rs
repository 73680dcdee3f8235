//! One puzzle's terms, with what is needed to turn values into terms and back.

use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::{Cx, Result, Sort, Value};
use crate::model::term::{MAX_DEPTH, Node, TermError, TermId, Terms};
use crate::outcome::source::Span;
use crate::outcome::{Diagnostic, codes};

#[derive(Debug, Default)]
pub struct Symbols {
    pub terms: Terms,
    /// Each variable's name, such as `x[1, 2]`, in the order of declaration.
    pub names: Vec<String>,
    /// Conjunctions whose parts count as constraints of their own, with each part's place and name.
    pub itemised: FxHashMap<TermId, Vec<(TermId, Span, String)>>,
    /// A string's number is its place here.
    strings: IndexSet<Value, FxBuildHasher>,
}

impl Symbols {
    pub fn has_strings(&self) -> bool {
        !self.strings.is_empty()
    }
}

impl From<TermError> for Diagnostic {
    fn from(error: TermError) -> Self {
        match error {
            TermError::Overflow => Self::error(
                &codes::values::OVERFLOW,
                "this could overflow for some values of its variables",
            )
            .note(
                "With variables, every value and partial sum must be smaller in size than 2 ** 62.",
            )
            .help("give the variables narrower domains"),
            TermError::TooDeep => Self::error(
                &codes::checks::TOO_LARGE,
                format!("this expression over variables nests more than {MAX_DEPTH} deep"),
            )
            .help("name a part of it with a `hidden var`"),
        }
    }
}

impl Cx<'_> {
    pub fn add_term(&self, node: Node) -> Result<TermId> {
        Ok(self.symbols.borrow_mut().terms.add(node)?)
    }

    /// Adds a true-or-false node.
    pub fn predicate(&self, node: Node) -> Result<Value> {
        Ok(Value::Term(self.add_term(node)?, Sort::Bool))
    }

    /// The number that stands for a constant integer, truth value or string.
    pub fn encode(&self, value: &Value) -> Option<i64> {
        match value {
            Value::Str(_) => {
                Some(self.symbols.borrow_mut().strings.insert_full(value.clone()).0 as i64)
            }
            _ => value.as_int(),
        }
    }

    /// The constant that a term's number stands for.
    pub fn decode(&self, number: i64, sort: Sort) -> Option<Value> {
        match sort {
            Sort::Bool => Some(Value::Bool(number == 1)),
            Sort::Int => Some(Value::Int(number)),
            Sort::Str => {
                self.symbols.borrow().strings.get_index(usize::try_from(number).ok()?).cloned()
            }
        }
    }

    /// The term for a value that has a [`Sort`].
    pub fn term(&self, value: &Value) -> Result<TermId> {
        if let Value::Term(term, _) = value {
            return Ok(*term);
        }
        let number = self
            .encode(value)
            .ok_or_else(|| self.mismatch("an integer, a string or a truth value", value))?;
        self.add_term(Node::Const(number))
    }

    pub fn terms<'a>(&self, values: impl IntoIterator<Item = &'a Value>) -> Result<Box<[TermId]>> {
        values.into_iter().map(|value| self.term(value)).collect()
    }
}
