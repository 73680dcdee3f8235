//! A position as it was stated, and the board that it gives.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use super::board::Board;
use super::rules::{Cell, Rules};
use crate::engines::attack::{Castling, Kind, Language, Letters, Piece, Side, Square};

/// Every square in it must lie within its size, which is from 1 to [`super::MAX_SIDE`] each way.
#[derive(Clone, Debug, Default)]
pub struct Arrangement {
    pub rows: u8,
    pub cols: u8,
    pub pieces: BTreeMap<Square, Piece>,
    pub walls: BTreeSet<Square>,
    pub turn: Side,
    /// As claimed: the board drops the rights that the position rules out.
    pub castling: Castling,
    pub en_passant: Option<Square>,
    pub halfmove_clock: u32,
    pub move_number: u32,
}

impl Arrangement {
    pub fn empty(rows: u8, cols: u8) -> Self {
        Self { rows, cols, castling: Castling::ORTHODOX, move_number: 1, ..Self::default() }
    }

    /// Fills a square as a symbol of a diagram or a FEN says. False if it is no such symbol.
    pub fn put(&mut self, at: Square, symbol: &str, letters: &Letters, language: Language) -> bool {
        match letters.strip_piece(symbol, language) {
            Some((piece, "")) => _ = self.pieces.insert(at, piece),
            _ if symbol == "#" => _ = self.walls.insert(at),
            _ => return ["", ".", "·", "_", "*", "-"].contains(&symbol),
        }
        true
    }

    pub fn into_board(self, letters: Letters) -> Board {
        let kinds = self.pieces.values().map(|piece| piece.kind);
        let fairies: BTreeSet<_> = kinds.filter(|kind| kind.is_fairy()).collect();
        let rules = Rules::new(self.rows, self.cols, letters, &Vec::from_iter(fairies));
        let mut cells = vec![Cell::WALL; rules.cell_count()];
        for square in Square::all(self.rows, self.cols).filter(|at| !self.walls.contains(at)) {
            let piece = self.pieces.get(&square).copied();
            cells[rules.index(square).get()] = piece.map_or(Cell::EMPTY, Cell::holding);
        }
        let mut piece_list: Vec<_> = self.pieces.iter().collect();
        piece_list.sort_by_key(|(_, piece)| (piece.side == Side::Black, piece.kind != Kind::KING));
        Board {
            cells: cells.into(),
            piece_list: piece_list.iter().map(|&(&square, _)| rules.index(square)).collect(),
            white_count: piece_list.iter().filter(|(_, piece)| piece.side == Side::White).count(),
            turn: self.turn,
            castling: self.possible_castling(self.castling),
            en_passant: self
                .en_passant
                .filter(|&at| self.was_passed(at, self.turn))
                .map(|at| rules.index(at)),
            halfmove_clock: self.halfmove_clock,
            move_number: self.move_number,
            rules: Arc::new(rules),
        }
    }

    pub fn holds(&self, square: Square, side: Side, kind: Kind) -> bool {
        self.pieces.get(&square) == Some(&Piece { side, kind })
    }

    /// The rights whose king and rook stand where they should.
    pub fn possible_castling(&self, claimed: Castling) -> Castling {
        let is_8_by_8 = (self.rows, self.cols) == (8, 8);
        claimed.filter(|side, king, rook| {
            is_8_by_8 && self.holds(king, side, Kind::KING) && self.holds(rook, side, Kind::ROOK)
        })
    }

    /// Could the last move before `turn`'s have been a pawn's double step over this square?
    pub fn was_passed(&self, square: Square, turn: Side) -> bool {
        if self.rows < 5 {
            return false;
        }
        let [start, passed, end] = match turn {
            Side::Black => [1, 2, 3],
            Side::White => [2, 3, 4].map(|from_top| self.rows - from_top),
        }
        .map(|row| Square::new(row, square.col));
        let is_empty = |square| !self.pieces.contains_key(square) && !self.walls.contains(square);
        let has_pawn = self.holds(end, !turn, Kind::PAWN);
        square == passed && is_empty(&start) && is_empty(&passed) && has_pawn
    }
}

impl Board {
    pub fn arrangement(&self) -> Arrangement {
        Arrangement {
            pieces: self.squares().filter_map(|at| Some((at, self.piece_at(at)?))).collect(),
            walls: self.walls().collect(),
            turn: self.turn,
            castling: self.castling,
            en_passant: self.en_passant(),
            halfmove_clock: self.halfmove_clock,
            move_number: self.move_number,
            ..Arrangement::empty(self.rows(), self.cols())
        }
    }
}
