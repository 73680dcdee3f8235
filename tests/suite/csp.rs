//! Constraint puzzles: their answers, evidence and diagnostics.

use crate::common::{Folder, check, run};

const LATIN: &str = "var x[1..3, 1..3] in 1..3
for line in rows(x) + cols(x) { require all_different(line) }";

fn puzzle(body: &str) -> String {
    format!("enum Color {{ red, green, blue }}\ncsp {{\n{body}\n}}\n")
}

/// Every expectation holds, with no warning.
#[track_caller]
fn holds(body: &str) {
    check(&puzzle(body)).exits(0).never_says("warning");
}

#[track_caller]
fn refused(body: &str, code: &str, words: &str) {
    check(&puzzle(body)).exits(2).says(&format!("[{code}]")).says(words);
}

#[test]
fn the_three_knights_are_fit_to_hand_in() {
    let said = run(r#"csp "Three knights" {
  var C[1..3] in 1..3
  require "one to a row": all_different(C)
  for i in 1..3, j in i+1..3 {
    require "knights {i} and {j} at peace": not threatens(knight, (C[i], i), (C[j], j))
  }
  ask relations
  ask graph
  ask ac3
  ask assuming(C[1] == 1).possible
  ask solutions
}"#);
    insta::assert_snapshot!(said.exits(0).stdout);
}

#[test]
fn a_search_is_drawn_as_a_tree() {
    let said = run(&puzzle(
        r#"var hue[["WA", "NT", "SA"]] in Color
require "not blue": hue.SA != blue
require "borders": all_different(hue)
require "rule": hue.WA == red implies hue.NT == green
ask backtrack("none")
ask backtrack("forward")
ask backtrack("ac3", "fewest")"#,
    ));
    insta::assert_snapshot!(said.exits(0).stdout);
}

#[test]
fn wide_constraints_have_arcs_of_their_own() {
    holds(
        r#"var a, b, c in 1..3
require "sum": a + b + c == 8
require "two": a + b > c and a * b != c
require a < b
expect [s.arc for s in ac3.steps][1..4] ==
  [("a", "b"), ("a", "sum"), ("a", "two (part 1)"), ("a", "two (part 2)")]
expect ac3.domains == {a: {2}, b: {3}, c: {3}} and graph.edges == {("a", "b")}"#,
    );
}

#[test]
fn an_equation_between_sets_is_one_constraint() {
    holds("var a, b, c in 1..3\nrequire {a, b, c} == {1, 2}\nexpect len(ac3.steps) == 3");
}

#[test]
fn the_comment_names_values_that_are_in_no_solution() {
    run(&puzzle("var a, b in 1..2\nvar c in 1..3\nrequire all_different(a, b, c)\nask ac3"))
        .says("2 values left are in no solution: c = 1 and c = 2.");
    run(&puzzle("var a, b, c in 1..2\nrequire all_different(a, b, c)\nask ac3"))
        .says("Yet there is no solution");
    run(&puzzle("var a in 1..2\nrequire 1 > 2\nask ac3\nexpect not ac3.consistent"))
        .exits(0)
        .says("`1 > 2` is false whatever the variables are");
}

#[test]
fn variables_are_shaped_and_named_as_declared() {
    holds(
        r#"var s[0..1], hue[[green, red], 1..1] in [blue, red]
var on[{(1, 2)}] in bool
var nothing[1..0] in 1..3
var at in {(1, 2), (3, 4)}
for i in 1..2 { hidden var t in {i} }
expect graph.nodes ==
  ["s[0]", "s[1]", "hue[green, 1]", "hue[red, 1]", "on[1, 2]", "at", "t (i = 1)", "t (i = 2)"]
expect keys(possible) == ["s", "hue", "on", "nothing", "at"] and possible.nothing == []
expect possible.hue == {green: [{blue, red}], red: [{blue, red}]} and possible.on[1, 2] == bool
expect ac3.domains["t (i = 2)"] == {2} and assuming(at[2] > 2).possible.at == {(3, 4)}
expect backtrack("none").solution.s == {0: blue, 1: blue}"#,
    );
}

