//! The state of a walk from pest's tree to the IR.

use std::ops::Range;

use super::grammar::{self, Node, Nodes, Rule};
use super::limits::MAX_NESTING;
use super::mistakes;
use super::text::Text;
use crate::outcome::errors::syntax::SyntaxError;
use crate::outcome::source::{SourceId, Span};
use crate::outcome::{Diagnostic, Locate};
use crate::syntax::ir::{Name, RESERVED};

pub type Parsed<T> = Result<T, Diagnostic>;

pub struct Reader<'t> {
    pub text: Text<'t>,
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
        let text = Text::whole(source, text);
        Self { text, diagnostics: Vec::new(), broken: 0, depth: 0, misaligned: None }
    }

    pub fn span(&self, node: &Node) -> Span {
        self.text.at(grammar::range(&self.text, node))
    }

    /// The next child, or the error that stands in its place.
    pub fn next(&self, children: &mut Children<'t>) -> Parsed<Node<'t>> {
        let start = grammar::offset(&self.text, children.whole);
        let node = children.advance().ok_or_else(|| self.grammar_bug(start..start))?;
        match mistakes::wanted(node.as_rule()) {
            Some(wanted) => Err(mistakes::missing(self.text, &node, wanted, start)),
            None => Ok(node),
        }
    }

    /// Skips what is left, and reports anything that is missing there.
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
        Self::unreserved(self.name(&self.next(children)?))
    }

    pub fn unreserved(name: Name) -> Parsed<Name> {
        if !RESERVED.contains(&&*name.text) {
            return Ok(name);
        }
        Err(SyntaxError::ReservedName { word: name.text.to_string() }
            .label(name.span, "a name was expected here"))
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
        let place = grammar::token_after(&self.text, offset).unwrap_or(offset..offset);
        SyntaxError::TooDeep { limit: MAX_NESTING }
            .label(self.text.at(place), "the limit is passed here")
    }

    pub fn grammar_bug(&self, range: Range<usize>) -> Diagnostic {
        SyntaxError::GrammarBug.at(self.text.at(range))
    }
}
