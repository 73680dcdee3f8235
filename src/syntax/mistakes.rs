//! Which error it is, where something is missing or out of place.

use std::ops::Range;

use super::grammar::{self, KEYWORDS, Node, Rule, is_line_end, line_after, line_before};
use super::text::Text;
use crate::outcome::{
    Diagnostic, Locate, StringError, SyntaxError, Wanted, clip, codes, foreign_spellings, nearest,
};
use crate::syntax::ir::RESERVED;

const INNER_WORDS: [&str; 9] = ["and", "or", "implies", "iff", "in", "then", "else", "for", "if"];

/// What a rule of recovery stands in for.
pub fn wanted(rule: Rule) -> Option<Wanted> {
    Some(match rule {
        Rule::want_value => Wanted::Value,
        Rule::want_name => Wanted::Name,
        Rule::want_field => Wanted::Field,
        Rule::want_equals => Wanted::Equals,
        Rule::want_in => Wanted::In,
        Rule::want_then => Wanted::Then,
        Rule::want_else => Wanted::Else,
        Rule::want_var => Wanted::Var,
        Rule::want_at => Wanted::At,
        Rule::want_score => Wanted::Score,
        Rule::want_side_and_kind => Wanted::SideAndKind,
        Rule::want_shape => Wanted::Shape,
        Rule::want_parameters => Wanted::Parameters,
        Rule::want_path => Wanted::Path,
        Rule::want_block => Wanted::Block,
        Rule::want_round_end => Wanted::CommaOr(')'),
        Rule::want_square_end => Wanted::CommaOr(']'),
        Rule::want_curly_end => Wanted::CommaOr('}'),
        Rule::want_fill_in_end | Rule::want_diagram_end => Wanted::Brace,
        Rule::want_quote => Wanted::Quote,
        Rule::want_end => Wanted::End,
        _ => return None,
    })
}

/// The error for a rule of recovery, inside a construct that starts at `start`.
pub fn missing(text: Text, node: &Node, wanted: Wanted, start: usize) -> Diagnostic {
    let after = grammar::range(&text, node).start;
    let opener = grammar::token_after(&text, start).unwrap_or(start..start);
    let token = grammar::token_after(&text, after).unwrap_or(after..after);
    let (found, first) = (&text[token.clone()], &text[opener.clone()]);
    let on_later_line = text[after..token.start].contains(is_line_end);
    let ends_statement =
        found.is_empty() || (on_later_line && (found == "}" || KEYWORDS.contains(&found)));
    let side = if ends_statement { "after" } else { "before" };
    let place = if ends_statement { text.last_character(after) } else { text.at(token.clone()) };
    let closer = match wanted {
        Wanted::Quote => {
            let has_curly = line_after(&text, opener.end).contains(['”', '“']);
            let error =
                if has_curly { StringError::ClosedByCurlyQuote } else { StringError::Unclosed };
            return error.label(text.at(opener), "opened here");
        }
        Wanted::CommaOr(closer) => Some(closer),
        Wanted::Brace => Some('}'),
        Wanted::Field if ends_statement => return SyntaxError::FullStop.at(place),
        _ => None,
    };
    if let Some(closer) = closer.filter(|_| ends_statement || matches!(found, ")" | "]" | "}")) {
        return SyntaxError::Unclosed { opener: first.into(), closer }
            .label(text.at(opener), "opened here")
            .label(place, format!("expected `{closer}` {side} this"));
    }
    if wanted.hint(first, found).is_none()
        && let Some(error) = foreign(text, token.clone())
            .or_else(|| bars(text, after, found).filter(|_| wanted == Wanted::Value))
    {
        return error;
    }
    let error = if wanted == Wanted::Value && !ends_statement && RESERVED.contains(&found) {
        SyntaxError::ReservedValue { word: found.into() }
    } else {
        let near = nearest(found, INNER_WORDS);
        SyntaxError::Expected { wanted, first: first.into(), found: found.into(), near }
    };
    let whereabouts = if ends_statement { " after this" } else { "" };
    let error = error.label(place, format!("expected {wanted}{whereabouts}"));
    if closer.is_some() { error.label(text.at(opener), "inside this bracket") } else { error }
}

/// The error for a token that follows a whole statement on its line.
pub fn trailing(text: Text, token: Range<usize>, statement: Range<usize>) -> Diagnostic {
    let keyword = grammar::token_after(&text, statement.start).unwrap_or(statement.clone());
    let (first, found) = (&text[keyword.clone()], &text[token.clone()]);
    let whole = &text[statement.clone()];
    let head = whole.trim_end_matches(|c: char| c.is_alphanumeric() || c == '_');
    let last = text.last_character(statement.end);
    let before = if head == whole { &text[last.range()] } else { &whole[head.len()..] };
    // After a full stop, the next statement's keyword has been read as the name of a field.
    if KEYWORDS.contains(&before) && head.trim_end().ends_with('.') && !head.ends_with('.') {
        return SyntaxError::FullStop.at(text.last_character(statement.start + head.len()));
    }
    foreign(text, token.clone()).or_else(|| unopened(text, token.clone())).unwrap_or_else(|| {
        let near = nearest(found, INNER_WORDS.into_iter().chain(KEYWORDS));
        let (first, before, found) = (first.into(), before.into(), found.into());
        let error = SyntaxError::Trailing { first, before, found, near }
            .label(text.at(token), "unexpected");
        error.label(text.at(keyword), "this statement is complete without it")
    })
}