#[test]
fn each_given_is_a_constraint_of_its_own() {
    holds(&format!(
        r#"{LATIN}
clue givens(x, "120 / 200 / 000") and x[3, 3] > 1
expect spare_clues == {{"x[1, 2] == 2", "x[2, 1] == 2", "givens(x, \"120 / 200 / 000\") and x[3, 3] > 1"}}
expect "x[1, 2] == 2" in violations({{x: [[1, 3, 2], [2, 1, 3], [3, 2, 1]]}})"#
    ));
}

#[test]
fn givens_fit_every_shape_of_variables() {
    holds(
        r#"var row[0..2] in 0..2
var hue[Color] in Color
var on[{(1, 1), (1, 2), (2, 1)}] in bool
var at[1..2] in {(1, 2), (2, 1)}
clue givens(row, "0.2")
clue givens(hue, {red: blue, blue: none})
clue givens(on, diagram {
  1 . #
  0 # #
})
clue givens(at, [none, (2, 1)])
expect values(possible.row) == [{0}, 0..2, {2}] and possible.hue.red == {blue}
expect values(possible.on) == [{true}, bool, {false}] and possible.at[2] == {(2, 1)}"#,
    );
}

#[test]
fn an_objective_narrows_the_solutions_but_not_ac3() {
    holds(
        "var a, b in 0..3
require a + b <= 3
maximize 6 // (a + 1) * b
expect optimum == 18 and solutions == {{a: 0, b: 3}} and unique and possible.b == {3}
expect ac3.domains.b == 0..3 and assuming(a > 3).optimum == none",
    );
    holds(
        r#"var a in 0..1
require a < 1
minimize 1 // a
expect not satisfiable and conflict == {"a < 1", "minimize 1 // a"}"#,
    );
}

#[test]
fn violations_find_values_for_hidden_variables() {
    holds(
        r#"var a in 1..4
hidden var half in 1..2
require "even": a == 2 * half
expect violations({a: 4}) == {} and violations({a: 3}) == {"even"}
expect violations({a: 4, half: 1}) == {"even"}"#,
    );
}

#[test]
fn a_failed_expectation_shows_two_solutions_or_a_conflict() {
    let ambiguous =
        check(&puzzle(&format!("{LATIN}\nclue givens(x, \"123 / ... / ...\")\nexpect unique")));
    ambiguous.exits(1).says("more than one solution").says("[2] [3] [1]").says("[3] [1] [2]");
    let conflict = check(&puzzle(&format!(
        "{LATIN}\nclue givens(x, diagram {{\n  1 . .\n  . 2 .\n  1 . .\n}})\nexpect satisfiable"
    )));
    insta::assert_snapshot!(conflict.exits(1).text());
}

#[test]
fn only_pinning_a_part_that_can_differ_gets_a_warning() {
    let rules = format!("{LATIN}\nclue givens(x, \"123 / ... / ...\")");
    holds(&format!("{rules}\nexpect solution.x[1] == [1, 2, 3] and solution.x[1, 2] == 2"));
    check(&puzzle(&format!("{rules}\nexpect solution.x[2, 1] == 2"))).says("[one-of-several]");
    let two_conflicts =
        "var a in 1..3\nrequire a > 3\nrequire a < 1\nexpect conflict == {\"a > 3\"}";
    check(&puzzle(two_conflicts)).says("[one-of-several]");
}

#[test]
fn a_generated_diagram_can_be_pasted_back() {
    let rules = [
        "var x[1..4, 1..4] in 1..4
for group in rows(x) + cols(x) + boxes(x, 2, 2) { require all_different(group) }",
        "var x[1..4, 1..4] in bool\nfor line in rows(x) + cols(x) { require count(line) == 2 }",
        "var x[1..3, 1..3] in Color\nfor line in rows(x) { require all_different(line) }",
    ];
    for rules in rules {
        let printed = run(&puzzle(&format!("{rules}\nask generate(x, 5)"))).stdout;
        let start = printed.find("diagram {").unwrap();
        let diagram = &printed[start..=start + printed[start..].find('}').unwrap()];
        holds(&format!(
            "{rules}\nclue givens(x, {diagram})\nexpect unique and spare_clues == {{}}"
        ));
    }
}

