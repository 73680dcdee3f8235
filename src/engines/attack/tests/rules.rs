//! The general position against the rules worked out from rows and columns alone.

use std::collections::{BTreeMap, BTreeSet};

use fastrand::Rng;

use super::random_fairy_board;
use crate::engines::attack::{Board, Kind, Piece, Side, Square};
use crate::model::geometry::{Hop, Line};

struct Plain<'a> {
    board: &'a Board,
    pieces: BTreeMap<Square, Piece>,
}

impl Plain<'_> {
    fn shifted(&self, from: Square, side: Side, (rows, cols): (i8, i8)) -> Option<Square> {
        let turn = if side == Side::White { 1 } else { -1 };
        let row = from.row.checked_add_signed(turn * rows).filter(|&it| it < self.board.rows())?;
        let col = from.col.checked_add_signed(turn * cols).filter(|&it| it < self.board.cols())?;
        Some(Square::new(row, col)).filter(|&square| !self.board.is_wall(square))
    }

    fn is_free(&self, square: Option<Square>) -> bool {
        square.is_some_and(|square| !self.pieces.contains_key(&square))
    }

    fn ends(&self, from: Square, wanted: impl Fn(&Line) -> bool) -> BTreeSet<Square> {
        let Piece { side, kind } = self.pieces[&from];
        let mut ends = BTreeSet::new();
        for line in self.board.letters().movement(kind).lines().iter().filter(|line| wanted(line)) {
            let (mut last, mut leaps, mut hurdles) = (from, 1, Vec::new());
            while let Some(to) = self.shifted(last, side, line.leap) {
                let is_free = |inside| self.is_free(self.shifted(last, side, inside));
                if line.blockable && !line.squares_passed().into_iter().all(is_free) {
                    break;
                }
                let lands = match line.hop {
                    Hop::Never => hurdles.is_empty(),
                    Hop::Cannon => hurdles.len() == 1,
                    Hop::Grasshopper => hurdles == [last],
                };
                if lands && leaps <= line.range {
                    ends.insert(to);
                }
                hurdles.extend(self.pieces.contains_key(&to).then_some(to));
                (last, leaps) = (to, leaps + 1);
            }
        }
        ends
    }

    fn attackers(&self, square: Square, side: Side) -> Vec<Square> {
        let men = self.pieces.iter().filter(|(_, piece)| piece.side == side).map(|(&at, _)| at);
        men.filter(|&from| self.ends(from, |line| line.captures).contains(&square)).collect()
    }

    fn checks(&self, side: Side) -> BTreeSet<(Square, Square)> {
        let kings = self.pieces.iter().filter(|(_, it)| (it.side, it.kind) == (side, Kind::KING));
        let on_king = |king| self.attackers(king, !side).into_iter().map(move |from| (from, king));
        kings.flat_map(|(&king, _)| on_king(king)).collect()
    }

    fn with(&self, from: Square, to: Option<Square>) -> Self {
        let mut pieces = self.pieces.clone();
        pieces.remove(&from);
        pieces.extend(to.map(|to| (to, self.pieces[&from])));
        Self { board: self.board, pieces }
    }

    /// Castling and en passant aside.
    fn destinations(&self, from: Square) -> Vec<Square> {
        let Piece { side, kind } = self.pieces[&from];
        let mut ends = self.ends(from, |line| line.moves);
        let forwards = if side == Side::White { 1 } else { -1 };
        let row_at = |rows: i8| from.row.checked_add_signed(forwards * rows);
        let has_row = |rows| row_at(rows).is_some_and(|row| row < self.board.rows());
        let is_unmoved = kind == Kind::PAWN && has_row(-1) && !has_row(-2);
        if is_unmoved && self.is_free(self.shifted(from, side, (1, 0))) {
            ends.extend(self.shifted(from, side, (2, 0)));
        }
        ends.retain(|&to| self.is_free(Some(to)));
        let is_capturable = |piece: &Piece| piece.side != side && piece.kind != Kind::KING;
        let attacked = self.ends(from, |line| line.captures).into_iter();
        ends.extend(attacked.filter(|to| self.pieces.get(to).is_some_and(is_capturable)));
        ends.into_iter().filter(|&to| self.with(from, Some(to)).checks(side).is_empty()).collect()
    }
}

#[test]
fn attacks_pins_and_moves_follow_the_plain_rules() {
    let mut rng = Rng::with_seed(1);
    for round in 0..600 {
        let board = random_fairy_board(&mut rng, [5, 8, 26][round % 3], round % 14);
        let pieces = board.squares().filter_map(|at| Some((at, board.piece_at(at)?))).collect();
        let (plain, fen) = (Plain { board: &board, pieces }, board.fen());
        let mut legal = BTreeSet::new();
        for (&from, &piece) in &plain.pieces {
            let attacked = Vec::from_iter(plain.ends(from, |line| line.captures));
            assert_eq!(board.attacks(from), attacked, "{fen} {from}");
            let alone = Plain { board: &board, pieces: [(from, piece)].into() };
            assert_eq!(board.reach(from), Vec::from_iter(alone.ends(from, |line| line.captures)));
            assert_eq!(board.attackers(from, !piece.side), plain.attackers(from, !piece.side));
            let destinations = plain.destinations(from);
            assert_eq!(board.destinations(from), destinations, "{fen} {from}");
            if piece.side == board.turn() {
                legal.extend(destinations.into_iter().map(|to| (from, to)));
            }
            let uncovered = plain.with(from, None).checks(piece.side);
            let opens = !uncovered.is_subset(&plain.checks(piece.side));
            let is_pinned = board.pins(piece.side).iter().any(|&(pinned, _)| pinned == from);
            assert_eq!(is_pinned, opens && piece.kind != Kind::KING, "{fen} {from}");
        }
        let mut moves = board.legal_moves();
        assert!(moves.windows(2).all(|pair| pair[0] != pair[1]), "{fen}");
        moves.dedup_by_key(|played| (played.from, played.to));
        assert!(moves.iter().map(|played| (played.from, played.to)).eq(legal), "{fen}");
        for side in Side::BOTH {
            assert_eq!(BTreeSet::from_iter(board.checks(side)), plain.checks(side), "{fen}");
            assert_eq!(board.is_in_check(side), !plain.checks(side).is_empty(), "{fen}");
        }
    }
}
