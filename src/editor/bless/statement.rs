//! The edit that blesses one statement.

use std::ops::Range;

use super::literal;
use crate::model::term::Comparison;
use crate::outcome::QuestionOutcome;
use crate::outcome::source::{SourceId, Span};
use crate::syntax::ir::{Expr, ExprKind, Relation, StmtKind};
use crate::syntax::{self, TokenKind};

/// Ranges of the spec in order, each with the text that takes its place.
pub type Edit = Vec<(Range<usize>, String)>;

const NO_SOURCE_TEXT: &str =
    "its value is a puzzle or a result with no literal: name one of its fields";

/// An `ask` or `expect`, parsed by itself, so that its spans count from its own start.
pub struct Statement<'a> {
    is_constant: &'a dyn Fn(Span) -> bool,
    spec: &'a str,
    start: usize,
    text: &'a str,
}

/// The two sides of `a == b`.
fn sides(expr: &Expr) -> Option<[&Expr; 2]> {
    match &expr.kind {
        ExprKind::Compare(left, links) => match &links[..] {
            [(Relation::Is(Comparison::Eq), _, right)] => Some([left, right]),
            _ => None,
        },
        _ => None,
    }
}

impl<'a> Statement<'a> {
    pub fn new(spec: &'a str, span: Span, is_constant: &'a dyn Fn(Span) -> bool) -> Self {
        Self { is_constant, spec, start: span.range().start, text: &spec[span.range()] }
    }

    pub fn edit(&self, result: &QuestionOutcome) -> Result<Edit, &'static str> {
        let edit = match syntax::parse(SourceId(0), self.text).0.pop().map(|stmt| stmt.kind) {
            Some(StmtKind::Expect(question)) => self.expectation(&question.expr, result),
            Some(StmtKind::Ask(question)) => self.question(&question.expr, result),
            _ => Err("it is neither an `ask` nor an `expect`"),
        }?;
        Ok(edit.into_iter().map(|(range, new)| (self.in_spec(range), new)).collect())
    }

    fn expectation(&self, expr: &Expr, result: &QuestionOutcome) -> Result<Edit, &'static str> {
        const NO_LITERAL: &str = "it does not compare an answer with a literal by `==`";
        let sides = sides(expr).ok_or(NO_LITERAL)?;
        let is_constant =
            |span: Span| (self.is_constant)(Span::new(span.source, self.in_spec(span.range())));
        let (literal, answer) = match sides.map(|side| literal::is_literal(side, &is_constant)) {
            [false, true] => (sides[1], 0),
            [true, false] => (sides[0], 1),
            [true, true] => return Err("both of its sides are literals"),
            [false, false] => return Err(NO_LITERAL),
        };
        let range = literal.span.range();
        let mut tokens = syntax::tokens(self.text).into_iter();
        if tokens
            .any(|token| token.kind == TokenKind::Comment && range.contains(&token.range.start))
        {
            return Err("a comment inside its literal would be lost");
        }
        let value = &result.sides.as_ref().ok_or(NO_SOURCE_TEXT)?[answer];
        let drawn = matches!(literal.kind, ExprKind::Diagram(_))
            .then(|| literal::drawn(value, &self.text[range.clone()], self.indent()));
        let mut new = drawn.flatten().unwrap_or_else(|| value.clone());
        // `expect[1] == x` has no space to keep a number apart from the keyword.
        if self.text[..range.start].ends_with(char::is_alphabetic) {
            new.insert(0, ' ');
        }
        Ok(vec![(range, new)])
    }

    fn question(&self, expr: &Expr, result: &QuestionOutcome) -> Result<Edit, &'static str> {
        let value = &result.value.as_ref().filter(|value| value.plain).ok_or(NO_SOURCE_TEXT)?.text;
        let Range { start, end } = expr.span.range();
        let compared =
            syntax::parse_expression(SourceId(0), &format!("{} == 0", &self.text[start..end]));
        let binds_tightly = compared.is_ok_and(|compared| sides(&compared).is_some());
        let (before, after) = match (value.as_str(), binds_tightly) {
            ("true", _) => ("", String::new()),
            ("false", true) => ("not ", String::new()),
            ("false", false) => ("not (", ")".to_owned()),
            (_, true) => ("", format!(" == {value}")),
            (_, false) => ("(", format!(") == {value}")),
        };
        let space = if before.starts_with("not") && start == "ask".len() { " " } else { "" };
        Ok(vec![
            (0.."ask".len(), "expect".to_owned()),
            (start..start, format!("{space}{before}")),
            (end..end, after),
        ])
    }

    fn in_spec(&self, range: Range<usize>) -> Range<usize> {
        self.start + range.start..self.start + range.end
    }

    /// The white space that begins the statement's line.
    fn indent(&self) -> &str {
        let line = self.spec[..self.start].rsplit(syntax::is_line_end).next().unwrap_or_default();
        &line[..line.len() - line.trim_start().len()]
    }
}
