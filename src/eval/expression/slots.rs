//! What each declared name holds, and binding names to values.

use std::rc::Rc;

use super::{Evaluator, Read, World, unresolved};
use crate::eval::operators::components;
use crate::eval::value::{Result, Value};
use crate::outcome::source::Span;
use crate::outcome::wording::count;
use crate::outcome::{Code, Diagnostic, Severity, codes};
use crate::syntax::ir::{Binding, Block, Expr, Name, Pattern, Slot};

#[derive(Clone)]
pub enum Held<'p> {
    Value(Value),
    /// A value with the answers that went into it, and the expression that it came from.
    Answered(Value, Rc<[Read]>, Span),
    /// Why its value could not be worked out.
    Failed(Diagnostic),
    Function(&'p [Name], &'p Expr),
    Rule(&'p [Name], &'p Block),
}

static ECHO: Code = Code { name: "echo", severity: Severity::Error, explanation: "", example: "" };

/// Whether an error only follows from one that has been reported.
pub fn is_echo(error: &Diagnostic) -> bool {
    std::ptr::eq(error.code, &raw const ECHO)
}

impl Held<'_> {
    /// For a name whose `error` has been reported. Whatever reads it is undecided or in error too.
    pub fn after(error: &Diagnostic) -> Diagnostic {
        if error.severity == Severity::Undecided {
            error.clone()
        } else {
            Diagnostic::error(&ECHO, "")
        }
    }
}

impl<'p, W: World<'p>> Evaluator<'p, W> {
    pub fn hold(&mut self, name: &Name, held: Held<'p>) {
        if let Binding::User(slot) = name.binding {
            self.slots[slot.index()] = held;
        }
    }

    pub fn held(&self, name: &Name) -> Result<&Held<'p>> {
        match name.binding {
            Binding::User(slot) => Ok(&self.slots[slot.index()]),
            _ => Err(unresolved(name)),
        }
    }

    /// The value of a declared name, however it was come by.
    pub fn value_of(&self, name: &Name) -> Option<&Value> {
        let Binding::User(slot) = name.binding else { return None };
        if let Held::Value(value) | Held::Answered(value, ..) = &self.slots[slot.index()] {
            Some(value)
        } else {
            None
        }
    }

    #[inline]
    pub(super) fn plain_slot(&self, name: &Name) -> Option<Value> {
        let Binding::User(slot) = name.binding else { return None };
        if let Held::Value(value) = &self.slots[slot.index()] { Some(value.clone()) } else { None }
    }

    pub(super) fn recall(&mut self, slot: Slot, span: Span) -> Result<Value> {
        match self.slots[slot.index()].clone() {
            Held::Answered(value, reads, origin) => {
                reads.iter().for_each(|read| self.note(read.seen_as(origin, span)));
                Ok(value)
            }
            Held::Value(value) => Ok(value),
            Held::Failed(error) => Err(error),
            Held::Function(..) | Held::Rule(..) => {
                Err(unresolved(&Name::new(self.cx.sources.text(span), span)))
            }
        }
    }

    /// `let pattern = expr`, remembering the answers that went into it.
    pub fn bind_expr(&mut self, pattern: &Pattern, expr: &'p Expr) -> Result<()> {
        let before = self.reads.len();
        let value = self.eval(expr)?;
        match pattern {
            Pattern::Name(name) if self.reads.len() > before => {
                let reads = self.reads.split_off(before).into();
                self.hold(name, Held::Answered(value, reads, expr.span));
                Ok(())
            }
            _ => self.bind(pattern, value),
        }
    }

    pub fn bind(&mut self, pattern: &Pattern, value: Value) -> Result<()> {
        let (parts, span) = match pattern {
            Pattern::Name(name) => {
                self.hold(name, Held::Value(value));
                return Ok(());
            }
            Pattern::Tuple(parts, span) => (parts, *span),
        };
        let chosen = components(&value, &self.cx)?;
        match value.as_slice().or(chosen.as_deref()) {
            Some(items) if items.len() == parts.len() => {
                parts.iter().zip(items).try_for_each(|(part, item)| self.bind(part, item.clone()))
            }
            _ => {
                let message = format!(
                    "cannot unpack {} into {}",
                    self.cx.describe(&value),
                    count(parts.len(), "name")
                );
                Err(Diagnostic::error(&codes::values::BAD_SHAPE, message)
                    .label(span, "")
                    .help("unpack a list or a tuple, with one name for each item; `_` drops one"))
            }
        }
    }
}
