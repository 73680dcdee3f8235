//! A flat run of operands and operators to a tree, by precedence climbing.

use super::grammar::{self, Node, Rule};
use super::reader::{Children, Parsed, Reader};
use crate::model::term::Comparison;
use crate::outcome::Locate;
use crate::outcome::errors::syntax::SyntaxError;
use crate::outcome::source::Span;
use crate::syntax::ir::{BinaryOp, Expr, ExprKind, Name, Relation};

/// How tightly an operator binds, loosest first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Level {
    Iff,
    Implies,
    Or,
    And,
    Not,
    Compare,
    Union,
    Intersection,
    Range,
    Sum,
    Product,
    Sign,
    Power,
}

#[derive(Clone, Copy)]
enum Infix {
    Binary(BinaryOp),
    Compare(Relation),
}

/// An infix operator, its level, and the loosest level of its right operand.
fn infix(rule: Rule) -> Option<(Infix, Level, Level)> {
    let binary = |op, level, right| (Infix::Binary(op), level, right);
    let relation = |relation| (Infix::Compare(relation), Level::Compare, Level::Union);
    let comparison = |comparison| relation(Relation::Is(comparison));
    Some(match rule {
        Rule::iff => binary(BinaryOp::Iff, Level::Iff, Level::Implies),
        Rule::implies => binary(BinaryOp::Implies, Level::Implies, Level::Implies),
        Rule::or => binary(BinaryOp::Or, Level::Or, Level::And),
        Rule::and => binary(BinaryOp::And, Level::And, Level::Not),
        Rule::equal => comparison(Comparison::Eq),
        Rule::unequal => comparison(Comparison::Ne),
        Rule::less => comparison(Comparison::Lt),
        Rule::at_most => comparison(Comparison::Le),
        Rule::greater => comparison(Comparison::Gt),
        Rule::at_least => comparison(Comparison::Ge),
        Rule::member => relation(Relation::In),
        Rule::not_member => relation(Relation::NotIn),
        Rule::union => binary(BinaryOp::Union, Level::Union, Level::Intersection),
        Rule::intersection => binary(BinaryOp::Intersection, Level::Intersection, Level::Range),
        Rule::range => binary(BinaryOp::Range, Level::Range, Level::Sum),
        Rule::add => binary(BinaryOp::Add, Level::Sum, Level::Product),
        Rule::subtract => binary(BinaryOp::Subtract, Level::Sum, Level::Product),
        Rule::multiply => binary(BinaryOp::Multiply, Level::Product, Level::Sign),
        Rule::divide => binary(BinaryOp::Divide, Level::Product, Level::Sign),
        Rule::modulo => binary(BinaryOp::Modulo, Level::Product, Level::Sign),
        Rule::power => binary(BinaryOp::Power, Level::Power, Level::Sign),
        _ => return None,
    })
}

/// Whether an ordering points up or down. Other relations do neither.
fn ascends(relation: Relation) -> Option<bool> {
    match relation {
        Relation::Is(Comparison::Lt | Comparison::Le) => Some(true),
        Relation::Is(Comparison::Gt | Comparison::Ge) => Some(false),
        _ => None,
    }
}

impl<'t> Reader<'t> {
    pub fn expression(&mut self, parts: &mut Children<'t>) -> Parsed<Expr> {
        self.operators(parts, Level::Iff)
    }

    fn operators(&mut self, parts: &mut Children<'t>, loosest: Level) -> Parsed<Expr> {
        let mut left = self.operand(parts, loosest)?;
        while let Some((_, level, _)) = parts.peek().and_then(infix)
            && level >= loosest
        {
            left = self.chain(left, level, parts)?;
        }
        Ok(left)
    }

