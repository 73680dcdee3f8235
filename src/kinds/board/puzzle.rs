//! A board as a value, and the words for its squares and pieces.

use std::cell::{OnceCell, RefCell};
use std::rc::Rc;

use crate::engines::attack::{Arrangement, Board, Castling, Move, Problems, Side, Square};
use crate::eval::Answer;
use crate::model::Stipulation;
use crate::outcome::Diagnostic;

/// A message lists at most this many moves or pieces.
pub const MOST_LISTED: usize = 8;

/// A board that has been set up, or reached from one.
#[derive(Clone, Debug)]
pub struct Puzzle {
    pub board: Board,
    pub names: SquareNames,
    /// Shared with the boards that `after` gives, so that they use one table between them.
    pub problems: Rc<Problems>,
    /// The rights as they were stated, which a twin or the other side may be able to use.
    pub claims: Option<(Castling, Option<Square>)>,
    pub credits: Rc<Credits>,
    /// The changes that made it from the diagram.
    pub twin: Rc<str>,
    /// In a duplex, the SAN that both sides have a move of. Such a move is named by its squares.
    pub shared_names: Option<Rc<[String]>>,
    /// For `puz export`: the problems asked about this board and those made from it.
    pub asked: Rc<RefCell<Vec<Asked>>>,
}

#[derive(Clone, Debug, Default)]
pub struct Credits {
    pub author: Vec<String>,
    pub source: Vec<String>,
}

#[derive(Debug)]
pub struct Asked {
    pub puzzle: Puzzle,
    pub stipulation: Stipulation,
    pub lines: Rc<OnceCell<Vec<Vec<Move>>>>,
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
        let (problems, claims, credits, twin, shared_names, asked) = Default::default();
        Self { board, names, problems, claims, credits, twin, shared_names, asked }
    }

    pub fn with_board(&self, board: Board) -> Rc<Self> {
        Rc::new(Self { board, claims: None, shared_names: None, ..self.clone() })
    }

    /// The position with this side to move, and with the rights as they were stated.
    pub fn claimed(&self, turn: Side) -> Arrangement {
        let setup = Arrangement { turn, ..self.board.arrangement() };
        let (castling, en_passant) = self.claims.unwrap_or((setup.castling, setup.en_passant));
        Arrangement { castling, en_passant, ..setup }
    }

    pub fn started_by(&self, side: Side) -> Self {
        let board = match self.claims {
            Some((_, Some(_))) => self.claimed(side).into_board(self.board.letters().clone()),
            _ => self.board.with_turn(side),
        };
        Self { board, ..self.clone() }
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
