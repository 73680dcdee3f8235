//! The data of f-puzzles, and the variants that only it needs.

use serde_json::{Value, json};

use super::{answers, export, import, imported, statements};
use crate::common::{Folder, check};

type Square = [[i32; 4]; 4];
type Test = fn(&dyn Fn(usize, usize) -> i32) -> bool;

fn sudokus() -> Vec<Square> {
    let is_whole = |digits: [i32; 4]| (1..=4).all(|digit| digits.contains(&digit));
    let all_rows = (0..256).map(|code| [0, 2, 4, 6].map(|shift| (code >> shift & 3) + 1));
    let rows: Vec<[i32; 4]> = all_rows.filter(|&row| is_whole(row)).collect();
    let all_bands = rows.iter().flat_map(|&a| rows.iter().map(move |&b| [a, b]));
    let bands: Vec<_> = all_bands.filter(|[a, b]| is_whole([a[0], a[1], b[0], b[1]])).collect();
    let grids = bands.iter().flat_map(|&[a, b]| bands.iter().map(move |&[c, d]| [a, b, c, d]));
    grids.filter(|grid| (0..4).all(|col| is_whole(grid.map(|row| row[col])))).collect()
}

/// Whether a test holds for all cells that share a side, except the first two of the top row.
fn elsewhere(x: &dyn Fn(usize, usize) -> i32, test: fn(i32, i32) -> bool) -> bool {
    let pairs = (1..=4)
        .flat_map(|a| (1..4).flat_map(move |b| [((a, b), (a, b + 1)), ((b, a), (b + 1, a))]));
    pairs.skip(1).all(|(p, q)| test(x(p.0, p.1), x(q.0, q.1)))
}

