//! A flat run of operands and operators to a tree, by precedence climbing.

use super::grammar::{self, Node, Rule};
use super::reader::{Children, Parsed, Reader};
use crate::model::Comparison;
use crate::outcome::{Locate, Span, SyntaxError};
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

/// An operator, its level, and the loosest level of its right operand.
type Infix<Op> = (Op, Level, Level);
/// An operator, its place, and its right operand.
type Link<Op> = (Op, Span, Expr);

fn binary(rule: Rule) -> Option<Infix<BinaryOp>> {
    Some(match rule {
        Rule::iff => (BinaryOp::Iff, Level::Iff, Level::Implies),
        Rule::implies => (BinaryOp::Implies, Level::Implies, Level::Implies),
        Rule::or => (BinaryOp::Or, Level::Or, Level::And),
        Rule::and => (BinaryOp::And, Level::And, Level::Not),
        Rule::union => (BinaryOp::Union, Level::Union, Level::Intersection),
        Rule::intersection => (BinaryOp::Intersection, Level::Intersection, Level::Range),
        Rule::range => (BinaryOp::Range, Level::Range, Level::Sum),
        Rule::add => (BinaryOp::Add, Level::Sum, Level::Product),
        Rule::subtract => (BinaryOp::Subtract, Level::Sum, Level::Product),
        Rule::multiply => (BinaryOp::Multiply, Level::Product, Level::Sign),
        Rule::divide => (BinaryOp::Divide, Level::Product, Level::Sign),
        Rule::modulo => (BinaryOp::Modulo, Level::Product, Level::Sign),
        Rule::power => (BinaryOp::Power, Level::Power, Level::Sign),
        _ => return None,
    })
}

fn relation(rule: Rule) -> Option<Infix<Relation>> {
    let relation = match rule {
        Rule::equal => Relation::Is(Comparison::Eq),
        Rule::unequal => Relation::Is(Comparison::Ne),
        Rule::less => Relation::Is(Comparison::Lt),
        Rule::at_most => Relation::Is(Comparison::Le),
        Rule::greater => Relation::Is(Comparison::Gt),
        Rule::at_least => Relation::Is(Comparison::Ge),
        Rule::member => Relation::In,
        Rule::not_member => Relation::NotIn,
        _ => return None,
    };
    Some((relation, Level::Compare, Level::Union))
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
        while let Some(rule) = parts.peek() {
            let mut span = left.span;
            let kind = if binary(rule).is_some_and(|(_, level, _)| level >= loosest) {
                let links = self.links(parts, &mut span, binary, Self::check_binary)?;
                ExprKind::Binary(left.into(), links)
            } else if relation(rule).is_some() && Level::Compare >= loosest {
                let links = self.links(parts, &mut span, relation, Self::check_relation)?;
                ExprKind::Compare(left.into(), links)
            } else {
                break;
            };
            left = Expr { kind, span };
        }
        Ok(left)
    }

    /// All the operators of one level that follow an operand. `span` is stretched over them.
    fn links<Op: Copy>(
        &mut self,
        parts: &mut Children<'t>,
        span: &mut Span,
        infix: fn(Rule) -> Option<Infix<Op>>,
        check: impl Fn(&Self, Op, Span, Option<&Link<Op>>) -> Parsed<()>,
    ) -> Parsed<Vec<Link<Op>>> {
        // Most chains have one link, for which a vector's usual first allocation is too large.
        let (mut links, mut first_level) = (Vec::with_capacity(1), None);
        while let Some((op, level, right)) = parts.peek().and_then(infix)
            && level == *first_level.get_or_insert(level)
        {
            let place = self.span(&self.next(parts)?);
            check(self, op, place, links.last())?;
            let groups_right = usize::from(right <= level);
            let operand = self.nested(groups_right, place, |it| it.operators(parts, right))?;
            *span = span.to(operand.span);
            links.push((op, place, operand));
        }
        Ok(links)
    }

    fn check_binary(&self, op: BinaryOp, at: Span, last: Option<&Link<BinaryOp>>) -> Parsed<()> {
        match (op, last) {
            (BinaryOp::Range, Some((_, first, _))) => {
                Err(SyntaxError::ChainedRange.label(at, "a second `..`").label(*first, "the first"))
            }
            (BinaryOp::Divide | BinaryOp::Modulo, _) => self.check_not_comment(op.symbol(), at),
            (BinaryOp::Subtract, _) if self.text[at.range().start..].starts_with("-- ") => {
                Err(SyntaxError::CommentOrOperator { mark: "--" }
                    .at(Span { end: at.end + 1, ..at }))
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
        let is_prose = words.starts_with(char::is_alphabetic);
        let is_comment = if is_prose { is_set_off(1) } else { mark == "//" && is_set_off(2) };
        if is_comment { Err(SyntaxError::CommentOrOperator { mark }.at(place)) } else { Ok(()) }
    }

    fn check_relation(&self, op: Relation, at: Span, last: Option<&Link<Relation>>) -> Parsed<()> {
        if self.text[at.range().start..].starts_with("<- ") {
            return Err(SyntaxError::LeftArrow.at(Span { end: at.end + 1, ..at }));
        }
        let Some(&(earlier, earlier_place, ref middle)) = last else { return Ok(()) };
        if ascends(op).is_some() && ascends(op) == ascends(earlier) {
            return Ok(());
        }
        let [first, second] = [earlier_place, at].map(|span| self.text[span.range()].to_owned());
        let between =
            if let ExprKind::Binary(_, links) = &middle.kind { links.first() } else { None };
        let between = between.map(|(op, ..)| op.symbol());
        Err(SyntaxError::ChainedComparison { first, between, second }
            .label(at, "this comparison")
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
            Rule::negation => (Level::Sign, ExprKind::Negate),
            Rule::least_sign => {
                let span = place.to(self.span(&self.next(parts)?));
                return Ok(Expr { kind: ExprKind::Int(i64::MIN), span });
            }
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

    /// An atom with its calls, indexes and fields.
    fn suffixed(&mut self, atom: Node<'t>, parts: &mut Children<'t>) -> Parsed<Expr> {
        let is_suffix =
            |it: &Node| matches!(it.as_rule(), Rule::arguments | Rule::index | Rule::field);
        let suffixes: Vec<Node> = std::iter::from_fn(|| parts.nodes.next_if(is_suffix)).collect();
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
                let name = self.name(self.next(&mut Children::of(suffix))?.as_str());
                ExprKind::Field(Box::new(Expr { kind, span: base.span }), name, None)
            }
        };
        Ok(Expr { kind, span })
    }
}
