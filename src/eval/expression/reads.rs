//! Reading a puzzle's answers, and keeping track of which ones a statement has read.

use std::rc::Rc;

use super::{Evaluator, World};
use crate::eval::value::{Answer, Call, Cx, Object, Result, Value};
use crate::outcome::source::Span;
use crate::outcome::{Diagnostic, Exhibit};
use crate::syntax::ir::{Expr, Name};

/// A loop may read a million answers; a message can use only a few.
const MOST_READS_KEPT: usize = 256;

#[derive(Clone)]
pub struct Read {
    pub name: Rc<str>,
    object: Rc<Object>,
    pub answer: Rc<Answer>,
    /// The expression that stands for the answer, or for the part of it that `path` leads to.
    pub span: Span,
    pub path: Vec<Value>,
    pub reliance: Reliance,
}

/// Whether a result may change with the choice among several right answers.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Reliance {
    Unknown,
    /// It is only measured or handed back to the puzzle, as in `solves(solution)`.
    Harmless,
    /// It is compared with something fixed.
    Pinned,
}

impl Read {
    /// The same reading, through a name at `span` that was bound to the expression at `origin`.
    pub(super) fn seen_as(&self, origin: Span, span: Span) -> Self {
        Self { span: if self.span == origin { span } else { self.span }, ..self.clone() }
    }

    pub fn is_pinned(&self) -> bool {
        self.reliance == Reliance::Pinned
    }

    pub fn may_vary(&self) -> bool {
        self.answer.several.is_some() && self.reliance != Reliance::Harmless
    }

    pub fn is_one_of_several(&self, cx: &mut Cx) -> Result<bool> {
        self.answer
            .several
            .as_ref()
            .map_or(Ok(false), |several| self.object.at_home(cx, |cx| several(&self.path, cx)))
    }

    pub fn show(&self, cx: &mut Cx) -> Result<Vec<Exhibit>> {
        self.answer
            .show
            .as_ref()
            .map_or(Ok(Vec::new()), |show| self.object.at_home(cx, |cx| show(cx)))
    }

    pub fn add_evidence(&self, failure: &mut Diagnostic, cx: &mut Cx) -> Result<()> {
        self.answer
            .evidence
            .as_ref()
            .map_or(Ok(()), |evidence| self.object.at_home(cx, |cx| evidence(failure, cx)))
    }

    /// "`distance` is none because ...".
    pub fn why_none(&self) -> Option<String> {
        Some(format!(
            "`{}` is none because {}.",
            self.name,
            self.answer.why_none.as_ref()?.trim_end_matches('.')
        ))
    }
}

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
        let answer =
            object.read(&name.text, &call, arguments.is_some(), &mut self.cx).map_err(|error| {
                let place = if arguments.is_some() { name.span.to(span) } else { name.span };
                error.or_at(place)
            })?;
        let value = answer.value.clone();
        let (name, object) = (Rc::clone(&name.text), Rc::clone(object));
        self.note(Read {
            name,
            object,
            answer,
            span,
            path: Vec::new(),
            reliance: Reliance::Unknown,
        });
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

    /// Says why an answer was `none`, on an error that is about that.
    pub fn with_cause(&self, mut error: Diagnostic) -> Diagnostic {
        if error.message.contains("none") {
            error.notes.extend(self.reads.iter().rev().find_map(Read::why_none));
        }
        error
    }
}