    /// All the operators of one level that follow an operand.
    fn chain(&mut self, first: Expr, level: Level, parts: &mut Children<'t>) -> Parsed<Expr> {
        let (mut links, mut relations) = (Vec::new(), Vec::new());
        let mut span = first.span;
        while let Some((operator, next_level, right)) = parts.peek().and_then(infix)
            && next_level == level
        {
            let place = self.span(&self.next(parts)?);
            match operator {
                Infix::Binary(op) => self.check_binary(op, place, links.last())?,
                Infix::Compare(relation) => {
                    self.check_relation(relation, place, relations.last())?;
                }
            }
            let groups_right = usize::from(right <= level);
            let operand =
                self.nested(groups_right, place, |reader| reader.operators(parts, right))?;
            span = span.to(operand.span);
            match operator {
                Infix::Binary(op) => push_sparingly(&mut links, (op, place, operand)),
                Infix::Compare(relation) => {
                    push_sparingly(&mut relations, (relation, place, operand));
                }
            }
        }
        let kind = match level {
            Level::Compare => ExprKind::Compare(Box::new(first), relations),
            _ => ExprKind::Binary(Box::new(first), links),
        };
        Ok(Expr { kind, span })
    }

    fn check_binary(
        &self,
        op: BinaryOp,
        place: Span,
        previous: Option<&(BinaryOp, Span, Expr)>,
    ) -> Parsed<()> {
        match (op, previous) {
            (BinaryOp::Range, Some((_, first, _))) => Err(SyntaxError::ChainedRange
                .label(place, "a second `..`")
                .label(*first, "the first")),
            (BinaryOp::Divide, _) => self.check_not_comment("//", place),
            (BinaryOp::Modulo, _) => self.check_not_comment("%", place),
            (BinaryOp::Subtract, _) if self.text[place.range().start..].starts_with("-- ") => {
                Err(SyntaxError::CommentOrOperator { mark: "--" }
                    .at(Span { end: place.end + 1, ..place }))
            }
            _ => Ok(()),
        }
    }

    /// Refuses an operator that is laid out as other languages' comments are: first on its line, or
    /// further from the code before it than from the words after it.
    fn check_not_comment(&self, mark: &'static str, place: Span) -> Parsed<()> {
        let (before, after) = (&self.text[..place.range().start], &self.text[place.range().end..]);
        let (code, words) = (before.trim_end_matches([' ', '\t']), after.trim_start_matches(' '));
        let left = before[code.len()..].replace('\t', "  ").len();
        let right = after.len() - words.len();
        let is_set_off = |least| {
            grammar::begins_line(&self.text, before.len()) || (left > right && left >= least)
        };
        let is_comment = if words.starts_with(char::is_alphabetic) {
            is_set_off(1)
        } else {
            mark == "//" && is_set_off(2)
        };
        if is_comment { Err(SyntaxError::CommentOrOperator { mark }.at(place)) } else { Ok(()) }
    }

    fn check_relation(
        &self,
        relation: Relation,
        place: Span,
        previous: Option<&(Relation, Span, Expr)>,
    ) -> Parsed<()> {
        if self.text[place.range().start..].starts_with("<- ") {
            return Err(SyntaxError::LeftArrow.at(Span { end: place.end + 1, ..place }));
        }
        let Some(&(earlier, earlier_place, ref middle)) = previous else { return Ok(()) };
        if ascends(relation).is_some() && ascends(relation) == ascends(earlier) {
            return Ok(());
        }
        let [first, second] = [earlier_place, place].map(|span| self.text[span.range()].to_owned());
        let between = match &middle.kind {
            ExprKind::Binary(_, links) => links.first().map(|(op, ..)| op.symbol()),
            _ => None,
        };
        Err(SyntaxError::ChainedComparison { first, between, second }
            .label(place, "this comparison")
            .label(earlier_place, "follows this one"))
    }

