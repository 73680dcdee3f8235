//! What every operation on values may need: the budget, the terms, the sources and the host.

use std::cell::RefCell;
use std::rc::Rc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::limits::{MAX_ITEMS, too_many_items};
use super::{Object, Result, Symbols, Value};
use crate::eval::host::Host;
use crate::model::budget::{Budget, Undecided};
use crate::model::geometry::Movement;
use crate::outcome::source::{Sources, Span};
use crate::outcome::{Diagnostic, codes};

pub struct Cx<'h> {
    pub host: &'h dyn Host,
    pub sources: Sources,
    /// The running puzzle's, or else the file's.
    pub budget: Budget,
    /// The running puzzle's terms. A puzzle that needs them later keeps a handle.
    pub symbols: Rc<RefCell<Symbols>>,
    /// The pieces declared in the blocks around here, the innermost last.
    pub pieces: Vec<Rc<Piece>>,
    pub spellings: Spellings,
    /// The running puzzle once it is set up, which may spell values its own way.
    pub puzzle: Option<Rc<Object>>,
    /// What `load` has read, by the file that named it and the path.
    pub loaded: FxHashMap<(String, String), Value>,
    /// Warnings about the file as a whole.
    pub warnings: Vec<Diagnostic>,
}

/// A piece that the spec declares.
#[derive(Debug)]
pub struct Piece {
    pub name: Rc<str>,
    pub movement: Movement,
    /// In upper case.
    pub letter: Option<char>,
    pub span: Span,
}

/// Which strings may print as bare names and still read back the same.
#[derive(Debug, Default)]
pub struct Spellings {
    /// The names in scope that stand for their own spelling, and how often each is declared.
    pub words: FxHashMap<Rc<str>, u32>,
    /// Names that stand for some other constant somewhere in the spec.
    pub constants: FxHashSet<Rc<str>>,
    /// Names that stand for a variable, a function or a rule somewhere in the spec.
    pub others: FxHashSet<Rc<str>>,
}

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
        let (symbols, pieces, spellings, puzzle, loaded, warnings) = Default::default();
        Self { host, sources, budget, symbols, pieces, spellings, puzzle, loaded, warnings }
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
        let message = format!("expected {wanted}, found {}", self.describe(found));
        Diagnostic::error(&codes::values::WRONG_TYPE, message)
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
