//! The genres in `std`: how many solutions their rules allow, and what they refuse.

use crate::common::{Said, check, run};

const SQUARE: &str = "var x[1..4, 1..4] in 1..4";
const FLAGS: &str = "var x[1..2, 1..2] in bool";

/// A puzzle of a genre, with `g` for its diagram.
fn spec(genre: &str, diagram: &str, body: &str) -> String {
    format!("import \"std/{genre}\"\nlet g = diagram {{ {diagram} }}\ncsp {{\n{body}\n}}\n")
}

#[track_caller]
fn refuses(genre: &str, diagram: &str, variables: &str, arguments: &str, words: &str) -> Said {
    let body = format!("{variables}\nuse {genre}({arguments})\nexpect solution_count >= 0");
    let said = check(&spec(genre, diagram, &body));
    said.exits(2).says("refused").says(words);
    said
}

#[test]
fn the_rules_allow_what_brute_force_does() {
    check(include_str!("library/counts.puz")).exits(0);
}

#[test]
fn the_variants_allow_what_brute_force_does() {
    check(include_str!("library/variants.puz")).exits(0);
}

#[test]
fn a_grid_of_the_wrong_shape_or_domain_is_refused() {
    refuses("latin", ".", "var x[1..2, 1..3] in 1..2", "x", "must be square");
    refuses("latin", ".", "var x[1..3, 1..3] in 0..3", "x", "the same 3 values");
    refuses("sudoku", ".", "var x[1..5, 1..5] in 1..5", "x", "cannot be divided into boxes");
    refuses("futoshiki", ".", "var x[1..2, 1..2] in 0..1", "x, g", "must range over");
    refuses("futoshiki", ". . / . .", SQUARE, "x, g", "must be 7 by 7");
    refuses("skyscrapers", ". . / . .", SQUARE, "x, g", "must be 6 by 6");
    for genre in ["minesweeper", "light_up", "hitori", "nurikabe"] {
        refuses(genre, "1 1 / 1 1 / 1 1", FLAGS, "x, g", "this diagram is 3 by 2");
    }
    refuses("slitherlink", "2 2 / 2 2", "var x[borders([[0]])] in bool", "x, g", "each border");
    refuses("masyu", ". . / . .", "var x[links([[0, 0]])] in bool", "x, g", "each link");
    refuses("nonogram", ".", FLAGS, "x, [[1]], [[1], [1], [1]]", "needs 2 row clues, not 1");
}

#[test]
fn a_stray_mark_is_refused_where_it_stands() {
    for genre in ["minesweeper", "light_up", "nurikabe"] {
        refuses(genre, "1 . / . l", FLAGS, "x, g", "not `l`").says("spec.puz:2:27");
    }
    refuses("hitori", "1 2 / . 1", FLAGS, "x, g", "not a blank");
    refuses("slitherlink", "5 . / . .", "var x[borders(g)] in bool", "x, g", "not `5`");
    refuses("masyu", "o . / . .", "var x[links(g)] in bool", "x, g", "not `o`");
    refuses("nonogram", ".", FLAGS, "x, [[1, 0], [1]], [[1], [1]]", "positive integers");
    let two = "var x[1..2, 1..2] in 1..2";
    refuses("futoshiki", "_ v _ / . . . / _ . _", two, "x, g", "only `<` or `>`");
    refuses("futoshiki", "3 . _ / . . . / _ . _", two, "x, g", "only 1 to 2");
    refuses("skyscrapers", "1 . . . / . . . . / . . . . / . . . .", two, "x, g", "a corner");
}

