//! What every operation on values may need: the budget, the terms, the sources and the host.

use super::limits::{MAX_ITEMS, too_many_items};
use super::{Cx, Result, Spellings, Value};
use crate::eval::host::Host;
use crate::model::{Budget, Undecided, geometry::Movement};
use crate::outcome::{Diagnostic, Sources, ValueError};

impl Spellings {
    /// Whether a name stands for its own spelling, and nothing else, all through the spec.
    pub fn is_word(&self, name: &str) -> bool {
        self.words.contains_key(name) && !self.is_taken(name)
    }

    pub fn is_taken(&self, name: &str) -> bool {
        self.constants.contains(name) || self.others.contains(name)
    }
}

impl<'h> Cx<'h> {
    pub fn new(host: &'h dyn Host, sources: Sources, budget: Budget) -> Self {
        let (symbols, pieces, spellings, puzzle, loaded, last_network) = Default::default();
        Self { host, sources, budget, symbols, pieces, spellings, puzzle, loaded, last_network }
    }

    /// How a declared or an orthodox piece moves.
    pub fn movement(&self, name: &str) -> Option<&Movement> {
        let declared = self.pieces.iter().rev().find(|piece| &*piece.name == name);
        declared.map(|piece| &piece.movement).or_else(|| Movement::orthodox(name))
    }

    /// To be called before building a value of this many items.
    pub fn make_room(&self, items: u64) -> Result<()> {
        if items > MAX_ITEMS {
            return Err(too_many_items());
        }
        if items as usize * size_of::<Value>() > self.budget.memory_left() {
            return Err(Undecided::Memory.into());
        }
        Ok(self.budget.check_after(1 + items / 4096)?)
    }

    /// "expected a list, found the integer 3". It has no place yet.
    pub fn mismatch(&self, wanted: &str, found: &Value) -> Diagnostic {
        ValueError::Mismatch { wanted: wanted.to_owned(), found: self.describe(found) }.into()
    }

    /// "the integer 3", "a list".
    pub fn describe(&self, value: &Value) -> String {
        match value {
            Value::None | Value::Bool(_) => self.print(value),
            Value::Term(_, super::Sort::Bool) => "a condition on variables".to_owned(),
            Value::Term(..) => format!("{} that depends on a variable", value.noun()),
            _ if value.is_plain() => {
                let noun = value.noun().rsplit(' ').next().unwrap_or_default();
                format!("the {noun} {}", self.brief(value))
            }
            _ => value.noun().to_owned(),
        }
    }
}
