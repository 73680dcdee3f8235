//! The state of a walk from pest's tree to the IR.

use std::iter::Peekable;
use std::ops::Range;

use super::grammar::{self, Node, Nodes, Rule};
use super::limits::MAX_NESTING;
use super::mistakes;
use super::text::Text;
use crate::outcome::{Diagnostic, Locate, SourceId, Span, SyntaxError};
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
    pub nodes: Peekable<Nodes<'t>>,
    /// The text of the node itself, which starts with its keyword or opening bracket.
    pub whole: &'t str,
}

impl<'t> Children<'t> {
    pub fn of(node: Node<'t>) -> Self {
        Self { whole: node.as_str(), nodes: node.into_inner().peekable() }
    }

    pub fn peek(&mut self) -> Option<Rule> {
        self.nodes.peek().map(Node::as_rule)
    }

    pub fn take(&mut self, rule: Rule) -> Option<Node<'t>> {
        self.nodes.next_if(|node| node.as_rule() == rule)
    }
}

impl<'t> Reader<'t> {
    pub fn new(source: SourceId, text: &'t str) -> Self {
        let text = Text { text, place: Span::new(source, 0..text.len()) };
        Self { text, diagnostics: Vec::new(), broken: 0, depth: 0, misaligned: None }
    }

    pub fn span(&self, node: &Node) -> Span {
        self.text.of(node.as_str())
    }

    /// The next child, or the error that stands in its place.
    pub fn next(&self, children: &mut Children<'t>) -> Parsed<Node<'t>> {
        let start = grammar::offset(&self.text, children.whole);
        let lost = || SyntaxError::GrammarBug.at(self.text.at(start..start));
        let node = children.nodes.next().ok_or_else(lost)?;
        let Some(wanted) = mistakes::wanted(node.as_rule()) else { return Ok(node) };
        Err(mistakes::missing(self.text, &node, wanted, start))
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

    /// What stands in round brackets: a tuple, or one item with no comma after it.
    pub fn tuple<T>(
        &mut self,
        children: &mut Children<'t>,
        read: impl Fn(&mut Self, &mut Children<'t>) -> Parsed<T>,
        tuple: impl FnOnce(Vec<T>) -> T,
    ) -> Parsed<T> {
        let mut items = Vec::new();
        while children.peek().is_some_and(|rule| rule != Rule::last_comma) {
            items.push(read(self, children)?);
        }
        let is_tuple = items.len() != 1 || children.peek().is_some();
        self.finish(children)?;
        Ok(if is_tuple { tuple(items) } else { items.remove(0) })
    }

    pub fn name(&self, word: &str) -> Name {
        Name::new(word, self.text.of(word))
    }

    /// The next child, as a name that is being declared.
    pub fn declared(&self, children: &mut Children<'t>) -> Parsed<Name> {
        self.unreserved(self.next(children)?.as_str())
    }

    pub fn unreserved(&self, word: &str) -> Parsed<Name> {
        if !RESERVED.contains(&word) {
            return Ok(self.name(word));
        }
        let error = SyntaxError::ReservedName { word: word.into() };
        Err(error.label(self.text.of(word), "a name was expected here"))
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
}
