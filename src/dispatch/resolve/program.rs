//! A spec whose names are resolved.

use std::rc::Rc;

use rustc_hash::FxHashMap;

use crate::outcome::{Diagnostic, Span};
use crate::syntax::ir::{Binding, Block, Expr, Slot};

/// A spec with its imports, in which each name knows what it stands for.
#[derive(Default)]
pub struct Program {
    pub main: Block,
    /// What each imported file gives, those that others import first.
    pub imports: Vec<Block>,
    /// Indexed by [`Slot`].
    pub declarations: Vec<Declaration>,
    /// Each use of a name that a spec declares.
    pub uses: Vec<(Span, Slot)>,
    /// Each use of any other name. A field counts as an answer.
    pub builtins: Vec<(Span, Binding)>,
    /// The keyword of each set-up statement.
    pub setups: Vec<Span>,
    /// The shape of each `draw`.
    pub shapes: Vec<Span>,
    /// Each comes after all that enclose it.
    pub scopes: Vec<(Span, Scope)>,
    /// Which of `imports` each `import` names, by the span of its path.
    pub imported: FxHashMap<Span, usize>,
    /// The `-D` text of each `param`, read as an expression.
    pub overrides: FxHashMap<Slot, Result<Expr, Diagnostic>>,
    /// The first `expect` in the spec itself.
    pub first_expect: Option<Span>,
    /// For each `for` with an `expect` in it, or in a rule that it uses, the first such `expect`.
    pub expect_in_loop: FxHashMap<Span, Span>,
}

impl Program {
    /// The name of each `param` that the spec and its imports declare.
    pub fn params(&self) -> impl Iterator<Item = String> {
        let params = self.declarations.iter().filter(|declared| declared.role == Role::Param);
        params.map(|param| param.name.to_string())
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Scope {
    Statement,
    /// Its names are also seen before their clause.
    Comprehension,
    /// With its kind's place in the vocabulary.
    Puzzle(usize),
}

#[derive(Debug)]
pub struct Declaration {
    pub name: Rc<str>,
    pub span: Span,
    pub role: Role,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Value,
    Param,
    /// An enum's member or a piece: a name for the string of its own spelling.
    Word,
    Variable,
    /// With its number of parameters.
    Function(usize),
    Rule(usize),
    /// Declared by a statement that did not parse.
    Broken,
}
