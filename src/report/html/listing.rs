//! Source text on the page, coloured by its tokens.

use std::ops::Range;

use super::cut_note;
use crate::report::markup::{Escaped, put};
use crate::syntax::{self, Token, TokenKind};

const MAX_LINES: usize = 400;
const MAX_BYTES: usize = 30_000;

pub struct Listing<'a> {
    pub text: &'a str,
    pub tokens: Vec<Token>,
}

impl<'a> Listing<'a> {
    /// The text must parse.
    pub fn new(text: &'a str) -> Self {
        Self { text, tokens: syntax::tokens(text) }
    }

    pub fn tokens_in(&self, range: &Range<usize>) -> &[Token] {
        let first_from = |offset| self.tokens.partition_point(|token| token.range.start < offset);
        &self.tokens[first_from(range.start)..first_from(range.end)]
    }

    /// A part of the text as a block, cut if it is long.
    pub fn block(&self, out: &mut String, range: Range<usize>) {
        let whole = &self.text[range.clone()];
        let by_lines = whole.match_indices('\n').nth(MAX_LINES).map_or(whole.len(), |(at, _)| at);
        let length = whole.floor_char_boundary(by_lines.min(MAX_BYTES));
        // Each line is a block, so that one too long for the screen wraps under its own start.
        let coloured = self.coloured(range.start..range.start + length);
        out.push_str("<pre tabindex=\"0\" class=\"listing\">");
        for line in coloured.split_inclusive('\n') {
            put!(
                out,
                "<span style=\"--indent:{}ch\">{line}</span>",
                line.len() - line.trim_start_matches(' ').len()
            );
        }
        out.push_str("</pre>");
        cut_note(out, whole[length..].trim().lines().count(), "line");
    }

    /// A part of the text, less the indentation of its first line.
    fn coloured(&self, range: Range<usize>) -> String {
        let before = &self.text[..range.start];
        let indent = &before[before.trim_end_matches([' ', '\t']).len()..];
        let line_start = format!("\n{indent}");
        let plain = |range: Range<usize>| {
            let text = self.text[range].replace("\r\n", "\n").replace('\r', "\n");
            Escaped(&text.replace(&line_start, "\n").replace('\t', "  ")).to_string()
        };
        let (mut out, mut done) = (String::new(), range.start);
        for token in self.tokens_in(&range) {
            let is_word = || self.text[token.range.clone()].starts_with(char::is_alphabetic);
            let class = match token.kind {
                TokenKind::Comment => "comment",
                TokenKind::Text => "string",
                TokenKind::Keyword | TokenKind::Else if is_word() => "keyword",
                _ => continue,
            };
            out += &plain(done..token.range.start);
            done = token.range.end.min(range.end);
            put!(out, "<span class=\"{class}\">{}</span>", plain(token.range.start..done));
        }
        out + &plain(done..range.end)
    }
}
