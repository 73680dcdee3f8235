//! The addresses of puzz.link.

use fastrand::Rng;

use super::{answers, export, import, imported, statements};
use crate::common::Folder;

/// A genre's module, the marks of its diagram `g`, and its statements. `GRID` is the index of a grid,
/// `ROOMS` a diagram of rooms, and `COUNTS` the counts of the rows and of the columns.
const GENRES: &[(&str, &str, &str)] = &[
    ("light_up", ". . . . . . . # # 1", "var x[GRID] in bool use light_up(x, g)"),
    ("fillomino", ". . 1 2 3", "var x[GRID] in 1..12 use fillomino(x, g)"),
    ("hashi", ". . . . 2 ? ? ?", "var x[spans(g)] in 0..2 use hashi(x, g)"),
    ("hitori", "1 2 3 4 5 40 a", "var x[GRID] in bool use hitori(x, g)"),
    ("kurodoko", ". . . . . 3 4 ?", "var x[GRID] in bool use kurodoko(x, g)"),
    ("masyu", ". . . . . . . . . ○ B", "var x[links(g)] in bool use masyu(x, g)"),
    ("minesweeper", ". . . ? 1 2", "var x[GRID] in bool use minesweeper(x, g) clue not x[1, 1]"),
    ("nurikabe", ". . . . . . 1 3 ?", "var x[GRID] in bool use nurikabe(x, g)"),
    ("shikaku", ". . . . 2 3 ? ?", "var x[links(g)] in bool use shikaku(x, g)"),
    ("slitherlink", ". . . . 0 1 2 3", "var x[borders(g)] in bool use slitherlink(x, g)"),
    ("tapa", ". . . . . . . . . 2 11 1? ?", "var x[GRID] in bool use tapa(x, g)"),
    (
        "yajilin",
        ". . . . . . . . . . . . 0> 1↓ ?< #",
        "var x[links(g)], y[GRID] in bool use yajilin(x, y, g)",
    ),
    ("tents", ". . . . . T", "var x[GRID] in bool use tents(x, g, COUNTS)"),
    (
        "battleships",
        ". . . . . . . . . . . . ~ ? <",
        "var x[GRID] in bool use battleships(x, g, COUNTS, [1, 2])",
    ),
    ("nonogram", ".", "var x[GRID] in bool use nonogram(x, [[1, 1], 0, 2], [1, 1, [1], 1])"),
    ("norinori", ".", "var x[GRID] in bool use norinori(x, ROOMS)"),
    ("lits", ".", "var x[GRID] in bool use lits(x, ROOMS)"),
    ("heyawake", ".", "var x[GRID] in bool use heyawake(x, ROOMS, diagram { .... / ...1 / ?... })"),
    (
        "ripple_effect",
        ".",
        "var x[GRID] in 1..12 use ripple_effect(x, diagram { AABB / ACCB / DDCB }) clue x[1, 2] == 2",
    ),
    (
        "numberlink",
        ".",
        "let e = diagram { a..b / .... / a..b } var x[links(e)] in bool use numberlink(x, e) use no_empty_cell(x, e)",
    ),
    (
        "galaxies",
        ".",
        "let d = diagram { .●... / ....o / .o... } var x[links(cells_between(d))] in bool use galaxies(x, d)",
    ),
    (
        "kakuro",
        ".",
        "let k = diagram { # 4\\ ?\\ / \\3 . . / \\? . . } var x[find(k, none)] in 1..9 use kakuro(x, k)",
    ),
    (
        "star_battle",
        ".",
        "var x[1..4, 1..4] in bool use star_battle(x, diagram { AABB / AABB / CCDD / CCDD }, 1)",
    ),
    (
        "kenken",
        ".",
        "var x[1..3, 1..3] in 1..3 use kenken(x, diagram { AAB / CDB / CDD }, {A: \"2x\", B: \"3*\", C: none, D: \"6×\"})",
    ),
    (
        "futoshiki",
        ".",
        "var x[1..3, 1..3] in 1..3 use futoshiki(x, diagram { _<_._ / ..v.. / _._._ / ..... / _._._ })",
    ),
    (
        "skyscrapers",
        ".",
        "var x[1..3, 1..3] in 1..3 use skyscrapers(x, diagram { ..2.. / ..... / ....1 / .1... / ..... })",
    ),
    (
        "sudoku",
        ".",
        "var x[0..3, 0..3] in 1..4 use sudoku_with_boxes(x, 2, 2) clue givens(x, \"1.../..2./..../...3\")",
    ),
    (
        "variants",
        ".",
        "var x[1..3, 1..3] in 1..3 use latin(x) use full_kropki(x, [((1, 2), (1, 1))], [((2, 1), (3, 1))])",
    ),
];

fn random_puzzle(rng: &mut Rng, marks: &str, body: &str) -> String {
    let marks: Vec<&str> = marks.split(' ').collect();
    let mut row = || [(); 4].map(|()| marks[rng.usize(..marks.len())]).join(" ");
    let clues = [row(), row(), row()].join(" / ");
    let rooms = [(); 3].map(|()| ["AAAB", "AABB", "ABBB"][rng.usize(..3)]).join(" / ");
    let mut counts = |n| {
        (0..n).map(|_| ["none", "none", "none", "1"][rng.usize(..4)]).collect::<Vec<_>>().join(", ")
    };
    let body = body.replace("COUNTS", &format!("[{}], [{}]", counts(3), counts(4)));
    let body =
        body.replace("GRID", "1..3, 1..4").replace("ROOMS", &format!("diagram {{ {rooms} }}"));
    format!("csp {{ let g = diagram {{ {clues} }} {body} expect unique }}\n")
}