/// A use of each rule on a 4 by 4 sudoku, and what it means.
#[rustfmt::skip]
const VARIANTS: &[(&str, Test)] = &[
    ("disjoint_groups(x, 2, 2)", |x| [(1, 1), (1, 2), (2, 1), (2, 2)].iter().all(|&(r, c)| x(r, c) != x(r + 2, c + 2) && x(r + 2, c) != x(r, c + 2))),
    ("diagonal(x)", |x| (1..4).all(|i| (i + 1..=4).all(|j| x(i, i) != x(j, j) && x(i, 5 - i) != x(j, 5 - j)))),
    ("rising_diagonal(x) clue x[1, 1] == 1 clue x[2, 3] == 1", |x| x(1, 1) == 1 && x(2, 3) == 1 && (1..4).all(|i| (i + 1..=4).all(|j| x(i, 5 - i) != x(j, 5 - j)))),
    ("minimum(x, [(1, 1), (1, 2)])", |x| x(1, 1) < x(2, 1) && x(1, 2) < x(2, 2).min(x(1, 3))),
    ("maximum(x, [(2, 2)])", |x| x(2, 2) > x(1, 2).max(x(2, 1)).max(x(2, 3)).max(x(3, 2))),
    ("odd(x, [(1, 1)]) use even(x, {(2, 3)})", |x| x(1, 1) % 2 == 1 && x(2, 3) % 2 == 0),
    ("candidates(x, (1, 2), [1, 2, 4])", |x| x(1, 2) != 3),
    ("quadruple(x, [(2, 2), (2, 3), (3, 2), (3, 3)], [1, 1, 2])", |x| { let mut all = [x(2, 2), x(2, 3), x(3, 2), x(3, 3)]; all.sort_unstable(); all[..3] == [1, 1, 2] }),
    ("clone(x, [(1, 1), (1, 2)], [(3, 3), (3, 4)])", |x| x(1, 1) == x(3, 3) && x(1, 2) == x(3, 4)),
    ("column_indexer(x, [(1, 2)]) use row_indexer(x, [(3, 4)])", |x| x(1, x(1, 2) as usize) == 2 && x(x(3, 4) as usize, 4) == 3),
    ("cage(x, [(1, 1), (2, 3)], 5) use extra_region(x, [(1, 1), (4, 4)])", |x| x(1, 1) + x(2, 3) == 5 && x(1, 1) != x(4, 4)),
    ("difference(x, [((1, 1), (1, 2))], 2) use ratio(x, [((3, 3), (2, 3))], 3)", |x| (x(1, 1) - x(1, 2)).abs() == 2 && x(2, 3) * x(3, 3) == 3),
    ("kropki(x, [((1, 1), (1, 2))], []) use non_consecutive_except(x, [((1, 1), (1, 2))])", |x| (x(1, 1) - x(1, 2)).abs() == 1 && elsewhere(x, |a, b| (a - b).abs() != 1)),
    ("kropki(x, [], [((1, 1), (1, 2))]) use no_doubles_except(x, [((1, 1), (1, 2))])", |x| [2, 8].contains(&(x(1, 1) * x(1, 2))) && elsewhere(x, |a, b| a != 2 * b && b != 2 * a)),
    ("xv(x, [], [((1, 1), (2, 1))])", |x| x(1, 1) + x(2, 1) == 5),
    ("thermometer(x, [(1, 1), (2, 2), (2, 3)])", |x| x(1, 1) < x(2, 2) && x(2, 2) < x(2, 3)),
    ("slow_thermometer(x, [(1, 2), (2, 3), (3, 3)])", |x| x(1, 2) <= x(2, 3) && x(2, 3) <= x(3, 3)),
    ("palindrome(x, [(1, 2), (2, 2), (3, 3)])", |x| x(1, 2) == x(3, 3)),
    ("renban(x, [(1, 2), (2, 3)]) use whispers(x, [(3, 1), (4, 1)])", |x| (x(1, 2) - x(2, 3)).abs() == 1 && (x(3, 1) - x(4, 1)).abs() >= 2),
    ("whispers_with_gap(x, [(2, 2), (3, 3)], 3)", |x| (x(2, 2) - x(3, 3)).abs() == 3),
    ("arrow(x, [(1, 1)], [(2, 2), (3, 3)])", |x| x(1, 1) == x(2, 2) + x(3, 3)),
    ("between_line(x, [(1, 1), (2, 2), (3, 3)])", |x| (x(2, 2) - x(1, 1)) * (x(3, 3) - x(2, 2)) > 0),
    ("double_arrow(x, [(1, 1), (2, 2), (2, 3), (3, 4)])", |x| x(1, 1) + x(3, 4) == x(2, 2) + x(2, 3)),
    ("region_sum_line(x, [[(1, 1), (2, 2)], [(2, 3)], [(3, 2)]])", |x| x(1, 1) + x(2, 2) == x(2, 3) && x(2, 3) == x(3, 2)),
    ("modular_line(x, [(1, 1), (2, 2), (3, 3), (4, 4)])", |x| x(1, 1) % 3 == x(4, 4) % 3 && x(1, 1) % 3 != x(2, 2) % 3 && (x(1, 1) + x(2, 2) + x(3, 3)) % 3 == 0),
    ("nabner(x, [(2, 2), (3, 3)])", |x| (x(2, 2) - x(3, 3)).abs() > 1),
    ("zipper(x, [(1, 1), (2, 2), (3, 3)])", |x| x(1, 1) + x(3, 3) == x(2, 2)),
    ("zipper(x, [(1, 1), (2, 2), (3, 3), (4, 3)])", |x| x(1, 1) + x(4, 3) == x(2, 2) + x(3, 3)),
    ("x_sum(x, (5, 2), 6)", |x| (0..x(4, 2) as usize).map(|i| x(4 - i, 2)).sum::<i32>() == 6),
    ("skyscraper(x, (2, 0), 3)", |x| (1..=4).filter(|&c| (1..c).all(|before| x(2, before) < x(2, c))).count() == 3),
    ("little_killer(x, (5, 1), (-1, 1), 7)", |x| x(4, 2) + x(3, 3) + x(2, 4) == 7),
    ("sandwich(x, [none, 5, none, none], [none, none, none, none]) clue x[2, 2] == 2", |x| x(2, 1) * x(2, 4) == 4 && x(2, 2) == 2),
];

#[test]
fn each_variant_has_the_solutions_of_brute_force_before_and_after_a_round_trip() {
    let puzzle = |(call, _): &(&str, Test)| {
        format!("csp {{ var x[1..4, 1..4] in 1..4 use sudoku(x) use {call} expect unique }}\n")
    };
    let spec = "import \"std/more_variants\"\n".to_owned()
        + &VARIANTS.iter().map(puzzle).collect::<String>();
    let back = imported(&export(&spec, "fpuzzles").exits(0).stdout);
    let grids = sudokus();
    for found in [&spec, &back].map(|spec| answers(spec, "sorted(it.x for it in solutions)")) {
        assert_eq!(found.len(), VARIANTS.len());
        for ((call, test), found) in VARIANTS.iter().zip(found) {
            let mut wanted: Vec<_> =
                grids.iter().filter(|it| test(&|r, c| it[r - 1][c - 1])).collect();
            wanted.sort();
            assert_eq!(found, json!(wanted), "{call}");
        }
    }
}

#[test]
fn an_entropic_line_has_a_digit_of_each_third() {
    check(
        "import \"std/more_variants\"
         csp {
           var x[1..6, 1..1] in 1..6
           use entropic_line(x, [(r, 1) for r in 1..6])
           expect solution_count == 6 * 2 ** 6
           expect assuming(givens(x, [[2], [3], [6], [1], [4], [5]])).unique
         }",
    )
    .exits(0);
}

