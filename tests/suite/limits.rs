//! Each fixed limit from just below and just above, and runaway specs, under caps on time and memory.

use std::fmt::Write;

use crate::common::{Folder, Said};

fn capped(spec: &str) -> Said {
    Folder::with([("spec.puz", spec)]).puz(&["check", "--timeout", "120", "--memory", "3G"])
}

#[track_caller]
fn stops_above(limit: usize, code: &str, spec: impl Fn(usize) -> String) {
    capped(&spec(limit)).exits(0);
    capped(&spec(limit + 1)).exits(2).says(code);
}

/// `first`, and then `link(n)` for each n from 1 to `length`.
fn chain(first: &str, length: usize, link: impl Fn(usize) -> String) -> String {
    (1..=length).fold(format!("{first}\n"), |mut spec, n| {
        writeln!(spec, "{}", link(n)).unwrap();
        spec
    })
}

#[test]
fn items_in_a_value() {
    stops_above(10_000_000, "too-large", |n| format!("expect len(list(1..{n})) > 0"));
}

#[test]
fn nesting_of_a_value() {
    stops_above(500, "too-large", |n| {
        chain("let v0 = 0", n, |n| format!("let v{n} = [v{}]", n - 1)) + &format!("ask v{n}")
    });
}

#[test]
fn depth_of_evaluation() {
    stops_above(10_000, "too-large", |n| {
        chain("def f1() = 0", n - 1, |n| format!("def f{}() = f{n}()", n + 1))
            + &format!("ask f{n}()")
    });
}

#[test]
fn nesting_of_a_term() {
    stops_above(1000, "too-large", |n| {
        chain("csp { var t0 in bool", n, |n| format!("let t{n} = not t{}", n - 1))
            + &format!("require t{n}; expect unique }}")
    });
}

#[test]
fn size_of_a_term() {
    stops_above((1 << 62) - 1, "overflow", |n| {
        format!("csp {{ var a in 0..{n}; require a < 1; expect unique }}")
    });
}

#[test]
fn variables() {
    stops_above(1_000_000, "too-large", |n| format!("csp {{ var x[1..{n}] in bool }}"));
}

#[test]
fn cases_tried_for_a_function() {
    stops_above(250_000, "not-constant", |n| {
        format!("csp {{ var a in 1..{n}; require get([1], a, 0) == 1 }}")
    });
}

#[test]
fn distance_in_threatens() {
    stops_above(10_000, "too-large", |n| {
        format!("csp {{ var a in 0..{n}; require threatens(rook, (0, 0), (a, 0)) }}")
    });
}

#[test]
fn questions_in_a_file() {
    stops_above(1_000_000, "too-large", |n| format!("for _ in 1..{n} {{ expect true }}"));
}

#[test]
fn sizes_of_boards() {
    stops_above(26, "26", |n| format!("board {{ size {n}, 2 }}"));
    stops_above(5000, "10", |n| format!("sliding {{ size 2, {n}; start list(1..2 * {n}) }}"));
}

#[test]
fn moves_in_a_problem() {
    stops_above(200, "200", |n| {
        format!("board {{ position \"k7/8/1K6/8/8/8/8/7R\"; expect shortest_mate({n}) == 1 }}")
    });
}

#[test]
fn declared_pieces_on_a_board() {
    stops_above(20, "20", |n| {
        chain("board { size 26, 26", n, |n| {
            format!("piece p_{n} = \"W\"; place white p_{n} at ({n}, 1)")
        }) + "}"
    });
}

#[test]
fn a_chain_of_imports() {
    for (length, code) in [(100, 0), (101, 2)] {
        let folder = Folder::new();
        for n in 0..length {
            folder.write(&format!("{n}.puz"), format!("import \"{}.puz\"", n + 1));
        }
        folder.write(&format!("{length}.puz"), "let last = 1");
        folder.puz(&["check", "0.puz"]).exits(code);
    }
}

#[test]
fn what_doubles_again_and_again_is_refused() {
    for (first, link) in [
        ("\"ab\"", "@ + @"),
        ("\"ab\"", "\"{@}{@}\""),
        ("[1]", "[@, @]"),
        ("[1]", "@ + @"),
        ("1", "{a: @, b: @}"),
    ] {
        let spec = chain(&format!("let v0 = {first}"), 60, |n| {
            format!("let v{n} = {}", link.replace('@', &format!("v{}", n - 1)))
        });
        capped(&(spec + "ask v60")).exits(2).says("too-large");
    }
    capped("ask list(1..10 ** 12)").exits(2).says("too-large");
}

#[test]
fn what_never_ends_is_undecided() {
    let calls = chain("def f0() = 1", 40, |n| format!("def f{n}() = f{0}() - f{0}()", n - 1))
        + "expect f40() == 0";
    let uses =
        chain("rule r0() {}", 60, |n| format!("rule r{n}() {{ use r{0}(); use r{0}() }}", n - 1))
            + "use r60()";
    let loops = "for a in 1..9999, b in 1..9999 { for c in 1..9999 { for d in 1..9999 {} } }";
    let in_a_model = "csp { var a in 1..9; for n in 1..10 ** 12 if n < 0 { require a != n } }";
    for spec in [&calls, &uses, loops, in_a_model, "expect sum(1..10 ** 9) < 0"] {
        Folder::with([("spec.puz", spec)])
            .puz(&["check", "--timeout", "0.2"])
            .exits(3)
            .says("out-of-time");
    }
}

#[test]
fn what_fills_the_memory_is_undecided() {
    let values = chain("", 200, |n| format!("let v{n} = [(n, n) for n in 1..10 ** 6]"));
    let one_statement = format!("ask 0{}", "+1".repeat(2_000_000));
    for spec in
        [&values, &one_statement, "csp { var a in 1..9; for n in 1..10 ** 12 { require a != n } }"]
    {
        Folder::with([("spec.puz", spec)])
            .puz(&["check", "--memory", "100M"])
            .exits(3)
            .says("out-of-memory");
    }
}
