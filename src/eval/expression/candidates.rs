//! What the other side of a comparison could be.

use crate::eval::value::{Cx, Form, Sort, Value};
use crate::model::{Node, TermId};
use crate::outcome::some_of;

/// What some variables, or values that they had in a solution, could be.
#[derive(Default)]
#[expect(clippy::struct_excessive_bools, reason = "independent facts")]
pub struct Candidates {
    pub constants: Vec<Value>,
    pub integers: bool,
    pub varies: bool,
    /// Whether the constants are a declared domain, and not only what some expression can give.
    pub is_declared: bool,
    pub is_solved: bool,
}

impl Candidates {
    pub fn add(&mut self, value: &Value, cx: &Cx) {
        match (value, value.as_open()) {
            (&Value::Term(term, sort), _) => self.add_term(term, sort, cx),
            (_, Some(Form::Choice { options, .. })) => {
                self.varies = true;
                for (_, option) in options {
                    self.is_declared |= option.has_domain();
                    self.integers |= option.is_numeric();
                    if option.has_variables() {
                        self.add(option, cx);
                    } else {
                        self.constants.push(option.clone());
                    }
                }
            }
            (Value::Str(text), _) if let Some(domain) = &text.domain => {
                (self.varies, self.is_declared, self.is_solved) = (true, true, true);
                self.integers |= domain.iter().any(Value::is_numeric);
                self.constants.extend_from_slice(domain);
            }
            _ => self.constants.push(value.clone()),
        }
    }

    fn add_term(&mut self, term: TermId, sort: Sort, cx: &Cx) {
        let terms = &cx.symbols.borrow().terms;
        self.varies = true;
        self.is_declared |= match terms.node(term) {
            Node::Element { entries, .. } => {
                entries.iter().any(|it| matches!(terms.node(it.1), Node::Var(_)))
            }
            node => sort != Sort::Str || matches!(node, Node::Var(_)),
        };
        if sort == Sort::Str {
            self.constants.extend(terms.possible(term).iter().filter_map(|it| cx.decode(it, sort)));
        } else {
            self.integers = true;
        }
    }

    pub fn admits(&self, literal: &Value) -> bool {
        (self.integers && literal.is_numeric()) || self.constants.contains(literal)
    }

    pub fn describe(&self, cx: &Cx) -> String {
        let distinct: indexmap::IndexSet<&Value> = self.constants.iter().collect();
        if distinct.is_empty() {
            return "this is always an integer".to_owned();
        }
        format!("this is always {}", some_of(distinct.iter().map(|it| cx.brief(it)), 8, "or"))
    }
}