#[test]
fn cages_and_regions_must_be_whole_and_accounted_for() {
    let cages = "A A B B / C C C . / . . . . / . . . .";
    refuses("killer", cages, SQUARE, "x, g, {A: 3, B: 7}", "cage `C` has no entry");
    refuses("killer", cages, SQUARE, "x, g, {A: 3, B: 7, C: 8, D: 1}", "no such cage");
    refuses("killer", cages, SQUARE, "x, g, {A: 3, B: 7, C: \"8\"}", "must be an integer");
    refuses(
        "killer",
        &cages.replace("C .", "C A"),
        SQUARE,
        "x, g, {A: 3, B: 7, C: 8}",
        "do not all join up",
    );
    let two = "var x[1..2, 1..2] in 1..2";
    refuses("kenken", "A A / A .", two, "x, g, {A: 5}", "the label of a cage");
    refuses("kenken", "A A / A B", two, "x, g, {A: 4, B: \"1-\"}", "must have two cells");
    refuses("kenken", "A A / B B", two, "x, g, {A: \"3%\", B: 3}", "needs a target");
    refuses("star_battle", "A A / A A", FLAGS, "x, g, 1", "as many of each");
    refuses("star_battle", "A B / B A", FLAGS, "x, g, 1", "do not all join up");
    refuses("star_battle", "A A / B B", FLAGS, "x, g, 0", "at least 1");
}

const WALLS: &str = "var x[links(g)] in bool";

#[test]
fn a_mistyped_clue_is_refused_where_it_stands() {
    let (numbers, spans) = ("var x[1..2, 1..2] in 1..4", "var x[spans(g)] in 0..2");
    let (with_loop, open) =
        (&*format!("{FLAGS}\nvar l[links(g)] in bool"), "var x[open_cells(g)] in 1..4");
    for (genre, first, last, variables, arguments) in [
        ("fillomino", "1", "5", numbers, "x, g"),
        ("numberlink", ".", "A", WALLS, "x, g"),
        ("hashi", "1", "9", spans, "x, g"),
        ("shikaku", "2", "0", WALLS, "x, g"),
        ("yajilin", ".", "2", with_loop, "l, x, g"),
        ("heyawake", ".", "x", FLAGS, "x, [[1, 1], [1, 1]], g"),
        ("heyawake", "1", "1", FLAGS, "x, [[1, 1], [1, 1]], g"),
        ("tapa", "1", "9", FLAGS, "x, g"),
        ("tapa", "1", "45", FLAGS, "x, g"),
        ("tents", "T", "t", FLAGS, "x, g, [1, 0], [0, 1]"),
        ("battleships", "o", "0", FLAGS, "x, g, [1, 0], [1, 0], [1]"),
        ("hidato", "1", "5", open, "x, g"),
        ("hidato", "1", "1", open, "x, g"),
        ("kurodoko", "2", "4", FLAGS, "x, g"),
    ] {
        refuses(genre, &format!("{first} . / . {last}"), variables, arguments, "spec.puz:2:27");
    }
    let walls = "var x[links(cells_between(g))] in bool";
    refuses("galaxies", "o . x / . . . / . . .", walls, "x, g", "spec.puz:2:23");
}

#[test]
fn rooms_must_be_whole_and_variables_must_suit_them() {
    let two = "var x[1..2, 1..2] in 1..2";
    for (genre, variables) in
        [("lits", FLAGS), ("norinori", FLAGS), ("ripple_effect", two), ("jigsaw", two)]
    {
        refuses(genre, "A B / B A", variables, "x, g", "do not all join up");
        refuses(genre, "A A / B .", variables, "x, g", "the label of a region");
    }
    refuses("jigsaw", "A A / A B", two, "x, g", "has 3 cells, not 2");
    refuses("ripple_effect", "A A / A B", two, "x, g", "range over 1..3");
    refuses("fillomino", "1 . / . .", two, "x, g", "must range over");
    refuses("binairo", ".", two, "x", "must range over");
    refuses("shikaku", "4 . / . .", &WALLS.replace("bool", "0..2"), "x, g", "`in bool`");
    refuses("galaxies", "o . / . .", WALLS, "x, g", "an odd number each way");
    refuses("hashi", "1 . / . 1", "var x[spans(g)] in 0..2", "x, g", "no two islands");
    refuses("hashi", "1 . 1 / . . .", "var x[spans(g)] in bool", "x, g", "each span");
    refuses("tents", "T . / . .", FLAGS, "x, g, [1], [0, 1]", "2 row counts, not 1");
    refuses("battleships", ". . / . .", FLAGS, "x, g, [1, 0], [1, 0], [0]", "list of lengths");
    let merged = format!("{FLAGS}\nuse battleships(x, g, [1, 0], [1, 0], {{1, 1}})");
    check(&spec("battleships", ". . / . .", &merged)).exits(2);
}

