//! `in`.

use super::equality::{among, first_comparable, samples};
use super::{Want, lift};
use crate::eval::value::{Cx, Form, Result, Sort, Value};
use crate::model::term::Node;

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
