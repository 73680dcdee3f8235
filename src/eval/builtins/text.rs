//! Functions on strings.

use super::Builtin;
use crate::eval::operators::{Want, if_defined};
use crate::eval::value::limits::BYTES_TO_AN_ITEM;
use crate::eval::value::{Argument, Call, Cx, Result, Sort, Value};
use crate::outcome::{Locate, ValueError};

const CONSTANTS: &[Want] = &[Want::Constant];

pub const FUNCTIONS: &[Builtin] = &[
    Builtin::new(
        "is_int(value)",
        "Whether it is an integer, as a diagram's cell may be.",
        "expect is_int(7) and not is_int(\"7\")",
        &[Want::Shape],
        is_int,
    ),
    Builtin::new(
        "int(text)",
        "The integer that a string spells, or 0 or 1 for a truth value.",
        "expect int(\" -12 \") == -12",
        &[Want::Shape],
        int,
    ),
    Builtin::new(
        "split(text, separator?)",
        "The parts between separators, or the words where none is given.",
        "expect split(\"a b\") == split(\"a,b\", \",\")",
        CONSTANTS,
        split,
    ),
    Builtin::new(
        "join(xs, separator)",
        "The items as one string.",
        "expect join([1, 2], \"-\") == \"1-2\"",
        CONSTANTS,
        join,
    ),
    Builtin::new(
        "replace(text, old, new)",
        "The text with each `old` changed to `new`.",
        "expect replace(\"a-b\", \"-\", \"+\") == \"a+b\"",
        CONSTANTS,
        replace,
    ),
    Builtin::new(
        "lower(text)",
        "The text in lower case.",
        "expect lower(\"Up\") == \"up\"",
        CONSTANTS,
        |call, cx| Ok(field(&call[0], cx)?.to_lowercase().into()),
    ),
    Builtin::new(
        "trim(text)",
        "The text without white space at its ends.",
        "expect trim(\" a \") == \"a\"",
        CONSTANTS,
        |call, cx| Ok(field(&call[0], cx)?.trim().into()),
    ),
    Builtin::new(
        "diagram(text)",
        "A string read as a diagram.",
        "expect diagram(\"1 2/3 .\") == [[1, 2], [3, none]]",
        CONSTANTS,
        |call, cx| super::layout::read_text(&call[0], cx),
    ),
];

/// A string, or an integer's digits: a CSV column of text may hold a field that is only digits.
fn field(given: &Argument, cx: &Cx) -> Result<String> {
    match given.value {
        Value::Int(number) => Ok(number.to_string()),
        _ => given.text(cx).map(str::to_owned),
    }
}

fn not_empty<'a>(given: &'a Argument, cx: &Cx) -> Result<&'a str> {
    Some(given.text(cx)?)
        .filter(|text| !text.is_empty())
        .ok_or_else(|| ValueError::EmptyPattern.at(given.span))
}

fn is_int(call: &Call, cx: &Cx) -> Result<Value> {
    if_defined(&[&call[0].value], (call[0].value.sort() == Some(Sort::Int)).into(), cx)
}

fn int(call: &Call, cx: &Cx) -> Result<Value> {
    match &call[0].value {
        Value::Term(_, Sort::Str) => super::case_by_case(call, CONSTANTS, int, cx),
        Value::Term(term, _) => Ok(Value::Term(*term, Sort::Int)),
        Value::Str(text) => {
            text.text.trim().replace(['−', '–'], "-").parse().map(Value::Int).map_err(|_| {
                ValueError::NotAnInteger { text: cx.brief(&call[0].value) }.at(call[0].span)
            })
        }
        other => other
            .as_int()
            .map(Value::Int)
            .ok_or_else(|| call[0].mismatch("a string or an integer", cx)),
    }
}

fn split(call: &Call, cx: &Cx) -> Result<Value> {
    let text = field(&call[0], cx)?;
    let parts: Box<dyn Iterator<Item = &str>> = match call.arguments.get(1) {
        Some(separator) => Box::new(text.split(not_empty(separator, cx)?)),
        None => Box::new(text.split_whitespace()),
    };
    let parts =
        (1..).zip(parts).map(|(count, part)| cx.make_room(count).map(|()| Value::from(part)));
    parts.collect::<Result<Vec<_>>>().map(Value::list)
}

fn join(call: &Call, cx: &Cx) -> Result<Value> {
    if call[0].value.as_str().is_some() && call[1].value.as_str().is_none() {
        return Err(call[1]
            .mismatch("a string", cx)
            .help("the items come first: `join(xs, \", \")`"));
    }
    let (separator, mut joined) = (call[1].text(cx)?, String::new());
    for (at, (item, _)) in call[0].visit(cx)?.enumerate() {
        cx.make_room((at as u64).max((joined.len() / BYTES_TO_AN_ITEM) as u64))?;
        joined.extend([if at > 0 { separator } else { "" }, &cx.display(&item)]);
    }
    Ok(joined.into())
}

fn replace(call: &Call, cx: &Cx) -> Result<Value> {
    let (text, old, new) = (field(&call[0], cx)?, not_empty(&call[1], cx)?, call[2].text(cx)?);
    cx.make_room((text.matches(old).count().saturating_mul(new.len()) / BYTES_TO_AN_ITEM) as u64)?;
    Ok(text.replace(old, new).into())
}
