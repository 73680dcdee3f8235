//! A board and its moves as exhibits.

use super::puzzle::{Puzzle, SquareNames, player};
use crate::engines::attack::{Board, Move, Side, Square};
use crate::model::Goal;
use crate::outcome::Exhibit;
use crate::outcome::board::{self, Man, Picture, Ply};

impl From<Picture> for Exhibit {
    fn from(picture: Picture) -> Self {
        Self::Board(Box::new(picture))
    }
}

impl Puzzle {
    pub(super) fn picture(&self) -> Picture {
        let board = &self.board;
        let turn = (board.turn() == Side::Black).then(|| Picture::BLACK_TO_MOVE.to_owned());
        let credits = [&self.credits.author, &self.credits.source].map(|it| it.join("; "));
        let credits = credits.into_iter().filter(|it| !it.is_empty() && self.twin.is_empty());
        Picture {
            rows: board.rows(),
            cols: board.cols(),
            walls: board.walls().map(shown).collect(),
            men: men(board),
            numbers_columns: self.names == SquareNames::RowCol,
            caption: credits.chain(self.legend()).chain(turn).collect(),
            ..Picture::default()
        }
    }

    pub(super) fn picture_marking(&self, squares: &[Square]) -> Picture {
        let marks = squares.iter().copied().map(shown).collect();
        Picture { marks, caption: Vec::new(), ..self.picture() }
    }

    /// Each attack is from a piece to its target.
    pub(super) fn picture_of_attacks(&self, attacks: &[(Square, Square)]) -> Picture {
        let ends: Vec<_> = attacks.iter().flat_map(|&(from, to)| [from, to]).collect();
        let arrows = attacks.iter().map(|&(from, to)| (shown(from), shown(to))).collect();
        Picture { arrows, ..self.picture_marking(&ends) }
    }

    fn legend(&self) -> Option<String> {
        let letters = self.board.letters();
        let placed = Side::BOTH.map(|side| self.board.pieces(side)).concat();
        let is_placed = |kind| placed.iter().any(|&(_, known)| known == kind);
        let fairies = letters.kinds().filter(|&kind| kind.is_fairy() && is_placed(kind));
        let entry = |kind| format!("{} = {}", letters.letter(kind), letters.name(kind));
        let entries: Vec<_> = fairies.map(entry).collect();
        (!entries.is_empty()).then(|| format!("{}; capitals are White's.", entries.join(", ")))
    }
}

fn shown(square: Square) -> board::Square {
    (square.row + 1, square.col + 1)
}

fn men(board: &Board) -> Vec<Man> {
    let man = |square| {
        let piece = board.piece_at(square)?;
        let letter = board.letters().letter(piece.kind);
        Some(Man { square: shown(square), is_white: piece.side == Side::White, letter })
    };
    board.squares().filter_map(man).collect()
}

/// A stalemate is marked only where it is the goal.
pub fn ply(board: &Board, played: Move, goal: Goal) -> Ply {
    let (from, to) = (shown(played.from), shown(board.destination(played)));
    let (next, mut san) = (board.after(played), board.san(played));
    let ending = [Goal::Mate, Goal::Stalemate].into_iter().find(|&it| next.has_ended_in(it));
    if goal == Goal::Stalemate && ending == Some(goal) {
        san.push('=');
    }
    let state = ending.map_or("to move".to_owned(), |ending| format!("is {}d", ending.name()));
    Ply { san, from, to, after: men(&next), state: format!("{} {state}.", player(next.turn())) }
}
