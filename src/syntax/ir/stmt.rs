//! Statements.

use super::{Clause, Expr, ExprKind, Name, Pattern};
use crate::outcome::source::Span;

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
            StmtKind::Rule { body, .. } | StmtKind::For(_, body) => vec![body],
            StmtKind::If(branches, otherwise) => {
                branches.iter().map(|(_, body)| &body[..]).chain([&otherwise[..]]).collect()
            }
            _ => self.puzzle().map(|(puzzle, _)| &puzzle.body[..]).into_iter().collect(),
        }
    }

    /// Visits each statement of a block, and then those inside it.
    pub fn walk(block: &[Self], visit: &mut dyn FnMut(&Self)) {
        for statement in block {
            visit(statement);
            statement.blocks().into_iter().for_each(|inner| Self::walk(inner, visit));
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
    Var(VarDeclaration),
    Setup(Setup),
    /// A statement that did not parse, with the names that it seems to declare, so that their
    /// uses draw no further errors.
    Broken(Vec<Name>),
}

#[derive(Clone, Debug)]
pub struct Puzzle {
    /// `board`, `sliding` or `csp`.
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
    pub arguments: Vec<Expr>,
}
