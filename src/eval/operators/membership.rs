//! `in`.

use super::equality::{equal, first_comparable, samples};
use super::{Want, any, lift};
use crate::eval::value::{Cx, Form, Result, Sort, Value};
use crate::model::term::Node;
use crate::outcome::codes::values::NEVER_EQUAL;

/// Whether `item` is in `collection`, given that both are defined.
pub fn contains(collection: &Value, item: &Value, cx: &Cx) -> Result<Value> {
    let lifted = |wants: [Want; 2]| {
        lift(
            &[collection.clone(), item.clone()],
            &|at| wants[at],
            &|pair| contains(&pair[0], &pair[1], cx),
            cx,
        )
    };
    match (collection, collection.as_open()) {
        (_, Some(Form::Set(items))) => among(items.iter(), item, cx),
        (_, Some(_)) => lifted([Want::Shape, Want::Anything]),
        _ if matches!(item.as_open(), Some(Form::Choice { .. })) => {
            lifted([Want::Anything, Want::Shape])
        }
        (Value::List(list), _) if collection.is_plain() && item.is_plain() => {
            if collection.holds(item) {
                return Ok(true.into());
            }
            first_comparable(list.items().iter().map(|member| (item, member)), cx)
                .map(|()| false.into())
        }
        (Value::List(list), _) => among(list.items().iter(), item, cx),
        (Value::Map(map), _) if map.get(item).is_some() => Ok(true.into()),
        (Value::Map(map), _) => among_keys(map.keys(), item, cx),
        (Value::Set(set), _) => {
            if !item.has_variables() && set.contains(item) {
                return Ok(true.into());
            }
            first_comparable(samples(set).iter().map(|sample| (item, sample)), cx)?;
            match item {
                Value::Term(term, Sort::Int | Sort::Bool) => {
                    cx.predicate(Node::Member(*term, set.numbers().clone()))
                }
                _ if item.has_variables() => among(set.others().iter(), item, cx),
                _ => Ok(false.into()),
            }
        }
        _ if collection.sort() != Some(Sort::Str) => {
            Err(cx.mismatch("a list, a set, a map or a string after `in`", collection))
        }
        _ if item.sort() != Some(Sort::Str) => {
            Err(cx.mismatch("a string to look for in a string", item))
        }
        _ => match (collection.as_str(), item.as_str()) {
            (Some(text), Some(part)) => Ok(text.contains(part).into()),
            _ => lifted([Want::Constant; 2]),
        },
    }
}

/// For an item that is not itself a key.
fn among_keys<'a>(
    keys: impl Iterator<Item = &'a Value> + Clone,
    item: &'a Value,
    cx: &Cx,
) -> Result<Value> {
    if item.has_variables() {
        return among(keys, item, cx);
    }
    first_comparable(keys.map(|key| (item, key)), cx).map(|()| false.into())
}

fn among<'a>(
    members: impl Iterator<Item = &'a Value> + Clone,
    item: &'a Value,
    cx: &Cx,
) -> Result<Value> {
    first_comparable(members.clone().map(|member| (item, member)), cx)?;
    if members.clone().all(Value::is_plain) {
        let items = item.as_slice().unwrap_or_default();
        match item {
            _ if item.is_plain() => {
                return Ok(members.into_iter().any(|member| member == item).into());
            }
            Value::Term(term, _) => {
                return cx.predicate(Node::Member(
                    *term,
                    members.filter_map(|member| number_like(item, member, cx)).collect(),
                ));
            }
            Value::List(_) if items.iter().all(|item| item.sort().is_some()) => {
                return table(members, items, cx);
            }
            _ => {}
        }
    }
    let matches = members.map(|member| equal(item, member, cx));
    any(
        matches
            .filter(|found| !found.as_ref().is_err_and(|error| error.code == &NEVER_EQUAL))
            .collect::<Result<_>>()?,
        cx,
    )
}

/// The number of a constant, if it is of a sort that `item` can equal.
pub(super) fn number_like(item: &Value, constant: &Value, cx: &Cx) -> Option<i64> {
    if item.is_numeric() == constant.is_numeric() { cx.encode(constant) } else { None }
}

fn table<'a>(members: impl Iterator<Item = &'a Value>, items: &[Value], cx: &Cx) -> Result<Value> {
    let numbered = |member: &Value| {
        let row = member.as_slice().filter(|row| row.len() == items.len())?;
        items
            .iter()
            .zip(row)
            .map(|(item, cell)| number_like(item, cell, cx))
            .collect::<Option<Vec<i64>>>()
    };
    cx.predicate(Node::Table {
        items: cx.terms(items)?,
        rows: members.filter_map(numbered).flatten().collect(),
    })
}
