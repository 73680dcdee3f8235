//! Constraints as the spec wrote them: a term, a place and a name.

use std::cell::OnceCell;
use std::rc::Rc;

use rustc_hash::FxHashSet;

use crate::eval::{Argument, Cx, Loops, Result};
use crate::model::{Node, TermId};
use crate::outcome::{Span, one_line};

pub struct Constraint {
    pub term: TermId,
    /// The expression, or a given's own cell.
    pub span: Span,
    /// The `use` that brought it in from a rule.
    pub used_at: Option<Span>,
    pub is_clue: bool,
    pub is_given: bool,
    pub(super) loops: Loops,
    /// Most constraints are never named, so all but a label is worked out when first wanted.
    pub(super) name: OnceCell<String>,
}

impl Constraint {
    pub fn new(term: TermId, span: Span, label: Option<String>, loops: Loops) -> Self {
        let name = label.map(OnceCell::from).unwrap_or_default();
        Self { term, span, used_at: None, is_clue: false, is_given: false, loops, name }
    }

    /// What one condition states: a constraint for each given in it, and one for all the rest.
    pub fn stated(
        condition: &Argument,
        label: Option<String>,
        loops: Loops,
        cx: &Cx,
    ) -> Result<Vec<Self>> {
        let whole = cx.term(condition.truth(cx)?)?;
        let (mut stated, mut rest, mut has_givens) = (Vec::new(), Vec::new(), false);
        let symbols = cx.symbols.borrow();
        let mut waiting = Vec::from_iter((!symbols.itemised.is_empty()).then_some(whole));
        let mut seen = FxHashSet::default();
        while let Some(part) = waiting.pop() {
            match (symbols.itemised.get(&part), symbols.terms.node(part)) {
                _ if !seen.insert(part) => {}
                (Some(givens), _) => {
                    has_givens = true;
                    stated.extend(givens.iter().map(|(term, span, name)| Self {
                        is_given: true,
                        ..Self::new(*term, *span, Some(name.clone()), Loops::default())
                    }));
                }
                (None, Node::And(parts)) => waiting.extend(parts.iter().rev()),
                _ => rest.push(part),
            }
        }
        drop(symbols);
        if !has_givens {
            stated.push(Self::new(whole, condition.span, label, loops));
        } else if !rest.is_empty() {
            let rest = cx.add_term(Node::And(rest.into()))?;
            stated.push(Self::new(rest, condition.span, label, loops));
        }
        Ok(stated)
    }

    /// Its label, or else its source text with the values of the loops around it.
    pub fn name(&self, cx: &Cx) -> &str {
        self.name.get_or_init(|| with_loops(one_line(cx.sources.text(self.span)), &self.loops, cx))
    }
}

pub fn with_loops(text: String, loops: &Loops, cx: &Cx) -> String {
    match loops.describe(cx) {
        values if values.is_empty() => text,
        values => format!("{text} ({values})"),
    }
}

/// The constraints of a puzzle, with their terms side by side as the engine wants them.
#[derive(Clone, Default)]
pub struct Constraints {
    pub all: Vec<Rc<Constraint>>,
    pub terms: Vec<TermId>,
}

impl Constraints {
    pub fn push(&mut self, constraint: Constraint) {
        self.terms.push(constraint.term);
        self.all.push(Rc::new(constraint));
    }
}
