//! The table of a constraint puzzle's answers.

use std::rc::Rc;

use super::constraint::Constraint;
use super::layout::layout;
use super::puzzle::Puzzle;
use super::{
    ac3, attempt, backtrack, conflicts, deductions, generate, graph, min_conflicts, show, solutions,
};
use crate::eval::{Answer, Call, Cx, Detail, Loops, Member, Object, Result, Subject, Value};
use crate::outcome::{Exhibit, constraints::Layout};

const MAX_VARIABLES_PICTURED: usize = 40;

impl Subject for Puzzle {
    const NAME: &'static str = "csp";
    const IS_PUZZLE: bool = true;
    const MEMBERS: &'static [Member<Self>] = ANSWERS;

    fn exhibits(&self, cx: &mut Cx) -> Result<Vec<Exhibit>> {
        let picture = (cx.host.detail() == Detail::Pictures).then(|| picture(self, cx)).flatten();
        Ok(show::set_up(self, cx).into_iter().chain(picture).collect())
    }

    fn illustrate(&self, value: &Value, cx: &Cx) -> Vec<Exhibit> {
        show::grid(self, value, cx).into_iter().collect()
    }
}

/// The puzzle's grid solved, or else its graph.
fn picture(puzzle: &Puzzle, cx: &Cx) -> Option<Exhibit> {
    if cx.host.wants_keys() {
        return Some(show::key(puzzle, cx));
    }
    let mut layouts = puzzle.variables.visible().map(|array| layout(puzzle, array, cx).0);
    if (!puzzle.layers.is_empty() || layouts.any(|layout| matches!(layout, Layout::Grid { .. })))
        && let Ok([first, rest @ ..]) = puzzle.first_two(&cx.budget.limited(show::PICTURE_NODES))
    {
        let caption = rest.iter().map(|_| show::ONE_OF_SEVERAL.to_owned()).collect();
        return Some(show::solutions(puzzle, &[first], caption, cx));
    }
    puzzle.layers.is_empty().then_some(())?;
    let variables: usize = puzzle.variables.arrays.iter().map(|array| array.ids.len()).sum();
    (1..=MAX_VARIABLES_PICTURED).contains(&variables).then_some(())?;
    graph::exhibit(puzzle, cx).ok().map(Exhibit::ConstraintGraph)
}

/// Givens count as clues here too, so that `spare_clues` can check a generated grid.
fn assuming(puzzle: &Puzzle, call: &Call, cx: &Cx) -> Result<Answer> {
    let mut constraints = puzzle.constraints.clone();
    let keep = |it: Constraint| {
        constraints.push(Constraint { is_clue: it.is_given, is_assumed: true, ..it });
    };
    Constraint::for_each_stated(&call[0], None, Loops::default(), cx, keep)?;
    let narrower = Puzzle::new(Rc::clone(&puzzle.variables), constraints, puzzle.objective, cx);
    Ok(Answer::new(Object::new(narrower.drawn_as(puzzle.layers.clone()), cx)))
}

