//! Tokens as they will be printed: their plain text, and what stands before each.

use std::borrow::Cow;

use rustc_hash::FxHashSet;

use super::diagram;
use crate::syntax::{Token, TokenKind, is_line_end, is_minus};

pub struct Piece<'t> {
    pub kind: TokenKind,
    /// A drawing of several lines has them without its braces, each with its line end.
    pub text: Cow<'t, str>,
    pub breaks: usize,
    pub starts_statement: bool,
    /// Whether a space stands before it, when it is not first on its line.
    pub spaced: bool,
}

pub fn of<'t>(text: &'t str, tokens: &[Token]) -> Vec<Piece<'t>> {
    let pinned = Pinned::of(text, tokens);
    let mut pieces = Vec::with_capacity(tokens.len());
    let mut rest = tokens;
    while let [token, following @ ..] = rest {
        let source = &text[token.range.clone()];
        let piece = |kind, text, breaks, starts_statement| Piece {
            kind,
            text,
            breaks,
            starts_statement,
            spaced: true,
        };
        let shown = match token.kind {
            TokenKind::Drawing => diagram::tidy(&text[..token.range.start], source).into(),
            TokenKind::Comment => source.trim_end().into(),
            TokenKind::Text | TokenKind::Operand => source.into(),
            _ => plain(source).into(),
        };
        pieces.push(piece(token.kind, shown, token.breaks, token.statement_end.is_some()));
        rest = following;
        if let ("require" | "clue", Some(end), [first, ..]) = (source, token.statement_end, rest)
            && let constraint = &text[first.range.start..end]
            && pinned.names(constraint)
        {
            pieces.push(piece(TokenKind::Operand, constraint.into(), first.breaks, false));
            rest = &rest[rest.partition_point(|token| token.range.start < end)..];
        }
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

/// A constraint without a label is named by its source text, so one that a string spells out must
/// keep its spelling.
struct Pinned<'t>(FxHashSet<&'t str>);

impl<'t> Pinned<'t> {
    fn of(text: &'t str, tokens: &[Token]) -> Self {
        let strings = tokens.iter().filter(|token| token.kind == TokenKind::Text);
        let names = strings.map(|token| &text[token.range.clone()]).flat_map(|string| {
            // The values of loops follow, as in `a[i]<b (i = 2)`.
            let before_loops =
                string.split_once(" = ").and_then(|(start, _)| start.rsplit_once(" ("));
            [string, before_loops.map_or(string, |(constraint, _)| constraint)]
        });
        Self(names.collect())
    }

    fn names(&self, constraint: &str) -> bool {
        !constraint.contains(is_line_end) && self.0.contains(constraint)
    }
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
