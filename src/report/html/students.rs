//! What the students' copy may say of a puzzle. Almost any part of a spec can give an answer away,
//! so the text is built up from the few statements that are known to state the puzzle.

use std::ops::Range;

use rustc_hash::FxHashSet;

use super::listing::Listing;
use crate::ir::{Expr, ExprKind, Pattern, Puzzle, Stmt, StmtKind};
use crate::report::markup::{Escaped, put};
use crate::source::{SourceId, Span};
use crate::syntax::{self, TokenKind};

/// Answers whose arguments are a solution, or a part of one.
const TELLING: [&str; 5] = ["after", "assuming", "move", "solves", "violations"];
/// The set-up that is shown. That of a board or of tiles is in the picture.
const RULES: [&str; 7] = ["require", "clue", "minimize", "maximize", "metric", "rails", "notation"];

type Names<'a> = FxHashSet<&'a str>;

pub struct Handout<'a> {
    listing: Listing<'a>,
    spec: Vec<Stmt>,
    /// The names that questions mention.
    questioned: Names<'a>,
}

/// Lines of markup, and the names in them.
#[derive(Default)]
struct Text<'a> {
    lines: Vec<String>,
    names: Names<'a>,
}

impl<'a> Handout<'a> {
    pub fn new(listing: Listing<'a>) -> Self {
        let (spec, _) = syntax::parse(SourceId(0), listing.text);
        let mut handout = Self { listing, spec, questioned: Names::default() };
        let mut questioned = Names::default();
        Stmt::walk(&handout.spec, &mut |statement| {
            if let StmtKind::Ask(question) | StmtKind::Expect(question) = &statement.kind {
                questioned.extend(handout.names(question.expr.span.range()));
            }
        });
        handout.questioned = questioned;
        handout
    }

    /// The rules and the questions of the puzzle that stands at `span`.
    pub fn write(&self, out: &mut String, span: Span) {
        let mut declarations = Vec::new();
        let Some(puzzle) = find(&self.spec, span, &mut declarations) else { return };
        let mut text = Text::default();
        self.block(&puzzle.body, &mut text);
        for statement in declarations.iter().rev() {
            self.declaration(statement, &mut text);
        }
        if puzzle.kind.text.as_ref() == "board" {
            text.lines.clear();
            let pieces = declarations.iter().copied().chain(&puzzle.body).rev();
            pieces
                .filter(|it| matches!(it.kind, StmtKind::Piece { .. }))
                .for_each(|it| self.copy(it.span.range(), &mut text));
        }
        if !text.lines.is_empty() {
            text.lines.reverse();
            put!(out, "<pre tabindex=\"0\">{}</pre>", text.lines.join("\n"));
        }
        let questions = puzzle.body.iter().filter_map(|statement| match &statement.kind {
            StmtKind::Ask(question) if self.is_a_plain_question(&question.expr) => {
                Some(question.expr.span)
            }
            _ => None,
        });
        for question in questions {
            let text = Escaped(&self.listing.text[question.range()]);
            put!(
                out,
                "<div class=\"result\"><h4><span>Find <code>{text}</code></span></h4><p class=\"blank\"></p></div>"
            );
        }
    }

