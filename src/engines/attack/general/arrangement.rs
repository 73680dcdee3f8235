//! A position as it was stated, and the board that it gives.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use super::Board;
use super::rules::{Cell, Rules};
use crate::engines::attack::{Kind, Letters, Piece, Side, Square};

/// The rooks that may still castle: a bit for each of `KQkq`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Castling(u8);

impl Castling {
    pub const NONE: Self = Self(0);
    pub const ALL: Self = Self(0b1111);

    const CORNERS: [(char, Square); 4] = [
        ('K', Square::new(0, 7)),
        ('Q', Square::new(0, 0)),
        ('k', Square::new(7, 7)),
        ('q', Square::new(7, 0)),
    ];

    /// Adds the right that a FEN gives by this letter, or by its rook's file.
    pub fn with(self, letter: char) -> Option<Self> {
        let bit = "KQkq".find(letter).or_else(|| "HAha".find(letter))?;
        Some(Self(self.0 | 1 << bit))
    }

    /// Each right's letter, and the square of its rook.
    pub fn rights(self) -> impl Iterator<Item = (char, Square)> {
        (0..4).filter(move |bit| self.0 >> bit & 1 == 1).map(|bit| Self::CORNERS[bit])
    }

    pub(super) fn bits(self) -> u8 {
        self.0
    }

    pub(super) fn after_touching(self, square: Square) -> Self {
        self.keeping(|rook| square != rook && square != Square::new(rook.row, 4))
    }

    fn keeping(self, keeps: impl Fn(Square) -> bool) -> Self {
        let kept = (0..4).filter(|&bit| keeps(Self::CORNERS[bit].1));
        Self(self.0 & kept.map(|bit| 1 << bit).sum::<u8>())
    }
}

/// Every square in it must lie within its size, which is from 1 to [`super::MAX_SIDE`] each way.
#[derive(Clone, Debug)]
pub struct Arrangement {
    pub rows: u8,
    pub cols: u8,
    pub pieces: BTreeMap<Square, Piece>,
    pub walls: BTreeSet<Square>,
    pub turn: Side,
    /// As claimed: the board drops the rights that the position rules out.
    pub castling: Castling,
    pub en_passant: Option<Square>,
    pub quiet_plies: u32,
    pub move_number: u32,
}

impl Arrangement {
    pub fn empty(rows: u8, cols: u8) -> Self {
        Self {
            rows,
            cols,
            pieces: BTreeMap::new(),
            walls: BTreeSet::new(),
            turn: Side::White,
            castling: Castling::ALL,
            en_passant: None,
            quiet_plies: 0,
            move_number: 1,
        }
    }

    pub fn contains(&self, square: Square) -> bool {
        square.row < self.rows && square.col < self.cols
    }

    pub fn into_board(self, letters: Letters) -> Board {
        let kinds: BTreeSet<_> = self.pieces.values().map(|piece| piece.kind).collect();
        let fairies: Vec<_> = kinds.into_iter().filter(|kind| kind.is_fairy()).collect();
        let rules = Rules::new(self.rows, self.cols, letters, &fairies);
        let mut cells = vec![Cell::WALL; rules.cell_count()];
        for row in 0..self.rows {
            for square in (0..self.cols).map(|col| Square::new(row, col)) {
                if !self.walls.contains(&square) {
                    let piece = self.pieces.get(&square).copied();
                    cells[rules.spot(square).index()] = piece.map_or(Cell::EMPTY, Cell::holding);
                }
            }
        }
        let mut men: Vec<_> = self.pieces.iter().collect();
        men.sort_by_key(|(_, piece)| (piece.side == Side::Black, piece.kind != Kind::KING));
        Board {
            cells: cells.into(),
            men: men.iter().map(|&(&square, _)| rules.spot(square)).collect(),
            white_men: men.iter().filter(|(_, piece)| piece.side == Side::White).count(),
            turn: self.turn,
            castling: self.castling.keeping(|rook| self.stand_at_home(rook)),
            en_passant: self.en_passant.filter(|&at| self.was_passed(at)).map(|at| rules.spot(at)),
            quiet_plies: self.quiet_plies,
            move_number: self.move_number,
            rules: Arc::new(rules),
        }
    }

    fn holds(&self, square: Square, side: Side, kind: Kind) -> bool {
        self.pieces.get(&square) == Some(&Piece { side, kind })
    }

    fn stand_at_home(&self, rook: Square) -> bool {
        let side = if rook.row == 0 { Side::White } else { Side::Black };
        (self.rows, self.cols) == (8, 8)
            && self.holds(rook, side, Kind::ROOK)
            && self.holds(Square::new(rook.row, 4), side, Kind::KING)
    }

    /// Could the last move have been a pawn's double step over this square?
    fn was_passed(&self, square: Square) -> bool {
        if self.rows < 5 {
            return false;
        }
        let [start, passed, end] = match self.turn {
            Side::Black => [1, 2, 3],
            Side::White => [2, 3, 4].map(|from_top| self.rows - from_top),
        }
        .map(|row| Square::new(row, square.col));
        let is_empty = |square| !self.pieces.contains_key(square) && !self.walls.contains(square);
        square == passed
            && is_empty(&start)
            && is_empty(&passed)
            && self.holds(end, !self.turn, Kind::PAWN)
    }
}
