//! Statements and expressions. Each can hold the other, since a puzzle is a value.

use std::rc::Rc;

use super::{Diagram, Name};
use crate::model::Comparison;
use crate::outcome::Span;

pub type Block = Vec<Stmt>;

#[derive(Clone, Debug)]
pub struct Stmt {
    pub kind: StmtKind,
    /// From the keyword to the last token, without a `;`.
    pub span: Span,
}

impl Stmt {
    /// The puzzle that this statement is, or that it names.
    pub fn puzzle(&self) -> Option<(&Puzzle, Span)> {
        match &self.kind {
            StmtKind::Puzzle(puzzle) => Some((puzzle, self.span)),
            StmtKind::Let(_, Expr { kind: ExprKind::Puzzle(puzzle), span }) => {
                Some((puzzle, *span))
            }
            _ => None,
        }
    }

    /// The blocks directly inside it.
    pub fn blocks(&self) -> Vec<&[Self]> {
        match &self.kind {
            StmtKind::Rule { body, .. }
            | StmtKind::For(_, body)
            | StmtKind::Setup(Setup { body: Some(body), .. }) => vec![body],
            StmtKind::If(branches, otherwise) => {
                branches.iter().map(|(_, body)| &body[..]).chain([&otherwise[..]]).collect()
            }
            _ => self.puzzle().map(|(puzzle, _)| &puzzle.body[..]).into_iter().collect(),
        }
    }
}

#[derive(Clone, Debug)]
pub enum StmtKind {
    Puzzle(Puzzle),
    Let(Pattern, Expr),
    Param(Name, Expr),
    Def {
        name: Name,
        parameters: Vec<Name>,
        body: Expr,
    },
    Rule {
        name: Name,
        parameters: Vec<Name>,
        body: Block,
    },
    Use(Name, Vec<Expr>),
    Enum(Name, Vec<Name>),
    Piece {
        name: Name,
        betza: Expr,
        letter: Option<Expr>,
    },
    /// The path is a plain string; the span is the string's.
    Import(String, Span),
    For(Vec<Clause>, Block),
    /// `if` and each `else if`, then the `else`, which may be empty.
    If(Vec<(Expr, Block)>, Block),
    Ask(Question),
    Expect(Question),
    Text(Expr),
    Var(VarDeclaration),
    Setup(Setup),
    /// A statement that did not parse, with the names that it seems to declare, so that their
    /// uses cause no further errors.
    Broken(Vec<Name>),
}

#[derive(Clone, Debug)]
pub struct Puzzle {
    /// Its keyword, such as `board`.
    pub kind: Name,
    pub name: Option<Expr>,
    pub body: Block,
}

#[derive(Clone, Debug)]
pub struct Question {
    pub label: Option<Expr>,
    pub expr: Expr,
}

/// `hidden var a, x[1..9, 1..9] in domain`. The domain `bool` is an ordinary name.
#[derive(Clone, Debug)]
pub struct VarDeclaration {
    pub hidden: bool,
    /// Each name with the index set of each of its dimensions.
    pub names: Vec<(Name, Vec<Expr>)>,
    pub domain: Expr,
}

/// Any other statement that belongs to a kind, in any puzzle: `resolve` checks that it fits.
///
/// `place white rook at e` has three arguments, `size 8, 10` two, `notation blank` one (a name),
/// and `rails` none. Only `require` and `clue` have labels.
#[derive(Clone, Debug)]
pub struct Setup {
    pub keyword: Name,
    pub label: Option<Expr>,
    /// Only `draw` has these: its styles, and then its shape.
    pub words: Vec<Name>,
    pub arguments: Vec<Expr>,
    /// Only `move` has one.
    pub body: Option<Block>,
}

impl Setup {
    pub fn new(keyword: Name, arguments: Vec<Expr>) -> Self {
        Self { keyword, label: None, words: Vec::new(), arguments, body: None }
    }
}

/// Round brackets leave no node, but are part of the span of the expression inside them.
#[derive(Clone, Debug)]
pub struct Expr {
    pub kind: ExprKind,
    pub span: Span,
}

impl Expr {
    /// The two sides of `a == b`.
    pub fn sides_of_equality(&self) -> Option<[&Self; 2]> {
        let ExprKind::Compare(left, links) = &self.kind else { return None };
        let [(Relation::Is(Comparison::Eq), _, right)] = &links[..] else { return None };
        Some([left, right])
    }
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
