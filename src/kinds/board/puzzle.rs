//! A board as a value, and the words for its squares and pieces.

use std::rc::Rc;

use crate::engines::attack::{Board, Goal, Problem, Side, Square};
use crate::eval::Answer;
use crate::outcome::Diagnostic;

/// A message lists at most this many moves or pieces.
pub const MOST_LISTED: usize = 8;

/// A board that has been set up, or reached from one.
#[derive(Clone, Debug)]
pub struct Puzzle {
    pub board: Board,
    pub names: SquareNames,
    /// By goal. Shared with the boards that `after` gives, so that they use one table between them.
    pub problems: Rc<[Problem; 2]>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum SquareNames {
    #[default]
    Algebraic,
    RowCol,
}

impl SquareNames {
    pub fn of(self, square: Square) -> String {
        match self {
            Self::Algebraic => square.to_string(),
            Self::RowCol => format!("({}, {})", square.row + 1, square.col + 1),
        }
    }
}

impl Puzzle {
    pub fn new(board: Board, names: SquareNames) -> Self {
        Self { board, names, problems: Rc::new([Goal::Mate, Goal::Selfmate].map(Problem::new)) }
    }

    pub fn with_board(&self, board: Board) -> Rc<Self> {
        Rc::new(Self { board, names: self.names, problems: Rc::clone(&self.problems) })
    }

    /// Gives an answer the evidence that a failed `expect` shows.
    pub fn evidenced(
        self: &Rc<Self>,
        answer: Answer,
        add: impl Fn(&Self, &mut Diagnostic) + 'static,
    ) -> Answer {
        let puzzle = Rc::clone(self);
        answer.evidenced(move |failure, _| {
            add(&puzzle, failure);
            Ok(())
        })
    }

    pub fn size(&self) -> (u8, u8) {
        (self.board.rows(), self.board.cols())
    }

    pub fn mover(&self) -> &'static str {
        player(self.board.turn())
    }

    /// "the white rook on d5", or the name of an empty square.
    pub fn describe(&self, square: Square) -> String {
        let name = self.names.of(square);
        let Some(piece) = self.board.piece_at(square) else { return name };
        format!("the {} {} on {name}", piece.side.name(), self.board.letters().name(piece.kind))
    }
}

pub fn player(side: Side) -> &'static str {
    if side == Side::White { "White" } else { "Black" }
}
