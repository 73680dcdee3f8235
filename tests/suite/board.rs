//! Boards from outside: set-up, what is shown, and what is said when something is wrong.

mod collections;
mod problems;
mod text;

use crate::common::{check, run};

const OPENING: &str = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR";
const MORPHY: &str = "kbK5/pp6/1P6/8/8/8/8/R7";

fn on(fen: &str, statements: &str) -> String {
    format!("board {{\n  position \"{fen}\"\n  {statements}\n}}")
}

#[test]
fn set_up_comes_in_any_order() {
    let spec = r#"board {
      place black queen at [a1, "B1"]
      turn black
      remove a1
      position "A.k......"
      size 3
      piece amazon = "QN" as "A"
      expect fen == "A1k/3/qq1 b - - 0 1"
    }"#;
    check(spec).exits(2).says("nothing on a1 to remove");
    check(&spec.replace("A.k......", "A.k...P..")).exits(0);
}

#[test]
fn a_position_may_be_given_in_many_forms() {
    let forms = [
        r#""k1#/3/1S1""#,
        r#""k . #/. . ./. S .""#,
        r#""k.#....N.""#,
        r##"[["k", 0, "#"], [none, "", "."], ["*", "♘", " "]]"##,
        "diagram {\n ♚ · #\n · · ·\n · ♘ ·\n}",
    ];
    for form in forms {
        check(&format!("board {{ position {form}; expect fen == \"k1#/3/1N1 w - - 0 1\" }}"))
            .exits(0);
    }
}

#[test]
fn a_pawn_promotes_to_the_fairy_pieces_on_the_board() {
    let spec = r#"piece camel = "C"
    piece zebra = "Z" as "Z"
    board {
      size 5
      place white pawn at a4
      place black camel at e1
      expect legal_moves == {"a5=Q", "a5=R", "a5=B", "a5=N", "a5=C"}
      expect after("a5=C").piece_at(a5) == (white, camel) and pieces(white, zebra) == {}
    }"#;
    check(spec).exits(0);
}

#[test]
fn safety_gives_a_verdict_for_each_attack() {
    run(&on("3k4/8/8/3R4/8/8/n7/2K5", "ask safety"))
        .says("White King in danger: the black knight on a2 attacks the white king on c1.")
        .says("Black King in danger: the white rook on d5 attacks the black king on d8.");
    run(&on(OPENING, "ask safety")).says("No King is in danger");
    run(&on("k1R/3/K2", "notation rowcol; ask safety")).says("rook on (3, 3) attacks");
}

#[test]
fn a_mate_is_shown_with_its_variations_and_tries() {
    run(&on(MORPHY, "ask mate(2)"))
        .exits(0)
        .says("1. Ra6! (zugzwang)")
        .says("1... bxa6  2. b7#")
        .says("1... Bh2, Bg3, Bf4, Be5, Bd6, Bc7  2. Rxa7#")
        .says("1. Ra5? (zugzwang)  but 1... a6!")
        .never_says("dual");
    run(&on(MORPHY, "ask mate(1)")).says("No solution");
}

#[test]
fn threats_and_duals_are_marked() {
    run(&on("6k1/8/6nP/6Np/3K4/7Q/8/8", "ask mate(2)"))
        .says("1. Qd7! (threat: 2. Qg7#)")
        .says("1... Ne7  2. Qd8# or Qe8#  [dual]")
        .says("1... h4 and 6 other moves  2. Qg7#, as threatened");
}

#[test]
fn cooks_and_shorter_mates_are_warned_of() {
    run(&on("7k/6pp/8/8/8/8/8/RR4K1", "ask mate(2)"))
        .says("Cooked: there are 2 keys, Ra8# and Rb8#.")
        .says("There is a shorter mate, in 1");
}

#[test]
fn a_helpmate_starts_with_black_whoever_is_to_move() {
    run(&on("8/7k/5K2/8/8/8/8/6Q1 w", "ask helpmate(1); ask helpmate(2)"))
        .says("1. Kh8 Qg7#")
        .says("There is a shorter helpmate, in 1");
    check(&on("k7/8/8/8/8/8/8/K6r", "ask helpmate(1)")).exits(2).says("White cannot be in check");
}

#[test]
fn a_failed_expectation_brings_its_evidence() {
    for (fen, claim, evidence) in [
        (
            "k3r3/8/8/8/8/8/8/4K3",
            "not in_check(white)",
            "black rook on e8 attacks the white king on e1",
        ),
        ("8/8/8/8/8/8/8/4K3", "in_check(black)", "There is no black king"),
        ("4k3/4n3/8/8/8/8/4R3/4K3", "c6 in moves(e7)", "is pinned by the white rook on e2"),
        ("R3k3/8/8/8/8/8/8/4K3 b", "checkmate", "can play Kd7, Ke7 or Kf7"),
        (MORPHY, "mate(2).keys == {\"Ra5\"}", "but 1... a6!"),
        (MORPHY, "shortest_mate(3) == 3", "mates in 2, starting with Ra6"),
    ] {
        check(&on(fen, &format!("expect {claim}"))).exits(1).says(evidence);
    }
}

#[test]
fn a_bad_move_is_told_from_the_legal_ones_near_it() {
    for (moves, advice) in [
        ("e4 e5 Nf6", "it is White's turn; the nearest legal moves are Nf3"),
        ("e4 e5 Nc3 a6 Ne2", "write Nge2 or Nce2"),
        ("f3 e5 g4 Qh4 a3", "White is checkmated"),
    ] {
        check(&on(OPENING, &format!("ask after(\"{moves}\")"))).exits(2).says(advice);
    }
}

#[test]
fn only_attacks_are_answered_where_a_king_could_be_taken() {
    let fen = "4k3/8/8/8/8/8/8/K3R3";
    check(&on(fen, "expect in_check(black) and e8 not in moves(e1) and fen != \"\"")).exits(0);
    for answer in ["legal_moves", "stalemate", "perft(0)", "after(\"\")", "mate(1)", "selfmate(1)"]
    {
        check(&on(fen, &format!("ask {answer}"))).exits(2).says("the white rook on e1 attacks");
    }
}
