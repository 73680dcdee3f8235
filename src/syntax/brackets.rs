//! Atoms, and all that stands in brackets: tuples, lists, sets, maps and arguments.

use super::grammar::{self, Node, Rule};
use super::reader::{Children, Parsed, Reader};
use super::text::Text;
use crate::outcome::{Locate, Span, SyntaxError};
use crate::syntax::ir::{Collect, Expr, ExprKind, MapKey};

impl<'t> Reader<'t> {
    pub fn atom(&mut self, node: Node<'t>) -> Parsed<Expr> {
        let span = self.span(&node);
        let kind = match node.as_rule() {
            Rule::number => ExprKind::Int(self.number(&node)?),
            Rule::name | Rule::constant | Rule::diagram_function => self.word(node.as_str()),
            Rule::string => ExprKind::Text(self.string(node)?),
            Rule::diagram => self.diagram(node)?,
            Rule::puzzle => ExprKind::Puzzle(Box::new(self.puzzle(&mut Children::of(node))?)),
            rule => self.nested(1, span, |reader| {
                let parts = &mut Children::of(node);
                match rule {
                    Rule::round => {
                        let tuple = |items| Expr { kind: ExprKind::Tuple(items), span };
                        Ok(reader.tuple(parts, Self::expression, tuple)?.kind)
                    }
                    Rule::list => reader.list(parts),
                    Rule::braces => reader.braces(parts),
                    Rule::conditional | Rule::head_conditional => Ok(ExprKind::If {
                        condition: Box::new(reader.expression(parts)?),
                        then: Box::new(reader.expression(parts)?),
                        otherwise: Box::new(reader.expression(parts)?),
                    }),
                    _ => Err(SyntaxError::GrammarBug.at(span)),
                }
            })?,
        };
        Ok(Expr { kind, span })
    }

    fn word(&self, word: &str) -> ExprKind {
        match word {
            "true" => ExprKind::Bool(true),
            "false" => ExprKind::Bool(false),
            "none" => ExprKind::None,
            _ => ExprKind::Name(self.name(word)),
        }
    }

    fn diagram(&mut self, node: Node<'t>) -> Parsed<ExprKind> {
        let body = &mut Children::of(self.next(&mut Children::of(node))?);
        self.finish(body)?;
        let text = &body.whole[1..body.whole.len() - 1];
        super::diagram::read(Text { text, place: self.text.of(text) }).map(ExprKind::Diagram)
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
        let (span, text) = (self.span(&node), node.as_str());
        let between = &self.text[base.end as usize..span.start as usize];
        if !between.chars().all(grammar::is_invisible) {
            let is_call = node.as_rule() == Rule::arguments;
            let (bracket, verb) = if is_call { ('(', "call") } else { ('[', "index") };
            return Err(SyntaxError::SpaceBeforeBracket { bracket, verb }
                .label(self.text.of(&text[..1]), "there is a space before this"));
        }
        match self.nested(1, span, |reader| reader.list(&mut Children::of(node)))? {
            ExprKind::List(items) => Ok(items),
            kind => Ok(vec![Expr { kind, span: self.text.of(text[1..text.len() - 1].trim()) }]),
        }
    }

    fn braces(&mut self, parts: &mut Children<'t>) -> Parsed<ExprKind> {
        if parts.take(Rule::colon).is_some() {
            self.finish(parts)?;
            return Ok(ExprKind::Map(Vec::new()));
        }
        let (mut items, mut entries, mut first_key) = (Vec::<Expr>::new(), Vec::new(), None);
        while parts.peek().is_some() {
            let bare = parts.take(Rule::bare_key).map(|word| word.as_str());
            let key = match bare {
                Some(word) => Expr { kind: self.word(word), span: self.text.of(word) },
                None => self.expression(parts)?,
            };
            let value = parts.take(Rule::colon).map(|_| self.expression(parts)).transpose()?;
            if parts.peek() == Some(Rule::clause) {
                // In a comprehension, a bare key is an expression too.
                if let (Some(word), ExprKind::Name(_)) = (bare, &key.kind) {
                    self.unreserved(word)?;
                }
                let collect = match value {
                    Some(value) => Collect::Map(key, value),
                    None => Collect::Set(key),
                };
                return self.comprehension(collect, parts);
            }
            if let Some(value) = value {
                first_key.get_or_insert(key.span);
                let key = bare.map_or(MapKey::Computed(key), |word| MapKey::Bare(self.name(word)));
                entries.push((key, value));
            } else {
                items.push(key);
            }
            if let (Some(item), Some(key)) = (items.first(), first_key) {
                let error = SyntaxError::SetAndMap.label(item.span, "this has no key");
                return Err(error.label(key, "this is a key"));
            }
        }
        Ok(if entries.is_empty() { ExprKind::Set(items) } else { ExprKind::Map(entries) })
    }
}
