//! Chess text means what chess programs mean by it: moves, FEN, PGN, letters and Betza notation.

use super::{MORPHY, OPENING, on};
use crate::common::{check, run};

const QUEEN: &str = "4k3/8/8/8/8/8/8/3QK3";
const HELPMATE: &str = "8/7k/5K2/8/8/8/8/6Q1";

fn holds(fen: &str, claim: &str) {
    check(&on(fen, &format!("expect {claim}"))).exits(0);
}

fn refused(fen: &str, claim: &str, reason: &str) {
    check(&on(fen, &format!("expect {claim}"))).exits(2).says(reason);
}

#[test]
fn a_string_compared_with_a_move_is_read_as_one() {
    let spellings = r#"["Qh5+", "Qh5", "d1h5", "D1H5", "QH5", "qh5", "Qd1–h5", "♕h5", "♛h5†",
        "1. Qh5!?", "12.Qh5 +", " Qh5 ", "Qh5+ $1", "Qh5 +-", "Qh5 (only move)"]"#;
    holds(QUEEN, &format!("all(it in legal_moves and move(\"Qh5\") == it for it in {spellings})"));
    holds(QUEEN, r#"legal_moves & {"d1h5", "Qd1-h5", "Qh6"} == {"Qh5+"}"#);
    holds(QUEEN, r#""Qh6" not in legal_moves and "O-O" not in legal_moves"#);
}

#[test]
fn every_answer_reads_its_moves() {
    holds(MORPHY, r#"mate(2).keys == {"1. Ra6!"} and mate(2).tries["a1a7"] == "1... B:a7!""#);
    holds(MORPHY, r#""b8a7" in values(mate(2).tries) and "Ra5?" in keys(mate(2).tries)"#);
    holds("6k1/8/6nP/6Np/3K4/7Q/8/8", r#"mate(2).threats == {"2. Qd7-g7"}"#);
    holds(HELPMATE, r#"["h7h8", "Qg7"] in helpmate(1).lines"#);
    holds(HELPMATE, r#"any(line[2] == "Qg7#" for line in helpmate(1).lines)"#);
}

#[test]
fn a_string_that_is_no_single_true_move_is_an_error() {
    for text in ["Qh9", "queen", "", "Qh5 Kd7", "Qh5=Q"] {
        refused(QUEEN, &format!("\"{text}\" not in legal_moves"), "is not a move");
    }
    refused(QUEEN, r#""Dh5" not in legal_moves"#, "letters german");
    refused(QUEEN, r#""Qd2+" not in legal_moves"#, "no check");
    refused(QUEEN, r#"after("Qh5++").checkmate"#, "no mate");
    refused(MORPHY, r#""Ra6#" not in mate(1).keys"#, "no mate");
    refused(MORPHY, r#"mate(2).tries["Rxa7"] != "Bxa7+""#, "no check");
    refused("4k3/8/8/8/8/8/4K3/R6R", r#""Rd1" not in legal_moves"#, "write Rad1 or Rhd1");
    refused(OPENING, r#"moves("Nf3") == {}"#, "`move(text)`");
    refused("1. e4 e5", "true", "startpos moves");
    refused(OPENING, "after(e4).checkmate", "write it in quotes");
}

#[test]
fn the_names_of_pieces_are_read_too() {
    holds(QUEEN, r#"piece_at(e1) == ("White", "King")"#);
    refused(QUEEN, r#"piece_at(e1) != (white, "K")"#, "queen or king");
}

#[test]
fn moves_after_a_fen_are_played() {
    let end = "fen == \"rnbqkbnr/pp1ppppp/8/2p5/4P3/8/PPPP1PPP/RNBQKBNR w KQkq - 0 2\"";
    for start in ["startpos", "position startpos", OPENING, "fen @ w KQkq - 0 1", "@ w - - bm e4;"]
    {
        let start = start.replace('@', OPENING).replace("w - -", "w KQkq -");
        holds(&format!("{start} moves e2e4 c7c5"), end);
    }
    check(&on("startpos moves e4", "remove e4; expect len(pieces(white)) == 15")).exits(0);
    holds("startpos moves e4 a6 e5 d5", r#""exd6 e.p." in legal_moves"#);
    refused("startpos moves e2e5", "true", "not a legal move");
}

#[test]
fn nothing_after_a_fen_is_dropped() {
    for tail in ["0 1 e2e4", "0 1 c4 e5", "0 1 1. e4", "e4 e5", "0 1 7", "0 1 +0+0", "bm e4; c4;"] {
        refused(&format!("{OPENING} w KQkq - {tail}"), "true", "the word `moves`");
    }
    holds(&format!(r#"{OPENING} w KQkq - 0 1 c0 \"two moves; e4\"; Score 3;"#), "perft(1) == 20");
}

#[test]
fn only_the_main_line_of_a_game_is_played() {
    for game in [
        r"1. e4 $1 (1. d4 d5 (1... f5 \{)\})) 1... e5 ; d4\n2. Nf3 1-0",
        r#"[Event \"A (b) [c]\"]\n[Result \"*\"]\n\n1.e4\{good; (really)\}e5\n% note\n2 Nf3!? ± *"#,
        "1. e4(d4)1. … e5, 2. Sf3 ½–½",
    ] {
        holds(OPENING, &format!("after(\"{game}\").fen == after(\"e4 e5 Nf3\").fen"));
    }
    for (game, reason) in [
        ("e4 (d4 e5", "has no partner"),
        (r"e4 \{ e5", "has no partner"),
        ("e4 e5) Nf3", "has no partner"),
        ("e4 [d4] e5", "no tag pair"),
        ("1. e4 1-0 1. e5", "after the end of the game"),
        (r#"[FEN \"4k3/8/8/8/8/8/4P3/4K3 w - - 0 1\"] 1. e4"#, "another position"),
    ] {
        refused(OPENING, &format!("after(\"{game}\").checkmate"), reason);
    }
}

/// The counts are python-chess's.
#[test]
fn chess960_castles_by_file_letters() {
    for (fen, count) in [
        ("r5kr/pppppppp/8/8/8/8/PPPPPPPP/R5KR w HAha - 0 1", 13542),
        ("1k6/8/8/8/8/8/8/R4KR1 w GA - 0 1", 2080),
        ("1rk3r1/p6p/8/8/8/8/P6P/1RK3R1 w GBgb - 0 1", 16190),
    ] {
        holds(fen, &format!("perft(3) == {count} and fen == \"{fen}\""));
    }
    let swapped = "1k6/8/8/8/8/8/8/R4KR1 w GQ";
    holds(swapped, r#"move("f1g1") == "O-O" and move("f1a1") == "0-0-0" and c1 in moves(f1)"#);
    holds(swapped, r#"after("O-O").fen == "1k6/8/8/8/8/8/8/R4RK1 b - - 1 1""#);
    holds("4k3/8/8/8/8/8/8/rRK5 w B", r#""O-O-O" not in legal_moves"#);
    refused("r5kr/8/8/8/8/8/8/R5KR w KQkq", "true", "write `HAha` for Chess960, or `-`");
    refused("4k3/8/8/8/8/8/8/R3K1R1 w KQ", "true", "write `GA` for Chess960, or `Q`");
    refused("4k3/8/8/8/8/8/8/4K1RR w HG", "true", "not a set of castling rights");
}

#[test]
fn letters_apply_to_positions_and_moves() {
    for (language, row, knight) in [
        ("german", "TSLDK3", "Sc3"),
        ("french", "TCFDR3", "Cc3"),
        ("spanish", "TCADR3", "Cc3"),
        ("dutch", "TPLDK3", "Pc3"),
        ("russian", "ЛКСФКр3", "Кc3"),
        ("french", "RNBQK3", "Cc3"),
    ] {
        let claims = format!(
            r#"letters {language}
            expect fen == "8/8/8/8/8/8/8/RNBQK3 w Q - 0 1"
            expect "{{move("b1c3")}}" == "{knight}" and "{knight}" in legal_moves and "Nc3" in legal_moves
            expect all(after(it).fen != fen for it in legal_moves)"#
        );
        check(&on(&format!("8/8/8/8/8/8/8/{row}"), &claims)).exits(0);
    }
    let french = r#"letters french
        expect after("e4 e5 Re2").piece_at(e2) == (white, king)
        expect after("Nf3 a6 Rg1").piece_at(g1) == (white, rook)"#;
    check(&on("startpos", french)).exits(0);
    check(&on("8/P7/8/8/8/8/8/R6r", r#"letters french; expect move("a7a8r") == "a8=T""#)).exits(0);
    check(&on("k7/8/8/8/8/8/8/TQ2K3", "letters german")).exits(2).says("`Q` is not a piece");
    check(&on(QUEEN, "letters french; piece cannon = \"pR\" as \"C\"")).exits(2).says("is taken");
}

#[test]
fn a_full_fen_that_reads_differently_in_english_is_refused() {
    for (language, placement, square, english, own) in [
        ("german", "7k/8/6K1/8/8/8/B2B4/8", "a2", "bishop", "pawn"),
        ("dutch", "8/8/8/4k3/8/8/4P3/4K3", "e2", "pawn", "knight"),
        ("french", "r7/8/8/8/8/8/4P3/4R3", "e1", "rook", "king"),
    ] {
        let claim = format!("letters {language}; expect piece_at({square}) == (white, {own})");
        check(&on(placement, &claim)).exits(0);
        for fields in ["w - - 0 1", "b"] {
            let fen = format!("{placement} {fields}");
            check(&on(&fen, &claim)).exits(2).says(english).says(own).says("`turn`");
            holds(&fen, &format!("piece_at({square}) == (white, {english})"));
        }
    }
    let game = r#"letters german
        expect after("[FEN \"7k/8/8/8/8/8/B7/K7 w - - 0 1\"] 1. Bb3").piece_at(b3) == (white, bishop)"#;
    check(&on("7k/8/8/8/8/8/L7/K7", game)).exits(0);
    for (language, row, kind) in [
        ("german", "B2QK3", "bishop"),
        ("german", "B2SK3", "pawn"),
        ("icelandic", "B3K3", "bishop"),
    ] {
        let claim = format!("letters {language}; expect piece_at(a2) == (white, {kind})");
        check(&on(&format!("7k/8/8/8/8/8/{row}/8 w - - 0 1"), &claim)).exits(0);
    }
}

#[test]
fn t_is_a_knight_only_beside_english_letters() {
    holds(
        "1k6/8/8/8/8/8/1t6/R3K3 b",
        r#"piece_at(b2) == (black, knight) and "Tc4" in legal_moves"#,
    );
    for row in ["T3K3", "TN1QK3", "TS1RK3", "TB2K3", "TL1DK3"] {
        refused(&format!("k7/8/8/8/8/8/8/{row}"), "true", "letters german");
    }
    refused(MORPHY, r#""Ta6" not in mate(2).keys"#, "letters german");
}

#[test]
fn tries_and_threats_are_those_that_are_shown() {
    holds("k7/8/1K6/8/8/8/8/7R", "mate(1).tries == {:}");
    run(&on("k7/8/1K6/8/8/8/8/7R", "ask mate(1)")).never_says("Tries");
    let threat = "6k1/8/6nP/6Np/3K4/7Q/8/8";
    run(&on(threat, "ask mate(3)")).says("1. Qd7! (threat: 2. Qg7#)");
    holds(threat, r#""Qg7#" in mate(3).threats and "Qa7" not in mate(3).threats"#);
}

#[test]
fn betza_agrees_with_fairy_stockfish_or_is_refused() {
    let piece = |betza: &str, squares: &str| {
        check(&format!(
            "piece it = \"{betza}\"\nboard {{ place white it at d4; expect moves(d4) == {{{squares}}} }}"
        ))
    };
    for (betza, squares) in [
        ("fL", "c7, e7"),
        ("bJ", "b1, f1"),
        ("fhN", "b5, c6, e6, f5"),
        ("rhN", "e6, f5, f3, e2"),
        ("hrN", "e6, f3, c2, b5"),
    ] {
        piece(betza, squares).exits(0);
    }
    for betza in ["DD", "nW", "nC", "nNN", "gNN", "sfN", "hN", "R10", "NN2", "RW2", "fRpR", "pRnD"]
    {
        piece(betza, "").exits(2).says("bad-piece");
    }
}

#[test]
fn the_usual_spellings_are_read() {
    let fen = "r3k3/1P6/8/3pP3/8/8/1N6/R3K2R w KQq d6";
    for (san, spellings) in [
        ("Nc4", "Sc4 b2c4 B2C4 Nb2-c4 Nbc4 N2c4 ♘c4 nc4 Nc4!?"),
        ("O-O", "0-0 o-o OO e1g1 e1h1 Ke1-g1"),
        ("O-O-O", "0-0-0 e1c1"),
        ("exd6", "ed6 e5xd6 e5:d6 exd6e.p. exd6ep e5d6"),
        ("b8=N", "b8N b8S b7b8n b7-b8(N) b8/N b8=♘"),
        ("bxa8=Q+", "bxa8=Q ba8Q b7a8q"),
        ("e6", "Pe6 e5-e6"),
    ] {
        holds(fen, &format!(r#"all("{{move(it)}}" == "{san}" for it in split("{spellings}"))"#));
    }
    holds(
        fen,
        r#"all(it not in legal_moves for it in split("d6 Bc4 B2c4 bc4 Nc3 e7 b8=K e6=Q Kg1"))"#,
    );
    for text in ["O-O-O-O", "é", "Tc4"] {
        refused(fen, &format!("move(\"{text}\") == none"), "is not a move");
    }
    refused(fen, r#"move("b8") == none"#, "could be 4 moves");
}

#[test]
fn san_names_as_little_of_the_origin_as_it_must() {
    let names = r#"["{move(it)}" for it in split("a8b7 c8b7 a6b7 a6a2")]"#;
    holds("Q1Q5/8/Q7/8/8/8/7k/K7", &format!(r#"{names} == split("Qa8b7 Qcb7 Q6b7 Qa2+")"#));
}

#[test]
fn a_score_is_split_into_its_moves() {
    let score =
        r"1. e4 \{the best, by test\} 1...a6 2.Nf3, a5 $1 3. Be2 a4 4. 0-0 h6 e5 d5 exd6 e.p. 1-0";
    let moves = "e4 a6 Nf3 a5 Be2 a4 O-O h6 e5 d5 exd6";
    holds(OPENING, &format!("after(\"{score}\").fen == after(\"{moves}\").fen"));
}

#[test]
fn short_fens_and_epd_are_read() {
    for tail in [
        "",
        " w",
        " w KQkq",
        r#" w KQkq - bm e4; id \"a b\";"#,
        " w KQkq - ;D1 20",
        " w HAha - 0 0",
    ] {
        holds(&format!(" {OPENING}{tail}"), &format!("fen == \"{OPENING} w KQkq - 0 1\""));
    }
}

#[test]
fn rights_that_the_position_rules_out_are_dropped() {
    for (given, kept) in [
        ("4k3/8/8/8/8/8/8/4K2R w KQkq e6", "4k3/8/8/8/8/8/8/4K2R w K - 0 1"),
        ("r3k3/8/8/3pP3/8/8/8/4K2R", "r3k3/8/8/3pP3/8/8/8/4K2R w Kq - 0 1"),
        ("4k3/8/8/3pP3/8/8/8/4K2R w - d6 3 9", "4k3/8/8/3pP3/8/8/8/4K2R w - d6 3 9"),
        ("4k3/3n4/8/3pP3/8/8/8/4K3 w - d6", "4k3/3n4/8/3pP3/8/8/8/4K3 w - - 0 1"),
        ("4k3/8/8/8/8/8/4K2R w K", "4k3/8/8/8/8/8/4K2R w - - 0 1"),
    ] {
        holds(given, &format!("fen == \"{kept}\""));
    }
}

#[test]
fn pawns_step_two_and_are_taken_en_passant_on_other_sizes() {
    holds("3/3/p2/3/1P1/3", r#"after("b4 axb3").fen == "3/3/3/1p1/3/3 w - - 0 2""#);
}

#[test]
fn a_list_may_hold_the_lines_of_a_game() {
    let lines = r#"["1. e4 \{a comment", "on two lines\} e5 ; d4", "2. Nf3 (2. f4", "exf4) 1-0"]"#;
    holds(OPENING, &format!("after({lines}).fen == after(\"e4 e5 Nf3\").fen"));
}
