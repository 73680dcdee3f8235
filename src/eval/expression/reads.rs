//! Reading a puzzle's answers, and keeping track of which ones a statement has read.

use std::rc::Rc;

use super::{Evaluator, Read, Reliance, World};
use crate::eval::value::{Call, Object, Result, Value};
use crate::outcome::{Diagnostic, Span, codes::values as codes};
use crate::syntax::ir::{Expr, Name};

/// A loop may read a million answers; a message can use only a few.
const MOST_READS_KEPT: usize = 256;

impl<'p, W: World<'p>> Evaluator<'p, W> {
    pub(super) fn read(
        &mut self,
        object: &Rc<Object>,
        name: &Name,
        arguments: Option<&'p [Expr]>,
        span: Span,
    ) -> Result<Value> {
        let before = self.reads.len();
        let call = Call { span, arguments: self.arguments(arguments.unwrap_or_default())? };
        self.rely(before..self.reads.len(), Reliance::Harmless);
        let place = if arguments.is_some() { name.span.to(span) } else { name.span };
        let answer = object.read(&name.text, &call, arguments.is_some(), &mut self.cx);
        let answer = answer.map_err(|error| error.or_at(place))?;
        let value = answer.value.clone();
        let (name, object) = (Rc::clone(&name.text), Rc::clone(object));
        let (path, reliance) = (Vec::new(), Reliance::Unknown);
        self.note(Read { name, object, answer, span, path, reliance });
        Ok(value)
    }

    pub(super) fn note(&mut self, read: Read) {
        if self.reads.len() < MOST_READS_KEPT {
            self.reads.push(read);
        }
    }

    /// Settles the reliance of those of some reads for which it is still unknown.
    pub(super) fn rely(&mut self, reads: std::ops::Range<usize>, reliance: Reliance) {
        for read in &mut self.reads[reads] {
            if read.reliance == Reliance::Unknown {
                read.reliance = reliance;
            }
        }
    }

    /// Notes that the expression at `whole` takes a part, by `keys`, of the one at `base`.
    pub(super) fn narrow(&mut self, base: Span, keys: &[Value], part: &Value, whole: Span) {
        if let Some(read) = self.reads.iter_mut().rev().find(|read| read.span == base) {
            read.span = whole;
            read.path.extend_from_slice(keys);
            // A truth value decides an expectation without being compared.
            if matches!(part, Value::Bool(_)) {
                read.reliance = Reliance::Pinned;
            }
        }
    }

    /// Says why an answer was `none`, on an error that may be about that.
    pub fn with_cause(&self, mut error: Diagnostic) -> Diagnostic {
        if [&codes::WRONG_TYPE, &codes::NO_ORDER, &codes::BAD_SHAPE].contains(&error.code) {
            error.notes.extend(self.reads.iter().rev().find_map(Read::why_none));
        }
        error
    }
}