/// The error for a token that stands where a statement should begin.
pub fn unknown_statement(text: Text, token: Range<usize>) -> Diagnostic {
    let (found, rest) = (&text[token.clone()], clip(line_after(&text, token.end), 100));
    let is_assigned = rest.trim_start().starts_with('=') && grammar::is_name(found);
    let known = foreign(text, token.clone()).or_else(|| bars(text, token.start, found));
    known.filter(|_| !is_assigned).or_else(|| unopened(text, token.clone())).unwrap_or_else(|| {
        SyntaxError::UnknownStatement { found: found.into(), rest, near: nearest(found, KEYWORDS) }
            .label(text.at(token), "expected a keyword")
    })
}

fn unopened(text: Text, token: Range<usize>) -> Option<Diagnostic> {
    let bracket = Some(&text[token.clone()]).filter(|found| matches!(*found, ")" | "]" | "}"))?;
    Some(SyntaxError::Unopened { bracket: bracket.into() }.label(text.at(token), "never opened"))
}

/// The error for another language's spelling, if the token is one or is part of one.
fn foreign(text: Text, token: Range<usize>) -> Option<Diagnostic> {
    const WIDE_SHIFT: u32 = '！' as u32 - '!' as u32;
    let first = text[token.clone()].chars().next()?;
    if ('！'..='～').contains(&first) && !first.is_alphabetic() {
        let plain = char::from_u32(u32::from(first) - WIDE_SHIFT)?;
        return Some(SyntaxError::FullWidth { wide: first, plain }.at(text.at(token)));
    }
    // The first characters of `&&` or `<->` are operators too, so the parser stops inside it.
    let range = foreign_spellings().find_map(|spelling| {
        (token.end.saturating_sub(spelling.len())..=token.start)
            .map(|start| start..start + spelling.len())
            .filter(|range| *range == token || !first.is_alphanumeric())
            .find(|range| text.get(range.clone()) == Some(spelling))
    })?;
    Some(SyntaxError::Foreign { spelling: text[range.clone()].into() }.at(text.at(range)))
}

/// The error for `|a - b|`, where a value is missing before the first bar or after the second.
fn bars(text: Text, offset: usize, found: &str) -> Option<Diagnostic> {
    let (open, close) = if found == "|" {
        let open = grammar::token_after(&text, offset)?.start;
        (open, open + 1 + line_after(&text, open + 1).find('|')?)
    } else {
        let before = line_before(&text, offset).strip_suffix('|')?;
        (offset - 1 - before.len() + before.rfind('|')?, offset - 1)
    };
    let inside = clip(text[open + 1..close].trim(), 40);
    Some(SyntaxError::Bars { inside }.at(text.at(open..close + 1)))
}

/// Another language's comment is read as arithmetic until it goes wrong. If that is what an error
/// is, it is reported at the comment's mark.
pub fn blame_comment(text: Text, error: Diagnostic) -> Diagnostic {
    use codes::syntax::{BAD_DIAGRAM, INVISIBLE, RAGGED_DIAGRAM, TOO_DEEP, UNCLOSED};
    // The later labels of an unclosed bracket only show where its text ran out.
    let labels = error.labels.iter().take(if *error.code == UNCLOSED { 1 } else { 2 });
    let offset = labels.map(|label| label.span.range().start).max().unwrap_or(0);
    let before = line_before(&text, offset);
    let marks = ["//", "%", "--"].into_iter().filter_map(|mark| Some((before.rfind(mark)?, mark)));
    let Some((at, mark)) = marks.max() else { return error };
    let is_in_string = before[..at].matches('"').count() % 2 == 1;
    if is_in_string || [&BAD_DIAGRAM, &INVISIBLE, &RAGGED_DIAGRAM, &TOO_DEEP].contains(&error.code)
    {
        return error;
    }
    let start = offset - before.len() + at;
    if is_prose(line_after(&text, start + mark.len()).trim()) {
        SyntaxError::ForeignComment { mark }.at(text.at(start..start + mark.len()))
    } else if mark == "//" {
        error.note("`//` divides; a comment starts with `#`.")
    } else {
        error
    }
}

/// Whether it has two words with no operator between them, or starts with one and has no symbols.
fn is_prose(line: &str) -> bool {
    let is_word = |word: &str| word.chars().all(char::is_alphanumeric) && !RESERVED.contains(&word);
    let words = line.split(';').take(1).flat_map(str::split_whitespace);
    words.clone().zip(words.skip(1)).any(|(first, second)| is_word(first) && is_word(second))
        || (line.starts_with(char::is_alphabetic)
            && !line.contains(|c| "=<>()[]{}+*/;".contains(c)))
}
