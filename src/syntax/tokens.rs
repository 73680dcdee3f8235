//! A spec as its tokens and comments, each with the part that it plays.

use std::ops::Range;

use super::grammar::{self, Node, Rule, is_invisible, is_line_end};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TokenKind {
    Comment,
    /// A name, a number or a constant.
    Operand,
    /// A run of a string's characters, or one escape.
    Text,
    /// A diagram's braces and all between them.
    Diagram,
    /// A keyword, `=`, or an operator that binds more loosely than `..`.
    Keyword,
    Range,
    Arithmetic,
    Sign,
    Dot,
    /// A comma or a colon.
    Separator,
    /// A bracket or quote that starts a value.
    Open,
    /// A bracket that touches what is before it: of a call, an index or a part to fill in.
    Attached,
    Close,
    OpenMembers,
    CloseMembers,
    OpenBlock,
    CloseBlock,
    /// The `else` between two blocks.
    Else,
}

#[derive(Clone, Debug)]
pub struct Token {
    pub kind: TokenKind,
    pub range: Range<usize>,
    /// How many line ends lie between the token before and this one.
    pub breaks: usize,
    /// Where the statement ends, if this is its first token.
    pub statement_end: Option<usize>,
}

/// The tokens of a spec, without its semicolons. Where it does not parse, their kinds are a guess.
pub fn tokens(text: &str) -> Vec<Token> {
    let mut walk = Walk { text, tokens: Vec::new(), breaks: 0, statement_end: None };
    walk.children(Rule::top_level, 0..text.len(), grammar::statements(text).flatten());
    walk.tokens
}

struct Walk<'t> {
    text: &'t str,
    tokens: Vec<Token>,
    breaks: usize,
    statement_end: Option<usize>,
}

impl<'t> Walk<'t> {
    fn push(&mut self, kind: TokenKind, range: Range<usize>) {
        let (breaks, statement_end) = (std::mem::take(&mut self.breaks), self.statement_end.take());
        self.tokens.push(Token { kind, range, breaks, statement_end });
    }

    fn children(
        &mut self,
        parent: Rule,
        range: Range<usize>,
        nodes: impl Iterator<Item = Node<'t>>,
    ) {
        let mut done = range.start;
        for child in nodes {
            let inner = grammar::range(self.text, &child);
            self.between(parent, range.start, done..inner.start);
            done = inner.end;
            if matches!(parent, Rule::top_level | Rule::block) {
                self.statement_end = Some(inner.end);
            }
            self.node(child);
        }
        self.between(parent, range.start, done..range.end);
    }

    fn node(&mut self, node: Node<'t>) {
        let range = grammar::range(self.text, &node);
        let kind = match node.as_rule() {
            Rule::name
            | Rule::word
            | Rule::bare_key
            | Rule::number
            | Rule::constant
            | Rule::diagram_function => TokenKind::Operand,
            Rule::plain_text | Rule::curly_text | Rule::escape => TokenKind::Text,
            Rule::diagram_body => TokenKind::Diagram,
            Rule::equal | Rule::unequal | Rule::at_most | Rule::at_least => TokenKind::Keyword,
            Rule::range => TokenKind::Range,
            Rule::add
            | Rule::subtract
            | Rule::multiply
            | Rule::divide
            | Rule::modulo
            | Rule::power => TokenKind::Arithmetic,
            Rule::negation | Rule::least_sign => TokenKind::Sign,
            rule => return self.children(rule, range, node.into_inner()),
        };
        self.push(kind, range);
    }

    /// The keywords, punctuation and comments that a rule from `start` on matches beside its children.
    fn between(&mut self, parent: Rule, start: usize, mut range: Range<usize>) {
        while let Some(first) = self.text[range.clone()].chars().next() {
            let rest = &self.text[range.clone()];
            let length = match first {
                '#' => rest.find(['\n', '\r']),
                'a'..='z' => rest.find(|c: char| !c.is_ascii_lowercase() && c != '_'),
                _ if rest.starts_with("\r\n") => Some(2),
                _ => Some(first.len_utf8()),
            };
            let token = range.start..range.start + length.unwrap_or(rest.len());
            range.start = token.end;
            self.breaks += usize::from(is_line_end(first));
            let kind = match (first, parent) {
                (_, Rule::string) if token.start == start => TokenKind::Open,
                (_, Rule::string) => TokenKind::Close,
                _ if first.is_whitespace() || is_invisible(first) || first == ';' => continue,
                ('#', _) => TokenKind::Comment,
                ('.', _) => TokenKind::Dot,
                (',' | ':', _) => TokenKind::Separator,
                ('{', Rule::block) => TokenKind::OpenBlock,
                ('}', Rule::block) => TokenKind::CloseBlock,
                ('e', Rule::if_chain) => TokenKind::Else,
                ('{', Rule::members) => TokenKind::OpenMembers,
                ('}', Rule::members) => TokenKind::CloseMembers,
                (
                    '(' | '[' | '{',
                    Rule::arguments | Rule::index | Rule::parameters | Rule::fill_in,
                ) => TokenKind::Attached,
                ('(' | '[' | '{', _) => TokenKind::Open,
                (')' | ']' | '}', _) => TokenKind::Close,
                _ => TokenKind::Keyword,
            };
            self.push(kind, token);
        }
    }
}
