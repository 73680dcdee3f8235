//! Why a condition came out as it did: the part that decided it, with its values and evidence.
//!
//! It evaluates parts of the condition again, which is cheap because answers are remembered.

use std::rc::Rc;

use super::chains::{Links, aligned};
use super::{Evaluator, World, differences};
use crate::eval::builtins::Gist;
use crate::eval::operators::relate;
use crate::eval::value::{Result, Value};
use crate::outcome::{Diagnostic, Label};
use crate::syntax::ir::{BinaryOp, Binding, Clause, Collect, Expr, ExprKind, Name, Relation};

const MOST_LABELS: usize = 8;
const MOST_EVIDENCE: usize = 3;
const LONGEST_VALUE: usize = 120;

impl<'p, W: World<'p>> Evaluator<'p, W> {
    /// Adds to `failure` why `expr` is false.
    pub fn explain(&mut self, expr: &'p Expr, failure: &mut Diagnostic) -> Result<()> {
        Explainer { evaluator: self, failure }.explain(expr, false)
    }
}

struct Explainer<'a, 'p, W> {
    evaluator: &'a mut Evaluator<'p, W>,
    failure: &'a mut Diagnostic,
}

impl<'p, W: World<'p>> Explainer<'_, 'p, W> {
    fn explain(&mut self, expr: &'p Expr, truth: bool) -> Result<()> {
        if self.failure.labels.len() >= MOST_LABELS {
            return Ok(());
        }
        match &expr.kind {
            ExprKind::Not(operand) => self.explain(operand, !truth),
            ExprKind::Binary(first, links) => self.logic(first, links, truth),
            ExprKind::Compare(first, links) => self.compare(first, links, truth),
            ExprKind::If { condition, then, otherwise } => {
                let branch = if self.evaluator.condition(condition)? { then } else { otherwise };
                self.explain(branch, truth)
            }
            ExprKind::Call(name, arguments) => self.call(expr, name, arguments, truth),
            _ => self.leaf(expr, truth),
        }
    }

    fn logic(&mut self, first: &'p Expr, links: &'p Links<BinaryOp>, truth: bool) -> Result<()> {
        let op = links[0].0;
        let one_decides = (op == BinaryOp::And && !truth) || (op == BinaryOp::Or && truth);
        for operand in std::iter::once(first).chain(links.iter().map(|link| &link.2)) {
            let value = self.evaluator.condition(operand)?;
            if !one_decides || value == truth {
                self.explain(operand, value)?;
                if one_decides || (op == BinaryOp::Implies && !value) {
                    break;
                }
            }
        }
        Ok(())
    }

    fn compare(&mut self, first: &'p Expr, links: &'p Links<Relation>, truth: bool) -> Result<()> {
        let mut left = first;
        for (relation, _, right) in links {
            self.evaluator.reads.clear();
            let a = self.evaluator.argument(left)?.value;
            let b = self.evaluator.argument(right)?.value;
            let spelt = aligned(*relation, [(left, &a), (right, &b)])?;
            let [spelt_a, spelt_b] = spelt.unwrap_or_else(|| [a.clone(), b.clone()]);
            if relate(*relation, &spelt_a, &spelt_b, &self.evaluator.cx)? == truth.into() {
                self.label_value(left, &a);
                self.label_value(right, &b);
                let sides = match (left.is_literal(), right.is_literal()) {
                    (false, false) => ["the left side", "the right side"],
                    (true, false) => ["the expectation", "the answer"],
                    _ => ["the answer", "the expectation"],
                };
                let values = [&spelt_a, if let Relation::Is(_) = relation { &spelt_b } else { &b }];
                let cx = &self.evaluator.cx;
                let notes = differences::describe(*relation, truth, values, sides, cx);
                self.failure.notes.extend(notes);
                return self.add_evidence();
            }
            left = right;
        }
        Ok(())
    }

    fn call(&mut self, expr: &'p Expr, name: &Name, given: &'p [Expr], truth: bool) -> Result<()> {
        let gist = match name.binding {
            Binding::Function(number) => self.evaluator.functions[usize::from(number)].gist(),
            _ => Gist::Other,
        };
        if let [Expr { kind: ExprKind::Comprehension(collect, clauses), .. }] = given
            && let Collect::List(condition) = &**collect
            && gist == if truth { Gist::Any } else { Gist::All }
            && self.find_turn(condition, clauses, truth)?
        {
            return Ok(());
        }
        self.evaluator.reads.clear();
        for argument in given {
            let value = self.evaluator.argument(argument)?.value;
            if !argument.is_literal() && !value.has_variables() {
                self.label_value(argument, &value);
            }
            if gist == Gist::AllDifferent && !truth {
                self.failure.notes.extend(differences::repeated(&value, &self.evaluator.cx));
            }
        }
        if matches!(name.binding, Binding::User(_)) {
            self.add_evidence()?;
            self.failure.labels.push(Label { span: name.span, text: format!("this is {truth}") });
            let body = self.evaluator.enter(name, given)?;
            return self.explain(body, truth);
        }
        self.leaf(expr, truth)
    }

    /// Explains the turn that decides an `all` or an `any`, and tells whether there is one.
    fn find_turn(&mut self, test: &'p Expr, clauses: &'p [Clause], truth: bool) -> Result<bool> {
        let failure = &mut *self.failure;
        let ran_out = self.evaluator.for_each(clauses, &mut |evaluator, origin| {
            if !matches!(evaluator.eval(test)?, Value::Bool(value) if value == truth) {
                return Ok(true);
            }
            Explainer { evaluator, failure }.explain(test, truth)?;
            *failure = evaluator.in_turn(failure.clone(), clauses, origin);
            Ok(false)
        })?;
        Ok(!ran_out)
    }

    fn leaf(&mut self, expr: &'p Expr, truth: bool) -> Result<()> {
        self.evaluator.reads.clear();
        self.evaluator.eval(expr)?;
        let labels = &mut self.failure.labels;
        let at = labels.iter().position(|inner| expr.span.contains(inner.span));
        let label = Label { span: expr.span, text: format!("this is {truth}") };
        labels.insert(at.unwrap_or(labels.len()), label);
        self.add_evidence()
    }

    fn label_value(&mut self, expr: &Expr, value: &Value) {
        let text = self.evaluator.cx.print_at_most(value, LONGEST_VALUE);
        self.failure.labels.push(Label { span: expr.span, text });
    }

    fn add_evidence(&mut self) -> Result<()> {
        let mut reads = std::mem::take(&mut self.evaluator.reads);
        reads.retain(|read| read.answer.evidence.is_some() || read.answer.why_none.is_some());
        reads.dedup_by(|a, b| Rc::ptr_eq(&a.answer, &b.answer));
        for read in reads.iter().rev().take(MOST_EVIDENCE).rev() {
            self.failure.notes.extend(read.why_none());
            read.add_evidence(self.failure, &mut self.evaluator.cx)?;
        }
        Ok(())
    }
}
