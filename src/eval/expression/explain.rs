//! Why a condition came out as it did: the part that decided it, with its values and evidence.
//!
//! It evaluates parts of the condition again, which is cheap because answers are remembered.

use std::rc::Rc;

use super::{Evaluator, Loops, World, differences};
use crate::eval::builtins::Gist;
use crate::eval::operators::relate;
use crate::eval::value::{Result, Value};
use crate::outcome::source::Span;
use crate::outcome::{Diagnostic, Label};
use crate::syntax::ir::{BinaryOp, Binding, Clause, Collect, Expr, ExprKind, Name, Relation};

const MOST_LABELS: usize = 8;
const MOST_EVIDENCE: usize = 3;
const LONGEST_VALUE: usize = 120;

impl<'p, W: World<'p>> Evaluator<'p, W> {
    /// Adds to `failure` why `expr` is `truth`.
    pub fn explain(&mut self, expr: &'p Expr, truth: bool, failure: &mut Diagnostic) -> Result<()> {
        if failure.labels.len() >= MOST_LABELS {
            return Ok(());
        }
        self.deeper(|evaluator| match &expr.kind {
            ExprKind::Not(operand) => evaluator.explain(operand, !truth, failure),
            ExprKind::Binary(first, links) => {
                evaluator.explain_connective(first, links, truth, failure)
            }
            ExprKind::Compare(first, links) => {
                evaluator.explain_comparisons(first, links, truth, failure)
            }
            ExprKind::If { condition, then, otherwise } => {
                let branch = if evaluator.condition(condition)? { then } else { otherwise };
                evaluator.explain(branch, truth, failure)
            }
            ExprKind::Call(name, arguments) => {
                evaluator.explain_call(expr, name, arguments, truth, failure)
            }
            _ => evaluator.explain_leaf(expr, truth, failure),
        })
    }

    fn explain_connective(
        &mut self,
        first: &'p Expr,
        links: &'p [(BinaryOp, Span, Expr)],
        truth: bool,
        failure: &mut Diagnostic,
    ) -> Result<()> {
        let op = links[0].0;
        let one_decides = (op == BinaryOp::And && !truth) || (op == BinaryOp::Or && truth);
        for operand in std::iter::once(first).chain(links.iter().map(|link| &link.2)) {
            let value = self.condition(operand)?;
            if !one_decides || value == truth {
                self.explain(operand, value, failure)?;
                if one_decides || (op == BinaryOp::Implies && !value) {
                    break;
                }
            }
        }
        Ok(())
    }

    fn explain_comparisons(
        &mut self,
        first: &'p Expr,
        links: &'p [(Relation, Span, Expr)],
        truth: bool,
        failure: &mut Diagnostic,
    ) -> Result<()> {
        let mut left = first;
        for (relation, _, right) in links {
            self.reads.clear();
            let (a, b) = (self.argument(left)?.value, self.argument(right)?.value);
            let [spelt_a, spelt_b] = Self::aligned(*relation, [(left, &a), (right, &b)])?;
            if relate(*relation, &spelt_a, &spelt_b, &self.cx)?.as_int() == Some(truth.into()) {
                for (side, value) in [(left, &a), (right, &b)] {
                    self.label_value(side, value, failure);
                }
                let answer_is_right = left.is_literal() && !right.is_literal();
                let sides = match (left.is_literal(), right.is_literal()) {
                    (false, false) => ["the left side", "the right side"],
                    _ if answer_is_right => ["the expectation", "the answer"],
                    _ => ["the answer", "the expectation"],
                };
                failure.notes.extend(differences::describe(
                    *relation,
                    truth,
                    [&spelt_a, if matches!(relation, Relation::Is(_)) { &spelt_b } else { &b }],
                    sides,
                    &self.cx,
                ));
                return self.add_evidence(failure);
            }
            left = right;
        }
        Ok(())
    }

    fn explain_call(
        &mut self,
        expr: &'p Expr,
        name: &'p Name,
        arguments: &'p [Expr],
        truth: bool,
        failure: &mut Diagnostic,
    ) -> Result<()> {
        let gist = match name.binding {
            Binding::Function(number) => self.functions[usize::from(number)].gist(),
            _ => Gist::Other,
        };
        let one_decides = gist == if truth { Gist::Any } else { Gist::All };
        if let [Expr { kind: ExprKind::Comprehension(collect, clauses), .. }] = arguments
            && let Collect::List(condition) = &**collect
            && one_decides
            && self.explain_deciding_turn(condition, clauses, truth, failure)?
        {
            return Ok(());
        }
        self.reads.clear();
        for argument in arguments {
            let value = self.argument(argument)?.value;
            if !argument.is_literal() && !value.has_variables() {
                self.label_value(argument, &value, failure);
            }
            if gist == Gist::AllDifferent && !truth {
                failure.notes.extend(differences::repeated(&value, &self.cx));
            }
        }
        if matches!(name.binding, Binding::User(_)) {
            self.add_evidence(failure)?;
            *failure = failure.clone().label(name.span, format!("this is {truth}"));
            let body = self.enter_function(name, arguments)?;
            return self.explain(body, truth, failure);
        }
        self.explain_leaf(expr, truth, failure)
    }

    fn explain_deciding_turn(
        &mut self,
        condition: &'p Expr,
        clauses: &'p [Clause],
        truth: bool,
        failure: &mut Diagnostic,
    ) -> Result<bool> {
        let ran_out = self.for_each(clauses, &mut |evaluator, origin| {
            if !matches!(evaluator.eval(condition)?, Value::Bool(value) if value == truth) {
                return Ok(true);
            }
            evaluator.explain(condition, truth, failure)?;
            *failure = evaluator
                .turn_of(clauses, origin, &Loops::default())
                .annotate(failure.clone(), &evaluator.cx);
            Ok(false)
        })?;
        Ok(!ran_out)
    }

    fn explain_leaf(
        &mut self,
        expr: &'p Expr,
        truth: bool,
        failure: &mut Diagnostic,
    ) -> Result<()> {
        self.reads.clear();
        self.eval(expr)?;
        let label = Label { span: expr.span, text: format!("this is {truth}") };
        let at = failure
            .labels
            .iter()
            .position(|inner| expr.span.contains(inner.span))
            .unwrap_or(failure.labels.len());
        failure.labels.insert(at, label);
        self.add_evidence(failure)
    }

    fn label_value(&self, expr: &Expr, value: &Value, failure: &mut Diagnostic) {
        let text = self.cx.print_at_most(value, LONGEST_VALUE);
        failure.labels.push(Label { span: expr.span, text });
    }

    fn add_evidence(&mut self, failure: &mut Diagnostic) -> Result<()> {
        let mut reads = std::mem::take(&mut self.reads);
        reads.retain(|read| read.answer.evidence.is_some() || read.answer.why_none.is_some());
        reads.dedup_by(|a, b| Rc::ptr_eq(&a.answer, &b.answer));
        for read in reads.iter().rev().take(MOST_EVIDENCE).rev() {
            failure.notes.extend(read.why_none());
            read.add_evidence(failure, &mut self.cx)?;
        }
        Ok(())
    }
}
