//! `puz bless`.

use crate::common::{Folder, Said};

/// What was said, and the spec as it was left.
fn bless(spec: &str, options: &[&str]) -> (Said, String) {
    let folder = Folder::with([("spec.puz", spec)]);
    (folder.puz(&[&["bless"], options].concat()), folder.read("spec.puz"))
}

/// In `spec`, each `«old»new»` is a literal that is to be rewritten.
#[track_caller]
fn rewrites(spec: &str, options: &[&str]) {
    let side = |dropped: usize| -> String {
        let parts = spec.split(['«', '»']).enumerate();
        parts.filter(|(at, _)| at % 3 != dropped).map(|(_, part)| part).collect()
    };
    let (said, blessed) = bless(&side(2), options);
    assert_eq!(blessed, side(1), "{}", said.text());
    said.exits(0);
    assert_eq!(bless(&blessed, options).1, blessed);
}

#[track_caller]
fn leaves(spec: &str, options: &[&str], code: i32, reason: &str) {
    let (said, blessed) = bless(spec, options);
    said.exits(code).says(reason);
    assert_eq!(blessed, spec);
}

#[test]
fn only_the_literal_side_changes() {
    rewrites("# ♞\r\nexpect\t\"sum\":1+1   ==  «3»2» # why\r\nexpect 2 * 2 == 4", &[]);
    rewrites(
        "expect «[1]»[1, 2]» == sorted({2, 1}); expect (lower(\"A\\t\") == «none»\"a\\t\"»)",
        &[],
    );
    rewrites("expect«(1)» 2» == 1 + 1", &[]);
    rewrites("enum Color { red, green }\nexpect Color[2] == «red»green»", &[]);
    rewrites("expect set(list(1..50)) == «1..9 | {0}»1..50»", &[]);
}

#[test]
fn answers_are_written_as_their_puzzle_spells_them() {
    rewrites("board { place white knight at a1; expect attacks(a1) == «{a1}»{c2, b3}» }", &[]);
    rewrites("sliding { start \"12/.3\"; expect solution == «[Up, Up]»[Left]» }", &[]);
    rewrites("csp { var a in 1..3; require a > 2; expect solution == «{a: 1}»{a: 3}» }", &[]);
}

#[test]
fn a_diagram_stays_a_diagram() {
    let grid = "let g = [[1, none], [10, 4]]\r\n";
    rewrites(&format!("{grid}expect g == diagram {{ «1 2» 1  . / 10  4» }}"), &[]);
    rewrites(&format!("{grid}  expect g == diagram {{\r\n«1»     1  .\r\n    10  4\r\n  »}}"), &[]);
    rewrites("let g = [[10], [20]]\nexpect g == «diagram { 1 }»[[10], [20]]»", &[]);
}

#[test]
fn an_ask_becomes_an_expectation_on_request() {
    leaves("ask 1 + 1", &[], 0, "0 statements");
    rewrites("«ask»expect» \"two\": 1 + 1«» == 2» # kept", &["--asks"]);
    rewrites("«ask»expect» «»(»if true then 1 else 2«») == 1»", &["--asks"]);
    rewrites("«ask»expect» 1 < 2\n«ask»expect» «»not (»true and false«»)»", &["--asks"]);
    rewrites("«ask»expect»«» not »(1 > 2)", &["--asks"]);
}

#[test]
fn what_is_not_safe_is_left_with_a_reason() {
    let several = "csp { var a in 1..3; expect solution == {a: 9}; ask solution }";
    leaves(several, &["--asks"], 1, "one of several");
    leaves("for n in [1] { expect n == 2 }", &[], 1, "spec.puz:1: left alone: it is in a loop");
    leaves("for n in [1] { csp { var a in bool; expect solution_count == 3 } }", &[], 1, "loop");
    leaves("rule r(n) { expect n == 2 }\nuse r(1)", &[], 1, "rule");
    leaves("let (a, b) = (1, 2)\nexpect a == b", &[], 1, "literal");
    leaves("expect 1 + 1 > 2", &[], 1, "literal");
    leaves("expect 1 == 2", &[], 1, "both");
    leaves("expect list(1..2) == [1, # one\n 3]", &[], 1, "comment");
    leaves("ask csp { var a in bool }", &["--asks"], 0, "puzzle");
    leaves("expect 1 // 0 == 2", &[], 2, "error");
    leaves("expect 1 + 1 == 3 3", &[], 2, "unexpected-text");
    leaves("param n = 1\nexpect n == 1", &["-D", "n=2"], 2, "-D");
    let endless = "expect any(a < 0 for a in 1..99999, b in 1..99999 if a + b < 0) == true";
    leaves(endless, &["--timeout", "0.05"], 3, "undecided");
}

#[test]
fn what_is_written_reads_back_as_the_answer() {
    let strings =
        r#"["\{a}", "“ ”", "a\u{a0}\u{200b}b\r", "\\\" # x", "\u{2028}", "true", "white", "e4"]"#;
    let values = [
        strings,
        r#"{"a b": (1,), "if": {:}, "k": {}, (1, 2): -9223372036854775807 - 1}"#,
        r##"[["1", "."], ["-", "a b"], ["#", "}"]]"##,
        "[[1], [23]]",
        "[[none]]",
        "1..40 | {none, 50}",
    ];
    for value in values {
        let head = format!("let k = 1\nlet white = 2\nlet v = {value}\n");
        for question in ["ask v", "expect v == diagram { 7 }", "expect none == v"] {
            let (said, blessed) = bless(&format!("{head}{question}"), &["--asks"]);
            if said.code == Some(0) {
                crate::common::check(&blessed).exits(0);
            } else {
                assert!(
                    question.contains("diagram") && blessed.ends_with(question),
                    "{}",
                    said.text()
                );
            }
        }
    }
}

#[test]
fn diff_only_shows() {
    leaves("expect 1 + 1 == 3\n", &["--diff"], 1, "-expect 1 + 1 == 3\n+expect 1 + 1 == 2\n");
    let said = Folder::new().puz_reading(&["bless", "-"], "expect 1 + 1 == 3");
    assert_eq!(said.exits(0).stdout, "expect 1 + 1 == 2");
}

#[test]
fn a_file_keeps_its_encoding() {
    let wide = |text: &str| text.encode_utf16().flat_map(u16::to_be_bytes).collect::<Vec<u8>>();
    let folder = Folder::with([("puz.yaml", "encoding: windows-1252")]);
    folder.write("wide.puz", wide("\u{feff}expect trim(“♞”) == \"\"\r\n"));
    folder.write("old.puz", b"expect trim(\"\xE9\\u{265e}\") == \"\"\r\n");
    folder.puz(&["bless"]).exits(0).says("2 statements blessed");
    let bytes = |name| std::fs::read(folder.path(name)).unwrap();
    assert_eq!(bytes("wide.puz"), wide("\u{feff}expect trim(“♞”) == \"♞\"\r\n"));
    assert_eq!(bytes("old.puz"), b"expect trim(\"\xE9\\u{265e}\") == \"\xE9\\u{265e}\"\r\n");
}
