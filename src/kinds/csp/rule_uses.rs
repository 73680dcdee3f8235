//! Sorts what a puzzle states into the library's rules, givens and the rest, for `puz export`.

use super::constraint::{Constraint, Constraints};
use super::variables::Variables;
use crate::engines::csp::fixed_by;
use crate::eval::{Cx, Sort, Value};
use crate::kinds::LibraryUse;
use crate::model::{Node, TermId, Terms};
use crate::outcome::rules::{Given, Plain, RuleUse, RuleUses, Variable};

/// A range costs nothing until it is listed, and no format holds a list this long.
const LARGEST_SET: u64 = 100_000;

/// Each use comes with the constraints that it stated.
pub fn of<'a>(
    variables: &Variables,
    constraints: &Constraints,
    uses: impl Iterator<Item = (&'a LibraryUse, std::ops::Range<usize>)>,
    cx: &Cx,
) -> RuleUses {
    let mut found = RuleUses::default();
    let mut is_of_library = vec![false; constraints.all.len()];
    for (used, stated) in uses.filter(|used| !used.1.is_empty()) {
        is_of_library[stated].fill(true);
        let terms = &cx.symbols.borrow().terms;
        let arguments = used.arguments.iter().map(|value| plain(value, terms)).collect();
        found.uses.push(RuleUse { rule: used.rule.to_string(), span: used.span, arguments });
    }
    for (constraint, _) in constraints.all.iter().zip(is_of_library).filter(|it| !it.1) {
        let givens = givens(constraint, &cx.symbols.borrow().terms);
        match givens {
            Some(givens) => found.givens.extend(givens),
            None => found.constraints.push((constraint.name(cx).to_owned(), constraint.span)),
        }
    }
    let symbols = cx.symbols.borrow();
    found.variables.extend(variables.all().map(|id| {
        let (declared, name) = (&symbols.terms.variables()[id.index()], &symbols.names[id.index()]);
        let (domain, hidden) = (declared.domain.clone(), declared.hidden);
        Variable { name: name.clone(), span: variables.array_of(id).span, domain, hidden }
    }));
    found
}

fn plain(value: &Value, terms: &Terms) -> Plain {
    match value {
        Value::None => Plain::None,
        Value::Int(number) => Plain::Int(*number),
        Value::Str(text) => Plain::from(&*text.text),
        Value::List(list) => Plain::List(list.items().iter().map(|it| plain(it, terms)).collect()),
        Value::Set(set) if set.len() <= LARGEST_SET => {
            Plain::List(set.iter().map(|it| plain(&it, terms)).collect())
        }
        Value::Map(map) => {
            Plain::Map(map.iter().map(|(key, it)| (plain(key, terms), plain(it, terms))).collect())
        }
        Value::Term(term, Sort::Int | Sort::Bool) => {
            variable(*term, terms).map_or(Plain::Other, Plain::Variable)
        }
        _ => Plain::Other,
    }
}

fn variable(term: TermId, terms: &Terms) -> Option<usize> {
    if let Node::Var(id) = terms.node(term) { Some(id.index()) } else { None }
}

/// The values that a constraint fixes, if it does nothing else.
fn givens(constraint: &Constraint, terms: &Terms) -> Option<Vec<Given>> {
    let (mut givens, mut waiting) = (Vec::new(), vec![constraint.term]);
    let mut seen = rustc_hash::FxHashSet::default();
    while let Some(term) = waiting.pop() {
        let (variable, value) = match terms.node(term) {
            _ if !seen.insert(term) => continue,
            Node::Const(1) => continue,
            Node::And(parts) => {
                waiting.extend(parts);
                continue;
            }
            Node::Var(id) => (id.index(), 1),
            Node::Not(inner) => (variable(*inner, terms)?, 0),
            _ => fixed_by(term, terms).map(|(id, value)| (id.index(), value))?,
        };
        givens.push(Given { variable, value, span: constraint.span });
    }
    Some(givens)
}
