//! What a `rule` needs to check the instance that it is given.

use super::Builtin;
use crate::eval::value::{Call, Cx, Result, Sort, Value};
use crate::model::Node;
use crate::outcome::{Locate, Span, ValueError};

pub const FUNCTIONS: &[Builtin] = &[
    Builtin::on_anything(
        "domain(variable)",
        "The set of integers, strings or truth values that a variable was declared over.",
        "csp {\n  var a in 1..3\n  require a > 1\n  expect domain(a) == {1, 2, 3}\n}",
        domain,
    ),
    Builtin::on_anything(
        "refuse(message, grid?, place?)",
        "Makes the spec invalid, with this message. Given a grid and a `(row, col)`, it points at where that cell was written.",
        "def half(n) = if n % 2 == 0 then n // 2 else refuse(\"{n} is odd\")\nexpect half(6) == 3",
        refuse,
    ),
];

fn domain(call: &Call, cx: &Cx) -> Result<Value> {
    if let Some((_, options)) = cx.as_listed(&call[0].value) {
        return Ok(Value::set(options.iter().map(|option| option.1.clone())));
    }
    if let Value::Term(term, sort) = call[0].value
        && let terms = &cx.symbols.borrow().terms
        && let Node::Var(variable) = terms.node(term)
    {
        let numbers = &terms.variables()[variable.index()].domain;
        let decoded = || Value::set(numbers.iter().filter_map(|n| cx.decode(n, sort)));
        return Ok(if sort == Sort::Int { numbers.clone().into() } else { decoded() });
    }
    let error = call[0].mismatch("one variable over integers, strings or `bool`", cx);
    Err(error.help("name it as it was declared, as in `a` or `x[1, 2]`"))
}

fn refuse(call: &Call, cx: &Cx) -> Result<Value> {
    let error = ValueError::Refused { message: call[0].text(cx)?.to_owned() };
    let written = match &call.arguments[1..] {
        [] => None,
        [grid] => whole_span(&grid.value),
        [grid, place, ..] => {
            let wrong = || place.mismatch("a `(row, col)` pair", cx);
            cell_span(&grid.value, place.value.as_pair().ok_or_else(wrong)?)
        }
    };
    Err(error.label(written.unwrap_or(call.span), if written.is_some() { "here" } else { "" }))
}

fn whole_span(grid: &Value) -> Option<Span> {
    let Value::List(rows) = grid else { return None };
    Some(rows.span(0)?.to(rows.span(rows.items().len() - 1)?))
}

fn cell_span(grid: &Value, (row, col): (i64, i64)) -> Option<Span> {
    let from_zero = |index: i64| usize::try_from(index).ok()?.checked_sub(1);
    let Value::List(cells) = grid.as_slice()?.get(from_zero(row)?)? else { return None };
    cells.span(from_zero(col)?)
}
