//! Expressions.

use std::rc::Rc;

use super::{Diagram, Name, Puzzle};
use crate::model::term::Comparison;
use crate::outcome::source::Span;

/// Round brackets leave no node, but are part of the span of the expression inside them.
#[derive(Clone, Debug)]
pub struct Expr {
    pub kind: ExprKind,
    pub span: Span,
}

#[derive(Clone, Debug)]
pub enum ExprKind {
    None,
    Bool(bool),
    /// A minus directly before a literal may be folded into it, except as the base of `**`.
    Int(i64),
    /// A string, with its escapes undone. The empty string has no parts.
    Text(Vec<TextPart>),
    Name(Name),
    List(Vec<Expr>),
    /// `()`, `(a,)` or `(a, b, ...)`.
    Tuple(Vec<Expr>),
    Set(Vec<Expr>),
    Map(Vec<(MapKey, Expr)>),
    /// `f(e for ...)` is a call with one list comprehension.
    Comprehension(Box<Collect>, Vec<Clause>),
    Diagram(Diagram),
    Puzzle(Box<Puzzle>),
    Negate(Box<Expr>),
    Not(Box<Expr>),
    /// `a op b op c`, applied from the left: a long chain is wide, not deep. The operators are of
    /// one level, each with its span. `**` and `implies` group right, so they have one link each.
    Binary(Box<Expr>, Vec<(BinaryOp, Span, Expr)>),
    /// One comparison, or a chain of orderings that all point one way.
    Compare(Box<Expr>, Vec<(Relation, Span, Expr)>),
    If {
        condition: Box<Expr>,
        then: Box<Expr>,
        otherwise: Box<Expr>,
    },
    /// `diagram(text)` is a call of the name `diagram`.
    Call(Name, Vec<Expr>),
    /// `x[a, b]` has two indexes, and `x[(a, b)]` one.
    Index(Box<Expr>, Vec<Expr>),
    /// `x.name`, or with arguments `x.name(a, b)`.
    Field(Box<Expr>, Name, Option<Vec<Expr>>),
}

#[derive(Clone, Debug)]
pub enum TextPart {
    Literal(Rc<str>),
    Filled(Expr),
}

#[derive(Clone, Debug)]
pub enum MapKey {
    /// A word that is its own spelling, reserved words such as `true` included.
    Bare(Name),
    Computed(Expr),
}

/// What a comprehension gathers.
#[derive(Clone, Debug)]
pub enum Collect {
    List(Expr),
    Set(Expr),
    Map(Expr, Expr),
}

/// `pattern in source if filter`.
#[derive(Clone, Debug)]
pub struct Clause {
    pub pattern: Pattern,
    pub source: Expr,
    pub filter: Option<Expr>,
}

#[derive(Clone, Debug)]
pub enum Pattern {
    /// `_` is a name that may be declared again and again, and never read.
    Name(Name),
    Tuple(Vec<Pattern>, Span),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BinaryOp {
    Iff,
    Implies,
    Or,
    And,
    Union,
    Intersection,
    Range,
    Add,
    Subtract,
    Multiply,
    Divide,
    Modulo,
    Power,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Relation {
    Is(Comparison),
    In,
    NotIn,
}

impl BinaryOp {
    pub fn symbol(self) -> &'static str {
        match self {
            Self::Iff => "iff",
            Self::Implies => "implies",
            Self::Or => "or",
            Self::And => "and",
            Self::Union => "|",
            Self::Intersection => "&",
            Self::Range => "..",
            Self::Add => "+",
            Self::Subtract => "-",
            Self::Multiply => "*",
            Self::Divide => "//",
            Self::Modulo => "%",
            Self::Power => "**",
        }
    }
}

impl Pattern {
    pub fn for_each_name(&self, visit: &mut dyn FnMut(&Name)) {
        match self {
            Self::Name(name) => visit(name),
            Self::Tuple(parts, _) => parts.iter().for_each(|part| part.for_each_name(visit)),
        }
    }
}