    fn operand(&mut self, parts: &mut Children<'t>, loosest: Level) -> Parsed<Expr> {
        let node = self.next(parts)?;
        let place = self.span(&node);
        let (level, wrap): (_, fn(_) -> _) = match node.as_rule() {
            Rule::not if loosest > Level::Not => {
                return Err(SyntaxError::LooseNot
                    .label(place, "`not` binds more loosely than the operator before it"));
            }
            Rule::not => (Level::Not, ExprKind::Not),
            Rule::negation => match self.least_integer(place, parts) {
                Some(least) => return Ok(least),
                None => (Level::Sign, ExprKind::Negate),
            },
            _ => return self.suffixed(node, parts),
        };
        let inner = self.nested(1, place, |reader| reader.operators(parts, level))?;
        let span = place.to(inner.span);
        let kind = match inner.kind {
            ExprKind::Int(value) if level == Level::Sign && value >= 0 => ExprKind::Int(-value),
            _ => wrap(Box::new(inner)),
        };
        Ok(Expr { kind, span })
    }

    /// The least integer, whose digits alone would not fit.
    fn least_integer(&self, sign: Span, parts: &mut Children<'t>) -> Option<Expr> {
        let digits = parts.upcoming().filter(|node| node.as_rule() == Rule::number)?;
        let is_least = digits.as_str().parse() == Ok(i64::MIN.unsigned_abs());
        if !is_least
            || parts.peek_second().is_some_and(|rule| rule == Rule::power || is_suffix(rule))
        {
            return None;
        }
        let span = sign.to(self.span(&parts.advance()?));
        Some(Expr { kind: ExprKind::Int(i64::MIN), span })
    }

    /// An atom with its calls, indexes and fields.
    fn suffixed(&mut self, atom: Node<'t>, parts: &mut Children<'t>) -> Parsed<Expr> {
        let mut suffixes = Vec::new();
        while parts.peek().is_some_and(is_suffix) {
            suffixes.extend(parts.advance());
        }
        if atom.as_rule() == Rule::diagram_function
            && suffixes.first().is_none_or(|suffix| suffix.as_rule() != Rule::arguments)
        {
            return Err(SyntaxError::DiagramWithoutRows
                .label(self.span(&atom), "expected `{` or `(` after this"));
        }
        // The atom ends up below every suffix, and brackets count their own first level.
        self.nested(suffixes.len().saturating_sub(1), self.span(&atom), |reader| {
            let atom = reader.atom(atom)?;
            suffixes.into_iter().try_fold(atom, |base, suffix| reader.suffix(base, suffix))
        })
    }

    fn suffix(&mut self, base: Expr, suffix: Node<'t>) -> Parsed<Expr> {
        let place = self.span(&suffix);
        let span = base.span.to(place);
        let ends_in = |name: &Name| name.span.end == base.span.end;
        let kind = match (suffix.as_rule(), base.kind) {
            (Rule::arguments, ExprKind::Name(name)) if ends_in(&name) => {
                ExprKind::Call(name, self.arguments(base.span, suffix)?)
            }
            (Rule::arguments, ExprKind::Field(owner, name, None)) if ends_in(&name) => {
                ExprKind::Field(owner, name, Some(self.arguments(base.span, suffix)?))
            }
            (Rule::arguments, ExprKind::Call(name, arguments))
                if arguments.iter().any(|it| matches!(it.kind, ExprKind::Compare(..))) =>
            {
                return Err(SyntaxError::Quantifier { function: name.text.to_string() }.at(span));
            }
            (Rule::arguments, _) => {
                return Err(SyntaxError::NotCallable
                    .label(Span { end: place.start + 1, ..place }, "this bracket would call")
                    .label(base.span, "this value"));
            }
            (Rule::index, kind) => {
                let indexes = self.arguments(base.span, suffix)?;
                ExprKind::Index(Box::new(Expr { kind, span: base.span }), indexes)
            }
            (_, kind) => {
                let name = self.name(&self.next(&mut Children::of(suffix))?);
                ExprKind::Field(Box::new(Expr { kind, span: base.span }), name, None)
            }
        };
        Ok(Expr { kind, span })
    }
}

fn is_suffix(rule: Rule) -> bool {
    matches!(rule, Rule::arguments | Rule::index | Rule::field)
}

/// Most chains have one link, for which a vector's usual first allocation is four times too large.
fn push_sparingly<T>(links: &mut Vec<T>, link: T) {
    if links.is_empty() {
        links.reserve_exact(1);
    }
    links.push(link);
}
