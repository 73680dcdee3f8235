//! The orders of `backtrack`, `min_conflicts`, and what an edge of the constraint graph is called.

use crate::common::{check, run};

const AUSTRALIA: &str = "enum Region { WA, NT, Q, NSW, V, SA, T }  enum Color { blue, green, red }
    csp { var hue[Region] in Color
      for (a, b) in [(WA, NT), (WA, SA), (NT, SA), (NT, Q), (SA, Q), (SA, NSW), (SA, V), (Q, NSW), (NSW, V)] {
        require hue[a] != hue[b] }";

#[test]
fn the_orders_are_those_of_the_textbook() {
    check(&format!(
        r#"{AUSTRALIA}
           def order(run) = [step.variable for step in run.steps]
           expect order(backtrack("forward", "degree")) == ["hue[{{r}}]" for r in [SA, NT, Q, NSW, WA, V, T]]
           expect order(backtrack("ac3", [hue[T], hue[V]]))[1..3] == ["hue[T]", "hue[V]", "hue[WA]"]
           expect order(backtrack("ac3", hue)) == order(backtrack("ac3"))
           let red_first = assuming(hue[WA] == red)
           expect red_first.backtrack("forward", "declared", "least_constraining").dead_ends == 0 }}"#
    ))
    .exits(0);
    check(&format!("{AUSTRALIA} ask backtrack(\"none\", [hue[T], 3]) }}"))
        .exits(2)
        .says("not-a-variable");
}

#[test]
fn min_conflicts_shows_each_repair_and_claims_nothing_when_it_gives_up() {
    run(&format!(
        "{AUSTRALIA} ask min_conflicts(1, {{start: {{hue: {{r: red for r in Region}}}}}}) }}"
    ))
    .exits(0)
    .says("The start has 9 conflicts")
    .says("A solution after");
    run("csp { var a, b, c in 1..2  require all_different(a, b, c)  ask min_conflicts(1, {limit: 5}) }")
        .says("Given up after 5 steps. That does not show");
}

#[test]
fn an_edge_shows_its_own_part_of_a_constraint() {
    let said = run(r#"csp { var A, B, C in 1..5  var p, q in ["x", "y"]
        require A < B < C and A != 2
        require abs(A - C) > 1 and (p == "x" or B % 2 == 0) and p != q
        require "whole": A + 1 != B and A + 2 != B
        ask graph  ask backtrack("none") }"#);
    for line in [
        "A alone  A != 2\n",
        "A — B    A < B; whole\n",
        "A — C    abs(A - C) > 1\n",
        "B — C    B < C\n",
        "B — p    p == \"x\" or B % 2 == 0\n",
        "p — q    p != q\n",
        "clashes with A under A < B\n",
    ] {
        said.says(line);
    }
}
