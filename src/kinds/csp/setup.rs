//! The set-up statements: `var`, `require`, `clue`, `minimize`, `maximize` and `draw`.

use std::ops::Range;
use std::rc::Rc;

use super::constraint::{Constraint, Constraints};
use super::puzzle::Puzzle;
use super::variables::Variables;
use crate::engines::csp::Objective;
use crate::eval::{Cx, Object, Result, Value};
use crate::kinds::{Declaration, LibraryUse, PuzzleBuilder, SetupRow, Statement, draw::Layer};
use crate::model::TermId;
use crate::outcome::Span;
use crate::outcome::rules::RuleUses;

#[derive(Default)]
pub struct Setup {
    variables: Rc<Variables>,
    stated: Stated,
    /// What the puzzle's first run stated, if this is a later one.
    first: Option<Rc<Stated>>,
    objective: Option<(Objective, Span)>,
}

#[derive(Clone, Default)]
struct Stated {
    constraints: Constraints,
    /// Each with its place among the constraints and the layers together.
    layers: Vec<(usize, Rc<Layer>)>,
}

impl Stated {
    fn len(&self) -> usize {
        self.constraints.all.len() + self.layers.len()
    }

    /// Which of the constraints, and which of the layers, a part of them all is.
    fn split(&self, part: &Range<usize>) -> (Range<usize>, Range<usize>) {
        let layers_before = |at| self.layers.partition_point(|layer| layer.0 < at);
        let (start, end) = (layers_before(part.start), layers_before(part.end));
        (part.start - start..part.end - end, start..end)
    }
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
    SetupRow::<Setup>::new(
        "draw styles shape(places)",
        "Says how the puzzle looks. What depends on a variable belongs to the solution, and the rest to the puzzle. It changes no answer.",
        "csp {\n  var x[1..2, 1..2] in bool\n  draw grid(x)\n  draw shade(x)\n  draw small white circle((1, 2))\n}",
        // A `draw` has a syntax of its own, and arrives at `draw`.
        |_, _, _| Ok(()),
    ),
];

impl Setup {
    fn constrain(&mut self, statement: Statement, is_clue: bool, cx: &Cx) -> Result<()> {
        let Statement { label, arguments, loops, used_at, .. } = statement;
        let keep = |it| self.stated.constraints.push(Constraint { used_at, is_clue, ..it });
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

    fn draw(&mut self, layer: Layer) {
        self.stated.layers.push((self.stated.len(), Rc::new(layer)));
    }

    fn stated(&self) -> Option<usize> {
        Some(self.stated.len())
    }

    fn again(&self) -> Option<Box<dyn PuzzleBuilder>> {
        let first = self.first.clone().unwrap_or_else(|| Rc::new(self.stated.clone()));
        let stated =
            Stated { constraints: Constraints::like(&first.constraints), layers: Vec::new() };
        let variables = Rc::clone(&self.variables);
        Some(Box::new(Self { variables, stated, first: Some(first), objective: None }))
    }

    fn restate(&mut self, part: Range<usize>) {
        let Some(first) = &self.first else { return };
        let (Stated { constraints, layers }, (own, drawn)) = (&mut self.stated, first.split(&part));
        constraints.all.extend_from_slice(&first.constraints.all[own.clone()]);
        constraints.terms.extend_from_slice(&first.constraints.terms[own]);
        layers.extend_from_slice(&first.layers[drawn]);
    }

    fn rule_uses(&self, uses: &[LibraryUse], cx: &Cx) -> Option<RuleUses> {
        let uses = uses.iter().map(|used| (used, self.stated.split(&used.stated).0));
        let stated = super::rule_uses::of(&self.variables, &self.stated.constraints, uses, cx);
        Some(RuleUses { objective: self.objective.map(|objective| objective.1), ..stated })
    }

    fn finish(self: Box<Self>, _heading: Span, cx: &mut Cx) -> Result<Rc<Object>> {
        let Stated { constraints, layers } = self.stated;
        let puzzle = Puzzle::new(self.variables, constraints, self.objective, cx);
        Ok(Object::new(puzzle.drawn_as(layers.into_iter().map(|it| it.1).collect()), cx))
    }
}
