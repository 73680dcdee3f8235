//! The mailbox board, and making a move on it.

use std::sync::Arc;

use super::rules::{Cell, Index, Rules};
use crate::engines::attack::search::Position;
use crate::engines::attack::{Castling, Kind, Letters, Move, Piece, Side, Square};

/// Any pieces on a board of any size, with the rights that the game so far has left.
#[derive(Clone, Debug)]
pub struct Board {
    pub(super) rules: Arc<Rules>,
    pub(super) cells: Box<[Cell]>,
    /// White's pieces, then Black's.
    pub(super) piece_list: Vec<Index>,
    pub(super) white_count: usize,
    pub(super) turn: Side,
    pub(in crate::engines::attack) castling: Castling,
    /// The square that a pawn has just stepped over.
    pub(super) en_passant: Option<Index>,
    pub(super) halfmove_clock: u32,
    pub(super) move_number: u32,
}

/// A [`Move`] in the board's own indexes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct MailboxMove {
    pub(super) from: Index,
    pub(super) to: Index,
    pub(super) promotion: Option<Kind>,
}

impl MailboxMove {
    pub(super) fn new(from: Index, to: Index) -> Self {
        Self { from, to, promotion: None }
    }
}

impl Board {
    pub fn rows(&self) -> u8 {
        self.rules.rows
    }

    pub fn cols(&self) -> u8 {
        self.rules.cols
    }

    pub fn turn(&self) -> Side {
        self.turn
    }

    pub fn letters(&self) -> &Letters {
        &self.rules.letters
    }

    /// Where a pawn can legally capture en passant.
    pub fn en_passant(&self) -> Option<Square> {
        let is_possible = |_: &Index| self.any_move(|mv| self.en_passant_victim(mv).is_some());
        self.en_passant.filter(is_possible).map(|index| self.rules.square(index))
    }

    /// Every square but the walls, in order.
    pub fn squares(&self) -> impl Iterator<Item = Square> {
        Square::all(self.rows(), self.cols()).filter(|&square| !self.is_wall(square))
    }

    pub fn walls(&self) -> impl Iterator<Item = Square> {
        Square::all(self.rows(), self.cols()).filter(|&square| self.is_wall(square))
    }

    pub fn is_wall(&self, square: Square) -> bool {
        self.cell(self.rules.index(square)) == Cell::WALL
    }

    pub fn piece_at(&self, square: Square) -> Option<Piece> {
        self.cell(self.rules.index(square)).piece()
    }

    /// One side's pieces, in the order of their squares.
    pub fn pieces(&self, side: Side) -> Vec<(Square, Kind)> {
        let placed = |&index| (self.rules.square(index), self.cell(index).kind());
        let mut pieces: Vec<_> = self.piece_list(side).iter().map(placed).collect();
        pieces.sort_unstable();
        pieces
    }

    pub fn kings(&self, side: Side) -> Vec<Square> {
        self.sorted_squares(self.king_indexes(side))
    }

    /// Is this the usual board, with no wall, and no fairy piece on it or to promote to?
    pub fn has_orthodox_rules(&self) -> bool {
        (self.rows(), self.cols()) == (8, 8)
            && self.rules.promotions == Kind::PROMOTIONS
            && self.squares().count() == 64
    }

    /// The same pieces with this side to move.
    pub fn with_turn(&self, side: Side) -> Self {
        let en_passant = self.en_passant.filter(|_| side == self.turn);
        Self { turn: side, en_passant, ..self.clone() }
    }

    /// The same pieces, with the side to move whose move this is. In a series the other side passes.
    pub fn ready_for(&self, played: Move) -> Self {
        self.with_turn(self.piece_at(played.from).map_or(self.turn, |piece| piece.side))
    }

    /// The same board, whose moves are written in other letters for the same kinds.
    pub fn with_letters(&self, letters: Letters) -> Self {
        let mut rules = Rules::clone(&self.rules);
        rules.letters = letters;
        Self { rules: Arc::new(rules), ..self.clone() }
    }

    /// The board after a null move. A side in check cannot pass.
    pub fn after_pass(&self) -> Option<Self> {
        (!self.is_in_check(self.turn)).then(|| self.with_turn(!self.turn))
    }

    /// The board after one of its legal moves.
    pub fn after(&self, played: Move) -> Self {
        self.make_move(self.encode(played))
    }

    pub fn is_capture(&self, played: Move) -> bool {
        let mv = self.encode(played);
        self.cell(mv.to).is_capturable_by(self.turn) || self.en_passant_victim(mv).is_some()
    }

