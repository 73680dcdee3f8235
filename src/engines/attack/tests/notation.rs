use fastrand::Rng;

use super::{KIWIPETE, OPENING, board, letters, random_fairy_board, random_game};
use crate::engines::attack::{Arrangement, FenFault, Letters, MoveFault, Movetext};

#[test]
fn every_move_reads_back_from_its_san_and_its_squares() {
    let mut rng = Rng::with_seed(4);
    let mut boards = random_game(&mut rng, board(KIWIPETE), 40);
    boards.extend((0..40).map(|round| random_fairy_board(&mut rng, [6, 26][round % 2], 8)));
    boards.push(board("Q1Q5/8/Q1Q4k/8/8/8/8/K7"));
    for board in boards {
        for played in board.legal_moves() {
            let promotion = played.promotion.map(|kind| board.letters().letter(kind));
            let uci = format!("{}{}{}", played.from, played.to, String::from_iter(promotion));
            for text in [board.san(played), uci.to_lowercase()] {
                assert_eq!(board.read_move(&text), Ok(played), "{} {text}", board.fen());
            }
        }
    }
}

#[test]
fn the_usual_spellings_are_read() {
    let board = board("r3k3/1P6/8/3pP3/8/8/1N6/R3K2R w KQq d6");
    for (san, spellings) in [
        ("Nc4", "Sc4 b2c4 B2C4 Nb2-c4 Nbc4 N2c4 ♘c4 nc4 Nc4!?"),
        ("O-O", "0-0 o-o OO e1g1 e1h1 Ke1-g1"),
        ("O-O-O", "0-0-0 e1c1"),
        ("exd6", "ed6 e5xd6 e5:d6 exd6e.p. exd6ep e5d6"),
        ("b8=N", "b8N b8S b7b8n b7-b8(N) b8/N b8=♘"),
        ("bxa8=Q+", "bxa8=Q ba8Q b7a8q"),
        ("e6", "Pe6 e5-e6"),
    ] {
        for text in spellings.split(' ') {
            assert_eq!(
                board.read_move(text).map(|played| board.san(played)),
                Ok(san.to_owned()),
                "{text}"
            );
        }
    }
    for text in ["d6", "Bc4", "B2c4", "bc4", "Nc3", "e7", "b8=K", "e6=Q", "Kg1"] {
        assert_eq!(board.read_move(text), Err(MoveFault::Illegal), "{text}");
    }
    for text in ["", "O-O-O-O", "é", "Nc9", "Nc4=Q", "Tc4"] {
        assert_eq!(board.read_move(text), Err(MoveFault::NotAMove), "{text}");
    }
    assert!(matches!(board.read_move("b8"), Err(MoveFault::Ambiguous(moves)) if moves.len() == 4));
}

#[test]
fn san_names_as_little_of_the_origin_as_it_must() {
    let board = board("Q1Q5/8/Q7/8/8/8/7k/K7");
    for (uci, san) in [("a8b7", "Qa8b7"), ("c8b7", "Qcb7"), ("a6b7", "Q6b7"), ("a6a2", "Qa2+")] {
        assert_eq!(board.san(board.read_move(uci).unwrap()), san);
    }
}

#[test]
fn a_score_is_split_into_its_moves() {
    let score = "1. e4 {the best, by test} 1...e5 2.Nf3, Nc6 $1 3. 0-0 exd6 e.p. 1-0";
    assert_eq!(
        Movetext::read(score).unwrap().moves,
        ["e4", "e5", "Nf3", "Nc6", "0-0", "exd6 e.p."]
    );
}

#[test]
fn a_fen_reads_back_on_any_board() {
    let mut rng = Rng::with_seed(5);
    for _ in 0..60 {
        let fen = random_fairy_board(&mut rng, 26, 12).fen();
        let read = Arrangement::from_fen(&fen, &mut letters()).unwrap();
        assert_eq!(read.into_board(letters()).fen(), fen);
    }
}

#[test]
fn short_fens_and_epd_are_read() {
    let full = format!("{OPENING} w KQkq - 0 1");
    for tail in
        ["", " w", " w KQkq", " w KQkq - bm e4; id \"a b\";", " w KQkq - ;D1 20", " w HAha - 0 0"]
    {
        assert_eq!(board(&format!(" {OPENING}{tail}")).fen(), full, "{tail}");
    }
}

#[test]
fn a_bad_fen_is_pointed_at() {
    for (fen, at, fault) in [
        ("k2/1X1/K2", 4..5, FenFault::UnknownPiece),
        ("k2/4/K2", 3..4, FenFault::RowLength { row: 2, found: 4, expected: 3 }),
        ("27/27", 0..5, FenFault::Size { rows: 2, cols: 27 }),
        ("k2/K2 white", 6..11, FenFault::Turn),
        ("k2/K2 w X", 8..9, FenFault::Castling),
        ("k2/K2 w - e6", 10..12, FenFault::EnPassant),
        ("k2/K2 w - - -1", 12..14, FenFault::Clock),
    ] {
        let (part, found) = Arrangement::from_fen(fen, &mut Letters::default()).unwrap_err();
        assert_eq!((std::ptr::from_ref(part), found), (&raw const fen[at], fault), "{fen}");
    }
}