    fn names(&self, range: Range<usize>) -> impl Iterator<Item = &'a str> {
        let (text, tokens) = (self.listing.text, self.listing.tokens_in(&range));
        tokens
            .iter()
            .filter(|token| token.kind == TokenKind::Operand)
            .map(|token| &text[token.range.clone()])
    }

    /// Such as `mate(2).keys` or `attacks(d5)`, which state no fact.
    fn is_a_plain_question(&self, expr: &Expr) -> bool {
        let mut root = expr;
        while let ExprKind::Field(inner, ..) = &root.kind {
            root = inner;
        }
        let is_plain = |kind| {
            matches!(
                kind,
                TokenKind::Operand
                    | TokenKind::Dot
                    | TokenKind::Separator
                    | TokenKind::Open
                    | TokenKind::Attached
                    | TokenKind::Close
                    | TokenKind::Text
            )
        };
        matches!(root.kind, ExprKind::Name(_) | ExprKind::Call(..))
            && self.listing.tokens_in(&expr.span.range()).iter().all(|token| is_plain(token.kind))
            && self.names(expr.span.range()).all(|name| !TELLING.contains(&name))
    }

    /// Adds source text, less its comments. Lines are gathered last first, so that a declaration
    /// is met after all its uses.
    fn copy(&self, range: Range<usize>, text: &mut Text<'a>) {
        text.names.extend(self.names(range.clone()));
        let copied = self.listing.coloured(range, false);
        let lines = copied.lines().rev().map(str::trim_end).filter(|line| !line.is_empty());
        text.lines.extend(lines.map(str::to_owned));
    }

    fn block(&self, block: &[Stmt], text: &mut Text<'a>) {
        for statement in block.iter().rev() {
            match &statement.kind {
                StmtKind::Var(_) | StmtKind::Use(..) => self.copy(statement.span.range(), text),
                StmtKind::Setup(setup) if RULES.contains(&&*setup.keyword.text) => {
                    let first =
                        setup.arguments.first().map_or(statement.span.end, |it| it.span.start);
                    self.copy(first as usize..statement.span.end as usize, text);
                    let rest = if setup.arguments.is_empty() { None } else { text.lines.pop() };
                    text.lines.push(format!(
                        "{} {}",
                        keyword(&setup.keyword.text),
                        rest.unwrap_or_default()
                    ));
                }
                StmtKind::For(_, body) => self.nested(statement.span.start, body, text),
                StmtKind::If(branches, otherwise) => self.choice(branches, otherwise, text),
                _ => self.declaration(statement, text),
            }
        }
    }

    /// The lines of a block, set in. False if it has none.
    fn indented(&self, body: &[Stmt], text: &mut Text<'a>) -> bool {
        let before = text.lines.len();
        self.block(body, text);
        text.lines[before..].iter_mut().for_each(|line| line.insert_str(0, "  "));
        text.lines.len() > before
    }

    /// A `for` or a `rule` that starts at `start`, if anything in its body is shown.
    fn nested(&self, start: u32, body: &[Stmt], text: &mut Text<'a>) {
        text.lines.push("}".to_owned());
        let heading = body.first().map(|first| start as usize..first.span.start as usize);
        match heading {
            Some(heading) if self.indented(body, text) => self.copy(heading, text),
            _ => drop(text.lines.pop()),
        }
    }

    fn choice(&self, branches: &[(Expr, Vec<Stmt>)], otherwise: &[Stmt], text: &mut Text<'a>) {
        let before = text.lines.len();
        text.lines.push("}".to_owned());
        let mut is_needed = self.indented(otherwise, text);
        if is_needed {
            text.lines.push(format!("}} {} {{", keyword("else")));
        }
        for (at, (condition, body)) in branches.iter().enumerate().rev() {
            is_needed |= self.indented(body, text);
            if is_needed {
                text.names.extend(self.names(condition.span.range()));
                let lead =
                    if at == 0 { keyword("if") } else { format!("}} {}", keyword("else if")) };
                text.lines.push(format!(
                    "{lead} {} {{",
                    self.listing.coloured(condition.span.range(), false)
                ));
            }
        }
        if !is_needed {
            text.lines.truncate(before);
        }
    }

    /// A declaration, if what is shown uses it.
    fn declaration(&self, statement: &Stmt, text: &mut Text<'a>) {
        let is_used = |name: &str| text.names.contains(name);
        match &statement.kind {
            StmtKind::Rule { name, body, .. } if is_used(&name.text) => {
                self.nested(statement.span.start, body, text)
            }
            StmtKind::Def { name, .. } | StmtKind::Piece { name, .. } | StmtKind::Enum(name, _)
                if is_used(&name.text) =>
            {
                self.copy(statement.span.range(), text);
            }
            // A param's value may not be the one written, so its default would mislead.
            StmtKind::Let(Pattern::Name(name), value) if is_used(&name.text) => {
                // Data that a question reads may hold the answer beside the puzzle, and so may the
                // data that this is made from.
                if matches!(value.kind, ExprKind::Int(_)) || !self.questioned.contains(&*name.text)
                {
                    let names = text.names.clone();
                    self.copy(statement.span.range(), text);
                    text.names = names;
                }
            }
            _ => {}
        }
    }
}

fn keyword(word: &str) -> String {
    format!("<span class=\"keyword\">{word}</span>")
}

/// The puzzle at a span, with the statements that come before it in each block around it.
fn find<'s>(block: &'s [Stmt], span: Span, before: &mut Vec<&'s Stmt>) -> Option<&'s Puzzle> {
    let at = block.iter().position(|statement| statement.span.contains(span))?;
    before.extend(&block[..at]);
    let statement = &block[at];
    statement
        .puzzle()
        .map(|(puzzle, _)| puzzle)
        .or_else(|| statement.blocks().into_iter().find_map(|inner| find(inner, span, before)))
}
