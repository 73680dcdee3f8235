//! Runs of statements, and going on after one that is broken.

use std::ops::Range;

use super::grammar::{self, Node, Rule, is_line_end};
use super::limits::MAX_ERRORS;
use super::mistakes;
use super::reader::Reader;
use crate::outcome::{Diagnostic, Locate, SyntaxError};
use crate::syntax::ir::{Block, Name, RESERVED, Stmt, StmtKind};

/// Reading also ends after this many broken statements, however few of them were reported.
const MAX_BROKEN: usize = 100;

fn stays_on_line(between: &str) -> bool {
    !between.contains(|c| is_line_end(c) || c == ';')
}

impl<'t> Reader<'t> {
    pub fn statements(&mut self, mut nodes: impl Iterator<Item = Node<'t>>) -> Block {
        let mut block = Block::new();
        // The last statement with an error in it, or in a block below it.
        let mut last_fault = None;
        while self.diagnostics.len() < MAX_ERRORS
            && self.broken < MAX_BROKEN
            && let Some(node) = nodes.next()
        {
            let (span, errors_before) = (self.span(&node), self.diagnostics.len());
            let result = match node.as_rule() {
                Rule::stray_brace if let Some(fault) = last_fault.take() => {
                    // Its `{` was skipped, so the statements since then are out of their block.
                    block[fault..].iter_mut().for_each(|stmt| self.mark_broken(stmt));
                    continue;
                }
                Rule::stray | Rule::stray_brace => Err(self.stray(span.range(), block.last_mut())),
                _ => self.statement(node),
            };
            let kind = result.unwrap_or_else(|error| {
                self.report(error);
                self.broken += 1;
                StmtKind::Broken(self.declared_names(span.range()))
            });
            if self.diagnostics.len() > errors_before {
                last_fault = Some(block.len());
            }
            block.push(Stmt { kind, span });
        }
        block
    }

    /// Keeps an error, unless it is on the line of the last, which it probably follows from.
    pub fn report(&mut self, error: Diagnostic) {
        let mut error = mistakes::blame_comment(self.text, error);
        let last = self.diagnostics.last().and_then(Diagnostic::span);
        let between = || self.text.get(last?.range().start..error.span()?.range().start);
        if between().is_some_and(stays_on_line) {
            return;
        }
        if self.diagnostics.len() + 1 == MAX_ERRORS {
            error = error.note(format!("The file was not read past these {MAX_ERRORS} errors."));
        }
        self.diagnostics.push(error);
    }

    /// The error for text that starts no statement. On the line of the statement before, it is
    /// taken as a part of that one.
    fn stray(&self, range: Range<usize>, previous: Option<&mut Stmt>) -> Diagnostic {
        let token = grammar::token_after(&self.text, range.start).unwrap_or(range);
        match previous.filter(|it| stays_on_line(&self.text[it.span.range().end..token.start])) {
            Some(previous) if &self.text[token.clone()] != "}" => {
                self.mark_broken(previous);
                mistakes::trailing(self.text, token, previous.span.range())
            }
            _ => mistakes::unknown_statement(self.text, token),
        }
    }

    fn mark_broken(&self, stmt: &mut Stmt) {
        if !matches!(stmt.kind, StmtKind::Broken(_)) {
            stmt.kind = StmtKind::Broken(self.declared_names(stmt.span.range()));
        }
    }

    /// The words of a broken statement that stand where names are declared.
    fn declared_names(&self, range: Range<usize>) -> Vec<Name> {
        const MOST_TOKENS: usize = 1000;
        let text = &self.text[..range.end];
        let first = grammar::token_after(text, range.start);
        let tokens = std::iter::successors(first, |token| grammar::token_after(text, token.end));
        let tokens: Vec<Range<usize>> = tokens.take(MOST_TOKENS).collect();
        let word = |index: usize| tokens.get(index).map_or("", |token| &text[token.clone()]);
        let candidates = match word(0) {
            "def" | "rule" | "piece" | "param" => 1..2,
            "enum" => 1..tokens.len(),
            "ask" | "expect" | "require" | "clue" | "for" | "if" | "use" => 0..0,
            _ => {
                let end = (0..tokens.len()).find(|&index| matches!(word(index), "=" | "in" | "{"));
                usize::from(end != Some(1))..end.unwrap_or(tokens.len())
            }
        };
        let is_name = |&at: &usize| !RESERVED.contains(&word(at)) && grammar::is_name(word(at));
        let name = |at| Name::new(word(at), self.text.at(tokens[at].clone()));
        candidates.filter(is_name).map(name).collect()
    }

    pub fn note_alignment(&mut self, block: Range<usize>) {
        // A `}` that begins its line is the only one of that line, which keeps this linear.
        if self.misaligned.is_some() || !grammar::begins_line(&self.text, block.end - 1) {
            return;
        }
        let margin = |offset| grammar::line_before(&self.text, offset).chars();
        let indent = |offset| margin(offset).take_while(|c| c.is_whitespace()).count();
        if indent(block.end - 1) < indent(block.start) {
            self.misaligned = Some(block);
        }
    }

    pub fn unclosed_block(&self, block: Range<usize>) -> Diagnostic {
        let brace = |offset: usize| self.text.at(offset..offset + 1);
        let error = |which| {
            SyntaxError::UnclosedBlock { block: which }.label(brace(block.start), "opened here")
        };
        match self.misaligned.as_ref().filter(|inner| inner.start > block.start) {
            Some(inner) => error("that")
                .label(brace(inner.start), "this may be the one that lacks its `}`")
                .label(brace(inner.end - 1), "for it is closed here, further to the left"),
            None => error("the").label(self.text.last_character(block.end), "the file ends here"),
        }
    }
}