#[test]
fn a_variant_that_does_not_fit_the_grid_is_refused() {
    for (call, words) in [
        ("thermometer(x, [(1, 1), (3, 3)])", "jumps from (1, 1) to (3, 3)"),
        ("whispers(x, [(4, 4), (4, 5)])", "(4, 5), which is not in the grid"),
        ("odd(x, [(0, 1)])", "not in the grid"),
        ("arrow(x, (1, 1), [(1, 2)])", "a list of places"),
        ("arrow(x, [(1, 1)], [(1, 3)])", "does not touch its bulb"),
        ("kropki(x, [(1, 1), (1, 2)], [])", "a pair of places"),
        ("xv(x, [], [((1, 1), (2, 2))])", "share a side"),
        ("cage(x, [(1, 1), (1, 1)], 2)", "a cell twice"),
        ("cage(x, [(1, 1)], \"2\")", "must be an integer"),
        ("sandwich(x, [5], [none])", "4 row sums, not 1"),
        ("little_killer(x, (0, 1), (1, 0), 5)", "along a diagonal"),
        ("little_killer(x, (0, 4), (1, 1), 5)", "from just outside"),
    ] {
        check(&spec("variants", ".", &format!("{SQUARE}\nuse {call}"))).exits(2).says(words);
    }
    let from_zero = "var x[0..3, 0..3] in 1..4\nuse odd(x, [(1, 1)])";
    check(&spec("variants", ".", from_zero)).exits(2).says("from 1");
}

#[test]
fn every_kakuro_run_has_a_sum_and_every_sum_a_run() {
    let blanks = "var x[find(g, none)] in 1..9";
    refuses("kakuro", r"# 4\ 3\ / \3 . . / # . .", blanks, "x, g", "has no sum");
    refuses("kakuro", r"# 4\1 3\ / \3 . . / \4 . .", blanks, "x, g", "no cells across");
    refuses("kakuro", r"# 4 3\ / \3 . . / \4 . .", blanks, "x, g", "not `4`");
    refuses(
        "kakuro",
        r"# 4\ 3\ / \3 . . / \4 . .",
        &blanks.replace('9', "8"),
        "x, g",
        "range over",
    );
}

#[test]
fn variables_numbered_from_zero_meet_the_same_givens() {
    for (genre, diagram) in [
        ("futoshiki", "2 . _ / . . . / _ . _"),
        ("skyscrapers", ". . . . / . 2 . . / . . . . / . . . ."),
    ] {
        let set_up = format!("var x[0..1, 0..1] in 1..2\nuse {genre}(x, g)");
        check(&spec(genre, diagram, &format!("{set_up}\nexpect possible.x[0, 0] == {{2}}")))
            .exits(0);
    }
}

#[test]
fn clues_are_named_as_an_author_would() {
    let body = "var x[borders(g)] in bool\nuse slitherlink(x, g)\nask conflict";
    run(&spec("slitherlink", "4 4 / . .", body)).exits(0).says("4 at (1, 1)").says("one loop");
}

#[test]
fn a_domain_is_the_declared_one_and_only_a_variable_has_one() {
    let declared = "enum Hue { red, blue }\ncsp {\nvar h in Hue\nvar b in bool\nvar n in 1..3\n";
    check(&format!("{declared}expect domain(h) == set(Hue) and domain(b) == {{true, false}} }}"))
        .exits(0);
    check(&format!("{declared}ask domain(n + 1) }}")).exits(2).says("one variable");
}

#[test]
fn a_refusal_falls_back_on_its_own_place() {
    for place in ["(0, 0)", "(9, 9)", "(1, -1)"] {
        check(&format!("ask refuse(\"no\", [[1]], {place})")).exits(2).says("spec.puz:1:5");
    }
    check("ask refuse(\"no\", [])").exits(2).says("refused");
    check("ask refuse(\"no\", [[1]], 3)").exits(2).says("wrong-type");
}
