//! The two kinds of position against each other, cozy-chess and published counts.

use std::collections::HashMap;

use fastrand::Rng;

use super::{KIWIPETE, OPENING, board, random_ending, random_fairy_board, random_game};
use crate::engines::attack::Board;
use crate::engines::attack::orthodox::Orthodox;
use crate::engines::attack::search::{Position, perft};
use crate::model::Budget;

/// From the Chess Programming Wiki's page of perft results.
const PUBLISHED: [(&str, u32, u64); 6] = [
    (OPENING, 4, 197_281),
    (KIWIPETE, 3, 97_862),
    ("8/2p5/3p4/KP5r/1R3p1k/8/4P1P1/8 w -", 5, 674_624),
    ("r3k2r/Pppp1ppp/1b3nbN/nP6/BBP1P3/q4N2/Pp1P2PP/R2Q1RK1 w kq", 4, 422_333),
    ("rnbq1k1r/pp1Pbppp/2p5/8/2B5/8/PPP1NnPP/RNBQK2R w KQ", 3, 62_379),
    ("r4rk1/1pp1qppp/p1np1n2/2b1p1B1/2B1P1b1/P1NP1N2/1PP1QPPP/R4RK1 w -", 3, 89_890),
];

fn games() -> Vec<Board> {
    let mut rng = Rng::with_seed(2);
    let game = |round: usize| {
        let (start, plies) = match round % 20 {
            0 => (board(PUBLISHED[round / 20 % 6].0), 150),
            men => (random_ending(&mut rng, men), 12),
        };
        random_game(&mut rng, start, plies)
    };
    (0..600).flat_map(game).collect()
}

fn mates_by_trying(board: &Board) -> bool {
    board.legal_moves().into_iter().any(|played| board.after(played).is_checkmate())
}

#[test]
fn both_give_the_published_perft_counts() {
    let budget = Budget::unlimited(2);
    for (fen, plies, count) in PUBLISHED {
        let general = board(fen);
        assert_eq!(perft(&general, plies, &budget), Ok(count), "{fen}");
        assert_eq!(perft(&Orthodox::of(&general).unwrap(), plies, &budget), Ok(count), "{fen}");
    }
}

#[test]
fn both_agree_throughout_random_games() {
    let (mut earlier, mut mates) = ([Vec::new(), Vec::new()], 0);
    for general in games() {
        let (fast, fen) = (Orthodox::of(&general).unwrap(), general.fen());
        let legal = general.legal_moves();
        let moves = fast.moves();
        let mut described: Vec<_> = moves.iter().map(|&played| fast.describe(played)).collect();
        described.sort_unstable();
        assert_eq!(described, legal, "{fen}");
        assert_eq!(fast.count_moves() as usize, legal.len(), "{fen}");
        assert_eq!(fast.in_check(), general.in_check(), "{fen}");
        let can_mate = mates_by_trying(&general);
        assert_eq!((fast.mates_at_once(), general.mates_at_once()), (can_mate, can_mate), "{fen}");
        mates += usize::from(can_mate);
        for &played in &moves {
            let expected = general.after(fast.describe(played)).count_moves();
            assert_eq!(fast.play(played).count_moves(), expected, "{fen} {played:?}");
        }
        for stale in std::mem::replace(&mut earlier[general.turn() as usize], moves.clone()) {
            assert!(!fast.is_legal(stale) || moves.contains(&stale), "{fen} {stale:?}");
        }
    }
    assert!(mates > 300, "only {mates} positions had a mate in one");
}

#[test]
fn cozy_chess_counts_the_same_moves() {
    let mut compared = 0;
    for general in games() {
        let Ok(cozy) = general.fen().parse::<cozy_chess::Board>() else { continue };
        let mut count = 0;
        cozy.generate_moves(|moves| {
            count += moves.len();
            false
        });
        assert_eq!(general.legal_moves().len(), count, "{cozy}");
        compared += 1;
    }
    assert!(compared > 5000, "only {compared} positions were compared");
}

#[test]
fn a_key_belongs_to_one_position() {
    let (mut fast, mut general) = (HashMap::new(), HashMap::new());
    for board in games() {
        let fen = board.fen().split(' ').take(4).collect::<Vec<_>>().join(" ");
        let key = (Orthodox::of(&board).unwrap().key(), board.turn().name());
        assert_eq!(*fast.entry(key).or_insert(fen.clone()), fen);
        assert_eq!(*general.entry((board.key(), board.turn().name())).or_insert(fen.clone()), fen);
    }
}

#[test]
fn mates_by_castling_en_passant_and_underpromotion_are_seen() {
    for (fen, mate) in [
        ("4R3/8/8/8/8/5k1P/7P/4K2R w K", "O-O#"),
        ("1N6/8/8/k1pP3R/8/K7/8/1R6 w - c6", "dxc6#"),
        ("6nb/5Ppk/7p/5K2/8/8/8/8 w", "f8=N#"),
    ] {
        let general = board(fen);
        let names = general.legal_moves().into_iter().map(|played| general.san(played));
        assert!(names.filter(|name| name.ends_with('#')).eq([mate]), "{fen}");
        assert!(Orthodox::of(&general).unwrap().mates_at_once(), "{fen}");
    }
}

#[test]
fn the_general_shortcuts_hold_with_fairy_pieces() {
    let mut rng = Rng::with_seed(3);
    for round in 0..1500 {
        let start = random_fairy_board(&mut rng, 7, round % 12);
        if start.is_in_check(!start.turn()) {
            continue;
        }
        let mut earlier = [Vec::new(), Vec::new()];
        for board in random_game(&mut rng, start, 8) {
            assert_eq!(board.mates_at_once(), mates_by_trying(&board), "{}", board.fen());
            let moves = board.moves();
            for stale in std::mem::replace(&mut earlier[board.turn() as usize], moves.clone()) {
                assert_eq!(board.is_legal(stale), moves.contains(&stale), "{}", board.fen());
            }
        }
    }
}
