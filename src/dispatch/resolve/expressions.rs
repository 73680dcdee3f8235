//! Resolves the names in expressions.

use super::names::Usage;
use super::{Resolver, Scope};
use crate::outcome::{Locate, Span, ValueError};
use crate::syntax::ir::{BinaryOp, Binding, Clause, Collect, Expr, ExprKind, MapKey, TextPart};

impl Resolver<'_> {
    pub(super) fn expr(&mut self, expr: &mut Expr) {
        match &mut expr.kind {
            ExprKind::None | ExprKind::Bool(_) | ExprKind::Int(_) | ExprKind::Diagram(_) => {}
            ExprKind::Text(parts) => {
                let before = self.diagnostics.len();
                self.exprs(parts.iter_mut().filter_map(|part| {
                    if let TextPart::Filled(expr) = part { Some(expr) } else { None }
                }));
                let note = "In a string, `{...}` is filled in, and `\\{` is a brace.";
                for error in &mut self.diagnostics[before..] {
                    error.notes.push(note.to_owned());
                }
            }
            ExprKind::Name(name) => self.name(name, Usage::Read),
            ExprKind::List(items) | ExprKind::Tuple(items) | ExprKind::Set(items) => {
                self.exprs(items);
            }
            ExprKind::Map(entries) => {
                for (key, value) in entries {
                    match key {
                        // Bound only so that running can tell whether the name holds something else.
                        MapKey::Bare(word) => {
                            word.binding =
                                self.scopes.lookup(&word.text).map_or(Binding::Word, Binding::User);
                        }
                        MapKey::Computed(key) => self.expr(key),
                    }
                    self.expr(value);
                }
            }
            ExprKind::Comprehension(collect, clauses) => self.in_scope(|resolver| {
                resolver.program.scopes.push((expr.span, Scope::Comprehension));
                resolver.clauses(clauses);
                match &mut **collect {
                    Collect::List(item) | Collect::Set(item) => resolver.expr(item),
                    Collect::Map(key, value) => resolver.exprs([key, value]),
                }
            }),
            ExprKind::Puzzle(puzzle) => self.puzzle(puzzle, expr.span),
            ExprKind::Negate(operand) | ExprKind::Not(operand) => self.expr(operand),
            ExprKind::Binary(first, links) => self.chain(first, links),
            ExprKind::Compare(first, links) => self.chain(first, links),
            ExprKind::If { condition, then, otherwise } => {
                self.exprs([&mut **condition, then, otherwise]);
            }
            ExprKind::Call(name, arguments) => {
                self.name(name, Usage::Call(arguments));
                self.exprs(arguments);
            }
            ExprKind::Index(base, keys) => self.exprs(std::iter::once(&mut **base).chain(keys)),
            ExprKind::Field(base, name, arguments) => {
                self.program.builtins.push((name.span, Binding::Answer));
                self.exprs(std::iter::once(&mut **base).chain(arguments.iter_mut().flatten()));
            }
        }
    }

    fn chain<Op>(&mut self, first: &mut Expr, links: &mut [(Op, Span, Expr)]) {
        self.exprs(std::iter::once(first).chain(links.iter_mut().map(|link| &mut link.2)));
    }

    pub(super) fn exprs<'a>(&mut self, exprs: impl IntoIterator<Item = &'a mut Expr>) {
        for expr in exprs {
            self.expr(expr);
        }
    }

    /// `[1..3]` is a list of one set. `most` is how many items a literal may have and still be refused.
    pub(super) fn refuse_range_in_brackets(&mut self, expr: &Expr, most: usize) {
        let (ExprKind::List(items) | ExprKind::Set(items)) = &expr.kind else { return };
        let is_range = |item: &&Expr| matches!(&item.kind, ExprKind::Binary(_, links) if links[0].0 == BinaryOp::Range);
        if let Some(range) = items.iter().find(is_range).filter(|_| items.len() <= most) {
            let error =
                ValueError::RangeInBrackets { range: self.sources.text(range.span).to_owned() };
            self.report(error.at(expr.span));
        }
    }

    /// Declares the clauses' names in the scope that is open.
    pub(super) fn clauses(&mut self, clauses: &mut [Clause]) {
        for clause in clauses {
            self.expr(&mut clause.source);
            self.refuse_range_in_brackets(&clause.source, 1);
            self.declare_pattern(&mut clause.pattern);
            self.exprs(&mut clause.filter);
        }
    }
}
