use fastrand::Rng;

use super::{KIWIPETE, board, letters, random_fairy_board, random_game};
use crate::engines::attack::{Arrangement, FenFault, Letters};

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
fn a_fen_reads_back_on_any_board() {
    let mut rng = Rng::with_seed(5);
    for _ in 0..60 {
        let fen = random_fairy_board(&mut rng, 26, 12).fen();
        let read = Arrangement::from_fen(&fen, &mut letters()).unwrap();
        assert_eq!(read.into_board(letters()).fen(), fen);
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
