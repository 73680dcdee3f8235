//! Constraint puzzles: their answers, evidence and diagnostics.

use crate::common::{check, run};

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
    let rivals =
        check(&puzzle(&format!("{LATIN}\nclue givens(x, \"123 / ... / ...\")\nexpect unique")));
    rivals.exits(1).says("more than one solution").says("[2] [3] [1]").says("[3] [1] [2]");
    let conflict = check(&puzzle(&format!(
        "{LATIN}\nclue givens(x, diagram {{\n  1 . .\n  . 2 .\n  1 . .\n}})\nexpect satisfiable"
    )));
    insta::assert_snapshot!(conflict.exits(1).text());
}

#[test]
fn only_pinning_a_part_that_can_differ_draws_a_warning() {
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
    refused("var a, b in 1..2\nask violations({a: 1})", "shapes-differ", "gives `b` no value");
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