#[test]
fn generate_gives_none_where_no_grid_can() {
    holds("var x[1..2], other in 1..3\nrequire other != x[1]\nexpect generate(x, 1) == none");
    holds("var x[1..2], other in 1..2\nrequire other <= x[1]\nexpect generate(x, 1)[1] != none");
}

#[test]
fn bad_models_are_refused_at_the_cause() {
    refused("var x[[1, 1]] in 1..2", "bad-index-set", "the index 1 stands twice");
    refused("var x[1..10**6, 1..10**6] in 1..2", "too-large", "");
    refused(
        "var a in 1..2\nif true { var a in 1..3 }",
        "declared-twice",
        "two variables named `a`",
    );
    refused("var a in 1..2\nrequire a", "wrong-type", "true or false");
    refused("var a in Color\nminimize a", "wrong-type", "an integer");
    refused(&format!("{LATIN}\nclue givens(x, \"12 / 21\")"), "shapes-differ", "2 by 2");
    refused(&format!("{LATIN}\nclue givens(x, \"1....4...\")"), "outside-domain", "x[2, 3]");
    refused(
        "var x[1..2] in Color\nclue givens(x, [red, \"pink\"])",
        "outside-domain",
        "x[2] cannot",
    );
    refused("var x[1..2] in 1..2\nask violations({x: {3: 1}})", "shapes-differ", "a list of 2");
    refused("var a in 1..2\nask violations({a: 3})", "outside-domain", "a cannot be 3");
    refused("var a in 1..2\nask relation(a, a)", "not-a-variable", "two different variables");
    refused("var a in 1..2\nask generate([a, a], 1)", "not-a-variable", "a twice");
    refused("var a in 1..2\nask backtrack(\"fast\")", "bad-value", "\"forward\"");
    refused("var x[1..70] in bool\nask solution_count", "overflow", "1180591620717411303424");
}

#[test]
fn too_many_solutions_to_list_is_undecided() {
    check(&puzzle("var x[1..2000] in bool\nexpect len(solutions) > 0"))
        .exits(3)
        .says("[too-many-solutions]");
}

#[test]
fn a_long_search_is_cut_but_counted_in_full() {
    let pigeons = "var hole[1..8] in 1..7\nrequire all_different(hole)";
    run(&puzzle(&format!("{pigeons}\nask backtrack(\"none\")")))
        .exits(0)
        .says("… and 95,700 more assignments, not shown.")
        .says("No solution, after 95900 assignments");
    let compared = "expect backtrack(\"none\") == backtrack(\"none\", \"fewest\")";
    check(&puzzle(&format!("{pigeons}\n{compared}"))).exits(2);
}

#[test]
fn lines_between_points_are_drawn_as_a_lattice() {
    let said = run(&puzzle(
        "let points = {(r, c) for r in 1..2, c in 1..3}
var line[{(p, p + d) for p in points, d in [(0, 1), (1, 0)] if p + d in points}] in bool
require loop(line) and line[(1, 1), (1, 2)]
ask assuming(count(line) == 4).solution
expect unique",
    ));
    said.exits(1).says("┌───┐   ·\n").says("└───┘   ·\n").says("┌────═══┐");
}

const ORDERED: &str = r#"var a, b in 1..3
require "ascending": a < b
for i in 1..2 { clue a + i != b * 5 }"#;

