//! Making a set of values that may depend on variables.

use crate::eval::value::{Cx, Form, Result, Value, sort};

pub fn set_of(mut items: Vec<Value>, cx: &Cx) -> Result<Value> {
    match items.iter().find(|item| !item.is_plain()) {
        None => {
            sort(&mut items, &cx.budget)?;
            Ok(Value::set(items))
        }
        Some(item) if item.has_variables() => Ok(Form::Set(items).into()),
        Some(item) => {
            Err(cx.mismatch("plain values in a set", item).help("keep puzzles in a list or a map"))
        }
    }
}
