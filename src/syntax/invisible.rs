//! Characters that make an editor show other code than the parser reads. See "Trojan Source"
//! (Boucher and Anderson, 2021) and Unicode Technical Standard 55.

use super::grammar::{is_invisible, is_line_end};
use super::text::Text;
use super::tokens::{TokenKind, tokens};
use crate::outcome::{Diagnostic, Locate, SyntaxError};

/// The Hangul fillers, which are letters that show as blanks.
const FILLERS: [char; 4] = ['\u{115F}', '\u{1160}', '\u{3164}', '\u{FFA0}'];

/// A line end that not every editor breaks the line at.
fn is_separator(character: char) -> bool {
    is_line_end(character) && !matches!(character, '\n' | '\r')
}

/// For a bidirectional embedding, override or isolate, the character that ends it.
fn terminator(character: char) -> Option<char> {
    match character {
        '\u{202A}' | '\u{202B}' | '\u{202D}' | '\u{202E}' => Some('\u{202C}'),
        '\u{2066}'..='\u{2068}' => Some('\u{2069}'),
        _ => None,
    }
}

/// The first such character of a spec.
pub fn find(text: Text) -> Option<Diagnostic> {
    let is_suspect =
        |c| is_separator(c) || is_invisible(c) || terminator(c).is_some() || FILLERS.contains(&c);
    if !text.contains(|c| !matches!(c, ' '..='~' | '\n') && is_suspect(c)) {
        return None;
    }
    let mut done = 0;
    tokens(&text).into_iter().find_map(|token| {
        let gap = std::mem::replace(&mut done, token.range.end)..token.range.start;
        let is_letter = |c: char| c.is_alphanumeric() || c == '_';
        let splits_word = text[gap.clone()].chars().all(is_invisible)
            && text[..gap.start].ends_with(is_letter)
            && text[gap.end..].starts_with(is_letter);
        let (start, (at, error)) = match text[gap.clone()].chars().next() {
            Some(character) if splits_word => {
                (gap.start, (0, SyntaxError::InvisibleInWord { character }))
            }
            _ => (gap.end, in_token(token.kind, &text[token.range])?),
        };
        Some(error.at(text.at(start + at..text.ceil_char_boundary(start + at + 1))))
    })
}

fn in_token(kind: TokenKind, token: &str) -> Option<(usize, SyntaxError)> {
    let mut open = Vec::new();
    // A separator does no harm if only further comments follow it.
    let is_code = |line: &str| line.trim_start().starts_with(|c| c != '#');
    for (at, c) in token.char_indices() {
        let next_line = || token[at..].split(is_separator).nth(1).unwrap_or_default();
        match kind {
            TokenKind::Comment if is_separator(c) && is_code(next_line()) => {
                return Some((at, SyntaxError::SeparatorInComment { separator: c }));
            }
            TokenKind::Operand if FILLERS.contains(&c) => {
                return Some((at, SyntaxError::InvisibleInWord { character: c }));
            }
            _ if terminator(c).is_some() => open.push((at, c)),
            // In a diagram the order is the meaning, so even a control that ends does harm.
            TokenKind::Diagram => {}
            _ => drop(open.pop_if(|&mut (_, control)| terminator(control) == Some(c))),
        }
    }
    open.first().map(|&(at, control)| (at, SyntaxError::BidiControl { control }))
}