#[test]
fn a_name_that_nothing_has_is_an_error_even_in_an_empty_answer() {
    for (test, words) in [
        (r#""acsending" not in violations({a: 2, b: 1})"#, r#"did you mean "ascending"?"#),
        (r#""acsending" not in violations({a: 1, b: 2})"#, r#"did you mean "ascending"?"#),
        (r#"violations({a: 1, b: 2}) != {"Ascending"}"#, r#"did you mean "ascending"?"#),
        (r#"all(name != "rising" for name in violations({a: 2, b: 1}))"#, "the names are"),
        (r#""a+i != b*5" not in conflict"#, r#"did you mean "a + i != b * 5 (i = 1)"?"#),
        (r#""ascending" not in spare_clues"#, "is a `require`"),
        (r#""A" not in graph.nodes"#, r#"did you mean "a"?"#),
        (r#"("a", "c") not in graph.edges"#, r#"no variable named "c""#),
        (r#"all(step.arc != ("A", "b") for step in ac3.steps)"#, r#"did you mean "a"?"#),
        (r#"backtrack("none").steps[1].variable != "z""#, r#"no variable named "z""#),
        (r#"ac3.verdict != "Solved""#, r#"did you mean "solved"?"#),
        ("solution != {a: 1, bb: 2}", r#"no variable named "bb""#),
    ] {
        refused(&format!("{ORDERED}\nexpect {test}"), "no-such-name", words);
    }
    holds(&format!(
        r#"{ORDERED}
expect "ascending" not in violations({{a: 1, b: 2}}) and "ascending" not in conflict
expect "a + i != b * 5 (i = 2)" in spare_clues and ("b", "a") not in graph.edges"#
    ));
}

#[test]
fn a_misspelt_value_or_key_gets_the_nearest() {
    let hues = "var hue[Color] in Color\nrequire all_different(hue)";
    let wrong = r#"{hue: {red: "Red", green: green, blue: blue}}"#;
    refused(&format!("{hues}\nask violations({wrong})"), "outside-domain", "did you mean `red`?");
    refused(&format!("{hues}\nclue givens(hue, {{red: \"gren\"}})"), "outside-domain", "`green`?");
    refused(&format!("{hues}\nclue givens(hue, {{\"Red\": red}})"), "shapes-differ", "`red`?");
    let gap = "var x[{(1, 1), (1, 2), (2, 1)}] in [\"A\", \"B\"]";
    refused(&format!("{gap}\nclue givens(x, \"A. / .B\")"), "shapes-differ", "no variable x[2, 2]");
    holds(&format!("{gap}\nclue givens(x, \"AB / BX\")\nexpect unique"));
}

#[test]
fn an_answer_needs_something_to_look_at() {
    let code = "nothing-to-examine";
    refused("var a in 1..3\nrequire a > 2\nexpect spare_clues == {}", code, "has no clue");
    refused(&format!("{LATIN}\nclue givens(x, \".../.../...\")\nask spare_clues"), code, "no clue");
    let unconstrained = "var x[1..2] in 1..3\nfor i in [] { require x[i] > 1 }";
    for answer in ["conflict", "violations({x: [1, 1]})", "generate(x, 1)"] {
        refused(&format!("{unconstrained}\nask {answer}"), code, "has no constraint");
    }
    refused("var x[1..0] in 1..3\nexpect unique", code, "no variable and no constraint");
}

#[test]
fn givens_read_a_sudoku_of_digits_and_letters() {
    for symbols in ["0123456789ABCDEF", "123456789ABCDEFG", "123456789abcdefg"] {
        let symbols: Vec<char> = symbols.chars().collect();
        let at = |row: usize, col: usize| symbols[(4 * row + row / 4 + col) % 16];
        let row = |row, gap| {
            let cell = |col| if (row + col) % 5 == 0 { '.' } else { at(row, col) }.to_string();
            (0..16).map(cell).collect::<Vec<_>>().join(gap)
        };
        let quoted = |symbol: &char| format!("\"{symbol}\"");
        let mixed = |it: &char| if it.is_ascii_digit() { it.to_string() } else { quoted(it) };
        for written in [&mixed as &dyn Fn(&char) -> String, &quoted] {
            let domain = symbols.iter().map(written).collect::<Vec<_>>().join(", ");
            let diagram = (0..16).map(|at| row(at, " ") + "\n").collect::<String>();
            let line = (0..16).map(|at| row(at, "")).collect::<String>();
            check(&format!(
                r#"import "std/sudoku"
csp {{
  var x[1..16, 1..16] in [{domain}]
  use sudoku(x)
  let drawn = assuming(givens(x, diagram {{
{diagram}}}))
  expect drawn.unique and drawn.solution.x[1, 1] == {} and drawn.solution.x[1, 11] == {}
  expect assuming(givens(x, "{line}")).solution == drawn.solution
}}"#,
                written(&symbols[0]),
                written(&symbols[10]),
            ))
            .exits(0);
        }
    }
}

/// The search nodes that a passing puzzle takes, which unlike time are the same on every machine.
fn nodes(body: &str) -> u64 {
    let said = Folder::with([("spec.puz", &*puzzle(body))]).puz(&["check", "--stats", "spec.puz"]);
    let text = said.exits(0).text();
    let number = text.split(" node").next().unwrap().rsplit(' ').next().unwrap();
    number.replace(',', "").parse().unwrap()
}

#[test]
fn a_long_chain_takes_a_few_searches_and_not_one_for_each_link() {
    let chain = |link| format!("var x[1..400] in 1..3\nfor i in 2..400 {{ {link} }}");
    let (unequal, equal) = (chain("clue x[i] != x[i - 1]"), chain("require x[i] == x[i - 1]"));
    for body in [
        format!("{unequal}\nexpect possible.x == [1..3 for i in 1..400]"),
        format!("{unequal}\nexpect spare_clues == {{}}"),
        format!("{equal}\nfor i in 1..400 {{ clue x[i] == 2 }}\nexpect len(spare_clues) == 400"),
        format!("{equal}\nrequire x[1] == 1\nrequire x[400] == 2\nexpect len(conflict) == 401"),
    ] {
        assert!(nodes(&body) < 20 * 400, "{body}");
    }
}

#[test]
fn a_large_grid_is_connected_however_rarely_that_is_checked() {
    let grid = "var on[1..33, 1..33] in bool\nrequire connected(on) and on[1, 1] and on[33, 33]";
    holds(&format!(
        "{grid}
for c in 1..32 {{ require not on[17, c] }}
expect satisfiable and not assuming(not on[17, 33]).satisfiable
expect assuming(count(flatten(on)) == 1056).satisfiable
expect not assuming(count(flatten(on)) == 1058).satisfiable"
    ));
}

#[test]
fn queens_are_placed_on_a_board_wider_than_a_word() {
    holds(
        "var q[1..70] in 1..70
for slope in -1..1 { require all_different(q[i] + slope * i for i in 1..70) }
expect satisfiable",
    );
}

#[test]
fn pigeons_are_counted_not_searched() {
    holds(
        "var hole[1..30] in 1..29
for (a, b) in pairs(hole) { require a != b }
expect not satisfiable",
    );
}

#[test]
fn a_wide_objective_is_not_improved_step_by_step() {
    holds(
        "var a, b in 1..10**9
require 3 * a + b <= 10**9
maximize a
expect optimum == 333333333 and solution == {a: 333333333, b: 1}",
    );
}

#[test]
fn a_wide_product_is_factored() {
    holds(
        "var a, b in 2..10**9
require a * b == 1009 * 999983 and a < b
expect solutions == {{a: 1009, b: 999983}}",
    );
}

#[test]
fn inequalities_over_a_billion_values_are_revised_exactly() {
    holds(
        "let n = 10**9
var a, b, c in 1..n
require a > 5 and a - b < 0 and a + b - c <= 0
expect ac3.domains == {a: 6..n - 7, b: 7..n - 6, c: 13..n}
expect possible == {a: 6..n // 2 - 1, b: 7..n - 6, c: 13..n}",
    );
}

#[test]
fn a_long_sum_wakes_before_its_slack_runs_out() {
    // A count checks none of its solutions, so one that got past the sum would show.
    holds(
        "var on[1..1030] in bool
for i in 2..1030 { require on[i] implies on[i - 1] }
require 300 <= count(on) <= 310
expect solution_count == 11",
    );
    holds(
        "var x[1..1030] in 0..2
for i in 2..1030 { require x[i] >= x[i - 1] }
require sum(x) == 40
expect solution_count == 21",
    );
}
