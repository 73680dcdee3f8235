//! Stipulations, what a judge asks for, lists of pieces and twins.

use crate::common::{Folder, check, run};

const MORPHY: &str = r#"white "Kc8 Ra1 Pb6"; black "Ka8 Bb8 Pa7b7""#;
const QUEEN: &str = r#"white "Kf6 Qg1"; black "Kh7""#;

fn spec(setup: &str, questions: &str) -> String {
    format!("board {{\n  {setup}\n  {questions}\n}}")
}

#[track_caller]
fn holds(setup: &str, claim: &str) {
    check(&spec(setup, &format!("expect {claim}"))).exits(0);
}

#[track_caller]
fn refused(setup: &str, question: &str, words: &str) {
    check(&spec(setup, &format!("ask {question}"))).exits(2).says(words);
}

#[test]
fn a_stipulation_is_read_as_magazines_print_it() {
    for text in ["H#1", "h‡1", "h# 1", " h#1* ", "ser-h#1", "sh#1", "Ser.h#1"] {
        holds(QUEEN, &format!("problem(\"{text}\").lines == helpmate(1).lines"));
    }
    holds(QUEEN, r#"problem("h#1½").lines == problem("h#1,5").lines"#);
    holds(QUEEN, r#"problem("h#0.5").lines == {["Qg7#"]}"#);
}

#[test]
fn what_puz_cannot_test_is_refused_by_name() {
    for (text, words) in [
        ("h#2 Circe", "condition or option `Circe`"),
        ("Madrasi #2", "condition or option `Madrasi`"),
        ("h==2", "`h==2` is not a stipulation"),
        ("2->ser-h#4", "is not a stipulation"),
        ("", "is not a stipulation"),
        ("#2.5", "half move"),
        ("#0", "from 1 to 200"),
        ("h#201", "from 1 to 200"),
    ] {
        refused(QUEEN, &format!("problem(\"{text}\")"), words);
    }
    refused(QUEEN, r#"problem("h#1").tries"#, "nobody defends");
    refused(r#"white "Kh1"; black "Kh8 Rh5""#, r#"problem("ser-h#2")"#, "White cannot be in check");
}

#[test]
fn a_judge_gets_shorter_solutions_set_play_and_duals() {
    holds(
        MORPHY,
        r#"mate(3).shorter == {"Ra6"} and mate(2).shorter == {} and mate(2).duals == {}"#,
    );
    holds(MORPHY, r#"["Ra6", "bxa6", "b7#"] in mate(2).lines and len(mate(2).lines) == 7"#);
    holds(MORPHY, r#"["Bc7", "Rxa7#"] in mate(2).set_play and len(mate(2).set_play) == 6"#);
    holds(
        QUEEN,
        r#"helpmate(2).shorter == helpmate(1).lines and helpmate(1).keys == {"Kh6", "Kh8"}"#,
    );
    holds(
        QUEEN,
        r#"helpmate(1).set_play == {["Qg7#"]} and problem("ser-h#2").set_play == {["Qg7#"]}"#,
    );
    holds(QUEEN, r#"helpmate(1).duals == {["Kh6", "Qh1#"], ["Kh6", "Qh2#"], ["Kh6", "Qg6#"]}"#);
}

#[test]
fn the_short_forms_keep_their_fields() {
    let said = Folder::new().puz_reading(
        &["run", "--format", "json", "-"],
        &spec(QUEEN, "ask mate(1); ask helpmate(1)"),
    );
    let results = &said.json()["files"][0]["puzzles"][0]["results"];
    let fields = |index: usize| {
        results[index]["value"].as_object().unwrap().keys().cloned().collect::<Vec<_>>()
    };
    assert_eq!([fields(0), fields(1)].concat(), ["keys", "tries", "threats", "lines"]);
}

#[test]
fn forced_last_moves_make_one_line() {
    // Either rook mates on the first rank.
    let setup = r#"white "Ka1 Pa2b2a4"; black "Kh1 Rd7 Rf7""#;
    for last in ["Rd1#", "Rf1#"] {
        holds(setup, &format!("[\"a5\", \"{last}\"] in problem(\"semi-r#1\").lines"));
    }
    holds(setup, r#"["a5", "Rd2"] not in problem("semi-r#1").lines"#);
    holds(setup, r#"len(problem("ser-r#1").lines) == len(problem("ser-r#1").keys)"#);
}

#[test]
fn a_duplex_has_both_halves_and_hides_no_move_behind_a_namesake() {
    let setup = r#"white "Kh1 Ra3 Pa2g2h2"; black "Kh8 Rb6 Pb7g7h7""#;
    holds(setup, r##"problem("#1 duplex").keys == {"Ra8#", "Rb1#"}"##);
    holds(setup, r##"problem("#1 half-duplex").keys == {"Rb1"}"##);
    run(&spec(setup, r#"ask problem("h#1 duplex")"#)).says("Black starts.").says("White starts.");
    // Each side can start with Rb3.
    let keys = r#"problem("ser-#3 duplex").keys"#;
    let halves = r#"len(problem("ser-#3").keys) + len(problem("ser-#3 half-duplex").keys)"#;
    holds(setup, &format!("len({keys}) == {halves} and \"a3b3\" in {keys}"));
}

#[test]
fn solutions_are_numbered_as_problemists_do() {
    for (stipulation, line) in [
        ("h#1.5", "1... Qa7+  2. Kg8 Qg7#"),
        ("ser-h#2", "1. Kh6  2. Kh5 Qg5#"),
        ("ser-#2", "1. Qg5  2. Qg7#"),
        ("=1", "1. Qg6=!"),
        ("h=1", "1. Kh8 Qg6="),
    ] {
        let setup = if stipulation == "=1" { r#"white "Kf7 Qg1"; black "Kh8""# } else { QUEEN };
        run(&spec(setup, &format!("ask problem(\"{stipulation}\")"))).exits(0).says(line);
    }
}

#[test]
fn a_cooked_problem_fails_with_the_cook_shown() {
    let claim = r#"expect helpmate(1).lines == {["Kh8", "Qg7#"]}"#;
    check(&spec(QUEEN, claim)).exits(1).says("with 4 solutions").says("1. Kh6 Qh1#");
    check(&spec(QUEEN, "expect helpmate(2).shorter == {}")).exits(1).says("shorter helpmate, in 1");
}

#[test]
fn every_stipulation_works_with_fairy_pieces_on_other_boards() {
    // The tower is a rook in all but name, and the walls leave a board of 4 by 4.
    let small = r#"size 4; white "Kc2 Rd1"; black "Ka3 Rb4""#;
    let fairy = "piece tower = \"R\" as \"X\"; position \"######/1x2##/k3##/2K1##/3X##\"";
    let boards = format!("let a = {}\nlet b = {}\n", spec(small, ""), spec(fairy, ""));
    let mut solved = 0;
    for text in ["#3", "=3", "s#3", "r#2", "h#2", "h=2.5", "hs#3", "ser-#3", "ser-h#3", "ser-s#4"] {
        let [a, b] = ["a", "b"].map(|name| format!("len({name}.problem(\"{text}\").lines)"));
        let said = run(&format!("{boards}expect {a} == {b}\nask \"solved\": {a} > 0"));
        solved += usize::from(said.exits(0).stdout.contains("true"));
    }
    assert!(solved >= 4, "{solved}");
}

#[test]
fn lists_of_pieces_are_read_in_the_board_s_letters() {
    for setup in [
        MORPHY,
        r#"white "kc8, ra1; pb6"; black "KA8 BB8"; black "Pa7, b7""#,
        r#"white "♔c8 ♖a1 ♙b6"; black "♚a8 ♝b8 ♟a7 ♟b7""#,
        r#"white "Kc8 Ta1 Bb6"; black "Ka8 Lb8 Ba7b7"; letters german"#,
        r#"letters french; white "Rc8 Ta1 Pb6"; black "Ra8 Fb8 Pa7b7""#,
        r#"letters russian; white "Крc8 Лa1 Пb6"; black "Крa8 Сb8 Пa7b7""#,
    ] {
        holds(setup, r#"fen == "kbK5/pp6/1P6/8/8/8/8/R7 w - - 0 1""#);
    }
    holds(r#"size 10; white "Sj10a1""#, "pieces(white, knight) == {a1, j10}");
    refused(r#"white "Ra1 h1""#, "fen", "could hold a pawn");
    refused(r#"white "Ta1""#, "fen", "`Ta1` is not a piece and its squares");
    refused(r#"white "Ra9""#, "fen", "off the board");
    refused(r#"white "Ra1"; black "Ka1""#, "fen", "already holds a white rook");
}

#[test]
fn castling_and_en_passant_follow_the_conventions_unless_stated() {
    let home = r#"white "Ke1 Rh1 Rg2"; black "Ka1""#;
    holds(home, r#""O-O" in mate(1).keys"#);
    for none in [r#""-""#, "none", r#""Qkq""#] {
        holds(&format!("{home}; castling {none}"), r#""O-O" not in mate(1).keys"#);
    }
    refused(&format!("{home}; castling \"no\""), "fen", "not a set of castling rights");
    let passed = r#"white "Kh1 Pe4"; black "Kh8 Pd4""#;
    holds(
        &format!("{passed}; en_passant e3"),
        r#""dxe3" in twin("add white Qa2 Ra1").problem("h#2").keys"#,
    );
    holds(passed, r#""dxe3" not in twin("add white Qa2 Ra1").problem("h#2").keys"#);
    refused(&format!("{passed}; en_passant a3"), "fen", "no pawn can just have stepped over a3");
}

#[test]
fn twins_change_the_board_as_popeye_s_do() {
    let setup = r#"white "Kb1 Rc1"; black "Kd3""#;
    for (changes, white, black) in [
        ("move c1 d3", "b1, d3", ""),
        ("Exchange c1 d3", "b1, d3", "c1"),
        ("remove b1 c1", "", "d3"),
        ("add black Pa2b2 Qc1, remove d3", "b1", "a2, b2, c1"),
        ("mirror a1<-->h1", "g1, f1", "e3"),
        ("mirror a1<-->a8", "b8, c8", "d6"),
        ("mirror a1<-->h8", "h7, h6", "f5"),
        ("mirror a8<-->h1", "a2, a3", "c4"),
        ("rotate 90", "h2, h3", "f4"),
        ("rotate 270", "a7, a6", "c5"),
        ("shift b1 a2", "a2, b2", "c4"),
        ("PolishType", "d3", "b1, c1"),
    ] {
        let twin = format!("twin(\"{changes}\")");
        holds(
            setup,
            &format!("{twin}.pieces(white) == {{{white}}} and {twin}.pieces(black) == {{{black}}}"),
        );
    }
    holds(setup, r#"twin("substitute R N").pieces(white, knight) == {c1}"#);
    holds(r#"size 2, 3; white "Ka1""#, r#"twin("rotate 90").fen == "2/2/1K w - - 0 1""#);
    holds(r#"white "Kd1 Rh1""#, r#""O-O" in twin("move d1 e1").legal_moves"#);
    for (changes, words) in [
        ("move a1 a2", "no piece on a1"),
        ("move b1", "as in `move b4 f3`"),
        ("move b1 b9", "no square b9"),
        ("shift c1 a1", "shifts the piece on b1 off"),
        ("substitute Q R", "no queen"),
        ("b1->b2", "not a change"),
        ("", "not a change"),
    ] {
        refused(setup, &format!("twin(\"{changes}\")"), words);
    }
}
