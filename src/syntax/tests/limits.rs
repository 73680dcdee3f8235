use super::{SOURCE, error_codes};
use crate::outcome::Span;
use crate::syntax::ir::ExprKind;
use crate::syntax::limits::{MAX_ERRORS, MAX_NESTING, MAX_SPEC_BYTES};
use crate::syntax::{parse, parse_diagram, parse_expression};

/// What comes first, then what opens a level, the middle, and what closes a level.
const NESTINGS: [[&str; 4]; 12] = [
    ["ask ", "(", "1", ")"],
    ["ask ", "[", "1", "]"],
    ["ask ", "{", "1", "}"],
    ["ask ", "{a: ", "1", "}"],
    ["ask ", "f(", "1", ")"],
    ["ask ", "\"{", "1", "}\""],
    ["ask ", "-", "x", ""],
    ["ask ", "not ", "x", ""],
    ["ask ", "2 ** ", "1", ""],
    ["ask ", "if a then b else ", "1", ""],
    ["ask ", "", "x", "[1]"],
    ["", "if a {", "ask 1", "}"],
];

#[test]
fn nesting_stops_at_the_limit() {
    // An unoptimised build needs more stack than a test's thread has.
    let thread = std::thread::Builder::new().stack_size(64 << 20).spawn(check_nestings);
    thread.unwrap().join().unwrap();
}

fn check_nestings() {
    for [first, open, middle, close] in NESTINGS {
        let nested = |depth| [first, &open.repeat(depth), middle, &close.repeat(depth)].concat();
        assert_eq!(error_codes(&nested(MAX_NESTING)), [""; 0], "{open}");
        assert_eq!(error_codes(&nested(MAX_NESTING + 1)), ["too-deep"], "{open}");
        assert_eq!(error_codes(&nested(30_000)), ["too-deep"], "{open}");
        assert!(!error_codes(&[first, &open.repeat(60), "?"].concat()).is_empty());
    }
}

#[test]
fn a_long_sum_is_wide_and_not_deep() {
    let sum = parse_expression(SOURCE, &vec!["x"; 10_000].join(" + ")).unwrap();
    assert!(matches!(sum.kind, ExprKind::Binary(_, links) if links.len() == 9_999));
}

#[test]
fn a_spec_may_reach_the_size_limit() {
    let text = format!("  ask \"{}\"", "a".repeat(MAX_SPEC_BYTES - 7));
    assert_eq!(error_codes(&text), ["too-large"]);
    assert_eq!(parse(SOURCE, &text[1..]).0.len(), 1);
}

#[test]
fn errors_stop_at_the_limit() {
    assert_eq!(error_codes(&"ask ?\n".repeat(1000)).len(), MAX_ERRORS);
    assert_eq!(error_codes(&format!("csp {{ {} é", "ask ? ".repeat(1000))).len(), 1);
}

#[test]
fn any_run_of_tokens_gives_sound_spans_and_no_internal_error() {
    let tokens: Vec<&str> = concat!(
        "let def rule use enum for if then else in not and ask var hidden csp place at size diagram ",
        "piece as import x y 1 0 ( ) [ ] { } ( ) [ ] { } , , : ; . .. = == < - + ** // | / \" \" ' ",
        "“ ” \\ # ♞ ─ │ --- a b \n \n \r \u{200b}"
    )
    .split(' ')
    .collect();
    let mut random = fastrand::Rng::with_seed(1);
    for _ in 0..10_000 {
        let mut text = ["", "ask ", "csp {", "ask diagram {"][random.usize(..4)].to_owned();
        for _ in 0..random.usize(..14) {
            text += tokens[random.usize(..tokens.len())];
            text += [" ", " ", ""][random.usize(..3)];
        }
        let diagram = parse_diagram(&text, Span::new(SOURCE, 0..text.len()));
        for error in parse(SOURCE, &text).1.iter().chain(&diagram.err()) {
            assert_ne!(error.code.name, "internal-error", "{text:?}");
            assert!(!error.labels.is_empty(), "{text:?}");
            assert!(
                error.labels.iter().all(|label| text.get(label.span.range()).is_some()),
                "{text:?}"
            );
        }
    }
}
