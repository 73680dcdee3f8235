//! Values whose shape is not known until the variables are.

use std::rc::Rc;

use super::types::{Measure, Open};
use super::{Form, Value};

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
