//! Codes about constraint puzzles.

codes! {
    BAD_INDEX_SET = "bad-index-set",
        "Each dimension of a `var` is a set or list of distinct constants, such as `1..9` or an enum.",
        "csp {\n  var row[8] in 1..8\n}";
    OUTSIDE_DOMAIN = "outside-domain",
        "A given, or an assignment handed to `violations`, has a value that its variable was not declared to take. It is most likely a typing mistake.",
        "csp {\n  var x[1..2, 1..2] in 1..2\n  clue givens(x, diagram {\n    1 .\n    . 3\n  })\n}";
    SHAPES_DIFFER = "shapes-differ",
        "The grid handed to `givens`, or the assignment handed to `violations`, is not shaped like the variables.",
        "csp {\n  var x[1..2, 1..3] in 1..3\n  clue givens(x, [[1, 2], [2, 1]])\n}";
    NOT_A_VARIABLE = "not-a-variable",
        "`relation` and `generate` take variables as they were declared, each once, and not constants or expressions over variables.",
        "csp {\n  var a, b in 1..3\n  ask relation(a, b + 1)\n}";
    CANNOT_DRAW = "cannot-draw",
        "A `draw` has a word that is no shape, a style that its shape does not take, or a place that is no `(row, col)`. `puz explain draw` lists the shapes.",
        "csp {\n  var x[1..2, 1..2] in bool\n  draw smal circle(x)\n}";
    NO_OBJECTIVE = "no-objective",
        "`optimum` is the best value of what the puzzle's `minimize` or `maximize` names, and this puzzle has neither.",
        "csp {\n  var a in 1..3\n  ask optimum\n}";
    NO_SUCH_NAME = "no-such-name",
        "A string was compared with the names in an answer, such as `violations` or `graph.nodes`, or looked for among them, and nothing has that name. The result would be the same whatever the answer was.",
        "csp {\n  var a, b in 1..3\n  require \"ascending\": a < b\n  expect \"acsending\" not in violations({a: 2, b: 1})\n}";
    NOTHING_TO_EXAMINE = "nothing-to-examine",
        "`spare_clues` needs a `clue`, `conflict`, `violations` and `generate` need a constraint, and `satisfiable`, `unique` and `solution_count` need a variable or a constraint. Without one the answer would say nothing about the puzzle.",
        "csp {\n  var a in 1..3\n  require a > 2\n  expect spare_clues == {}\n}";
    TOO_MUCH_WORK: Undecided = "too-much-work",
        "`ac3` and `backtrack` remove exactly the values that have no support. For this constraint, over these domains, that is too much work, so the answer is undecided. The solver's answers, such as `solution`, are not affected.",
        "csp {\n  var a, b in 1..10 ** 9\n  require a == 2 * b\n  ask ac3.verdict\n}";
    TOO_MANY_SOLUTIONS: Undecided = "too-many-solutions",
        "There are more solutions than one value can hold, so `solutions` is undecided. `solution_count` and `possible` store none of them.",
        "";
}
