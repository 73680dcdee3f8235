//! The state of a walk from pest's tree to the IR.

use std::ops::Range;

use super::grammar::{self, Node, Nodes, Rule};
use super::{MAX_NESTING, mistakes};
use crate::ir::{Name, RESERVED};
use crate::outcome::{Diagnostic, codes};
use crate::source::{SourceId, Span};

pub type Parsed<T> = Result<T, Diagnostic>;

pub struct Reader<'t> {
    source: SourceId,
    pub text: &'t str,
    pub diagnostics: Vec<Diagnostic>,
    depth: usize,
    /// The first block whose `}` is indented less than the line that opens it: the likely culprit
    /// if a brace turns out to be missing.
    pub misaligned: Option<Range<usize>>,
}

/// The children of one node that are still to be read.
pub struct Children<'t> {
    next: Option<Node<'t>>,
    rest: Nodes<'t>,
    /// Where the node itself starts, such as at its opening bracket.
    start: usize,
}

impl<'t> Children<'t> {
    fn new(mut rest: Nodes<'t>, start: usize) -> Self {
        Self { next: rest.next(), rest, start }
    }

    pub fn of(node: Node<'t>) -> Self {
        let start = node.as_span().start();
        Self::new(node.into_inner(), start)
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
        Self { source, text, diagnostics: Vec::new(), depth: 0, misaligned: None }
    }

    pub fn tree(&self, rule: Rule) -> Parsed<Children<'t>> {
        super::check_size(self.text)?;
        let nodes = grammar::nodes(rule, self.text);
        nodes.map(|nodes| Children::new(nodes, 0)).ok_or_else(|| self.too_deep(self.deep_place()))
    }

    pub fn at(&self, range: Range<usize>) -> Span {
        Span::new(self.source, range)
    }

    pub fn span(&self, node: &Node) -> Span {
        self.at(grammar::range(node))
    }

    /// The next child, or the error that stands in its place.
    pub fn next(&self, children: &mut Children<'t>) -> Parsed<Node<'t>> {
        let Some(node) = children.advance() else {
            return Err(self.grammar_bug(children.start..children.start));
        };
        match mistakes::wanted(node.as_rule()) {
            Some(wanted) => Err(self.missing(&node, wanted, children.start)),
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

    fn too_deep(&self, offset: usize) -> Diagnostic {
        let place = grammar::token_after(self.text, offset).unwrap_or(offset..offset);
        let message = format!("this is nested more than {MAX_NESTING} levels deep");
        Diagnostic::error(&codes::syntax::TOO_DEEP, message)
            .label(self.at(place), "the limit is passed here")
            .help("name the inner parts with `let` or `def`")
    }

    /// Where brackets first pass the limit, for a text so deep that pest gave no tree.
    fn deep_place(&self) -> usize {
        let mut depth = 0_usize;
        let passes_limit = |byte| {
            match byte {
                b'(' | b'[' | b'{' => depth += 1,
                b')' | b']' | b'}' => depth = depth.saturating_sub(1),
                _ => {}
            }
            depth > MAX_NESTING
        };
        self.text.bytes().position(passes_limit).unwrap_or(0)
    }

    pub fn grammar_bug(&self, range: Range<usize>) -> Diagnostic {
        Diagnostic::error(&codes::checks::INTERNAL, "the parser lost its way here")
            .or_at(self.at(range))
    }
}