#[test]
fn a_puzzle_of_each_genre_comes_back_with_as_many_solutions() {
    let mut rng = Rng::with_seed(1);
    let imports: String =
        GENRES.iter().flat_map(|genre| ["import \"std/", genre.0, "\"\n"]).collect();
    let mut spec = imports;
    for &(_, marks, body) in GENRES {
        let times = if marks == "." && !body.contains("ROOMS") { 1 } else { 5 };
        spec.extend((0..times).map(|_| random_puzzle(&mut rng, marks, body)));
    }
    let addresses = export(&spec, "puzzlink").exits(0).stdout.clone();
    let back = imported(&addresses);
    let counts = answers(&spec, "solution_count");
    assert_eq!(answers(&back, "solution_count"), counts);
    assert!(counts.iter().filter(|count| **count != 0).count() > counts.len() / 3, "{counts:?}");
    let again = export(&back, "puzzlink").exits(0).stdout.clone();
    assert!(again.lines().filter(|line| !line.starts_with('#')).eq(addresses.lines()));
}

#[test]
fn an_address_may_be_pasted_in_any_usual_way() {
    let plain = statements("https://puzz.link/p?nurikabe/20/20/+100zzzzzzzzzzzzzzzzzzzx./");
    assert!(plain.contains("256") && plain.contains('?'));
    for pasted in [
        "  'http://pzv.jp/p.html?nurikabe/20/20/+100zzzzzzzzzzzzzzzzzzzx.'  \r\n",
        "puzz.link/p?nurikabe_edit/20/20/%2B100zzzzzzzzzzzzzzzzzzzx.",
        "See <https://pzprxs.vercel.app/p?type=player&nurikabe/20/20/+100zzzzzzzzzzzzzzzzzzzx./>.",
        "[Sunday](https://puzz.link/p?nurikabe%2F20%2F20%2F%2B100zzzzzzzzzzzzzzzzzzzx.=&fbclid=1)",
        "https://puzz.link/p?nurikabe/20/20/ 100zzzzzzzzzzzzzzzzzzzx.",
        "“https://puzz.link/p?m+nurikabe/20/20/+100zzzzzz\nzzzzzzzzzzzzzx./”",
        "nurikabe/20/20/+100zzzzzzzzzzzzzzzzzzzx.#top",
    ] {
        assert_eq!(statements(pasted), plain, "{pasted}");
        Folder::new().puz(&["import", pasted]).exits(0).says("256");
    }
}

#[test]
fn a_list_of_addresses_keeps_its_titles_and_its_good_puzzles() {
    let list = "# Monday {easy}\npuzz.link/p?slither/3/2/cd\nTuesday: pzv.jp/p.html?pearl/3/3/i00\ntinyurl.com/abc\n";
    import(list)
        .exits(1)
        .says("csp \"Monday \\{easy}\"")
        .says("csp \"Tuesday\"")
        .says("fetches nothing");
}

#[test]
fn flags_are_stated_or_refused() {
    let counts = |address| answers(&imported(address), "solution_count")[0].clone();
    assert_eq!([counts("slither/2/1/h"), counts("slither/f/2/1/h")], [3, 1]);
    assert_eq!([counts("masyu/3/2/00"), counts("masyu/f/3/2/00")], [3, 1]);
    assert_eq!([counts("fillomino/2/2/j"), counts("fillomino/t/2/2/j")], [5, 4]);
    assert_eq!([counts("arukone/e/2/2/11h"), counts("arukone/2/2/11h")], [2, 1]);
    assert_eq!([counts("mines/2/1/h"), counts("mines/2/1/.g")], [4, 2]);
    for (address, words) in [
        ("yajilin/o/2/2/d", "the variant `o`"),
        ("sudoku/v:/4/4/v", "variant that `v:`"),
        ("nurikabe/q/2/2/j", "the variant `q` of nurikabe"),
        ("shakashaka/2/2/j", "the genre `shakashaka`"),
        ("sudoku/8/8/zzzj", "boxes"),
        ("sudoku/4/4/0u", "1 to 4 at (1, 1)"),
        ("fillomino/2/2/jg0", "walls that are given"),
        ("heyawake/2/2/g0g", "walls inside a room"),
        ("battleship/2/2/jj//p", "not straight"),
        ("nurikabe/3/3/2g", "ends before"),
        ("nurikabe/2/2/j12", "from `12` on"),
        ("nurikabe/9/9", "no clues"),
        ("nurikabe/9999/9999/z", "limit of 255"),
        ("pzprv3/nurikabe/2/2/._./._.", "Export URL"),
    ] {
        let said = import(&format!("https://puzz.link/p?{address}"));
        let text = said.exits(2).text().split_whitespace().collect::<Vec<_>>().join(" ");
        assert!(text.contains(words), "{address}: {text}");
    }
}
