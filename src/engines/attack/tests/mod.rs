//! Each fast path against a plain twin, on seeded random positions.

mod lines;
mod notation;
mod positions;
mod rules;
mod searches;

use fastrand::Rng;

use super::{Arrangement, Board, Castling, Kind, Letters, Piece, Side, Square};
use crate::model::geometry::Movement;

const OPENING: &str = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR";
const KIWIPETE: &str = "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq";

const FAIRIES: [(&str, &str); 12] = [
    ("amazon", "QN"),
    ("cannon", "mRcpR"),
    ("grasshopper", "gQ"),
    ("horse", "nN"),
    ("rider", "NN"),
    ("berolina", "mfFcfW"),
    ("elephant", "nAnZ"),
    ("lopsided", "frBlR2rfC"),
    ("overlapping", "RDpRmH"),
    ("lame", "nDN2"),
    ("hopper", "gRpB"),
    ("far", "GHC"),
];

fn letters() -> Letters {
    let mut letters = Letters::default();
    for (name, betza) in FAIRIES {
        letters.add(name, None, &Movement::from_betza(betza).unwrap());
    }
    letters
}

fn board(fen: &str) -> Board {
    Arrangement::from_fen(fen, &mut Letters::default()).unwrap().into_board(Letters::default())
}

fn random_square(rng: &mut Rng, arrangement: &Arrangement) -> Square {
    Square::new(rng.u8(..arrangement.rows), rng.u8(..arrangement.cols))
}

fn random_side(rng: &mut Rng) -> Side {
    Side::BOTH[rng.usize(..2)]
}

/// Any kinds, any number of kings, and some walls. Either side may be in check.
fn random_fairy_board(rng: &mut Rng, longest_side: u8, men: usize) -> Board {
    let letters = letters();
    let mut arrangement = Arrangement::empty(rng.u8(1..=longest_side), rng.u8(1..=longest_side));
    arrangement.turn = random_side(rng);
    let random_piece = |_| {
        let kinds = if rng.bool() { Kind::NAMES.len() } else { letters.kinds().count() };
        Piece { side: random_side(rng), kind: Kind(rng.u8(..kinds as u8)) }
    };
    let others: Vec<_> = (0..men).map(random_piece).collect();
    for piece in Side::BOTH.map(|side| Piece { side, kind: Kind::KING }).into_iter().chain(others) {
        arrangement.pieces.insert(random_square(rng, &arrangement), piece);
    }
    for _ in 0..rng.u8(..3) {
        let wall = random_square(rng, &arrangement);
        arrangement.pieces.remove(&wall);
        arrangement.walls.insert(wall);
    }
    arrangement.into_board(letters)
}

/// A few men crowded round a king near an edge, so that mates are common. Kings and rooks often
/// stand at home, as in chess or in Chess960, so that castling is too.
fn random_ending(rng: &mut Rng, men: usize) -> Board {
    loop {
        let mut arrangement = Arrangement { castling: Castling::NONE, ..Arrangement::empty(8, 8) };
        let focus = Square::new(7 * rng.u8(..2), rng.u8(..8));
        let mut near = |reach: i8| {
            let [row, col] = [focus.row, focus.col]
                .map(|at| at.saturating_add_signed(rng.i8(-reach..=reach)).min(7));
            let kind = Kind(rng.u8(..7).saturating_sub(2));
            (Square::new(row, col), Piece { side: random_side(rng), kind })
        };
        arrangement.pieces = (0..men).map(|_| near(4)).collect();
        let kings = [near(1).0, near(3).0];
        arrangement.turn = random_side(rng);
        for (side, mut king) in [!arrangement.turn, arrangement.turn].into_iter().zip(kings) {
            if rng.u8(..4) == 0 {
                let is_orthodox = rng.bool();
                king = Square::new(7 * side as u8, if is_orthodox { 4 } else { rng.u8(1..7) });
                let rook =
                    Square::new(king.row, if is_orthodox { 7 * rng.u8(..2) } else { rng.u8(..8) });
                arrangement.pieces.insert(rook, Piece { side, kind: Kind::ROOK });
                arrangement.castling.add(side, king.col, rook.col);
            }
            arrangement.pieces.insert(king, Piece { side, kind: Kind::KING });
        }
        let board = arrangement.into_board(Letters::default());
        if super::orthodox::Orthodox::of(&board).is_some() {
            return board;
        }
    }
}

/// Orthodox endings and small fairy boards in turn.
fn problems(seed: u64, men: usize) -> impl Iterator<Item = Board> {
    let mut rng = Rng::with_seed(seed);
    let boards = (0..).map(move |round| match round % 3 {
        0 => random_ending(&mut rng, men),
        _ => random_fairy_board(&mut rng, 5, men),
    });
    boards.filter(|board| !board.is_in_check(!board.turn()) && board.can_move())
}

/// An ending after a few moves, double steps where there are any, so that en passant is common.
fn tactical_position(rng: &mut Rng, men: usize) -> Board {
    let mut board = random_ending(rng, men);
    for _ in 0..rng.u8(..3) {
        let moves = board.legal_moves();
        let allows_capture = moves.iter().find(|&&it| board.after(it).en_passant().is_some());
        let Some(&played) = allows_capture.or(rng.choice(&moves)) else { break };
        board = board.after(played);
    }
    board
}

/// `PUZ_TEST_SCALE=100` makes a long run of these tests.
fn rounds(usual: usize) -> usize {
    usual * std::env::var("PUZ_TEST_SCALE").map_or(1, |scale| scale.parse().unwrap())
}

/// The boards of a game of random moves.
fn random_game(rng: &mut Rng, start: Board, plies: usize) -> Vec<Board> {
    let next = |board: &Board| rng.choice(board.legal_moves()).map(|played| board.after(played));
    std::iter::successors(Some(start), next).take(plies).collect()
}
