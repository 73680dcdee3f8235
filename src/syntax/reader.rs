//! The state of a walk from pest's tree to the IR.

use std::ops::Range;

use super::grammar::{self, Node, Nodes, Rule};
use super::{MAX_NESTING, mistakes};
use crate::outcome::source::{SourceId, Span};
use crate::outcome::{Diagnostic, codes};
use crate::syntax::ir::{Name, RESERVED};

pub type Parsed<T> = Result<T, Diagnostic>;

pub struct Reader<'t> {
    source: SourceId,
    pub text: &'t str,
    pub diagnostics: Vec<Diagnostic>,
    /// How many statements had an error.
    pub broken: usize,
    depth: usize,
    /// The first block whose `}` is indented less than the line that opens it: the likely culprit
    /// if a brace turns out to be missing.
    pub misaligned: Option<Range<usize>>,
}

/// The children of one node that are still to be read.
pub struct Children<'t> {
    next: Option<Node<'t>>,
    rest: Nodes<'t>,
    /// The text of the node itself, which starts with its keyword or opening bracket.
    whole: &'t str,
}

impl<'t> Children<'t> {
    pub fn new(whole: &'t str, mut rest: Nodes<'t>) -> Self {
        Self { next: rest.next(), rest, whole }
    }

    pub fn of(node: Node<'t>) -> Self {
        Self::new(node.as_str(), node.into_inner())
    }

    pub fn peek(&self) -> Option<Rule> {
        self.next.as_ref().map(Node::as_rule)
    }

    pub fn peek_second(&self) -> Option<Rule> {
        self.rest.peek().as_ref().map(Node::as_rule)
    }

    pub fn upcoming(&self) -> Option<&Node<'t>> {
        self.next.as_ref()
    }

    pub fn advance(&mut self) -> Option<Node<'t>> {
        std::mem::replace(&mut self.next, self.rest.next())
    }

    pub fn take(&mut self, rule: Rule) -> Option<Node<'t>> {
        if self.peek() == Some(rule) { self.advance() } else { None }
    }
}

impl<'t> Reader<'t> {
    pub fn new(source: SourceId, text: &'t str) -> Self {
        Self { source, text, diagnostics: Vec::new(), broken: 0, depth: 0, misaligned: None }
    }

    pub fn at(&self, range: Range<usize>) -> Span {
        Span::new(self.source, range)
    }

    pub fn span(&self, node: &Node) -> Span {
        self.at(grammar::range(self.text, node))
    }

    /// The next child, or the error that stands in its place.
    pub fn next(&self, children: &mut Children<'t>) -> Parsed<Node<'t>> {
        let start = grammar::offset(self.text, children.whole);
        let node = children.advance().ok_or_else(|| self.grammar_bug(start..start))?;
        match mistakes::wanted(node.as_rule()) {
            Some(wanted) => Err(self.missing(&node, wanted, start)),
            None => Ok(node),
        }
    }

    /// Passes over what is left, and reports anything that is missing there.
    pub fn finish(&self, children: &mut Children<'t>) -> Parsed<()> {
        while children.peek().is_some() {
            self.next(children)?;
        }
        Ok(())
    }

    /// Reads every child that is left.
    pub fn each<T>(
        &mut self,
        children: &mut Children<'t>,
        read: impl Fn(&mut Self, &mut Children<'t>) -> Parsed<T>,
    ) -> Parsed<Vec<T>> {
        let mut items = Vec::new();
        while children.peek().is_some() {
            items.push(read(self, children)?);
        }
        Ok(items)
    }

    pub fn name(&self, node: &Node) -> Name {
        Name::new(node.as_str(), self.span(node))
    }

    /// The next child, as a name that is being declared.
    pub fn declared(&self, children: &mut Children<'t>) -> Parsed<Name> {
        self.unreserved(self.name(&self.next(children)?))
    }

    pub fn unreserved(&self, name: Name) -> Parsed<Name> {
        if !RESERVED.contains(&&*name.text) {
            return Ok(name);
        }
        let word = &self.text[name.span.range()];
        let message = format!("`{word}` is a reserved word, so it cannot be a name");
        Err(Diagnostic::error(&codes::syntax::RESERVED_WORD, message)
            .label(name.span, "a name was expected here")
            .help(format!("choose another name, such as `the_{word}`")))
    }

    /// Reads something that lies some levels deeper. This bounds every later walk of the IR.
    pub fn nested<T>(
        &mut self,
        levels: usize,
        span: Span,
        read: impl FnOnce(&mut Self) -> Parsed<T>,
    ) -> Parsed<T> {
        if self.depth + levels > MAX_NESTING {
            return Err(self.too_deep(span.start as usize));
        }
        self.depth += levels;
        let result = read(self);
        self.depth -= levels;
        result
    }

    pub fn too_deep(&self, offset: usize) -> Diagnostic {
        let place = grammar::token_after(self.text, offset).unwrap_or(offset..offset);
        let message = format!("this is nested more than {MAX_NESTING} levels deep");
        Diagnostic::error(&codes::syntax::TOO_DEEP, message)
            .label(self.at(place), "the limit is passed here")
            .help("name the inner parts with `let` or `def`")
    }

    pub fn grammar_bug(&self, range: Range<usize>) -> Diagnostic {
        Diagnostic::error(&codes::checks::INTERNAL, "the parser lost its way here")
            .or_at(self.at(range))
    }
}
