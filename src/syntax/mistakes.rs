//! The wording of errors where something is missing or out of place.

use std::ops::Range;

use super::grammar::{self, Node, Rule, is_line_end};
use super::habits;
use super::reader::Reader;
use crate::outcome::source::Span;
use crate::outcome::wording::{clip, nearest};
use crate::outcome::{Diagnostic, codes};
use crate::syntax::ir::RESERVED;

/// The words that begin a statement.
pub const KEYWORDS: [&str; 32] = [
    "board", "sliding", "csp", "let", "param", "def", "rule", "use", "enum", "piece", "import",
    "for", "if", "ask", "expect", "size", "position", "remove", "place", "turn", "notation",
    "letters", "start", "goal", "rails", "metric", "var", "hidden", "require", "clue", "minimize",
    "maximize",
];
const INNER_WORDS: [&str; 9] = ["and", "or", "implies", "iff", "in", "then", "else", "for", "if"];

/// What a rule of recovery stands in for, and the usual way to supply it.
#[derive(Clone, Copy)]
pub struct Wanted {
    what: &'static str,
    help: &'static str,
}

pub fn wanted(rule: Rule) -> Option<Wanted> {
    let (what, help) = match rule {
        Rule::want_value => {
            ("a value", "a value is a number, a string, a name or something in brackets")
        }
        Rule::want_name => ("a name", "a name starts with a letter or `_`"),
        Rule::want_field => ("a name after the `.`", "take an item of a list or tuple with `x[1]`"),
        Rule::want_equals => ("`=`", "write it as in `let n = 8` or `def twice(x) = 2 * x`"),
        Rule::want_in => ("`in`", "write it as in `var a, b in 1..9` or `for i in 1..9`"),
        Rule::want_then => ("`then`", "a value is chosen with `if c then a else b`"),
        Rule::want_else => {
            ("`else`", "a chosen value needs both branches; for a condition, write `c implies a`")
        }
        Rule::want_var => ("`var`", "write it as in `hidden var carry in 0..1`"),
        Rule::want_at => ("`at`", "write it as in `place white rook at a1`"),
        Rule::want_side_and_kind => (
            "a side and a kind of piece",
            "write it as in `place white rook at a1`, with round brackets around a side or kind that is worked out",
        ),
        Rule::want_parameters => ("`(`", "the round brackets are needed even when they are empty"),
        Rule::want_path => ("a path in quotes", "write it as in `import \"rules.puz\"`"),
        Rule::want_block => ("`{`", "a block stands between `{` and `}`"),
        Rule::want_round_end => ("`,` or `)`", "is a comma or an operator missing?"),
        Rule::want_square_end => ("`,` or `]`", "is a comma or an operator missing?"),
        Rule::want_curly_end => ("`,` or `}`", "is a comma or an operator missing?"),
        Rule::want_fill_in_end | Rule::want_diagram_end => ("`}`", ""),
        Rule::want_quote => ("`\"`", ""),
        Rule::want_end => ("the end of the value", "put text in double quotes"),
        _ => return None,
    };
    Some(Wanted { what, help })
}

/// A token as a message names it. Characters that are hard to tell apart are given by number.
fn describe(token: &str) -> String {
    match token.chars().next() {
        None => "the end of the text".to_owned(),
        Some('"' | '“' | '”') => "a string".to_owned(),
        Some('`') => "a backtick".to_owned(),
        Some(c) if c.is_ascii_graphic() || c.is_alphanumeric() => format!("`{}`", clip(token, 40)),
        Some(c) if c.escape_debug().len() > 1 => format!("the character U+{:04X}", u32::from(c)),
        Some(c) => format!("`{c}` (U+{:04X})", u32::from(c)),
    }
}

