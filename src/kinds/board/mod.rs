//! `board`: attacks, moves and problems on a chess board of any size.

mod answers;
mod attacks;
mod moves;
mod picture;
mod play;
mod position;
mod problems;
mod reading;
mod setup;
mod statements;

use std::rc::Rc;

use super::Kind;
use crate::engines::attack::{Board, Square};
use crate::eval::value::{Cx, Member, Result, Subject, Value};
use crate::outcome::{Diagnostic, Exhibit, Severity, codes};
use problems::Problems;
use reading::square_value;

pub static KIND: Kind = Kind {
    name: Puzzle::NAME,
    statements: || statements::STATEMENTS.iter().map(|row| row.grammar).collect(),
    answers: Puzzle::signatures,
    functions: &[],
    words: &["white", "black", "king", "queen", "rook", "bishop", "knight", "pawn"],
    local: |name| {
        let square = Square::named(name).filter(|square| square.to_string() == name);
        square.filter(|square| square.row < crate::engines::attack::MAX_SIDE).map(square_value)
    },
    begin: |_| Box::new(setup::Setup::default()),
};

/// A board that has been set up, or reached from one.
#[derive(Clone)]
struct Puzzle {
    board: Board,
    notation: Notation,
    /// Shared with the boards that `after` gives, so that they use one table between them.
    problems: Rc<Problems>,
}

/// How squares are printed.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Notation {
    #[default]
    Algebraic,
    RowCol,
}

impl Notation {
    fn name(self, square: Square) -> String {
        match self {
            Self::Algebraic => square.to_string(),
            Self::RowCol => format!("({}, {})", square.row + 1, square.col + 1),
        }
    }
}

impl Subject for Puzzle {
    const NAME: &'static str = "board";
    const IS_PUZZLE: bool = true;
    const MEMBERS: &'static [Member<Self>] = answers::ANSWERS;

    fn exhibits(&self, _cx: &mut Cx) -> Result<Vec<Exhibit>> {
        Ok(vec![self.picture().into()])
    }

    /// A set of squares is listed, and marked on the board.
    fn illustrate(&self, value: &Value, cx: &Cx) -> Vec<Exhibit> {
        let Value::Set(set) = value else { return Vec::new() };
        let squares: Option<Vec<_>> = set.iter().map(|item| self.tuple_as_square(&item)).collect();
        match squares {
            Some(squares) if !squares.is_empty() => {
                vec![Exhibit::Lines(vec![cx.print(value)]), self.picture_marking(&squares).into()]
            }
            _ => Vec::new(),
        }
    }

    fn spell(&self, value: &Value) -> Option<String> {
        let square = self.tuple_as_square(value)?;
        (self.notation == Notation::Algebraic).then(|| square.to_string())
    }

    fn near_miss(item: &Value, collection: &Value) -> Option<Diagnostic> {
        let Value::Set(moves) = collection else { return None };
        let bare = |text: &str| {
            text.replace(['+', '#', 'x', '=', '!', '?'], "").replace('0', "O").replace('S', "N")
        };
        let written = item.as_str().filter(|_| !moves.contains(item))?;
        let meant = moves
            .others()
            .iter()
            .filter_map(Value::as_str)
            .find(|san| bare(san) == bare(written))?;
        let message = format!("\"{written}\" is not among these moves, but \"{meant}\" is");
        Some(Diagnostic::new(Severity::Warning, &codes::board::MOVE_SPELLING, message).help(
            "a move is a string in SAN, with its `x`, `+` or `#`; `move(text)` gives that spelling",
        ))
    }
}

impl Puzzle {
    fn tuple_as_square(&self, value: &Value) -> Option<Square> {
        let pair = value.as_pair().filter(|_| value.is_tuple())?;
        reading::square_within(pair, self.size())
    }

    fn size(&self) -> (u8, u8) {
        (self.board.rows(), self.board.cols())
    }

    /// "the white rook on d5".
    fn man(&self, square: Square) -> String {
        let piece = self.board.piece_at(square).map_or("wall".to_owned(), |piece| {
            format!("{} {}", piece.side.name(), self.board.letters().name(piece.kind))
        });
        format!("the {piece} on {}", self.notation.name(square))
    }

    fn with_board(&self, board: Board) -> Self {
        Self { board, notation: self.notation, problems: Rc::clone(&self.problems) }
    }
}

fn capitalised(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}
