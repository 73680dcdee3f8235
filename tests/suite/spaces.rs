//! Spaces and games from outside: evidence, slips that must not pass, and the other commands.

use serde_json::json;

use crate::common::{Folder, check, run};

fn map(more: &str) -> String {
    format!(
        "enum Town {{ Arad, Sibiu, Deva }}
space {{
  var at in Town
  start Arad
  goal Deva
  for (a, b, km) in [(Arad, Sibiu, 3), (Sibiu, Deva, 4), (Arad, Deva, 9)] {{
    move b {{ require at == a; set at = b; cost km }}
  }}
  {more}
}}
"
    )
}

fn matches(more: &str) -> String {
    format!(
        "game {{
  players [\"Ann\", \"Ben\"]
  var left in 0..4
  start 4
  for n in 1..2 {{ move \"take {{n}}\" {{ set left = left - n }} }}
  end stuck: loses(mover)
  {more}
}}
"
    )
}

const SQUARE: &str = "var at in {(r, c) for r in 1..2, c in 1..2}; start (1, 1); goal (2, 2)
    move Down { set at = at + (1, 0) }; move Right { set at = at + (0, 1) }";

#[test]
fn a_failure_shows_its_evidence() {
    let guess = "{Arad: 8, Sibiu: 1, Deva: 0}[at]";
    for (spec, note) in [
        (map("expect distance == 9"), "2 moves, at a cost of 7: Sibiu, Deva"),
        (map(&format!("expect admissible({guess})")), "At Arad the heuristic is 8"),
        (map(&format!("expect consistent({guess})")), "from Arad to Sibiu costs 3"),
        (map("expect consistent(1)"), "At the goal Deva"),
        (map("expect solves([Sibiu, Sibiu])"), "Move 2, Sibiu, is not legal"),
        (format!("space {{ {SQUARE}; expect unique }}"), "The other is Right, Down"),
        (matches("expect winner == \"Ben\""), "a win for Ann in 3 moves: take 1"),
        (matches("expect best_moves == {\"take 2\"}"), "\"take 2\", best play is a win for Ben"),
    ] {
        check(&spec).exits(1).says(note);
    }
}

#[test]
fn a_slip_is_refused_and_never_just_true() {
    for (spec, words) in [
        (map("expect \"Sibu\" not in path"), "`Sibiu`"),
        (map("expect \"Sibu\" not in solution"), "no move named"),
        (map("expect \"sibiu\" not in search(\"bfs\").order"), "`Sibiu`"),
        (map("expect not solves(\"Sibu\")"), "no move named"),
        (map("move 1 { set at = \"Sibu\" }"), "outside-domain"),
        (map("for town in [\"deva \"] { move 1 { set at = town } }"), "outside-domain"),
        (map("move Sibiu { set at = Deva }"), "same-name"),
        (map("expect at != Deva"), "`state`"),
        (map("ask search(\"bfs\", {tie: \"first\"})"), "`ties`"),
        (matches("expect winner != \"ben\""), "never-equal"),
        ("game { players [\"MIN\", \"MAX\"]; tree [1, 2] }".to_owned(), "start {mover:"),
        ("game { start {mover: \"MIN\"}; tree [1, 2] }".to_owned(), "not a player"),
    ] {
        check(&spec).exits(2).says(words);
    }
}

#[test]
fn moves_are_read_as_students_type_them() {
    let texts = r#"["Sibiu Deva", "sibiu, DEVA.", "Sibiu -> Deva", "1. Sibiu 2. Deva"]"#;
    check(&map(&format!("expect all(solves(it) for it in {texts})"))).exits(0);
    check(&matches("expect after(\"Take 1; take 2\").state == 1")).exits(0);
    check(&format!("space {{ {SQUARE}; expect solves(\"dR\") and not solves(\"D2\") }}")).exits(0);
}

#[test]
fn the_second_player_can_start() {
    let spec = matches("expect winner == \"Ben\" and value == -1");
    check(&spec.replace("start 4", "start {left: 4, mover: \"Ben\"}")).exits(0);
    check("game { start {mover: \"second\"}; tree [[1, 2], [3, 4]]; expect value == 2 }").exits(0);
}

#[test]
fn the_new_words_are_still_free_as_names() {
    check(
        "let space = 1; let game = 2; let tree = 3; let players = 4
         csp { var cost, end, move in 1..2; require cost < end
           require move == cost
           expect unique and set([space, game, tree, players]) == 1..4 }",
    )
    .exits(0);
}

/// Pegs in a row, where every move takes one, so that the search forgets its earlier layers.
#[test]
fn forgetting_layers_changes_no_answer() {
    let pegs = |more: &str| {
        format!(
            "space {{
               var peg[1..44] in bool
               start [p in 15..30 and p % 7 != 0 for p in 1..44]
               goal sum(peg) <= 5
               for p in 1..44, d in [-1, 1] if p + 2 * d in 1..44 {{
                 move (p, d) {{
                   require peg[p] and peg[p + d] and not peg[p + 2 * d]
                   set [peg[p], peg[p + d], peg[p + 2 * d]] = [false, false, true]
                 }}
               }}
               {more}
             }}"
        )
    };
    let same = "expect states == len(graph.nodes) and states > 100
        expect distance == search(\"bfs\").length";
    check(&pegs(same)).exits(0);
    check(&pegs(&format!("move 0 {{ set peg[15] = true }}\n{same}"))).exits(0);
}

