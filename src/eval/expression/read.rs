//! One reading of a puzzle's answer, and what a statement made of it.

use std::rc::Rc;

use crate::eval::value::{Answer, Cx, Object, Result, Value};
use crate::outcome::{Diagnostic, Exhibit, Span};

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
        let Some(several) = &self.answer.several else { return Ok(false) };
        self.object.at_home(cx, |cx| several(&self.path, cx))
    }

    pub fn show(&self, cx: &mut Cx) -> Result<Vec<Exhibit>> {
        let Some(show) = &self.answer.show else { return Ok(Vec::new()) };
        self.object.at_home(cx, |cx| show(cx))
    }

    pub fn add_evidence(&self, failure: &mut Diagnostic, cx: &mut Cx) -> Result<()> {
        let Some(evidence) = &self.answer.evidence else { return Ok(()) };
        self.object.at_home(cx, |cx| evidence(failure, cx))
    }

    /// "`distance` is none because ...".
    pub fn why_none(&self) -> Option<String> {
        let reason = self.answer.why_none.as_ref()?.trim_end_matches('.');
        Some(format!("`{}` is none because {reason}.", self.name))
    }
}
