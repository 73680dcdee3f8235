//! The general position: a padded array of cells, and a list of the occupied ones.

mod arrangement;
mod attacks;
mod moves;
mod position;
mod rules;

use std::sync::Arc;

pub use arrangement::{Arrangement, Castling};
pub use rules::MAX_SIDE;

use super::{Kind, Letters, Move, Piece, Side, Square};
use rules::{Cell, Rules, Spot};

/// Any pieces on a board of any size, with the rights that the game so far has left.
#[derive(Clone, Debug)]
pub struct Board {
    rules: Arc<Rules>,
    cells: Box<[Cell]>,
    /// White's men, then Black's.
    men: Vec<Spot>,
    white_men: usize,
    turn: Side,
    castling: Castling,
    /// The square that a pawn has just stepped over.
    en_passant: Option<Spot>,
    quiet_plies: u32,
    move_number: u32,
}

/// A [`Move`] in the board's own indexes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Step {
    from: Spot,
    to: Spot,
    promotion: Option<Kind>,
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

    pub fn castling(&self) -> Castling {
        self.castling
    }

    /// The plies since a capture or a pawn's move, and the number of the move to come.
    pub fn clocks(&self) -> (u32, u32) {
        (self.quiet_plies, self.move_number)
    }

    /// Where a pawn can legally capture en passant.
    pub fn en_passant(&self) -> Option<Square> {
        self.en_passant?;
        let square = |spot| self.rules.square(spot);
        let is_possible = self.any_step(|step| self.taken_in_passing(step).is_some());
        self.en_passant.filter(|_| is_possible).map(square)
    }

    /// Every square but the walls, in order.
    pub fn squares(&self) -> impl Iterator<Item = Square> {
        (0..self.rows())
            .flat_map(|row| (0..self.cols()).map(move |col| Square::new(row, col)))
            .filter(|&square| !self.is_wall(square))
    }

    pub fn is_wall(&self, square: Square) -> bool {
        self.cell(self.rules.spot(square)) == Cell::WALL
    }

    pub fn piece_at(&self, square: Square) -> Option<Piece> {
        self.cell(self.rules.spot(square)).piece()
    }

    /// One side's pieces, in the order of their squares.
    pub fn pieces(&self, side: Side) -> Vec<(Square, Kind)> {
        let placed = |&spot| (self.rules.square(spot), self.cell(spot).kind());
        let mut pieces: Vec<_> = self.men(side).iter().map(placed).collect();
        pieces.sort_unstable();
        pieces
    }

    pub fn kings(&self, side: Side) -> Vec<Square> {
        self.sorted_squares(self.king_spots(side))
    }

    /// Is this the usual board, with no wall, and no fairy piece on it or to promote to?
    pub(super) fn has_orthodox_rules(&self) -> bool {
        (self.rows(), self.cols()) == (8, 8)
            && self.rules.promotions == Kind::PROMOTIONS
            && self.squares().count() == 64
    }

    /// The same pieces with this side to move.
    pub fn with_turn(&self, side: Side) -> Self {
        let en_passant = self.en_passant.filter(|_| side == self.turn);
        Self { turn: side, en_passant, ..self.clone() }
    }

    /// The board after one of its legal moves.
    pub fn after(&self, played: Move) -> Self {
        self.after_step(self.step_of(played))
    }

    pub fn is_capture(&self, played: Move) -> bool {
        let step = self.step_of(played);
        self.cell(step.to) != Cell::EMPTY || self.taken_in_passing(step).is_some()
    }

    pub fn is_castling(&self, played: Move) -> bool {
        self.castling_rook(self.step_of(played)).is_some()
    }

    fn after_step(&self, step: Step) -> Self {
        let mut next = self.clone();
        let moved = self.cell(step.from);
        let victim = self.taken_in_passing(step).unwrap_or(step.to);
        let captures = self.cell(victim) != Cell::EMPTY;
        if captures {
            next.men.retain(|&spot| spot != victim);
            next.white_men -= usize::from(self.turn == Side::Black);
            next.cells[victim.index()] = Cell::EMPTY;
        }
        next.shift(step.from, step.to);
        if let Some(kind) = step.promotion {
            next.cells[step.to.index()] = Cell::holding(Piece { side: self.turn, kind });
        }
        if let Some((from, to)) = self.castling_rook(step) {
            next.shift(from, to);
        }
        if self.castling != Castling::NONE {
            let [from, to] = [step.from, step.to].map(|spot| self.rules.square(spot));
            next.castling = self.castling.after_touching(from).after_touching(to);
        }
        let is_pawn = moved.kind() == Kind::PAWN;
        let forwards = self.rules.forwards(self.turn);
        let is_double = is_pawn && step.promotion.is_none() && step.to == step.from + 2 * forwards;
        next.en_passant = is_double.then(|| step.from + forwards);
        next.quiet_plies = if is_pawn || captures { 0 } else { self.quiet_plies.saturating_add(1) };
        next.move_number = self.move_number.saturating_add((self.turn == Side::Black).into());
        next.turn = !self.turn;
        next
    }

    fn shift(&mut self, from: Spot, to: Spot) {
        self.cells.swap(from.index(), to.index());
        if let Some(man) = self.men.iter_mut().find(|man| **man == from) {
            *man = to;
        }
    }

    fn taken_in_passing(&self, step: Step) -> Option<Spot> {
        (Some(step.to) == self.en_passant && self.cell(step.from).kind() == Kind::PAWN)
            .then(|| step.to + self.rules.forwards(!self.turn))
    }

    /// Where the rook comes from and goes to, if this is castling.
    fn castling_rook(&self, step: Step) -> Option<(Spot, Spot)> {
        if self.castling == Castling::NONE || self.cell(step.from).kind() != Kind::KING {
            return None;
        }
        match step.to - step.from {
            2 => Some((step.from + 3, step.from + 1)),
            -2 => Some((step.from + -4, step.from + -1)),
            _ => None,
        }
    }

    fn cell(&self, spot: Spot) -> Cell {
        self.cells[spot.index()]
    }

    fn men(&self, side: Side) -> &[Spot] {
        match side {
            Side::White => &self.men[..self.white_men],
            Side::Black => &self.men[self.white_men..],
        }
    }

    fn king_spots(&self, side: Side) -> impl Iterator<Item = Spot> {
        let men = self.men(side).iter().copied();
        // Kings stand first in each side's list.
        men.take_while(|&spot| self.cell(spot).kind() == Kind::KING)
    }

    fn step_of(&self, played: Move) -> Step {
        let [from, to] = [played.from, played.to].map(|square| self.rules.spot(square));
        Step { from, to, promotion: played.promotion }
    }

    fn move_of(&self, step: Step) -> Move {
        let [from, to] = [step.from, step.to].map(|spot| self.rules.square(spot));
        Move { from, to, promotion: step.promotion }
    }

    fn sorted_squares(&self, spots: impl IntoIterator<Item = Spot>) -> Vec<Square> {
        let mut squares: Vec<_> = spots.into_iter().map(|spot| self.rules.square(spot)).collect();
        squares.sort_unstable();
        squares.dedup();
        squares
    }
}