#[test]
fn what_does_not_fit_is_undecided() {
    let dials = "var x[1..40] in 0..3; start [0 for _ in 1..40]
        for i in 1..40 { move i { set x[i] = (x[i] + 1) % 4 } }";
    let folder = Folder::with([
        ("space.puz", &*format!("space {{ {dials}; goal sum(x) == 100; expect not solvable }}")),
        ("game.puz", &*format!("game {{ {dials}; end sum(x) == 120: 1; expect value == 0 }}")),
    ]);
    for spec in ["space.puz", "game.puz"] {
        folder.puz(&["check", spec, "--memory", "60M"]).exits(3).says("out-of-memory");
    }
    folder.puz(&["check", "space.puz", "--timeout", "0.2"]).exits(3).says("out-of-time");
}

#[test]
fn json_has_the_values() {
    let spec = map("ask path; ask search(\"ucs\").cost") + &matches("ask alphabeta(1, left)");
    let report = Folder::new().puz_reading(&["run", "-", "--format", "json"], &spec).json();
    let [space, game] = [0, 1].map(|at| &report["files"][0]["puzzles"][at]);
    assert_eq!((&space["kind"], &game["kind"]), (&json!("space"), &json!("game")));
    assert_eq!(space["results"][0]["value"], json!(["Arad", "Sibiu", "Deva"]));
    assert_eq!(space["results"][1]["value"], 7);
    assert_eq!(game["results"][0]["value"]["leaves"], json!([["take 1"], ["take 2"]]));
}

#[test]
fn bless_pins_answers_but_not_one_solution_of_several() {
    let several = format!("space {{ {SQUARE}; ask solution }}");
    let spec = map("ask search(\"bfs\").order") + &matches("ask best_moves") + &several;
    let folder = Folder::with([("spec.puz", &*spec)]);
    folder.puz(&["bless", "--asks"]).exits(0).says("one of several");
    let blessed = map("expect search(\"bfs\").order == [Arad, Sibiu, Deva]")
        + &matches("expect best_moves == {\"take 1\"}");
    assert_eq!(folder.read("spec.puz"), blessed + &several);
}

#[test]
fn fmt_lays_out_the_new_statements() {
    let untidy =
        "game{players[1,2]\nvar n in 0..3\nstart 3\nmove(1,2){set[n]=[n-1]}\nend n==0 :0\n}";
    let tidy = "game {\n  players [1, 2]\n  var n in 0..3\n  start 3\n  \
        move (1, 2) { set [n] = [n - 1] }\n  end n == 0: 0\n}\n";
    assert_eq!(Folder::new().puz_reading(&["fmt", "-"], untidy).exits(0).stdout, tidy);
}

#[test]
fn a_grid_is_shown_with_the_cells_that_the_goal_wants() {
    run("space { var lit[1..1, 1..3] in bool; start [[true, false, false]]; goal lit[1, 3]
           move 1 { set lit[1, 3] = true }; ask solution }")
    .exits(0)
    .says("● · ○")
    .says("● · ●");
}

#[test]
fn names_stay_text_in_pictures() {
    let spec = r#"space { var at in ["<a>", "</svg>"]; start "<a>"; goal "</svg>"
          move "<b>&" { set at = "</svg>" }; ask graph; ask search("bfs"); ask solution }
        game { players ["<a>", "<b>"]; tree {"<b>&": [1], "</svg>": [2]}; ask alphabeta(); ask line }"#;
    let folder = Folder::with([("spec.puz", spec)]);
    let drawn = folder.puz(&["draw", "spec.puz"]);
    let svg = roxmltree::Document::parse(&drawn.exits(0).stdout).unwrap();
    assert!(svg.descendants().any(|node| node.text() == Some("<b>&")));
    folder.puz(&["report", "spec.puz", "-o", "page.html"]).exits(0);
    assert!(!folder.read("page.html").contains("<a>"));
}

#[test]
fn the_students_copy_has_the_leaves_and_no_answer() {
    let spec = map("ask solution") + "game { tree [[41, 57], [33, 68]]; ask alphabeta() }";
    let folder = Folder::with([("spec.puz", &*spec)]);
    folder.puz(&["report", "spec.puz", "--no-answers", "-o", "page.html"]).exits(0);
    let page = folder.read("page.html");
    assert!(page.contains(">68<") && !page.contains("α") && !page.contains("at a cost of"));
    assert_eq!(page.matches(">41<").count(), page.matches(">68<").count());
}