const ANSWERS: &[Member<Puzzle>] = &[
    Member::new(
        "satisfiable",
        "Whether there is a solution.",
        "csp {\n  var a, b, c in 1..2\n  require all_different(a, b, c)\n  expect not satisfiable\n}",
        |puzzle, _, cx| solutions::satisfiable(puzzle, cx),
    ),
    Member::new(
        "unique",
        "Whether there is exactly one solution.",
        "csp {\n  var a, b in 1..2\n  require a < b\n  expect unique\n}",
        |puzzle, _, cx| solutions::unique(puzzle, cx),
    ),
    Member::new(
        "solution_count",
        "How many solutions there are. None of them is stored.",
        "csp {\n  var x[1..4] in 1..4\n  require all_different(x)\n  expect solution_count == 24\n}",
        |puzzle, _, cx| solutions::solution_count(puzzle, cx),
    ),
    Member::new(
        "optimum",
        "The best value of what `minimize` or `maximize` names, or `none` if there is no solution.",
        "csp {\n  var a, b in 0..9\n  require a + b == 7\n  maximize a * b\n  expect optimum == 12\n}",
        |puzzle, _, cx| solutions::optimum(puzzle, cx),
    ),
    Member::new(
        "solution",
        "One solution, as a map from the visible variables' names to their values, or `none`.",
        "csp {\n  var x[1..3] in 1..3\n  require x[1] > x[2] > x[3]\n  expect solution == {x: [3, 2, 1]}\n}",
        |puzzle, _, cx| solutions::solution(puzzle, cx),
    ),
    Member::new(
        "solutions",
        "The set of all solutions.",
        "csp {\n  var a in -3..3\n  require a * a == 4\n  expect solutions == {{a: -2}, {a: 2}}\n}",
        |puzzle, _, cx| solutions::solutions(puzzle, cx),
    ),
    Member::new(
        "assuming(condition)",
        "This puzzle with one more constraint.",
        "csp {\n  var a, b in 1..3\n  require a < b\n  expect assuming(a == 2).solution == {a: 2, b: 3}\n}",
        |puzzle, call, cx| assuming(puzzle, call, cx),
    ),
    Member::new(
        "violations(assignment)",
        "The names of the constraints that these values break. Of a partial assignment, those that can no longer hold.",
        "csp {\n  var a, b in 1..3\n  require a < b\n  require \"odd\": b % 2 == 1\n  expect violations({a: 3, b: 2}) == {\"a < b\", \"odd\"}\n}",
        |puzzle, call, cx| conflicts::violations(puzzle, &call[0], cx),
    ),
    Member::new(
        "grade(answer)",
        "A `.verdict` and a `.reason` for whatever a student wrote as a solution.",
        "csp {\n  var a, b in 1..3\n  require a < b\n  expect grade(\"a = 1, b = 3\").verdict == \"best\"\n}",
        |puzzle, call, cx| attempt::grade(puzzle, &call[0], cx),
    ),
    Member::new(
        "possible",
        "Shaped like a solution: the set of values that each variable takes in some solution.",
        "csp {\n  var a, b in 1..3\n  require a < b\n  expect possible == {a: {1, 2}, b: {2, 3}}\n}",
        |puzzle, _, cx| solutions::possible(puzzle, cx),
    ),
    Member::new(
        "relation(a, b)",
        "The pairs of declared values that the constraints on just these two variables allow.",
        "csp {\n  var a, b in 1..3\n  require a < b\n  require a + b != 4\n  expect relation(a, b) == {(1, 2), (2, 3)}\n}",
        |puzzle, call, cx| graph::relation(puzzle, call, cx),
    ),
    Member::new(
        "relations",
        "A map from each edge of the constraint graph to its relation.",
        "csp {\n  var a, b in 1..2\n  require a != b\n  expect relations == {(\"a\", \"b\"): {(1, 2), (2, 1)}}\n}",
        |puzzle, _, cx| graph::relations(puzzle, cx),
    ),
    Member::new(
        "graph",
        "The constraint graph: `.nodes` and `.edges`.",
        "csp {\n  var a, b, c in 1..3\n  require a < b < c\n  expect graph.edges == {(\"a\", \"b\"), (\"b\", \"c\")}\n}",
        |puzzle, _, cx| Ok(graph::graph(puzzle, cx)),
    ),
    Member::new(
        "ac3",
        "A run of AC-3 as it is taught: `.consistent`, `.domains`, `.steps` and `.verdict`.",
        "csp {\n  var a, b, c in 1..3\n  require a < b < c\n  expect ac3.verdict == \"solved\"\n}",
        |puzzle, call, cx| ac3::ac3(puzzle, call, cx),
    ),
    Member::new(
        "backtrack(inference, order?, values?)",
        "Backtracking search as it is taught, up to its first solution: `.solution`, `.assignments`, `.dead_ends`, `.backtracks` and `.steps`. The inference is \"none\", \"forward\" or \"ac3\", the order \"declared\", \"fewest\", \"degree\" or a list of variables, and that of the values \"listed\" or \"least_constraining\".",
        "csp {\n  var q[1..4] in 1..4\n  for slope in -1..1 { require all_different(q[i] + slope * i for i in 1..4) }\n  expect backtrack(\"none\").assignments == 26\n  expect backtrack(\"forward\", \"declared\").assignments == 8\n}",
        |puzzle, call, cx| backtrack::backtrack(puzzle, call, cx),
    ),
    Member::new(
        "min_conflicts(seed, options?)",
        "Local search by min-conflicts as it is taught: `.start`, `.steps` and `.solution`. The options are a `start` and a `limit` on the steps.",
        "csp {\n  var a, b in 1..2\n  require a != b\n  expect len(min_conflicts(1, {start: {a: 1, b: 1}}).steps) == 1\n}",
        |puzzle, call, cx| min_conflicts::min_conflicts(puzzle, call, cx),
    ),
    Member::new(
        "conflict",
        "The names of a minimal set of constraints that cannot hold together; `{}` if there is a solution.",
        "csp {\n  var a, b in 1..3\n  require a < b\n  require a != 2\n  require b < a\n  expect conflict == {\"a < b\", \"b < a\"}\n}",
        |puzzle, _, cx| conflicts::conflict(puzzle, cx),
    ),
    Member::new(
        "spare_clues",
        "The names of the clues each of which could go alone without changing the solutions. The puzzle must have a clue.",
        "csp {\n  var a in 1..9\n  clue a > 7\n  clue a > 3\n  expect spare_clues == {\"a > 3\"}\n}",
        |puzzle, _, cx| conflicts::spare_clues(puzzle, cx),
    ),
    Member::new(
        "deductions",
        "The steps from the clues to all that they force, the simplest first. Each has `.places`, `.removes`, `.text`, and `.because`: a minimal set of constraints that force it.",
        "csp {\n  var a, b in 1..3\n  require \"last\": a == 3\n  require \"next\": b == a - 1\n  expect [step.because for step in deductions] == [{\"last\"}, {\"next\"}]\n}",
        |puzzle, _, cx| deductions::deductions(puzzle, cx),
    ),
    Member::new(
        "hint",
        "The first of the `deductions`, or `none`. Under `assuming`, it starts from what is assumed of single variables.",
        "csp {\n  var a, b in 1..3\n  require \"next\": b == a + 1\n  expect assuming(a == 1).hint.places == {b: 2}\n}",
        |puzzle, _, cx| deductions::hint(puzzle, cx),
    ),
    Member::new(
        "difficulty",
        "How hard the `deductions` are, as a whole number from 0; `none` unless there is exactly one solution.",
        "csp {\n  var a, b in 1..2\n  require a < b\n  expect difficulty < 10\n}",
        |puzzle, _, cx| deductions::difficulty(puzzle, cx),
    ),
    Member::new(
        "random_solution(seed, wishes...?)",
        "A solution that the seed decides; `none` if there is none. A wish gives values for some variables, and as many are granted as can be, the earlier wishes first.",
        "csp {\n  var x[1..3] in 1..3\n  require all_different(x)\n  expect random_solution(7, {x: {2: 3}}, {x: [3, 1, 1]}).x == [2, 3, 1]\n}",
        |puzzle, call, cx| super::random_solution::answer(puzzle, call, cx),
    ),
    Member::new(
        "generate(grid, seed, options?)",
        "A grid for `givens` that leaves exactly one solution; `none` if no grid can. It has no spare given, unless the options ask for a `symmetry` or a range of `difficulty`.",
        "csp {\n  var x[1..3, 1..3] in 1..3\n  for line in rows(x) + cols(x) { require all_different(line) }\n  expect assuming(givens(x, generate(x, 1))).unique\n}",
        |puzzle, call, cx| generate::generate(puzzle, call, cx),
    ),
];
