//! Values whose shape is not known until the variables are.

use std::rc::Rc;

use super::{Measure, Value};
use crate::model::term::TermId;

#[derive(Debug)]
pub struct Open {
    pub form: Form,
    pub(super) measure: Measure,
}

#[derive(Debug)]
pub enum Form {
    /// The option whose key equals `index`; undefined if there is none. Keys ascend.
    Choice { index: TermId, options: Vec<(i64, Value)> },
    /// `runs` of these truth values.
    Runs(Vec<Value>),
    /// The set of these values.
    Set(Vec<Value>),
}

impl Value {
    pub fn as_open(&self) -> Option<&Form> {
        if let Self::Open(open) = self { Some(&open.form) } else { None }
    }
}

impl From<Form> for Value {
    fn from(form: Form) -> Self {
        let inner = match &form {
            Form::Choice { options, .. } => Measure::of_all(options.iter().map(|option| &option.1)),
            Form::Runs(items) | Form::Set(items) => Measure::of_all(items),
        };
        Self::Open(Rc::new(Open { form, measure: inner.with(Measure::VARIABLES) }))
    }
}
