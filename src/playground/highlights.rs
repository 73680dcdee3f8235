//! The colours of a text, from the tokens that the formatter reads.

use std::ops::Range;

use super::offsets::Offsets;
use crate::syntax::ir::RESERVED;
use crate::syntax::{self, KEYWORDS, Token, TokenKind};

/// Each stretch, in the page's offsets, with its class.
pub fn highlights(text: &str) -> Vec<(usize, usize, &'static str)> {
    let (tokens, offsets) = (syntax::tokens(text), Offsets::of(text));
    let mut stretches: Vec<(Range<usize>, &str)> = Vec::new();
    for token in &tokens {
        let Some(class) = class(text, token) else { continue };
        match stretches.last_mut() {
            Some((last, same)) if *same == class && last.end == token.range.start => {
                last.end = token.range.end;
            }
            _ => stretches.push((token.range.clone(), class)),
        }
    }
    let stretches = stretches.into_iter().filter(|(range, _)| !range.is_empty());
    stretches.map(|(it, class)| (offsets.units(it.start), offsets.units(it.end), class)).collect()
}

fn class(text: &str, token: &Token) -> Option<&'static str> {
    let word = &text[token.range.clone()];
    // In a statement that does not parse, every word is taken for a keyword.
    let is_keyword =
        || [&KEYWORDS[..], &RESERVED, &["at", "as"]].iter().any(|it| it.contains(&word));
    Some(match token.kind {
        TokenKind::Comment => "comment",
        TokenKind::Text => "string",
        TokenKind::Open | TokenKind::Close if word.starts_with(['"', '“', '”', '„']) => {
            "string"
        }
        TokenKind::Diagram => "diagram",
        TokenKind::Keyword | TokenKind::Else if is_keyword() => "keyword",
        TokenKind::Operand if word.starts_with(|it: char| it.is_ascii_digit()) => "constant",
        TokenKind::Operand if ["true", "false", "none"].contains(&word) => "constant",
        TokenKind::Operand if text[token.range.end..].starts_with('(') => "call",
        _ => return None,
    })
}