impl Reader<'_> {
    /// The error for a rule of recovery, inside a construct that starts at `start`.
    pub fn missing(&self, node: &Node, wanted: Wanted, start: usize) -> Diagnostic {
        let (rule, skipped) = (node.as_rule(), grammar::range(self.text, node));
        let after = skipped.start;
        let opener = grammar::token_after(self.text, start).unwrap_or(start..start);
        if rule == Rule::want_quote {
            return self.unclosed_string(opener, skipped.end);
        }
        let token = grammar::token_after(self.text, after).unwrap_or(after..after);
        let (found, first) = (&self.text[token.clone()], &self.text[opener.clone()]);
        let on_later_line = self.text[after..token.start].contains(is_line_end);
        let ends_statement =
            found.is_empty() || (on_later_line && (found == "}" || KEYWORDS.contains(&found)));
        let closer = wanted.what.rsplit(' ').next().filter(|last| last.contains([')', ']', '}']));
        if let Some(closer) = closer
            && (ends_statement || matches!(found, ")" | "]" | "}"))
        {
            let place = if ends_statement { self.last_character(after) } else { self.at(token) };
            let side = if ends_statement { "after" } else { "before" };
            return Diagnostic::error(
                &codes::syntax::UNCLOSED,
                format!("this `{first}` is never closed"),
            )
            .label(self.at(opener), "opened here")
            .label(place, format!("expected {closer} {side} this"))
            .help(format!("add the {closer}"));
        }
        let in_context = habits::in_context(rule, first, found);
        if in_context.is_none()
            && let Some(habit) = self.habit(token.clone())
        {
            return habit;
        }
        let message = format!("expected {}, found {}", wanted.what, describe(found));
        let mut error = Diagnostic::error(&codes::syntax::UNEXPECTED, message);
        error = if ends_statement {
            error.label(self.last_character(after), format!("expected {} after this", wanted.what))
        } else {
            error.label(self.at(token.clone()), format!("expected {}", wanted.what))
        };
        if closer.is_some() {
            error = error.label(self.at(opener), "inside this bracket");
        }
        if let Some(help) = in_context.or_else(|| self.comment_hint(token.start)) {
            return error.help(help);
        }
        if rule == Rule::want_value && !ends_statement && RESERVED.contains(&found) {
            return error.help(format!("`{found}` is a reserved word, so it cannot be a name"));
        }
        if !wanted.help.is_empty() {
            error = error.help(wanted.help);
        }
        error.suggest(found, INNER_WORDS)
    }

    fn unclosed_string(&self, quote: Range<usize>, line_end: usize) -> Diagnostic {
        let help = if self.text[quote.end..line_end].contains(['”', '“']) {
            "a string that opens with a plain `\"` must close with one, not with a curly quote"
        } else {
            "close it with `\"` on the same line; write `\\n` for a line break"
        };
        Diagnostic::error(&codes::syntax::BAD_STRING, "this string is never closed")
            .label(self.at(quote), "opened here")
            .help(help)
    }

    /// The error for a token that follows a whole statement on its line.
    pub fn trailing(&self, token: Range<usize>, statement: Range<usize>) -> Diagnostic {
        let found = &self.text[token.clone()];
        let keyword = grammar::token_after(self.text, statement.start).unwrap_or(statement);
        let first = &self.text[keyword.clone()];
        let in_context = habits::in_context(Rule::stray, first, found);
        if let Some(error) = self.habit(token.clone()).or_else(|| self.unopened(token.clone())) {
            return error;
        }
        let message = format!("expected an operator or a new statement, found {}", describe(found));
        let error = Diagnostic::error(&codes::syntax::UNEXPECTED, message)
            .label(self.at(token.clone()), "unexpected")
            .label(self.at(keyword), "this statement is complete without it");
        match in_context.or_else(|| self.comment_hint(token.start)) {
            Some(help) => error.help(help),
            None => error
                .help("is an operator missing, or the quotes around some text?")
                .suggest(found, INNER_WORDS.into_iter().chain(KEYWORDS)),
        }
    }

    /// The error for a token that stands where a statement should begin.
    pub fn unknown_statement(&self, token: Range<usize>) -> Diagnostic {
        let found = &self.text[token.clone()];
        if let Some(error) = self.habit(token.clone()).or_else(|| self.unopened(token.clone())) {
            return error;
        }
        let following = &self.text[token.end..];
        let assigns =
            following.trim_start().strip_prefix('=').is_some_and(|rest| !rest.starts_with('='));
        let is_applied = following.starts_with(['(', '[', '.']);
        let help = if assigns && super::is_name(found) {
            format!("name a value with `let {} = ...`", clip(found, 40))
        } else if let Some(help) = habits::statement(found) {
            help.to_owned()
        } else if let Some(keyword) = nearest(found, KEYWORDS).filter(|_| !is_applied) {
            format!("did you mean `{keyword}`?")
        } else {
            "put `require`, `expect` or `ask` before an expression, `use` before a rule, and `#` before a comment".to_owned()
        };
        let message = format!("a statement cannot start with {}", describe(found));
        Diagnostic::error(&codes::syntax::UNKNOWN_STATEMENT, message)
            .label(self.at(token), "expected a keyword")
            .help(help)
    }

    fn unopened(&self, token: Range<usize>) -> Option<Diagnostic> {
        let bracket =
            Some(&self.text[token.clone()]).filter(|found| matches!(*found, ")" | "]" | "}"))?;
        let error =
            Diagnostic::error(&codes::syntax::UNCLOSED, format!("this `{bracket}` closes nothing"));
        Some(
            error
                .label(self.at(token), "never opened")
                .help("remove it, or add the bracket that opens it"),
        )
    }

    fn habit(&self, token: Range<usize>) -> Option<Diagnostic> {
        let (range, help) = match habits::narrow(&self.text[token.clone()]) {
            Some(plain) => (token, format!("this is a full-width form: write `{plain}`")),
            None => habits::at(self.text, token).map(|(range, help)| (range, help.to_owned()))?,
        };
        let message = format!("`{}` is not how puz writes this", &self.text[range.clone()]);
        Some(
            Diagnostic::error(&codes::syntax::FOREIGN_SYNTAX, message)
                .or_at(self.at(range))
                .help(help),
        )
    }

    /// What looks like a comment of another language may have been read as arithmetic.
    fn comment_hint(&self, offset: usize) -> Option<&'static str> {
        let line = grammar::line_before(self.text, offset);
        if line.contains("// ") {
            Some("`//` divides; a comment starts with `#`")
        } else {
            line.trim_start()
                .starts_with("% ")
                .then_some("`%` is the remainder; a comment starts with `#`")
        }
    }

    /// The last visible character before an offset.
    pub fn last_character(&self, offset: usize) -> Span {
        let before = self.text[..offset].trim_end();
        self.at(before.char_indices().next_back().map_or(0, |(start, _)| start)..before.len())
    }
}
