//! Gathers a board's set-up, which may come in any order, and checks it as a whole.

use std::rc::Rc;

use super::puzzle::{Credits, Puzzle, SquareNames};
use super::reading::{Written, span_of, square_value};
use super::{piece_list, position};
use crate::engines::attack::{Arrangement, Letters, MAX_SIDE, Piece, Side};
use crate::eval::value::{self, Argument, Cx, Result};
use crate::outcome::{BoardError, Diagnostic, Locate, PositionError, ProblemError, Span, clip};

#[derive(Default)]
pub struct Setup {
    pub size: Option<((u8, u8), Span)>,
    pub position: Option<Argument>,
    pub removals: Vec<Written>,
    pub placements: Vec<Placement>,
    /// Those of `white` and `black`, with the loops around each. They are read once the letters are known.
    pub lists: Vec<(Side, Argument, String)>,
    pub turn: Option<Side>,
    pub castling: Option<Argument>,
    pub en_passant: Option<Written>,
    pub credits: Credits,
    pub names: SquareNames,
    /// With no fairy piece yet.
    pub letters: Letters,
    /// Those in scope at any statement, the latest last.
    declared: Vec<Rc<value::Piece>>,
}

#[derive(Clone)]
pub struct Placement {
    pub side: Side,
    pub kind: String,
    pub at: Written,
    pub span: Span,
    pub loops: String,
}

/// Among more squares than any board has, one is already sure to be refused.
pub fn extend_squares<T>(kept: &mut Vec<T>, more: impl IntoIterator<Item = T>) {
    let room = usize::from(MAX_SIDE).pow(2) + 1 - kept.len();
    kept.extend(more.into_iter().take(room));
}

impl Setup {
    pub fn notice_pieces(&mut self, cx: &Cx) {
        for piece in &cx.pieces {
            self.declared.retain(|known| known.name != piece.name);
            self.declared.push(Rc::clone(piece));
        }
    }

    pub fn build(&self, cx: &Cx) -> Result<Puzzle> {
        let (mut letters, language) = (self.letters.clone(), self.letters.language);
        for piece in &self.declared {
            let Some(letter) = piece.letter else { continue };
            if language.has(letter) {
                let error = BoardError::LetterTaken { letter, language: language.name };
                return Err(error.at(piece.span));
            }
            letters.add(&piece.name, piece.letter, &piece.movement);
        }
        let mut setup = self.position(&mut letters, cx)?;
        // Pieces without a letter get one only now, so that no diagram can name them by accident.
        for piece in &self.declared {
            if self.placements.iter().any(|placement| placement.kind == *piece.name) {
                letters.add(&piece.name, piece.letter, &piece.movement);
            }
        }
        setup.turn = self.turn.unwrap_or(setup.turn);
        for written in &self.removals {
            let square = written.within((setup.rows, setup.cols))?;
            if setup.pieces.remove(&square).is_none() && !setup.walls.remove(&square) {
                let error = BoardError::NothingToRemove { square: self.names.of(square) };
                return Err(error.label(written.span, "this square is empty"));
            }
        }
        let placements = [self.listed(&letters, cx)?, self.placements.clone()].concat();
        for (index, Placement { loops, .. }) in placements.iter().enumerate() {
            let note = |error: Diagnostic| match &**loops {
                "" => error,
                loops => error.note(format!("where {loops}")),
            };
            self.place(&placements[..=index], &mut setup, &letters).map_err(note)?;
        }
        self.state_rights(&mut setup, cx)?;
        let (claims, credits) = (Some((setup.castling, setup.en_passant)), self.credits.clone());
        let puzzle = Puzzle::new(setup.into_board(letters), self.names);
        Ok(Puzzle { claims, credits: Rc::new(credits), ..puzzle })
    }

