//! The parser that pest derives from `grammar/`.

use std::ops::Range;

use pest::Parser;

#[derive(pest_derive::Parser)]
#[grammar = "../grammar/characters.pest"]
#[grammar = "../grammar/puz.pest"]
#[grammar = "../grammar/diagram.pest"]
struct Grammar;

/// The words that begin a statement.
#[rustfmt::skip]
pub const KEYWORDS: [&str; 48] = [
    "board", "sliding", "csp", "let", "param", "def", "rule", "use", "enum", "piece", "import",
    "for", "if", "ask", "expect", "size", "position", "remove", "place", "turn", "notation",
    "letters", "start", "goal", "rails", "metric", "var", "hidden", "require", "clue", "minimize",
    "maximize", "space", "game", "move", "set", "cost", "players", "end", "tree", "text", "draw",
    "white", "black", "castling", "en_passant", "author", "source",
];

pub type Node<'t> = pest::iterators::Pair<'t, Rule>;
pub type Nodes<'t> = pest::iterators::Pairs<'t, Rule>;

/// The rules for whole texts match anything, so for them `None` means that the stack ran out.
pub fn nodes(rule: Rule, text: &str) -> Option<Nodes<'_>> {
    Grammar::parse(rule, text).ok()
}

/// Whether the text would parse as a name. Reserved words do not.
pub fn is_name(text: &str) -> bool {
    nodes(Rule::name, text).is_some_and(|name| name.as_str().len() == text.len())
}

/// The statements of a spec, one at a time. Where the stack runs out, the last item is the offset
/// from which the text could not be read.
pub fn statements(text: &str) -> impl Iterator<Item = Result<Node<'_>, usize>> {
    let mut next = Some(0);
    std::iter::from_fn(move || {
        let start = next.take()?;
        let Some(mut nodes) = nodes(Rule::top_level, &text[start..]) else {
            return Some(Err(start));
        };
        let node = nodes.next().filter(|node| node.as_rule() != Rule::EOI)?;
        next = Some(range(text, &node).end);
        Some(Ok(node))
    })
}

/// Where a node stands in a text, of which only a part may have been parsed.
pub fn range(text: &str, node: &Node) -> Range<usize> {
    let start = offset(text, node.as_str());
    start..start + node.as_str().len()
}

/// Where a slice of a text starts in it.
pub fn offset(text: &str, slice: &str) -> usize {
    slice.as_ptr().addr() - text.as_ptr().addr()
}

/// The first word, number or other character from an offset on, past white space and comments.
pub fn token_after(text: &str, offset: usize) -> Option<Range<usize>> {
    Some(range(text, &nodes(Rule::next_token, &text[offset..])?.next()?))
}

/// The grammar's `line_end`.
pub fn is_line_end(character: char) -> bool {
    matches!(character, '\n'..='\r' | '\u{85}' | '\u{2028}' | '\u{2029}')
}

/// The grammar's `invisible`.
pub fn is_invisible(character: char) -> bool {
    matches!(character, '\u{200B}'..='\u{200F}' | '\u{2060}' | '\u{FEFF}' | '\u{AD}' | '\u{1A}')
}

/// The grammar's `minus`.
pub fn is_minus(character: char) -> bool {
    matches!(character, '-' | '−' | '–' | '‐' | '‑')
}

/// The part of its line that lies before an offset.
pub fn line_before(text: &str, offset: usize) -> &str {
    text[..offset].rsplit(is_line_end).next().unwrap_or_default()
}

/// The part of its line that lies after an offset.
pub fn line_after(text: &str, offset: usize) -> &str {
    text[offset..].split(is_line_end).next().unwrap_or_default()
}

/// Whether only white space lies before an offset on its line.
pub fn begins_line(text: &str, offset: usize) -> bool {
    let is_blank = |c: char| !is_line_end(c) && (c.is_whitespace() || is_invisible(c));
    text[..offset].trim_end_matches(is_blank).chars().next_back().is_none_or(is_line_end)
}
