use super::{SOURCE, error_codes, shape};
use crate::syntax::ir::{RESERVED, StmtKind};
use crate::syntax::{is_name, parse, parse_expression};

#[track_caller]
fn check(cases: &[(&str, &str)]) {
    for (text, expected) in cases {
        let expr =
            parse_expression(SOURCE, text).unwrap_or_else(|e| panic!("{text}: {}", e.message));
        assert_eq!(shape(&expr), *expected, "{text}");
        assert_eq!(expr.span.range(), 0..text.len(), "{text}");
    }
}

#[test]
fn operators_bind_as_documented() {
    check(&[
        ("2 + 3 * 4 ** 2", "(2 + (3 * (4 ** 2)))"),
        ("a - b + c - d", "(a - b + c - d)"),
        ("a - (b + c)", "(a - (b + c))"),
        ("-2 ** 2", "(- (2 ** 2))"),
        ("(-2) ** 2", "(-2 ** 2)"),
        ("2 ** -x ** 2 * 3", "((2 ** (- (x ** 2))) * 3)"),
        ("2 ** 3 ** 4", "(2 ** (3 ** 4))"),
        ("-7 // 2 % -x", "(-7 // 2 % (- x))"),
        ("i+1..n-1", "((i + 1) .. (n - 1))"),
        ("a | b & 1..3", "(a | (b & (1 .. 3)))"),
        ("x not in a | b", "(x NotIn (a | b))"),
        ("1 <= x < 9", "(1 Le x Lt 9)"),
        ("not a == b and not not c", "((not (a Eq b)) and (not (not c)))"),
        (
            "a or b and c implies d implies e iff f",
            "(((a or (b and c)) implies (d implies e)) iff f)",
        ),
        ("1 + if a then 2 else 3 + 4", "(1 + (a ? 2 : (3 + 4)))"),
        ("-x[1].y", "(- x[1].y)"),
        ("notes or order in index", "(notes or (order In index))"),
    ]);
}

#[test]
fn brackets_make_the_right_collections() {
    check(&[
        ("[(), (1,), (1, 2,), (1),]", "[<>, <1>, <1, 2>, 1]"),
        ("[{}, {:}, {1,}, {a}]", "[set[], map[], set[1], set[a]]"),
        ("{a: 1, if: 2, (k): 3, (1, 2): 4, -1: 5}", "map['a': 1, 'if': 2, k: 3, <1, 2>: 4, -1: 5]"),
        ("{k: v for (k, v) in m if v}", "map[k: v for <k, v> in m if v]"),
        ("{x for x in a, y in b for z in c,}", "set[x for x in a for y in b for z in c]"),
        ("f(x for x in a if c, y in b)", "f([x for x in a if c for y in b])"),
        ("p.after(1).in[1, 2][(3, 4)]", "p.after(1).in[1, 2][<3, 4>]"),
        ("csp \"a\" { var a in bool }.unique", "csp of 1.unique"),
        ("diagram(board)", "diagram(board)"),
        ("[1, # one\r2]", "[1, 2]"),
    ]);
}

#[test]
fn literals() {
    check(&[
        (
            "[-9223372036854775808, 9223372036854775807]",
            "[-9223372036854775808, 9223372036854775807]",
        ),
        ("[0, +1, 1_000]", "[0, 1, 1000]"),
        (r#""\"\\\n\r\t\{\}\u{1b}} #""#, "'\"\\\n\r\t{}\u{1b}} #'"),
        (r#""a{join(xs, "}")}{ {1} }b""#, "'a'join(xs, '}')set[1]'b'"),
    ]);
    for text in ["9223372036854775808", "-9223372036854775808 ** 1", "-9223372036854775809"] {
        assert_eq!(parse_expression(SOURCE, text).unwrap_err().code.name, "bad-number");
    }
}

#[test]
fn typographic_forms_are_the_plain_ones_except_in_strings() {
    check(&[
        ("−1\u{a0}≤\u{200b}a – b × 2", "(-1 Le (a - (b * 2)))"),
        ("[a ≠ b, a ≥ b, a ∈ b, a ∉ b]", "[(a Ne b), (a Ge b), (a In b), (a NotIn b)]"),
        ("[“Café”, „so“]", "['Café', 'so']"),
        ("\"“−\u{a0}≠”\"", "'“−\u{a0}≠”'"),
        ("größe + 行 + चाल", "(größe + 行 + चाल)"),
    ]);
}

#[test]
fn only_reserved_words_are_not_names() {
    for word in RESERVED {
        assert!(!is_name(word), "{word}");
        assert!(is_name(&format!("{word}s")), "{word}");
        assert!(!error_codes(&format!("let {word} = 1")).is_empty(), "{word}");
    }
    for word in ["start", "board", "csp", "at", "as", "piece", "_", "é1"] {
        assert!(is_name(word));
        let spec =
            format!("let {word} = 1 for x in {word} {{ if x == {word} {{ ask {word} }} }} rails");
        assert_eq!(error_codes(&spec), [""; 0], "{word}");
    }
    assert!(["", "1a", "a b", "a-b", " a", "♞"].iter().all(|text| !is_name(text)));
}

#[test]
fn statements_span_their_own_text() {
    let statements = [
        "import \"a.puz\"",
        "param n = 8",
        "let (a, (b, _)) = e",
        "def f() = 1",
        "rule r(a, b,) { clue \"c\": a }",
        "use r(1, 2)",
        "enum E { a, b, }",
        "piece z = \"QN\" as \"A\"",
        "hidden var x[1..2, s], y in bool",
        "place (s) rook at (1, 2)",
        "size 3, 4",
        "rails",
        "for a in b if c, d in e { }",
        "if a { } else if b { } else { }",
        "board { }",
    ];
    for between in [" ", " ; ", " # why\r\n"] {
        let text = statements.join(between);
        let (block, errors) = parse(SOURCE, &text);
        assert!(errors.is_empty(), "{errors:?}");
        assert_eq!(
            block.iter().map(|stmt| &text[stmt.span.range()]).collect::<Vec<_>>(),
            statements
        );
        assert!(matches!(&block[9].kind, StmtKind::Setup(place) if place.arguments.len() == 3));
        assert!(matches!(&block[13].kind, StmtKind::If(branches, _) if branches.len() == 2));
    }
}