    fn listed(&self, letters: &Letters, cx: &Cx) -> Result<Vec<Placement>> {
        let mut placements = Vec::new();
        for &(side, ref list, ref loops) in &self.lists {
            let mut last = None;
            for word in piece_list::words(list.text(cx)?) {
                let entry = piece_list::entry(word, last, letters);
                let (kind, squares) = entry.map_err(|error| error.at(span_of(list, word)))?;
                let placed = squares.into_iter().map(|(square, name)| {
                    let (pair, span) = (square_value(square).as_pair(), span_of(list, name));
                    let at = Written { pair: pair.unwrap_or_default(), span };
                    let (kind, loops) = (letters.name(kind).to_owned(), loops.clone());
                    Placement { side, kind, at, span, loops }
                });
                extend_squares(&mut placements, placed);
                last = Some(kind);
            }
        }
        Ok(placements)
    }

    fn state_rights(&self, setup: &mut Arrangement, cx: &Cx) -> Result<()> {
        if let Some(given) = &self.castling {
            let text = if given.value.is_none() { "" } else { given.text(cx)?.trim() };
            let rights = setup.stated_castling(if text == "-" { "" } else { text });
            let error = || ProblemError::Castling { text: clip(text, 20) }.at(given.span);
            setup.castling = rights.ok_or_else(error)?;
        }
        if let Some(written) = self.en_passant {
            let square = written.within((setup.rows, setup.cols))?;
            if !Side::BOTH.into_iter().any(|side| setup.was_passed(square, side)) {
                let error = ProblemError::EnPassant { square: self.names.of(square) };
                return Err(error.at(written.span));
            }
            setup.en_passant = Some(square);
        }
        Ok(())
    }

    fn position(&self, letters: &mut Letters, cx: &Cx) -> Result<Arrangement> {
        let size = self.size.map(|(size, _)| size);
        let (rows, cols) = size.unwrap_or((8, 8));
        let Some(given) = &self.position else { return Ok(Arrangement::empty(rows, cols)) };
        let (setup, moves) = position::read(given, size, letters, cx)?;
        if let Some((_, stated)) = self.size.filter(|_| (rows, cols) != (setup.rows, setup.cols)) {
            let found = format!("this is {} by {}", setup.rows, setup.cols);
            let error = PositionError::OtherSize.label(given.span, found);
            return Err(error.label(stated, format!("this says {rows} by {cols}")));
        }
        if moves.is_empty() {
            return Ok(setup);
        }
        let start = Puzzle::new(setup.into_board(letters.clone()), self.names);
        let end = start.play(moves, |part| span_of(given, part), cx);
        Ok(end.map_err(|error| error.or_at(given.span))?.board.arrangement())
    }

    /// Makes the last of these placements.
    fn place(&self, all: &[Placement], setup: &mut Arrangement, letters: &Letters) -> Result<()> {
        let Some((&Placement { side, ref kind, at, span, .. }, earlier)) = all.split_last() else {
            return Ok(());
        };
        let square = at.within((setup.rows, setup.cols))?;
        let too_many = BoardError::TooManyKinds { most: Letters::MAX_FAIRIES };
        let too_many = || too_many.label(span, "this is one more");
        let piece = Piece { side, kind: letters.kind_named(kind).ok_or_else(too_many)? };
        let holder = match setup.pieces.insert(square, piece) {
            Some(piece) => format!("{} {}", piece.side.name(), letters.name(piece.kind)),
            None if setup.walls.contains(&square) => "wall".to_owned(),
            None => return Ok(()),
        };
        let earlier = earlier.iter().find(|other| other.at.pair == at.pair);
        let first = earlier.map(|placement| placement.span);
        let position = self.position.as_ref().filter(|_| first.is_none());
        let (in_position, twice) = (position.is_some(), first == Some(span));
        let square = self.names.of(square);
        let error = BoardError::SquareTaken { square, holder: holder.clone(), in_position, twice };
        let error = error.label(span, format!("this puts a {} {kind} there", side.name()));
        Err(match (position, first) {
            (Some(it), _) => error.label(it.span, format!("the {holder} is in this position")),
            (_, Some(at)) if !twice => error.label(at, format!("the {holder} was placed here")),
            _ => error,
        })
    }
}
