//! Values that depend on variables, against the same expressions on constants.

use crate::in_process::{passes, reports};

/// Checks that the solutions of a condition are the assignments for which it evaluates to true.
#[track_caller]
fn agrees(domains: [&str; 2], condition: &str) {
    let [first, second] = domains;
    for condition in [condition.to_owned(), format!("not ({condition})")] {
        passes(&format!(
            "enum Day {{ Mon, Tue, Wed }}
             let g = [[1, 2], [3, 1]]
             let mixed = [none, 1, \"a\", 2]
             let words = [\"ab\", \"ba\", \"abc\"]
             def holds(a, b) = {condition}
             csp {{
               var x in {first}
               var y in {second}
               require holds(x, y)
               expect solutions == {{{{x: a, y: b}} for a in {first}, b in {second} if holds(a, b)}}
             }}"
        ));
    }
}

#[test]
fn numbers() {
    for condition in [
        "{a, b} == {1, 2}",
        "len({a, b, 2}) == 2",
        "3 in {a, b + 1} | {a + b}",
        "sorted([b, a, 2]) == [1, 2, 3]",
        "index([a, b, 1], 1) == 2",
        "mixed[a] == mixed[b + 1]",
        "mixed[a] != none and is_int(mixed[b])",
        "words[a][1] == words[b][2]",
        "len(words[a]) == b",
        "words[a] + \"c\" == words[b]",
        "[[1], [1, 2], []][a] < [b]",
        "a in [{1}, {2, 3}, {}][b]",
        "sum(n for n in [[1], [1, 2], []][a]) == b",
        "min((a, 1), (b, 0)) == (b, 0)",
        "(if a < b then [a] else [a, b]) == [2, 1]",
        "runs([a == 1, b == 2, a == b]) in [[1], [1, 1]]",
        "len(runs([a == 1, b == 2, a == b])) == max(runs([a > 1, true])) - 1",
        "all_different([(a, b), (b, a), (1, 2)])",
        "all_different(mixed[a], b, none)",
        "get(g, (a, b), 9) == 9",
        "{1: 5, 2: 6, 3: 5}[a] == 4 + b",
        "number([a, b]) % 4 == 0 and product(a, b, 2) > 5",
    ] {
        agrees(["1..3", "1..3"], condition);
    }
}

#[test]
fn strings_and_tuples() {
    for condition in [
        "index(Day, a) < index(Day, b)",
        "a != b and a in [Mon, Wed]",
        "{Mon: 1, Tue: 2, Wed: 1}[a] == len(b) - 2",
        "(a, b) in {(Mon, Tue)}",
        "a == len(b)",
    ] {
        agrees(["Day", "Day"], condition);
    }
    for condition in [
        "g[a] == g[b]",
        "a + (0, 1) == b",
        "b in neighbors(g, a)",
        "sum(g[p] for p in neighbors(g, a)) > g[b] + 2",
        "a < b",
        "threatens(rook, a, b)",
    ] {
        agrees(["cells(g)", "cells(g)"], condition);
    }
    agrees(["mixed", "bool"], "if b then a == none else a in [\"a\", 2]");
}

#[test]
fn an_index_that_falls_outside_makes_the_nearest_condition_false() {
    for (condition, kept) in [
        ("xs[i] != none", "{1, 2}"),
        ("xs[i] != \"a\"", "{1, 2}"),
        ("xs[i] not in {}", "{1, 2}"),
        ("5 in [5, xs[i]]", "{1, 2}"),
        ("[0, xs[i]] < [1, 0]", "{1, 2}"),
        ("[xs[i]] != [1, 2]", "{1, 2}"),
        ("xs[i] * 0 == 0", "{1, 2}"),
        ("not flags[i][1]", "{0, 1, 3}"),
        ("count(flags[i]) == 0", "{1}"),
        ("count(f for f in flags[i]) == 0", "{1}"),
        ("any([flags[i], true])", "{1, 2}"),
        ("len(flags[i]) == 2", "{1, 2}"),
        ("(if i in 1..2 then xs[i] else 0) < 15", "{0, 1, 3}"),
        ("6 // (i - 1) < 9", "{0, 2, 3}"),
    ] {
        passes(&format!(
            "csp {{ let xs = [10, 20]; let flags = [[false, false], [true, false]]
               var i in 0..3; require {condition}; expect possible.i == {kept} }}"
        ));
    }
}

#[test]
fn a_variable_is_refused_where_a_constant_is_needed() {
    for statement in [
        "require 2 in 1..a",
        "require all(true for n in 1..3 if n < a)",
        "if a == 1 {}",
        "require \"{a}\" == \"1\"",
        "ask {(a): 1}",
        "ask a + 1",
    ] {
        reports(&format!("csp {{ var a in 1..3\n{statement} }}"), &["not-constant"]);
    }
    reports(
        "let p = csp { var b in 1..2 }\ncsp { var a in 1..3; require p.assuming(a == 1).unique }",
        &["not-constant"],
    );
    reports("csp { var a in 1..3; require [[1], [2]][a][2] == 1 }", &["index-outside"]);
    reports("csp { var a in 1..10 ** 10; require a * a > 0 }", &["overflow"]);
}
