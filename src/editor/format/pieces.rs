//! Tokens as they will be printed: their plain text, and what stands before each.

use std::borrow::Cow;

use super::{diagram, names};
use crate::syntax::{Token, TokenKind, is_minus};

pub struct Piece<'t> {
    pub kind: TokenKind,
    /// Any later lines are indented relative to the line on which it starts.
    pub text: Cow<'t, str>,
    pub breaks: usize,
    pub starts_statement: bool,
    /// Whether a space stands before it, when it is not first on its line.
    pub spaced: bool,
}

pub fn of<'t>(text: &'t str, tokens: &[Token]) -> Vec<Piece<'t>> {
    let mut pinned = names::pinned(text, tokens).into_iter().peekable();
    let (mut pieces, mut at) = (Vec::with_capacity(tokens.len()), 0);
    while let Some(token) = tokens.get(at) {
        let (before, source) = (&text[..token.range.start], &text[token.range.clone()]);
        let run = pinned.next_if(|run| run.start == at);
        at = run.as_ref().map_or(at + 1, |run| run.end);
        let kind = if run.is_some() { TokenKind::Operand } else { token.kind };
        let text = match kind {
            _ if run.is_some() => verbatim(before, &text[before.len()..tokens[at - 1].range.end]),
            TokenKind::Diagram => diagram::tidy(before, source).into(),
            TokenKind::Comment => source.trim_end().into(),
            TokenKind::Text | TokenKind::Operand => source.into(),
            _ => plain(source).into(),
        };
        let starts_statement = token.statement_end.is_some();
        pieces.push(Piece { kind, text, breaks: token.breaks, starts_statement, spaced: true });
    }
    set_spaces(&mut pieces);
    pieces
}

fn plain(token: &str) -> &str {
    match token {
        "≠" => "!=",
        "≤" => "<=",
        "≥" => ">=",
        "∈" => "in",
        "∉" => "not in",
        "×" => "*",
        "“" | "”" | "„" => "\"",
        _ if token.chars().all(is_minus) => "-",
        _ => token,
    }
}

/// Text that is a name. Only its indentation, which is no part of the name, becomes relative to
/// its first line.
fn verbatim<'t>(before: &str, source: &'t str) -> Cow<'t, str> {
    if !source.contains(['\n', '\r']) {
        return source.into();
    }
    let indent = |line: &str| line.chars().take_while(|c| c.is_whitespace()).count();
    let first = indent(before.rsplit(['\n', '\r']).next().unwrap_or_default());
    let shift = |line: &str| " ".repeat(indent(line).saturating_sub(first)) + line.trim();
    let lines: Vec<String> = source.replace("\r\n", "\n").split(['\n', '\r']).map(shift).collect();
    lines.join("\n").into()
}

fn set_spaces(pieces: &mut [Piece]) {
    use TokenKind as K;
    let tight = in_ranges(pieces);
    for at in 1..pieces.len() {
        pieces[at].spaced = match (pieces[at - 1].kind, pieces[at].kind) {
            (K::Open | K::Attached | K::Sign | K::Dot | K::Range, _)
            | (_, K::Attached | K::Close | K::Text | K::Dot | K::Range | K::Separator)
            | (K::OpenBlock, K::CloseBlock)
            | (K::OpenMembers, K::CloseMembers) => false,
            _ => !tight[at - 1] && !tight[at],
        };
    }
}

/// Which pieces are arithmetic in an end of a range. It is set tight, as in `i+1..n`, because
/// `i + 1..n` looks like a sum.
fn in_ranges(pieces: &[Piece]) -> Vec<bool> {
    #[derive(Default)]
    struct Run {
        operators: Vec<usize>,
        is_range: bool,
    }
    let mut tight = vec![false; pieces.len()];
    let (mut run, mut outer) = (Run::default(), Vec::new());
    for (at, piece) in pieces.iter().enumerate() {
        match piece.kind {
            TokenKind::Open | TokenKind::Attached => outer.push(std::mem::take(&mut run)),
            TokenKind::Close => run = outer.pop().unwrap_or_default(),
            TokenKind::Arithmetic => run.operators.push(at),
            TokenKind::Range => run.is_range = true,
            TokenKind::Operand | TokenKind::Sign | TokenKind::Dot | TokenKind::Comment => {}
            _ => run = Run::default(),
        }
        if run.is_range {
            run.operators.drain(..).for_each(|operator| tight[operator] = true);
        }
    }
    tight
}
