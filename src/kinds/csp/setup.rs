//! The set-up statements: `var`, `require`, `clue`, `minimize` and `maximize`.

use std::rc::Rc;

use super::constraint::{Constraint, Constraints};
use super::puzzle::Puzzle;
use super::variables::Variables;
use crate::engines::csp::Objective;
use crate::eval::{Cx, Object, Result, Value};
use crate::kinds::{Declaration, LibraryUse, PuzzleBuilder, SetupRow, Statement};
use crate::model::TermId;
use crate::outcome::Span;
use crate::outcome::rules::RuleUses;

#[derive(Default)]
pub struct Setup {
    variables: Rc<Variables>,
    constraints: Constraints,
    /// The constraints of the puzzle's first run, if this is a later one.
    first: Option<Rc<Constraints>>,
    objective: Option<(Objective, Span)>,
}

type Sense = fn(TermId) -> Objective;

pub static STATEMENTS: &[SetupRow<Setup>] = &[
    SetupRow::<Setup>::new(
        "var names in domain",
        "Variables over a set or list of integers, strings or tuples, or over `bool`. `x[1..9, 1..9]` is a grid of them. Solutions that differ only in a `hidden var` are one solution.",
        "csp {\n  var a, x[1..2] in 1..3\n  hidden var spare in bool\n  expect solution_count == 27\n}",
        // A `var` has a syntax of its own, and arrives at `declare`.
        |_, _, _| Ok(()),
    ),
    SetupRow::<Setup>::new(
        "require condition",
        "A constraint: any true-or-false expression over the variables.",
        "csp {\n  var a, b in 1..3\n  require a + 2 == b\n  expect solution == {a: 1, b: 3}\n}",
        |setup, statement, cx| setup.constrain(statement, false, cx),
    ),
    SetupRow::<Setup>::new(
        "clue condition",
        "A constraint that belongs to this one puzzle, not to its genre. `spare_clues` looks at these.",
        "csp {\n  var a in 1..3\n  clue \"large\": a > 2\n  clue \"odd\": a % 2 == 1\n  expect spare_clues == {\"odd\"}\n}",
        |setup, statement, cx| setup.constrain(statement, true, cx),
    ),
    SetupRow::<Setup>::new(
        "minimize integer",
        "Keeps only the solutions in which this is least.",
        "csp {\n  var a in -3..3\n  minimize a * a - 2 * a\n  expect optimum == -1\n}",
        |setup, statement, cx| setup.optimize(&statement, Objective::Minimize, cx),
    )
    .once("objective"),
    SetupRow::<Setup>::new(
        "maximize integer",
        "Keeps only the solutions in which this is greatest.",
        "csp {\n  var a in 0..10\n  maximize a * (10 - a)\n  expect solutions == {{a: 5}}\n}",
        |setup, statement, cx| setup.optimize(&statement, Objective::Maximize, cx),
    )
    .once("objective"),
];

impl Setup {
    fn constrain(&mut self, statement: Statement, is_clue: bool, cx: &Cx) -> Result<()> {
        let Statement { label, arguments, loops, used_at, .. } = statement;
        let keep = |it| self.constraints.push(Constraint { used_at, is_clue, ..it });
        Constraint::for_each_stated(&arguments[0], label, loops, cx, keep)
    }

    fn optimize(&mut self, statement: &Statement, sense: Sense, cx: &Cx) -> Result<()> {
        let argument = &statement.arguments[0];
        if !argument.value.is_numeric() {
            return Err(argument.mismatch("an integer", cx));
        }
        self.objective = Some((sense(cx.term(&argument.value)?), statement.span));
        Ok(())
    }
}

impl PuzzleBuilder for Setup {
    fn apply(&mut self, row: usize, statement: Statement, cx: &mut Cx) -> Result<()> {
        (STATEMENTS[row].run)(self, statement, cx)
    }

    fn declare(&mut self, declaration: Declaration, cx: &mut Cx) -> Result<Value> {
        let variables = Rc::get_mut(&mut self.variables).expect("a later run declares no variable");
        variables.declare(&declaration, cx)
    }

    fn stated(&self) -> Option<usize> {
        Some(self.constraints.all.len())
    }

    fn again(&self) -> Option<Box<dyn PuzzleBuilder>> {
        let first = self.first.clone().unwrap_or_else(|| Rc::new(self.constraints.clone()));
        let (variables, constraints) = (Rc::clone(&self.variables), Constraints::like(&first));
        Some(Box::new(Self { variables, constraints, first: Some(first), objective: None }))
    }

    fn restate(&mut self, part: std::ops::Range<usize>) {
        if let Some(first) = &self.first {
            self.constraints.all.extend_from_slice(&first.all[part.clone()]);
            self.constraints.terms.extend_from_slice(&first.terms[part]);
        }
    }

    fn rule_uses(&self, uses: &[LibraryUse], cx: &Cx) -> Option<RuleUses> {
        let stated = super::rule_uses::of(&self.variables, &self.constraints, uses, cx);
        Some(RuleUses { objective: self.objective.map(|objective| objective.1), ..stated })
    }

    fn finish(self: Box<Self>, _heading: Span, cx: &mut Cx) -> Result<Rc<Object>> {
        let puzzle = Puzzle::new(self.variables, self.constraints, self.objective, cx);
        Ok(Object::new(puzzle, cx))
    }
}
