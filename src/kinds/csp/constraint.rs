//! Constraints as the spec wrote them: a term, a place and a name.

use std::cell::OnceCell;
use std::rc::Rc;

use rustc_hash::FxHashSet;

use crate::engines::csp::fixed_by;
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
    /// Whether `assuming` added it.
    pub is_assumed: bool,
    pub(super) loops: Loops,
    /// Most constraints are never named, so all but a label is worked out when first wanted.
    pub(super) name: OnceCell<String>,
}

impl Constraint {
    pub fn new(term: TermId, span: Span, label: Option<String>, loops: Loops) -> Self {
        let name = label.map(OnceCell::from).unwrap_or_default();
        Self {
            term,
            span,
            used_at: None,
            is_clue: false,
            is_given: false,
            is_assumed: false,
            loops,
            name,
        }
    }

    /// What one condition states: a constraint for each given in it, and one for all the rest.
    pub fn for_each_stated(
        condition: &Argument,
        label: Option<String>,
        loops: Loops,
        cx: &Cx,
        mut keep: impl FnMut(Self),
    ) -> Result<()> {
        let whole = cx.term(condition.truth(cx)?)?;
        let (mut rest, mut has_givens) = (Vec::new(), false);
        let symbols = cx.symbols.borrow();
        let may_have_givens =
            !symbols.itemised.is_empty() && matches!(symbols.terms.node(whole), Node::And(_));
        let mut waiting = Vec::from_iter(may_have_givens.then_some(whole));
        let mut seen = FxHashSet::default();
        while let Some(part) = waiting.pop() {
            match (symbols.itemised.get(&part), symbols.terms.node(part)) {
                _ if !seen.insert(part) => {}
                (Some(givens), _) => {
                    has_givens = true;
                    for (term, span, name) in givens {
                        let given = Self::new(*term, *span, name.clone(), Loops::default());
                        keep(Self { is_given: true, ..given });
                    }
                }
                (None, Node::And(parts)) => waiting.extend(parts.iter().rev()),
                _ => rest.push(part),
            }
        }
        drop(symbols);
        cx.symbols.borrow_mut().itemised_uses += usize::from(has_givens);
        if !has_givens {
            keep(Self::new(whole, condition.span, label, loops));
        } else if !rest.is_empty() {
            keep(Self::new(cx.add_term(Node::And(rest.into()))?, condition.span, label, loops));
        }
        Ok(())
    }

    /// Its label, or what a given says, or else its source text with the values of the loops around it.
    pub fn name(&self, cx: &Cx) -> &str {
        self.name.get_or_init(|| {
            let symbols = cx.symbols.borrow();
            match self.is_given.then(|| fixed_by(self.term, &symbols.terms)).flatten() {
                Some((x, number)) => format!("{} == {number}", symbols.names[x.index()]),
                None => with_loops(one_line(cx.sources.text(self.span)), &self.loops, cx),
            }
        })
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
    /// None yet, but room for about as many.
    pub fn like(other: &Self) -> Self {
        let room = other.all.len() + 16;
        Self { all: Vec::with_capacity(room), terms: Vec::with_capacity(room) }
    }

    pub fn push(&mut self, constraint: Constraint) {
        self.terms.push(constraint.term);
        self.all.push(Rc::new(constraint));
    }
}
