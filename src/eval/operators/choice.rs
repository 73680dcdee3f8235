//! One of several values, chosen by a term.

use crate::eval::value::{Cx, Form, List, Result, Sort, Value};
use crate::model::{Comparison, Node, TermId};

/// `if condition then a else b`, where the condition depends on variables.
pub fn choose(condition: TermId, then: Value, otherwise: Value, cx: &Cx) -> Result<Value> {
    match common_sort([&then, &otherwise]) {
        Some(sort) => cx.value(Node::If(condition, cx.term(&then)?, cx.term(&otherwise)?), sort),
        None => select(condition, vec![(0, otherwise), (1, then)], cx),
    }
}

/// The option whose key equals `index`. Where none does, it is undefined, or false if the options
/// are truth values.
pub fn select(index: TermId, mut options: Vec<(i64, Value)>, cx: &Cx) -> Result<Value> {
    cx.budget.check()?;
    options.sort_by_key(|option| option.0);
    let Some((_, first)) = options.first() else { return cx.value(Node::Undefined, Sort::Int) };
    let is_partial = |term| cx.symbols.borrow().terms.is_partial(term);
    if let Some(sort) = common_sort(options.iter().map(|option| &option.1)) {
        let entries = options.iter().map(|(key, option)| Ok((*key, cx.term(option)?)));
        let element =
            cx.add_term(Node::Element { index, entries: entries.collect::<Result<_>>()? })?;
        if sort == Sort::Bool && is_partial(element) {
            return cx.predicate(Node::Compare(Comparison::Eq, element, cx.term(&true.into())?));
        }
        return Ok(Value::Term(element, sort));
    }
    if let Value::List(list) = first {
        // A truth value cannot carry "undefined" outwards, and nor can a list's length.
        let carries_undefined = |(_, option): &(i64, Value)| {
            let items = option.as_slice().unwrap_or_default();
            option.is_tuple()
                && !items.is_empty()
                && items.iter().all(|item| matches!(item.sort(), Some(Sort::Int | Sort::Str)))
        };
        let zero = cx.term(&Value::Int(0))?;
        let entries = options.iter().map(|option| (option.0, zero)).collect();
        let chosen = cx.add_term(Node::Element { index, entries })?;
        if (!is_partial(chosen) || options.iter().all(carries_undefined))
            && let Some(items) = item_by_item(index, list, &options, cx)?
        {
            return Ok(list.with_items(items));
        }
    }
    Ok(Form::Choice { index, options }.into())
}

/// The items of a choice among lists of one length, for unpacking.
pub fn components(value: &Value, cx: &Cx) -> Result<Option<Vec<Value>>> {
    let Some(Form::Choice { index, options }) = value.as_open() else { return Ok(None) };
    let Some((_, Value::List(first))) = options.first() else { return Ok(None) };
    item_by_item(*index, first, options, cx)
}

fn item_by_item(
    index: TermId,
    first: &List,
    options: &[(i64, Value)],
    cx: &Cx,
) -> Result<Option<Vec<Value>>> {
    let width = first.items().len();
    let alike = |option: &Value| {
        option.is_tuple() == first.is_tuple()
            && option.as_slice().is_some_and(|items| items.len() == width)
    };
    if !options.iter().all(|(_, option)| alike(option)) {
        return Ok(None);
    }
    let column = |at: usize| {
        let cell = |(key, option): &(i64, Value)| Some((*key, option.as_slice()?[at].clone()));
        options.iter().filter_map(cell).collect()
    };
    (0..width).map(|at| select(index, column(at), cx)).collect::<Result<_>>().map(Some)
}

fn common_sort<'a>(values: impl IntoIterator<Item = &'a Value>) -> Option<Sort> {
    let mut sorts = values.into_iter().map(Value::sort);
    let first = sorts.next()??;
    sorts.try_fold(first, |common, sort| match (common, sort?) {
        (a, b) if a == b => Some(a),
        (Sort::Str, _) | (_, Sort::Str) => None,
        _ => Some(Sort::Int),
    })
}
