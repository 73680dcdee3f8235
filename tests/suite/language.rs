//! Statements, scopes and values.

use crate::in_process::{codes, passes, reports};
use puzspec::{Spec, Verdict};

#[test]
fn operators_follow_python() {
    passes(
        "expect -2 ** 2 == -4 and 2 ** 3 ** 2 == 512 and 10 - 3 - 2 == 5
         expect (-7 // 2, -7 % 2, 7 % -2, 7 // -2) == (-4, 1, -1, -4)
         expect (-1) ** 1000001 == -1 and 0 ** 0 == 1
         expect false implies 1 // 0 == 0
         expect not (false and 1 // 0 == 0) and not 2 < 1 < 1 // 0
         expect true + true == 2 and true == 1 and {true, 1} == {1}
         expect \"b\" in \"abc\" and \"a\" != 1 and [1] != none
         expect [1] < [1, 0] < [2] and (1, 2) + (0, 1) == [1, 3]
         expect {a: 1, b: 2} == {b: 2, a: 1} and len({{a: 1, b: 2}, {b: 2, a: 1}}) == 1
         expect sorted([{2}, {1, 3}, {1}, {}, {1, 2}]) == [{}, {1}, {1, 2}, {1, 3}, {2}]",
    );
}

#[test]
fn wide_ranges_are_never_listed() {
    passes(
        "let wide = 1..10 ** 15
         expect len(wide - {5}) == 10 ** 15 - 1 and 10 ** 14 in wide and max(wide) == 10 ** 15
         expect wide & (-5..3) == {1, 2, 3} and wide != 1..10 ** 15 + 1
         ask wide",
    );
}

#[test]
fn a_long_list_sorts_as_a_short_one_does() {
    passes("expect sorted(n * 7919 % 150001 for n in 1..150000) == list(1..150000)");
}

#[test]
fn indexes_take_items_slices_and_keys() {
    passes(
        "let g = [[1, 2, 3], [4, 5, 6]]
         expect g[1..2, 3] == [3, 6] and g[2, 2..3] == [5, 6] and g[2..1] == []
         expect {(1, 2): 7}[1, 2] == 7 and {1: {2: 8}}[1, 2] == 8
         expect \"héllo\"[2] == \"é\" and \"hello\"[2..4] == \"ell\"
         expect get({a: 1}, \"b\", 0) == 0 and get(g, (3, 1), none) == none
         expect neighbors({(1, 1): 0, (1, 2): 0}, (1, 1)) == {(1, 2)}
         expect ray(g, (1, 0), (0, 1)) == [(1, 1), (1, 2), (1, 3)]",
    );
}

#[test]
fn what_could_pass_by_accident_is_refused() {
    for (text, code) in [
        ("expect {1} != [1]", "never-equal"),
        ("expect [[1]] != [{1}]", "never-equal"),
        ("expect {(1, 1)} != {\"a1\"}", "never-equal"),
        ("expect \"a1\" not in {(1, 1)}", "never-equal"),
        ("expect 3 not in [[3]]", "never-equal"),
        ("expect {:} != {}", "never-equal"),
        ("expect true != \"true\"", "never-equal"),
        ("expect 1", "wrong-type"),
        ("expect not none", "wrong-type"),
        ("expect count([1, 1]) == 2", "wrong-type"),
        ("expect all_different(1)", "wrong-type"),
        ("expect all_different(\"aa\")", "wrong-type"),
        ("expect all_different([1, 1], [2, 3])", "nested-lists"),
        ("expect max([\"a\"]) == \"a\"", "no-order"),
        ("expect {1} <= {1, 2}", "no-order"),
        ("ask (1, 2) + [3]", "wrong-type"),
        ("ask [k for k in {a: 1}]", "wrong-type"),
        ("ask {k % 2: k for k in 1..3}", "key-twice"),
        ("ask [1, 2][-1]", "index-outside"),
        ("ask [1, 2][2..3]", "index-outside"),
        ("ask -9223372036854775807 - 2", "overflow"),
        ("ask abs(-9223372036854775807 - 1)", "overflow"),
        ("ask (-9223372036854775807 - 1) // -1", "overflow"),
        ("ask sum([2 ** 62, 2 ** 62])", "overflow"),
        ("ask boxes([[1, 2, 3]], 1, 2)", "bad-shape"),
        ("ask rows([[1, 2], [3]])", "bad-shape"),
        ("ask ray([[1]], (1, 1), (0, 0))", "bad-value"),
    ] {
        reports(text, &[code]);
    }
}

#[test]
fn names_are_checked_in_branches_not_taken() {
    reports(
        "if false { ask nope }\ndef f() = len(1, 2)\nrule r() { use s() }",
        &["unknown-name", "wrong-arguments", "unknown-name"],
    );
    assert!(reports("ask n\nlet n = 1", &["unknown-name"]).contains("declared later"));
    assert!(reports("if true { let n = 1 }\nask n", &["unknown-name"]).contains("out of reach"));
    assert!(reports("let sum = 7\nask sum([1])", &["wrong-role"]).contains("hides the built-in"));
}

#[test]
fn inner_names_hide_outer_ones_and_functions_keep_their_own() {
    passes(
        "let n = 1
         def plus(m) = n + m
         for n in [10] { expect plus(n) == 11 and plus(plus(n)) == 12 }
         let (_, (a, _)) = (0, (5, 0))
         expect [n for n in 2..3] == [2, 3] and n == 1 and a == 5",
    );
}

#[test]
fn what_a_function_or_rule_needs_is_checked_at_each_use() {
    passes("def safe() = not in_check(white)\nboard { place white king at a1; expect safe() }");
    reports(
        "def safe() = not in_check(white)\ncsp { if false { expect safe() } }",
        &["wrong-place"],
    );
    reports("rule r(x) { require x }\nuse r(true)", &["wrong-place"]);
    reports("rule r() { csp {} }\ncsp { use r() }", &["wrong-place"]);
    reports("rule r() { var a in 1..2 }", &["var-repeats"]);
}

#[test]
fn one_error_hides_no_other_result() {
    let said = reports(
        "let bad = 1 // 0\nask bad + 1\nask [1][2]\ncsp { var a in {} }\nexpect 1 == 2",
        &["index-outside", "bad-domain", "expect-failed", "division-by-zero"],
    );
    assert!(said.contains("4 errors, 1 failed"), "{said}");
}

#[test]
fn an_import_gives_declarations_and_asks_nothing() {
    let rules = "import \"base.puz\"\nenum E { up }\npiece camel = \"C\"\nlet p = csp { var a in 1..k; expect false }\nexpect false\nlet k2 = 2 * k";
    let main = "import \"rules.puz\"\nimport \"base.puz\"\nexpect k2 == 6 and E == [up] and p.solution_count == 3 and threatens(camel, (1, 1), (2, 4))";
    let outcome = Spec::new("main.puz", main)
        .file("rules.puz", rules)
        .file("base.puz", "param k = 2")
        .param("k", "1 + 2")
        .run();
    assert_eq!(outcome.verdict(), Verdict::Passed, "{outcome}");
}

#[test]
fn imports_neither_circle_nor_clash() {
    let circle = Spec::new("main.puz", "import \"a.puz\"\nask a")
        .file("a.puz", "import \"b.puz\"")
        .file("b.puz", "import \"a.puz\"");
    assert_eq!(codes(&circle.run()), ["import-cycle"]);
    let clash = Spec::new("main.puz", "import \"a.puz\"\nlet a = 2").file("a.puz", "let a = 1");
    assert_eq!(codes(&clash.run()), ["declared-twice"]);
}

#[test]
fn a_param_is_plain_text_where_its_default_is_a_string() {
    let spec = Spec::new(
        "spec.puz",
        "param s = \"x\"\nparam n = 0\nexpect s == \"1 + (\" and n == (1, 2)",
    );
    assert_eq!(
        spec.clone().param("s", "1 + (").param("n", "(1, 2)").run().verdict(),
        Verdict::Passed
    );
    assert_eq!(spec.clone().param("n", "1 + (").run().verdict(), Verdict::Invalid);
    assert!(codes(&spec.param("m", "1").run()).contains(&"unknown-param".to_owned()));
}

#[test]
fn a_failure_shows_the_part_that_decided_it() {
    for (text, evidence) in [
        ("for n in 1..4 { expect n * n < 10 }", "Here n is 4."),
        ("expect 1 == 1 and 5 < 3", "5 is not less than 3."),
        ("expect all(n < 3 for n in 1..9)", "Here n is 3."),
        ("expect {2, 4} == 2..3 | {4}", "3 is in the answer and not in the expectation."),
        (
            "let m = {a: [1, 2]}\nexpect m == {a: [1, 3]}",
            "At .a[2], the answer is 2, and the expectation is 3.",
        ),
        ("def small(n) = n <= 2\nexpect small(7)", "7 is not at most 2."),
        ("expect all_different([4, 5, 4])", "4 stands more than once."),
    ] {
        let said = reports(text, &["expect-failed"]);
        assert!(said.contains(evidence), "{said}");
    }
}

#[test]
fn only_pinning_one_of_several_answers_draws_a_warning() {
    let puzzle = |expectation: &str| {
        format!(
            "csp {{ var a, b in 1..2; require a == 1\nlet s = solution\nexpect {expectation} }}"
        )
    };
    for harmless in [
        "solution != none",
        "len(solution) == 2",
        "solution.a == 1",
        "solution in solutions",
        "violations(s) == {}",
    ] {
        passes(&puzzle(harmless));
    }
    for pinning in ["solution.b >= 1", "s.b != 3"] {
        reports(&puzzle(pinning), &["one-of-several"]);
    }
}

#[test]
fn out_of_time_is_undecided_and_never_false() {
    let endless = "let slow = any(false for a in 1..10 ** 12)\nexpect not slow";
    let outcome =
        Spec::new("spec.puz", endless).timeout(std::time::Duration::from_millis(50)).run();
    assert_eq!(outcome.verdict(), Verdict::Undecided, "{outcome}");
}