#[test]
fn regions_and_cages_come_back_in_every_form() {
    let spec = "import \"std/variants\"
        csp \"A\" { var x[1..4, 1..4] in 1..4 use jigsaw(x, diagram { AAAB / ACBB / CCDB / CDDD }) expect unique }
        csp \"B\" { var x[1..4, 1..4] in 1..4 use latin(x) use anti_king(x) expect unique }
        csp \"C\" { var x[1..4, 1..4] in 1..4 use killer(x, diagram { AA.. / .BB. / .B.. / .... }, {A: 3, B: none}) expect unique }
        csp \"D\" { var x[1..6, 1..6] in 1..6 use sudoku_with_boxes(x, 3, 2) clue givens(x, \"123456/345612/561234/....../....../......\") expect unique }
        csp \"E\" { var x[1..3, 1..3] in 1..3 use latin(x) use full_xv(x, [], []) expect unique }";
    let counts = answers(spec, "solution_count");
    for format in ["fpuzzles", "sudokupad", "fpuzzles-json"] {
        let back = imported(&export(spec, format).exits(0).stdout);
        assert_eq!(answers(&back, "solution_count"), counts, "{format}");
        assert!(
            back.contains("use jigsaw(")
                && back.contains("use killer(")
                && back.contains("csp \"D\"")
        );
    }
}

fn data(more: &Value) -> String {
    let given = |digit: i32| json!({"value": digit, "given": true});
    let mut whole = json!({"size": 4, "grid": [
        [given(1), {}, {}, {}], [{}, {}, given(1), given(2)], [{}, given(1), given(4), {}], [{}, given(3), {}, {}],
    ]});
    whole.as_object_mut().unwrap().extend(more.as_object().unwrap().clone());
    whole.to_string()
}

#[test]
fn an_address_may_be_pasted_in_any_usual_way() {
    let json = data(&json!({"title": "wxyzÿ✓abc ✓ oooo", "antiking": false}));
    let packed = lz_str::compress_to_base64(&json);
    assert!(packed.contains('+') && packed.contains('/'), "{packed}");
    for pasted in [
        format!("https://www.f-puzzles.com/?load={packed}"),
        format!("f-puzzles.com/?load={}", packed.replace('+', " ")),
        format!("<https://sudokupad.app/fpuzzles{}?setting-nogrid=1>", packed.replace('/', "%2F")),
        format!(
            "https://app.crackingthecryptic.com/sudoku/?puzzleid=fpuzzles{}",
            packed.replace('=', "")
        ),
        format!("{}\r\n{}\r\n{}\r\n", &packed[..40], &packed[40..80], &packed[80..]),
    ] {
        assert_eq!(statements(&pasted), statements(&json), "{pasted}");
    }
    import(&packed[..60]).exits(2).says("ends before");
    for short in ["https://sudokupad.app/abc123", "https://f-puzzles.com/?id=y2abc"] {
        Folder::new().puz(&["import", short]).exits(2).says("full address");
    }
}

#[test]
fn words_stay_words_and_a_stored_solution_is_checked() {
    let words = "a \"b\" {1 + 1} \\ \u{202e}c\nexpect false\u{2028}}";
    let more = |solution| {
        let line = json!({"lines": [["R1C1", "R1C2"]], "outlineC": "#FF0000"});
        data(
            &json!({"title": words, "author": words, "ruleset": words, "line": [line], "solution": solution}),
        )
    };
    import(&more(""))
        .exits(0)
        .says("not-stated")
        .says("#   a line in #FF0000 at (1, 1) and (1, 2)");
    check(&imported(&more("1234341221434321"))).exits(0).says("2 passed");
    check(&imported(&more("1234341221434312"))).exits(1).says("the answer is right");
    let exported = export(&imported(&more("")), "fpuzzles-json").exits(0).json();
    assert_eq!(exported["title"], "a \"b\" {1 + 1} \\ c expect false }");
}

#[test]
fn what_cannot_be_stated_is_refused_by_name() {
    let line = json!([["R1C1", "R1C2", "R1C3"]]);
    for (more, name) in [
        (json!({"lockout": [{"lines": line}]}), "`lockout`"),
        (json!({"toroidal": true}), "`toroidal`"),
        (json!({"negative": ["quadruple"]}), "`quadruple`"),
        (json!({"thermometer": [{"lines": line, "step": 2}]}), "`step`"),
        (json!({"thermometer": [{"lines": [["R1C1", "R3C3"]]}]}), "jumps"),
        (json!({"killercage": [{"cells": ["R1C1"], "value": "<4"}]}), "`<4`"),
        (json!({"odd": [{"cell": "R5C1"}]}), "R5C1"),
        (json!({"antiknight": "yes"}), "`antiknight`"),
        (json!({"grid": [[{"wall": true}, {}], [{}, {}]], "size": 2}), "`wall`"),
    ] {
        import(&data(&more)).exits(2).says("cannot-state").says(name);
    }
    import("{\"grid\": [[").exits(2).says("not valid JSON");
}
