//! Atoms, and all that stands in brackets: tuples, lists, sets, maps and arguments.

use super::grammar::{self, Node, Rule};
use super::reader::{Children, Parsed, Reader};
use super::text::Text;
use crate::outcome::Locate;
use crate::outcome::errors::syntax::SyntaxError;
use crate::outcome::source::Span;
use crate::syntax::ir::{Collect, Expr, ExprKind, MapKey};

fn constant(word: &str) -> Option<ExprKind> {
    match word {
        "true" => Some(ExprKind::Bool(true)),
        "false" => Some(ExprKind::Bool(false)),
        "none" => Some(ExprKind::None),
        _ => None,
    }
}

fn key_span(key: &MapKey) -> Span {
    match key {
        MapKey::Bare(name) => name.span,
        MapKey::Computed(expr) => expr.span,
    }
}

impl<'t> Reader<'t> {
    pub fn atom(&mut self, node: Node<'t>) -> Parsed<Expr> {
        let span = self.span(&node);
        let kind = match node.as_rule() {
            Rule::number => ExprKind::Int(self.number(&node)?),
            Rule::name | Rule::diagram_function => ExprKind::Name(self.name(&node)),
            Rule::constant if let Some(kind) = constant(node.as_str()) => kind,
            Rule::string => ExprKind::Text(self.string(node)?),
            Rule::diagram => self.diagram(node)?,
            Rule::puzzle => ExprKind::Puzzle(Box::new(self.puzzle(node)?)),
            rule => self.nested(1, span, |reader| {
                let parts = &mut Children::of(node);
                match rule {
                    Rule::round => reader.round(parts),
                    Rule::list => reader.list(parts),
                    Rule::braces => reader.braces(parts),
                    Rule::conditional | Rule::head_conditional => Ok(ExprKind::If {
                        condition: Box::new(reader.expression(parts)?),
                        then: Box::new(reader.expression(parts)?),
                        otherwise: Box::new(reader.expression(parts)?),
                    }),
                    _ => Err(reader.grammar_bug(span.range())),
                }
            })?,
        };
        Ok(Expr { kind, span })
    }

    fn diagram(&mut self, node: Node<'t>) -> Parsed<ExprKind> {
        let body = self.next(&mut Children::of(node))?;
        let range = grammar::range(&self.text, &body);
        self.finish(&mut Children::of(body))?;
        let inside = range.start + 1..range.end - 1;
        let text = Text { text: &self.text[inside.clone()], place: self.text.at(inside) };
        super::diagram::read(text).map(ExprKind::Diagram)
    }

    fn round(&mut self, parts: &mut Children<'t>) -> Parsed<ExprKind> {
        let mut items = Vec::new();
        while parts.peek().is_some_and(|rule| rule != Rule::last_comma) {
            items.push(self.expression(parts)?);
        }
        let is_tuple = items.len() != 1 || parts.peek().is_some();
        self.finish(parts)?;
        Ok(if is_tuple { ExprKind::Tuple(items) } else { items.remove(0).kind })
    }

    fn list(&mut self, parts: &mut Children<'t>) -> Parsed<ExprKind> {
        let mut items = Vec::new();
        while parts.peek().is_some() {
            let item = self.expression(parts)?;
            if parts.peek() == Some(Rule::clause) {
                return self.comprehension(Collect::List(item), parts);
            }
            items.push(item);
        }
        Ok(ExprKind::List(items))
    }

    fn comprehension(&mut self, collect: Collect, parts: &mut Children<'t>) -> Parsed<ExprKind> {
        let clauses = self.clauses(parts)?;
        self.finish(parts)?;
        Ok(ExprKind::Comprehension(Box::new(collect), clauses))
    }

    /// The arguments of a call or the indexes of an index, whose bracket must touch `base`.
    pub fn arguments(&mut self, base: Span, node: Node<'t>) -> Parsed<Vec<Expr>> {
        let span = self.span(&node);
        let between = &self.text[base.end as usize..span.start as usize];
        if !between.chars().all(grammar::is_invisible) {
            let is_call = node.as_rule() == Rule::arguments;
            let (bracket, verb) = if is_call { ('(', "call") } else { ('[', "index") };
            return Err(SyntaxError::SpaceBeforeBracket { bracket, verb }
                .label(Span { end: span.start + 1, ..span }, "there is a space before this"));
        }
        match self.nested(1, span, |reader| reader.list(&mut Children::of(node)))? {
            ExprKind::List(items) => Ok(items),
            kind => {
                let inside = &self.text[span.start as usize + 1..span.end as usize - 1];
                let start = span.end as usize - 1 - inside.trim_start().len();
                Ok(vec![Expr { kind, span: self.text.at(start..start + inside.trim().len()) }])
            }
        }
    }

    fn braces(&mut self, parts: &mut Children<'t>) -> Parsed<ExprKind> {
        if parts.take(Rule::colon).is_some() {
            self.finish(parts)?;
            return Ok(ExprKind::Map(Vec::new()));
        }
        let (mut items, mut entries) = (Vec::<Expr>::new(), Vec::new());
        while parts.peek().is_some() {
            let key = match parts.take(Rule::bare_key) {
                Some(word) => MapKey::Bare(self.name(&word)),
                None => MapKey::Computed(self.expression(parts)?),
            };
            let value = parts.take(Rule::colon).map(|_| self.expression(parts)).transpose()?;
            if parts.peek() == Some(Rule::clause) {
                let key = Self::evaluated(key)?;
                let collect = match value {
                    Some(value) => Collect::Map(key, value),
                    None => Collect::Set(key),
                };
                return self.comprehension(collect, parts);
            }
            match value {
                Some(value) => entries.push((key, value)),
                None => items.push(Self::evaluated(key)?),
            }
            if let (Some(item), Some((key, _))) = (items.first(), entries.first()) {
                return Err(SyntaxError::SetAndMap
                    .label(item.span, "this has no key")
                    .label(key_span(key), "this is a key"));
            }
        }
        Ok(if entries.is_empty() { ExprKind::Set(items) } else { ExprKind::Map(entries) })
    }

    /// A key as the expression that it is in a comprehension.
    fn evaluated(key: MapKey) -> Parsed<Expr> {
        match key {
            MapKey::Computed(expr) => Ok(expr),
            MapKey::Bare(name) => {
                let span = name.span;
                let kind = match constant(&name.text) {
                    Some(kind) => kind,
                    None => ExprKind::Name(Self::unreserved(name)?),
                };
                Ok(Expr { kind, span })
            }
        }
    }
}
