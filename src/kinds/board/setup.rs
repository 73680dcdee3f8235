//! Gathers a board's set-up, which may come in any order, and checks it as a whole.

use std::collections::BTreeMap;
use std::rc::Rc;

use super::reading::Written;
use super::statements::STATEMENTS;
use super::{Notation, Puzzle, position};
use crate::engines::attack::{Arrangement, Fairy, Letters, MAX_SIDE, Piece, Side, Square};
use crate::eval::value::{self, Argument, Cx, Object, Result};
use crate::kinds::{Draft, Statement};
use crate::outcome::source::Span;
use crate::outcome::{Diagnostic, codes};

#[derive(Default)]
pub struct Setup {
    pub size: Option<((u8, u8), Span)>,
    pub position: Option<Argument>,
    pub removals: Vec<Written>,
    pub placements: Vec<Placement>,
    pub turn: Option<Side>,
    pub notation: Notation,
    /// Those in scope at any statement, the latest last.
    declared: Vec<Rc<value::Piece>>,
}

pub struct Placement {
    pub side: Side,
    pub kind: String,
    pub at: Written,
    pub span: Span,
    pub loops: String,
}

impl Draft for Setup {
    fn apply(&mut self, row: usize, statement: Statement, cx: &mut Cx) -> Result<()> {
        self.notice_pieces(cx);
        (STATEMENTS[row].run)(self, statement, cx)
    }

    fn finish(mut self: Box<Self>, _heading: Span, cx: &mut Cx) -> Result<Rc<Object>> {
        self.notice_pieces(cx);
        let letters = self.letters();
        let mut arrangement = match (&self.position, self.size) {
            (Some(given), size) => position::read(given, size, &letters, cx)?,
            (None, Some(((rows, cols), _))) => Arrangement::empty(rows, cols),
            (None, None) => Arrangement::empty(8, 8),
        };
        arrangement.turn = self.turn.unwrap_or(arrangement.turn);
        self.remove(&mut arrangement)?;
        self.place(&mut arrangement, &letters)?;
        let board = arrangement.into_board(letters);
        Ok(Object::new(Puzzle { board, notation: self.notation, problems: Rc::default() }, cx))
    }
}

impl Setup {
    /// Among more squares than any board has, one is already sure to be refused.
    pub fn keep_within_reason<T>(kept: &mut Vec<T>, more: impl IntoIterator<Item = T>) {
        let room = usize::from(MAX_SIDE).pow(2) + 1 - kept.len();
        kept.extend(more.into_iter().take(room));
    }

    fn notice_pieces(&mut self, cx: &Cx) {
        for piece in &cx.pieces {
            self.declared.retain(|known| known.name != piece.name);
            self.declared.push(Rc::clone(piece));
        }
    }

    /// Knows the pieces that a diagram could name, and as many of those placed as fit.
    fn letters(&self) -> Letters {
        let lettered = self.declared.iter().filter(|piece| piece.letter.is_some());
        let is_placed = |piece: &&Rc<value::Piece>| {
            self.placements.iter().any(|placement| placement.kind == *piece.name)
        };
        let mut letters = Letters::default();
        for piece in lettered.chain(self.declared.iter().filter(is_placed)) {
            let (name, movement) = (piece.name.to_string(), piece.movement.clone());
            letters.add(Fairy { name, letter: piece.letter, movement });
        }
        letters
    }

    fn remove(&self, arrangement: &mut Arrangement) -> Result<()> {
        for written in &self.removals {
            let square = written.within((arrangement.rows, arrangement.cols))?;
            if arrangement.pieces.remove(&square).is_none() && !arrangement.walls.remove(&square) {
                let message =
                    format!("there is nothing on {} to remove", self.notation.name(square));
                return Err(Diagnostic::error(&codes::board::NO_PIECE_THERE, message)
                    .label(written.span, "this square is empty")
                    .help("`remove` takes pieces out of the `position`, before any `place`"));
            }
        }
        Ok(())
    }

    fn place(&self, arrangement: &mut Arrangement, letters: &Letters) -> Result<()> {
        let mut placed = BTreeMap::new();
        for placement in &self.placements {
            let in_loops = |error: Diagnostic| match placement.loops.as_str() {
                "" => error,
                loops => error.note(format!("where {loops}")),
            };
            let square =
                placement.at.within((arrangement.rows, arrangement.cols)).map_err(in_loops)?;
            let kind =
                letters.kind_named(&placement.kind).ok_or_else(|| too_many_kinds(placement))?;
            let earlier = arrangement.pieces.insert(square, Piece { side: placement.side, kind });
            if earlier.is_some() || arrangement.walls.contains(&square) {
                let holder = earlier.map_or("wall".to_owned(), |piece| {
                    format!("{} {}", piece.side.name(), letters.name(piece.kind))
                });
                return Err(in_loops(self.taken(
                    square,
                    &holder,
                    placement,
                    placed.get(&square).copied(),
                )));
            }
            placed.insert(square, placement.span);
        }
        Ok(())
    }

    fn taken(
        &self,
        square: Square,
        holder: &str,
        again: &Placement,
        first: Option<Span>,
    ) -> Diagnostic {
        let name = self.notation.name(square);
        let error = Diagnostic::error(
            &codes::board::SQUARE_TAKEN,
            format!("{name} already holds a {holder}"),
        )
        .label(again.span, format!("this puts a {} {} there", again.side.name(), again.kind));
        match (first, &self.position) {
            (Some(first), _) if first == again.span => error.help("name each square once"),
            (None, Some(position)) => error
                .label(position.span, format!("the {holder} is in this position"))
                .help(format!("to replace it, add `remove {name}`")),
            _ => error
                .label(first.unwrap_or(again.span), format!("the {holder} was placed here"))
                .help("a square holds one piece: move one of the two"),
        }
    }
}

fn too_many_kinds(placement: &Placement) -> Diagnostic {
    let message = format!("a board can know at most {} kinds of fairy piece", Letters::MAX_FAIRIES);
    Diagnostic::error(&codes::checks::TOO_LARGE, message)
        .label(placement.span, "this is one more")
        .help("each kind needs a letter of its own; those declared with `as` count too")
}