    pub fn is_castling(&self, played: Move) -> bool {
        self.castles(self.encode(played))
    }

    /// Where the piece that moves ends, which in castling is not the move's `to`.
    pub fn destination(&self, played: Move) -> Square {
        let Move { from, to, .. } = played;
        if self.is_castling(played) { Castling::destinations(from, to)[0] } else { to }
    }

    pub(super) fn make_move(&self, mv: MailboxMove) -> Self {
        let mut next = self.clone();
        let victim = self.en_passant_victim(mv).unwrap_or(mv.to);
        let castles = self.castles(mv);
        let captures = !castles && self.cell(victim) != Cell::EMPTY;
        if captures {
            next.piece_list.retain(|&index| index != victim);
            next.white_count -= usize::from(self.turn == Side::Black);
            next.cells[victim.get()] = Cell::EMPTY;
        }
        if castles {
            next.castle(mv);
        } else {
            next.cells.swap(mv.from.get(), mv.to.get());
            if let Some(piece) = next.piece_list.iter_mut().find(|piece| **piece == mv.from) {
                *piece = mv.to;
            }
        }
        if let Some(kind) = mv.promotion {
            next.cells[mv.to.get()] = Cell::holding(Piece { side: self.turn, kind });
        }
        let is_home = |index, side| self.rules.is_on_row(index, side, 0);
        if self.castling.rooks != 0 && (is_home(mv.from, self.turn) || is_home(mv.to, !self.turn)) {
            let stays = |square| ![mv.from, mv.to].contains(&self.rules.index(square));
            next.castling = self.castling.filter(|_, king, rook| stays(king) && stays(rook));
        }
        let is_pawn = self.cell(mv.from).kind() == Kind::PAWN;
        let forwards = self.rules.forwards(self.turn);
        let is_double = is_pawn && mv.promotion.is_none() && mv.to == mv.from + 2 * forwards;
        next.en_passant = is_double.then(|| mv.from + forwards);
        next.halfmove_clock =
            if is_pawn || captures { 0 } else { self.halfmove_clock.saturating_add(1) };
        next.move_number = self.move_number.saturating_add((self.turn == Side::Black).into());
        next.turn = !self.turn;
        next
    }

    pub(super) fn en_passant_victim(&self, mv: MailboxMove) -> Option<Index> {
        (Some(mv.to) == self.en_passant && self.cell(mv.from).kind() == Kind::PAWN)
            .then(|| mv.to + self.rules.forwards(!self.turn))
    }

    pub(super) fn castles(&self, mv: MailboxMove) -> bool {
        self.castling.rooks != 0 && self.cell(mv.to).piece().is_some_and(|it| it.side == self.turn)
    }

    /// The king and the rook may swap places or stay, so both are lifted first.
    fn castle(&mut self, mv: MailboxMove) {
        let Move { from: king, to: rook, .. } = self.describe(mv);
        let ends = Castling::destinations(king, rook).map(|square| self.rules.index(square));
        let starts = [mv.from, mv.to];
        let lifted = starts.map(|from| std::mem::replace(&mut self.cells[from.get()], Cell::EMPTY));
        for piece in &mut self.piece_list {
            if let Some(which) = starts.iter().position(|from| from == piece) {
                *piece = ends[which];
                self.cells[piece.get()] = lifted[which];
            }
        }
    }

    pub(super) fn cell(&self, index: Index) -> Cell {
        self.cells[index.get()]
    }

    pub(super) fn piece_list(&self, side: Side) -> &[Index] {
        let (white, black) = self.piece_list.split_at(self.white_count);
        if side == Side::White { white } else { black }
    }

    pub(super) fn king_indexes(&self, side: Side) -> impl Iterator<Item = Index> {
        let piece_list = self.piece_list(side).iter().copied();
        // Kings stand first in each side's list.
        piece_list.take_while(|&index| self.cell(index).kind() == Kind::KING)
    }

    pub(super) fn encode(&self, played: Move) -> MailboxMove {
        let [from, to] = [played.from, played.to].map(|square| self.rules.index(square));
        MailboxMove { from, to, promotion: played.promotion }
    }

    pub(super) fn sorted_squares(&self, indexes: impl IntoIterator<Item = Index>) -> Vec<Square> {
        let mut squares: Vec<_> = indexes.into_iter().map(|it| self.rules.square(it)).collect();
        squares.sort_unstable();
        squares.dedup();
        squares
    }
}
