//! Applies an operation on constants to variables, by trying each value that they can take.

use std::cell::Cell;

use super::select;
use crate::eval::value::{Cx, Form, Result, Value};
use crate::model::{Node, TermId, Terms, run_lengths};
use crate::outcome::{Diagnostic, ValueError, codes};

/// How many combinations of values one operation may try.
pub const MAX_CASES: u64 = 250_000;
const MAX_SPLITS: usize = 64;

/// How much an operation needs to know about one of its operands.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Want {
    Anything,
    /// Whether it is a number or a list, and how long.
    Shape,
    /// The shape of its items too, all the way down.
    DeepShape,
    /// The same, but an integer need not be told from a string or `none`.
    Nesting,
    Constant,
}

/// Whether an error is of the kind that only makes a term undefined when a variable causes it.
pub fn is_missing(error: &Diagnostic) -> bool {
    use codes::values::{DIVISION_BY_ZERO, INDEX_OUTSIDE, NO_SUCH_KEY};
    [&INDEX_OUTSIDE, &NO_SUCH_KEY, &DIVISION_BY_ZERO].iter().any(|it| std::ptr::eq(*it, error.code))
}

/// What is wanted of the operand at each position.
type Wants<'a> = &'a dyn Fn(usize) -> Want;
type Operation<'a> = &'a dyn Fn(&[Value]) -> Result<Value>;

/// Applies `operation` to operands that meet its wants. A case in which an index falls outside or
/// a divisor is zero is undefined.
pub fn lift(operands: &[Value], want: Wants, operation: Operation, cx: &Cx) -> Result<Value> {
    Lifter { want, operation, cx, cases: Cell::new(0) }.apply(operands, 0)
}

/// [`lift`] for an operator.
pub fn lift_pair(
    [left, right]: [&Value; 2],
    wants: [Want; 2],
    operation: impl Fn(&Value, &Value, &Cx) -> Result<Value>,
    cx: &Cx,
) -> Result<Value> {
    lift(&[left.clone(), right.clone()], &|at| wants[at], &|it| operation(&it[0], &it[1], cx), cx)
}

struct Lifter<'a> {
    want: Wants<'a>,
    operation: Operation<'a>,
    cx: &'a Cx<'a>,
    cases: Cell<u64>,
}

impl Lifter<'_> {
    fn apply(&self, operands: &[Value], splits: usize) -> Result<Value> {
        let obstacle =
            |(at, operand)| obstacle(operand, (self.want)(at), &self.cx.symbols.borrow().terms);
        let Some(term) = operands.iter().enumerate().find_map(obstacle) else {
            return (self.operation)(operands);
        };
        let numbers = self.cx.symbols.borrow().terms.possible(term);
        self.cases.set(self.cases.get().saturating_add(numbers.len()));
        if self.cases.get() > MAX_CASES || splits > MAX_SPLITS {
            return Err(Diagnostic::from(ValueError::TooManyCases).note(format!("This is worked out for each combination of their values, and there are more than {MAX_CASES}.")));
        }
        let mut options = Vec::new();
        for number in numbers.iter() {
            self.cx.budget.check()?;
            let narrowed = operands.iter().enumerate().map(|it| match obstacle(it) {
                Some(_) => self.substitute(it.1, term, number),
                None => Some(it.1.clone()),
            });
            match narrowed.collect::<Option<Vec<_>>>().map(|case| self.apply(&case, splits + 1)) {
                Some(Ok(value)) if !self.is_undefined(&value) => options.push((number, value)),
                Some(Err(error)) if !is_missing(&error) => return Err(error),
                _ => {}
            }
        }
        select(term, options, self.cx)
    }

    fn is_undefined(&self, value: &Value) -> bool {
        matches!(value, Value::Term(term, _) if *self.cx.symbols.borrow().terms.node(*term) == Node::Undefined)
    }

    /// The value given that `term` equals `number`; `None` if it is then undefined.
    fn substitute(&self, value: &Value, term: TermId, number: i64) -> Option<Value> {
        if !value.has_variables() {
            return Some(value.clone());
        }
        let one = |item| self.substitute(item, term, number);
        let each = |items: &[Value]| {
            items.iter().map(|item| self.substitute(item, term, number)).collect::<Option<Vec<_>>>()
        };
        let constants = |items: &[Value]| !items.iter().any(Value::has_variables);
        match (value, value.as_open()) {
            (&Value::Term(own, sort), _) if own == term => self.cx.decode(number, sort),
            (&Value::Term(own, sort), _) => {
                let terms = &self.cx.symbols.borrow().terms;
                let entry = match terms.node(own) {
                    Node::Element { index, entries } if *index == term => *entry(entries, number)?,
                    _ => return Some(value.clone()),
                };
                match terms.node(entry) {
                    Node::Const(constant) => self.cx.decode(*constant, sort),
                    _ => Some(Value::Term(entry, sort)),
                }
            }
            (Value::List(list), _) => Some(list.with_items(each(list.items())?)),
            (Value::Map(map), _) => Some(Value::map(
                map.keys().cloned().zip(map.values().map(one).collect::<Option<Vec<_>>>()?),
            )),
            (_, Some(Form::Choice { index, options })) if *index == term => {
                entry(options, number).cloned()
            }
            (_, Some(Form::Set(items))) => {
                let items = each(items)?;
                Some(if constants(&items) { Value::set(items) } else { Form::Set(items).into() })
            }
            (_, Some(Form::Runs(cells))) => {
                let cells = each(cells)?;
                let lengths = || run_lengths(cells.iter().map(|cell| cell.as_int() == Some(1)));
                let is_known = constants(&cells);
                Some(if is_known { Value::list(lengths()) } else { Form::Runs(cells).into() })
            }
            _ => Some(value.clone()),
        }
    }
}

fn entry<T>(entries: &[(i64, T)], key: i64) -> Option<&T> {
    entries.binary_search_by_key(&key, |entry| entry.0).ok().map(|at| &entries[at].1)
}

/// A term that must be known before the value meets what is wanted of it.
fn obstacle(value: &Value, want: Want, terms: &Terms) -> Option<TermId> {
    if want == Want::Anything || !value.has_variables() {
        return None;
    }
    match (value, value.as_open()) {
        (_, Some(Form::Choice { index, options })) => {
            let is_cell = |(_, it): &(i64, Value)| it.is_none() || it.sort().is_some();
            (want != Want::Nesting || !options.iter().all(is_cell)).then_some(*index)
        }
        (_, Some(Form::Runs(items) | Form::Set(items))) => {
            items.iter().find_map(|item| obstacle(item, Want::Constant, terms))
        }
        _ if want == Want::Shape => None,
        (Value::List(list), _) => list.items().iter().find_map(|item| obstacle(item, want, terms)),
        (Value::Map(map), _) => map.values().find_map(|item| obstacle(item, want, terms)),
        // The items of a tuple variable share one index, so they are settled together.
        (Value::Term(term, _), _) if want == Want::Constant => Some(match terms.node(*term) {
            Node::Element { index, entries }
                if entries.iter().all(|entry| matches!(terms.node(entry.1), Node::Const(_))) =>
            {
                *index
            }
            _ => *term,
        }),
        _ => None,
    }
}
