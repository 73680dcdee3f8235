//! The statements that every kind of puzzle shares, described as built-ins are.

use crate::eval::Signature;

pub const KEYWORDS: &[Signature] = &[
    Signature::new(
        "ask value",
        "Shows a value. A label may come first.",
        "ask \"squares\": [n * n for n in 1..5]",
    ),
    Signature::new(
        "expect condition",
        "States what must be true; if it is not, puz shows why and exits 1. A label may come first.",
        "expect \"a right triangle\": 3 ** 2 + 4 ** 2 == 5 ** 2",
    ),
    Signature::new(
        "let name = value",
        "Names a value or a puzzle, or unpacks a tuple.",
        "let (row, col) = (3, 1)\nexpect row > col",
    ),
    Signature::new(
        "param name = default",
        "A `let` that `-D name=value` or `--params` overrides.",
        "param n = 8\nexpect n > 0",
    ),
    Signature::new(
        "def name(parameters) = value",
        "A function. It is defined before its use, and cannot call itself.",
        "def double(n) = 2 * n\nexpect double(4) == 8",
    ),
    Signature::new(
        "rule name(parameters) { statements }",
        "Names a block of statements, for `use` to run.",
        RULE,
    ),
    Signature::new("use name(arguments)", "Runs the statements of a `rule`.", RULE),
    Signature::new(
        "enum Name { words }",
        "Binds each word to the string of its own spelling, and the name to their list.",
        "enum Color { red, green }\nexpect Color == [\"red\", \"green\"]",
    ),
    Signature::new(
        "piece name = \"moves\" as \"letter\"",
        "A chess piece, by its moves in Betza notation. The letter, for diagrams, may be left out.",
        "piece amazon = \"QN\" as \"A\"\nexpect threatens(amazon, (1, 1), (2, 3))",
    ),
    Signature::new(
        "import \"path\"",
        "Takes another file's top-level `let`, `def`, `rule`, `enum` and `piece`, and runs none of its questions.",
        "",
    ),
    Signature::new(
        "text string",
        "A paragraph for the reader, in a puzzle or between puzzles. The students' copy shows it.",
        "let n = 4\ntext \"Place {n} queens so that none attacks another.\"",
    ),
    Signature::new(
        "for name in collection { statements }",
        "Repeats statements, whole puzzles too. Clauses chain with commas, and each may have an `if`.",
        "for a in 1..3, b in 1..3 if a < b { expect b - a > 0 }",
    ),
    Signature::new(
        "if condition { statements } else { statements }",
        "Chooses statements by a constant. For a value, write `if c then a else b`.",
        "let n = 3\nif n > 2 { expect n != 1 } else { expect n < 3 }",
    ),
    Signature::new(
        "diagram { rows }",
        "A list of rows of cells, top row first, made for pasting into. `.`, `_` and `*` are `none`.",
        "let grid = diagram {\n  1 2\n  . x\n}\nexpect grid == [[1, 2], [none, \"x\"]]",
    ),
];

const RULE: &str = "rule even(n) { expect n % 2 == 0 }\nuse even(4)";
