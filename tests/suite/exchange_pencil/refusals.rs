//! An exported puzzle is the same puzzle, or there is none.

use super::export;
use crate::common::Folder;

const SUDOKU: &str = "var x[1..4, 1..4] in 1..4 use sudoku(x)";

fn refused(body: &str, format: &str, words: &str) {
    let modules =
        ["more_variants", "nurikabe", "minesweeper", "star_battle", "nonogram", "futoshiki"];
    let imports: String = modules.iter().flat_map(|it| ["import \"std/", it, "\"\n"]).collect();
    let said = export(&format!("{imports}csp {{ {body} }}"), format);
    let text =
        said.exits(2).says("cannot-export").text().split_whitespace().collect::<Vec<_>>().join(" ");
    assert!(text.contains(words) && said.stdout.is_empty(), "{body}: {text}");
}

#[test]
fn whatever_is_left_over_is_named() {
    for format in ["puzzlink", "fpuzzles", "sdm"] {
        for (more, words) in [
            ("require \"corner\": x[1, 1] < x[4, 4]", "`corner`"),
            ("clue givens(x, \"1.../..../..../....\") and x[2, 2] != 3", "the constraint"),
            ("clue x[1, 1] == 1 clue x[1, 1] == 2", "the given `x[1, 1] == 2`"),
            ("require false", "`false`"),
            ("maximize x[1, 1]", "an objective"),
            ("var spare in bool", "the variable `spare`"),
            ("use odd(cols(x), [(1, 2)])", "`odd`"),
        ] {
            refused(&format!("{SUDOKU} {more}"), format, words);
        }
        refused("var x[1..4, 1..4] in 0..3 use sudoku(x)", format, "1..4");
        refused("hidden var x[1..4, 1..4] in 1..4 use sudoku(x)", format, "visible");
    }
}

#[test]
fn each_format_has_its_own_gaps() {
    let (grid, pair) = ("[1..2, 1..2]", "[((1, 1), (1, 2))]");
    for (body, format, words) in [
        (format!("{SUDOKU} use anti_king(x)"), "puzzlink", "`anti_king`"),
        (
            format!("{SUDOKU} use non_consecutive(x) use kropki(x, [], {pair})"),
            "fpuzzles",
            "negative",
        ),
        (
            format!("{SUDOKU} use minimum(x, [(1, 1)]) use minimum(x, [(1, 2)])"),
            "fpuzzles",
            "second use",
        ),
        (
            format!("{SUDOKU} use arrow(x, [(1, 2), (1, 1)], [(2, 1)])"),
            "fpuzzles",
            "from the right",
        ),
        (
            "var x[1..6, 1..6] in 1..6 use sudoku_with_boxes(x, 3, 2)".to_owned(),
            "sdk",
            "boxes of 3 by 2",
        ),
        (format!("var s{grid} in {{true}} use nonogram(s, [2, 2], [2, 2])"), "non", "bool"),
        (
            format!("var s{grid} in bool use nonogram(s, [1, none], [1, 1])"),
            "non",
            "without a clue",
        ),
        (
            format!("var s{grid} in bool use minesweeper(s, diagram {{ F. / .. }})"),
            "puzzlink",
            "`F`",
        ),
        (
            format!("var s{grid} in bool use nurikabe(s, diagram {{ 1. / .. }}) clue s[2, 2]"),
            "puzzlink",
            "s[2, 2]",
        ),
        (
            format!("var s{grid} in bool use star_battle(s, diagram {{ A. / BB }}, 1)"),
            "puzzlink",
            "blocked",
        ),
        (
            format!("var x{grid} in 1..2 use futoshiki(x, diagram {{ 1._ / ... / _._ }})"),
            "puzzlink",
            "the given 1",
        ),
        (
            "var a, b in bool use nonogram([[a, b], [b, a]], [1, 1], [1, 1])".to_owned(),
            "non",
            "used once",
        ),
    ] {
        refused(&body, format, words);
    }
}

#[test]
fn a_rule_of_ones_own_is_not_the_librarys() {
    let own = "rule sudoku(x) { require x[1, 1] != x[1, 2] }\n";
    let puzzle = format!("csp {{ {SUDOKU} }}");
    export(&format!("import \"std/sudoku\"\n{own}{puzzle}"), "sdm")
        .exits(2)
        .says("none of the library");
    let folder = Folder::with([
        ("std/sudoku", own),
        ("a.puz", &format!("import \"./std/sudoku\"\n{puzzle}")),
    ]);
    folder.puz(&["export", "a.puz", "--format", "sdm"]).exits(2);
}

#[test]
fn arguments_are_evaluated_and_no_question_is_run() {
    let spec = "import \"std/sudoku\"
        rule mine(g, n) { use sudoku(g) require len(g) == 4 clue g[n, n] == n }
        for n in 1..3 { csp { var g[1..4, 1..4] in 1..4 use mine(g, n) hidden var spare in bool ask [][1] } }
        let kept = csp { var g[1..4, 1..4] in 1..4 use mine(g, 4) }";
    let lines = "1...............\n.....2..........\n..........3.....\n...............4\n";
    assert_eq!(export(spec, "sdm").exits(0).stdout, lines);
}
