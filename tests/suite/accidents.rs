//! Nothing passes because of how it is spelt, or for want of running.

use crate::common::{Folder, check, run};

fn colours(body: &str) -> String {
    format!(
        "enum Pet {{ dog }}\ncsp {{\n var a, b in [\"red\", \"green\"]\n var n in 1..3\n {body}\n}}"
    )
}

#[test]
fn a_literal_that_no_variable_can_equal_is_an_error_with_the_nearest_value() {
    for (body, said) in [
        (r#"require a != "Red""#, r#"did you mean `"red"`?"#),
        (r#"require "gren" != a"#, r#"did you mean `"green"`?"#),
        (r#"require a not in {"red", "blue"}"#, r#"always "red" or "green""#),
        (r#"require (a, n) != ("Red", 1)"#, r#"`"red"`"#),
        (r#"require "Red" not in [a, b]"#, r#"`"red"`"#),
        (r#"require all(v != "blue" for v in [a, b])"#, r#"never equal the string "blue""#),
        (r#"def plain(v) = v != "Red"; require plain(a)"#, r#"`"red"`"#),
        (r#"require n != "2""#, "did you mean `2`?"),
        (r#"for colour in ["green", "Red"] { require a != colour }"#, r#"`"red"`"#),
        (r#"let text = "2"; require n != text"#, "did you mean `2`?"),
        (r#"def isnt(v, c) = v != c; require isnt(a, "gren")"#, r#"`"green"`"#),
        ("rule ban(v, c) { require v != c }; use ban(a, dog)", "never equal the string dog"),
        (r#"def has(v) = v in ["red", "Green"]; require has(a)"#, r#"`"green"`"#),
        (r#"require all_different(n, "2")"#, "did you mean `2`?"),
        ("require n != none", "always an integer"),
        ("require a != 1", "never equal the integer 1"),
        ("require a not in 1..2", "never equal the integer 1"),
        ("require a != dog", "never equal the string dog"),
        (r#"var m in [1, "A"]; require m != "a""#, r#"`"A"`"#),
        (r#"var m in [1, "A"]; require m != "1""#, "`1`"),
        (r#"expect not assuming(a == "Red").satisfiable"#, r#"`"red"`"#),
        (r#"expect solution.a != "Red""#, r#"`"red"`"#),
        (r#"expect "blue" not in possible.a"#, r#"never equal the string "blue""#),
        (r#"expect {a: "red"} not in solutions"#, "give every key"),
        (r#"expect {a: "red", b: "red", m: 1} not in solutions"#, "whose keys are"),
        (r#"expect {a: "Red", b: "red", n: 1} not in solutions"#, r#"`"red"`"#),
    ] {
        check(&colours(body)).exits(2).says("never-equal").says(said);
    }
}

#[test]
fn a_literal_that_something_at_its_place_can_equal_is_fine() {
    for (body, count) in [
        (r#"var c in ["blue", "red"]; for v in [a, c] { require v != "blue" }"#, 12),
        (r#"for colour in ["red", "blue"] { require a != colour }"#, 6),
        (r#"for cell in [n, "wall"] if cell != "wall" { require cell > 1 }"#, 8),
        (r##"for cell in [n] if cell != "#" and cell != none { require cell > 1 }"##, 8),
        (r#"def warm(v) = v in ["red", "orange"]; require warm(a)"#, 6),
        (r#"def isnt(v, c) = v != c; require isnt(a, "red") and isnt(b, "green")"#, 3),
        (r#"var c in ["Red"]; for it in ["Red"] { require a != it }"#, 12),
        (r#"require a[1] != "z" and n != 7"#, 12),
    ] {
        check(&colours(&format!("{body}\nexpect solution_count == {count}"))).exits(0);
    }
}

#[test]
fn a_number_is_not_unequal_to_its_own_spelling() {
    for spelt in ["1200", "1200.0", "1,200", "1.200", "1 200", "01200", "+1200", "1.2E+03", "$1200"]
    {
        for condition in ["n != text", "text not in [n]", "n not in {text}", "{n} != {text}"] {
            let spec = format!("let (n, text) = (1200, \"{spelt}\")\nexpect {condition}");
            check(&spec).exits(2).says("never-equal");
        }
        check(&format!("let n = 5\nexpect n != \"{spelt}\"")).exits(0);
    }
    check("let n = 35\nexpect n != \"3.5\" and 1 != \"1\"").exits(0);
}

#[test]
fn a_range_in_brackets_is_refused_where_its_numbers_are_meant() {
    for spec in [
        "csp { var a in [1..3] }",
        "csp { var a in {1..3} }",
        "csp { var a in [1..3, 7] }",
        "let digits = 1..3\ncsp { var a in [digits] }",
        "csp { var x[[1..3]] in bool }",
        "ask [0 for _ in [1..3]]",
    ] {
        check(spec).exits(2).says("write `1..3` without brackets");
    }
    check("for band in [1..3, 4..6] { expect len(band) == 3 }").exits(0);
    check("csp { var a in [set(1..3), {5}]; expect solution_count == 2 }").exits(0);
}

#[test]
fn an_expect_in_a_loop_over_nothing_fails_beside_others() {
    for body in [
        "for n in [] { expect false }",
        "for n in 1..3 if n > 5 { expect false }",
        "for n in 1..3 { for m in 4..n { expect false } }",
        "for n in [] { csp { var a in bool; expect unique } }",
        "rule holds(n) { expect n > 0 }\nfor n in [] { use holds(n) }",
        "csp { var a in 1..2; require a > 2; for s in solutions { expect s.a == 9 } }",
    ] {
        check(&format!("expect true\n{body}")).exits(1).says("never-ran");
    }
    for body in [
        "for n in 1..3 { for m in 3..n { expect m == 3 } }",
        "for n in 1..3 { if n > 5 { expect false } }",
        "if false { for n in [] { expect false } }",
        "for n in [] { ask n }",
    ] {
        check(&format!("expect true\n{body}")).exits(0);
    }
}

#[test]
fn shards_agree_with_the_whole_on_what_never_ran() {
    let each = |inner: &str| format!("for n in 0..3 {{ csp {{ var a in bool; {inner} }} }}");
    for (spec, whole) in [
        (each("for m in 3..n { expect m == 3 }"), 0),
        (each("if n == 2 { expect true }"), 0),
        (each("expect true; for m in 9..n { expect false }"), 1),
        (each("if n == 9 { expect false }"), 1),
        (each("expect true") + "\nfor n in [] { expect false }", 1),
    ] {
        let folder = Folder::with([("a.puz", spec.as_str())]);
        folder.puz(&["check"]).exits(whole);
        let shards = ["1/3", "2/3", "3/3"]
            .map(|shard| folder.command(&["check", "--shard", shard]).output());
        let codes = shards.map(|shard| shard.unwrap().status.code().unwrap());
        assert_eq!(codes.into_iter().max(), Some(whole), "{spec}");
    }
}

#[test]
fn importing_a_file_that_declares_nothing_is_an_error() {
    for (imported, code) in
        [("", 2), ("expect false", 2), ("import \"std/latin\"", 0), ("let n = 1", 0)]
    {
        let folder =
            Folder::with([("a.puz", "import \"b.txt\"\nexpect true"), ("b.txt", imported)]);
        folder.puz(&["check"]).exits(code);
    }
}

#[test]
fn what_runs_out_of_time_at_the_top_level_leaves_later_puzzles_theirs() {
    let (slow, puzzle) =
        ("sum(1..10 ** 11)", "csp { var a in 1..2; ask \"count\": solution_count }");
    for spec in [
        format!("ask {slow}\n{puzzle}"),
        format!("let total = {slow}\n{puzzle}"),
        format!("if {slow} > 0 {{}}\n{puzzle}"),
        format!("for _ in 1..2 {{\nask {slow}\n{puzzle}\n}}"),
    ] {
        let folder = Folder::with([("a.puz", spec.as_str())]);
        folder.puz(&["run", "--timeout", "0.5"]).exits(3).says("count: 2");
    }
}

#[test]
fn first_attempts_get_the_form_that_works() {
    let board =
        |question: &str| run(&format!("board {{ place white rook at (3, 1); ask {question} }}"));
    board("moves(3, 1)").exits(2).says("write `moves((3, 1))`");
    board("attackers(3, 2, white)").exits(2).says("write `attackers((3, 2), white)`");
    board("moves(A3)").exits(2).says("did you mean `a3`?");
    board("after(\"Ra4 {fine} Ke7\")").exits(2).says("`\\{`");
    run("ask [i | i in 1..3]").exits(2).says("for i in 1..3]");
    run("ask neighbors([[1]], 1, 1)").exits(2).says("write `neighbors([[1]], (1, 1))`");
    run("csp { var a in 1..9 // digits\n}").exits(2).says("comment starts with `#`");
    run("csp { var a in 1..1; expect 1 == 1 // unique\n}").exits(2).says("comment starts with `#`");
}

#[test]
fn searching_a_list_often_finds_what_a_scan_does() {
    check(
        "let xs = [n * n % 101 for n in 1..200]
         for n in 0..110 {
           let places = [at for at in 1..200 if xs[at] == n]
           expect (n in xs) == (places != [])
           expect n in xs implies index(xs, n) == places[1]
         }",
    )
    .exits(0);
}

#[test]
fn variables_over_digits_and_letters_are_as_any_others() {
    check(
        r#"csp {
             var x[1..3, 1..3], a, b in [1, 2, 3, 4, 5, "A", "B", "C", "D"]
             require all_different(flatten(x)) and all_different(a, b, x[1, 1], x[1, 2], x[1, 3], x[2, 1], x[2, 2])
             require x[1] == [1, 2, 3] and x[2] == [4, 5, "A"] and a == x[3, 1] and a != "B" and b == "A"
             expect solution_count == 4 and possible.a == {"C", "D"} and len(domain(a)) == 9
           }"#,
    )
    .exits(0);
}

#[test]
fn the_rules_on_spelling_hold_through_functions() {
    let puzzle =
        |claim| format!("csp {{ var a, b in 1..3; require \"up\": a < b; expect {claim} }}");
    for claim in [
        r#""pu" not in sorted(conflict)"#,
        r#""pu" not in violations({a: 1, b: 2}) | violations({a: 1, b: 3})"#,
        r#"find([[1, 2], [3, 4]], "3") == {}"#,
        r#"7 not in ["00{n}" for n in 1..99]"#,
    ] {
        check(&puzzle(claim)).exits(2);
    }
    check(&puzzle(r#"100 not in ["00{n}" for n in 1..99]"#)).exits(0);
    check(
        r#"board { position "4k3/8/8/8/8/8/8/3QK3"; expect all_different("Qh5", move("d1h5")) }"#,
    )
    .exits(1);
    check("csp { expect unique }").exits(2).says("nothing-to-examine");
}

#[test]
fn a_filter_does_not_hide_a_loop_of_puzzles_that_never_ran() {
    let spec =
        "csp \"a\" { var a in 1..1; expect unique }\nfor p in [] { csp \"a{p}\" { expect false } }";
    Folder::with([("a.puz", spec)]).puz(&["check", "--filter", "a"]).exits(1).says("never-ran");
}
