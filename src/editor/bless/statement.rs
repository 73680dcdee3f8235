//! The new text of one statement.

use super::literal;
use crate::outcome::{QuestionOutcome, SourceId, Span};
use crate::syntax::ir::{Expr, ExprKind, StmtKind};
use crate::syntax::{self, TokenKind};

const NO_SOURCE_TEXT: &str =
    "its value is a puzzle or a result with no literal: name one of its fields";

pub fn blessed(
    spec: &str,
    result: &QuestionOutcome,
    is_constant: &dyn Fn(Span) -> bool,
) -> Result<String, &'static str> {
    const NO_LITERAL: &str = "it does not compare an answer with a literal by `==`";
    // It is parsed by itself, so its spans count from its own start.
    let (text, shift) = (&spec[result.span.range()], result.span.start);
    let is_constant =
        |it: Span| is_constant(Span { start: it.start + shift, end: it.end + shift, ..it });
    let expr = match syntax::parse(SourceId(0), text).0.pop().map(|stmt| stmt.kind) {
        Some(StmtKind::Expect(question)) => question.expr,
        Some(StmtKind::Ask(question)) => return as_expect(text, &question.expr, result),
        _ => return Err("it is neither an `ask` nor an `expect`"),
    };
    let sides = expr.sides_of_equality().ok_or(NO_LITERAL)?;
    let (literal, answer) = match sides.map(|side| literal::is_literal(side, &is_constant)) {
        [false, true] => (sides[1], 0),
        [true, false] => (sides[0], 1),
        [true, true] => return Err("both of its sides are literals"),
        [false, false] => return Err(NO_LITERAL),
    };
    let range = literal.span.range();
    let mut comments = syntax::tokens(text).into_iter().filter(|it| it.kind == TokenKind::Comment);
    if comments.any(|comment| range.contains(&comment.range.start)) {
        return Err("a comment inside its literal would be lost");
    }
    let value = &result.sides.as_ref().ok_or(NO_SOURCE_TEXT)?[answer];
    let drawn = matches!(literal.kind, ExprKind::Diagram(_)).then(|| {
        let line = syntax::line_before(spec, shift as usize);
        literal::drawn(value, &text[range.clone()], &line[..line.len() - line.trim_start().len()])
    });
    let (before, after) = (&text[..range.start], &text[range.end..]);
    // `expect[1] == x` has no space to keep a number apart from the keyword.
    let space = if before.ends_with(char::is_alphabetic) { " " } else { "" };
    Ok([before, space, drawn.flatten().as_ref().unwrap_or(value), after].concat())
}

fn as_expect(ask: &str, expr: &Expr, result: &QuestionOutcome) -> Result<String, &'static str> {
    let value = &result.value.as_ref().filter(|value| value.plain).ok_or(NO_SOURCE_TEXT)?.text;
    let (label, asked) = ask["ask".len()..].split_at(expr.span.range().start - "ask".len());
    let compared = syntax::parse_expression(SourceId(0), &format!("{asked} == 0"));
    let binds_tightly = compared.is_ok_and(|compared| compared.sides_of_equality().is_some());
    let operand = if binds_tightly { asked.to_owned() } else { format!("({asked})") };
    Ok(match value.as_str() {
        "true" => format!("expect{label}{asked}"),
        "false" if label.is_empty() => format!("expect not {operand}"),
        "false" => format!("expect{label}not {operand}"),
        _ => format!("expect{label}{operand} == {value}"),
    })
}
