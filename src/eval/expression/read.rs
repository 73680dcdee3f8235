//! One reading of a puzzle's answer, and what a statement made of it.

use std::rc::Rc;

use crate::eval::value::{Answer, Cx, Object, Result, Value};
use crate::outcome::source::Span;
use crate::outcome::{Diagnostic, Exhibit};

#[derive(Clone)]
pub struct Read {
    pub name: Rc<str>,
    pub(super) object: Rc<Object>,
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
