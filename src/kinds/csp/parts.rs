//! What a link of the constraint graph is called. Where a constraint was split, each part is
//! written out from its term, since the constraint's name would be that of the whole.

use super::puzzle::Puzzle;
use crate::engines::csp::graph::{ConstraintGraph, Link};
use crate::eval::Cx;
use crate::model::{Comparison, Node, TermId, Terms, VarId};

/// A term is shared, so written out it can be far longer than the spec.
const MAX_DEPTH: usize = 6;
const MAX_OPERANDS: usize = 6;

pub fn link_names(puzzle: &Puzzle, graph: &ConstraintGraph, link: &Link, cx: &Cx) -> Vec<String> {
    let mut names: Vec<String> =
        (0..link.parts.len()).map(|at| part_name(puzzle, graph, link, at, cx)).collect();
    names.dedup();
    names
}

pub fn part_name(
    puzzle: &Puzzle,
    graph: &ConstraintGraph,
    link: &Link,
    at: usize,
    cx: &Cx,
) -> String {
    let name = puzzle.constraints.all[link.sources[at]].name(cx);
    if !graph.is_split(link.sources[at]) {
        return name.to_owned();
    }
    let written = Writer { puzzle, terms: &graph.terms, cx }.term(link.parts[at], Level::Or, 0);
    written.unwrap_or_else(|| format!("a part of {name}"))
}

/// How tightly an operator binds.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Level {
    Or,
    And,
    Not,
    Comparison,
    Sum,
    Product,
    Atom,
}

struct Writer<'a> {
    puzzle: &'a Puzzle,
    terms: &'a Terms,
    cx: &'a Cx<'a>,
}

impl Writer<'_> {
    /// In brackets if it binds more loosely than `least`. `None` if it has no short form.
    fn term(&self, term: TermId, least: Level, depth: usize) -> Option<String> {
        let inner = |term, level| self.term(term, level, depth + 1);
        let joined = |terms: &[TermId], level, joint: &str| {
            let terms = Some(terms).filter(|it| (1..=MAX_OPERANDS).contains(&it.len()))?;
            Some(terms.iter().map(|&it| inner(it, level)).collect::<Option<Vec<_>>>()?.join(joint))
        };
        let product = |a, sign, b| {
            Some(format!("{} {sign} {}", inner(a, Level::Product)?, inner(b, Level::Atom)?))
        };
        let call =
            |name, terms: &[TermId]| Some(format!("{name}({})", joined(terms, Level::Or, ", ")?));
        let (text, level) = match self.terms.node(term) {
            _ if depth > MAX_DEPTH => return None,
            Node::Const(number) => (number.to_string(), Level::Atom),
            &Node::Var(x) if self.is_number(x) => (self.puzzle.name_of(x), Level::Atom),
            Node::Linear { parts, constant } if parts.len() <= MAX_OPERANDS => {
                (self.sum(parts, *constant, depth + 1)?, Level::Sum)
            }
            &Node::Mul(a, b) => (product(a, "*", b)?, Level::Product),
            &Node::Div(a, b) => (product(a, "//", b)?, Level::Product),
            &Node::Mod(a, b) => (product(a, "%", b)?, Level::Product),
            &Node::Abs(a) => (call("abs", &[a])?, Level::Atom),
            Node::Min(items) => (call("min", items)?, Level::Atom),
            Node::Max(items) => (call("max", items)?, Level::Atom),
            &Node::Compare(comparison, a, b) => {
                let [a, b] = self
                    .symbols(comparison, a, b)
                    .or_else(|| Some([inner(a, Level::Sum)?, inner(b, Level::Sum)?]))?;
                (format!("{a} {} {b}", sign(comparison)), Level::Comparison)
            }
            &Node::Not(a) => (format!("not {}", inner(a, Level::Atom)?), Level::Not),
            Node::And(items) => (joined(items, Level::Not, " and ")?, Level::And),
            Node::Or(items) => (joined(items, Level::And, " or ")?, Level::Or),
            _ => return None,
        };
        Some(if level < least { format!("({text})") } else { text })
    }

    fn sum(&self, parts: &[(i64, TermId)], constant: i64, depth: usize) -> Option<String> {
        let mut items = Vec::new();
        for &(weight, term) in parts {
            items.push(match weight.unsigned_abs() {
                1 => (weight, self.term(term, Level::Product, depth)?),
                times => (weight, format!("{times} * {}", self.term(term, Level::Atom, depth)?)),
            });
        }
        items.extend(
            (constant != 0 || items.is_empty())
                .then(|| (constant, constant.unsigned_abs().to_string())),
        );
        // `-a // 2` would be `(-a) // 2`.
        let mut text = if items[0].0 < 0 { "0 - " } else { "" }.to_owned() + &items[0].1;
        for (weight, item) in &items[1..] {
            text.extend([if *weight < 0 { " - " } else { " + " }, item]);
        }
        Some(text)
    }

    /// The sides of `==` or `!=` on a variable whose numbers stand for other values.
    fn symbols(&self, comparison: Comparison, a: TermId, b: TermId) -> Option<[String; 2]> {
        let Puzzle { variables, .. } = self.puzzle;
        let (x, other) = match (self.terms.node(a), self.terms.node(b)) {
            _ if !matches!(comparison, Comparison::Eq | Comparison::Ne) => return None,
            (&Node::Var(x), other) | (other, &Node::Var(x)) if !self.is_number(x) => (x, other),
            _ => return None,
        };
        let listed = |x| variables.array_of(x).listed.iter().flatten();
        let is_alike = |y| {
            listed(x).all(|&it| {
                !listed(y).any(|&own| own == it)
                    || variables.decode(x, it) == variables.decode(y, it)
            })
        };
        let other = match *other {
            Node::Var(y) if !self.is_number(y) && is_alike(y) => self.puzzle.name_of(y),
            Node::Const(number) if listed(x).any(|&it| it == number) => {
                self.cx.brief(&variables.decode(x, number))
            }
            _ => return None,
        };
        Some([self.puzzle.name_of(x), other])
    }

    fn is_number(&self, x: VarId) -> bool {
        let array = self.puzzle.variables.array_of(x);
        array.listed.iter().flatten().all(|&it| array.domain.decode(it).as_int() == Some(it))
    }
}

fn sign(comparison: Comparison) -> &'static str {
    match comparison {
        Comparison::Eq => "==",
        Comparison::Ne => "!=",
        Comparison::Lt => "<",
        Comparison::Le => "<=",
        Comparison::Gt => ">",
        Comparison::Ge => ">=",
    }
}
