//! A value that a puzzle gave, with what can be said about it if anyone asks.

use super::{Answer, Cx, Result, Value};
use crate::outcome::{Diagnostic, Exhibit};

impl Answer {
    pub fn new(value: impl Into<Value>) -> Self {
        Self { value: value.into(), show: None, evidence: None, several: None, why_none: None }
    }

    /// What `ask` shows in place of the value.
    pub fn shown(self, show: impl Fn(&mut Cx) -> Result<Vec<Exhibit>> + 'static) -> Self {
        Self { show: Some(Box::new(show)), ..self }
    }

    /// Adds notes, labels and exhibits to the diagnostic of a failed `expect` that read this answer.
    pub fn evidenced(self, add: impl Fn(&mut Diagnostic, &mut Cx) -> Result<()> + 'static) -> Self {
        Self { evidence: Some(Box::new(add)), ..self }
    }

    /// Tells whether another answer would be as right. It is given the keys by which the spec then
    /// took a part, `["x", 1]` for `solution.x[1]`, and may say no if all right answers share that part.
    pub fn one_of_several(self, ask: impl Fn(&[Value], &mut Cx) -> Result<bool> + 'static) -> Self {
        Self { several: Some(Box::new(ask)), ..self }
    }

    /// Completes "`distance` is none because ...", which is said only if the value is `none`.
    pub fn none_because(self, reason: impl Into<String>) -> Self {
        Self { why_none: self.value.is_none().then(|| reason.into()), ..self }
    }
}
