//! Twins: a board after some changes, in Popeye's words.

use std::collections::VecDeque;
use std::rc::Rc;

use super::piece_list::{entry, squares, words};
use super::puzzle::Puzzle;
use super::reading::span_of;
use crate::engines::attack::{Arrangement, Kind, Letters, Piece, Side, Square};
use crate::eval::{Answer, Call, Cx, Object, Result};
use crate::outcome::{Locate, ProblemError, clip};

/// An error, with the word that is at fault.
type Reading<'t, T = ()> = std::result::Result<T, (&'t str, ProblemError)>;

/// Each change's word, and how it is written in full.
const CHANGES: [(&str, &str); 9] = [
    ("move", "move b4 f3"),
    ("exchange", "exchange c3 f4"),
    ("remove", "remove e5"),
    ("add", "add white Pa2"),
    ("substitute", "substitute R B"),
    ("mirror", "mirror a1<-->h1"),
    ("rotate", "rotate 90"),
    ("shift", "shift a1 b2"),
    ("polishtype", "polishtype"),
];

impl Puzzle {
    pub(super) fn twin(self: &Rc<Self>, call: &Call, cx: &mut Cx) -> Result<Answer> {
        let (text, letters) = (call[0].text(cx)?, self.board.letters());
        let setup = self.claimed(self.board.turn());
        let mut twin = Twin { setup, letters, words: words(text).collect(), word: text, usage: "" };
        // Even a text with no word must name a change.
        while twin.usage.is_empty() || !twin.words.is_empty() {
            cx.budget.check()?;
            twin.change().map_err(|(word, error)| error.at(span_of(&call[0], word)))?;
        }
        let board = twin.setup.into_board(letters.clone());
        let description = format!("{} {}", self.twin, words(text).collect::<Vec<_>>().join(" "));
        // Other pieces may give other promotions, so the tables are not shared.
        let (problems, twin) = (Rc::default(), description.trim().into());
        Ok(Answer::new(Object::new(Self { board, problems, twin, ..Self::clone(self) }, cx)))
    }
}

struct Twin<'t> {
    setup: Arrangement,
    letters: &'t Letters,
    words: VecDeque<&'t str>,
    /// The one that was read last.
    word: &'t str,
    /// Of the change being read.
    usage: &'static str,
}

impl<'t> Twin<'t> {
    fn change(&mut self) -> Reading<'t> {
        let word = self.words.pop_front().unwrap_or(self.word);
        let known = CHANGES.iter().find(|(name, _)| name.eq_ignore_ascii_case(word));
        let &(name, usage) =
            known.ok_or((word, ProblemError::NoSuchChange { text: clip(word, 20) }))?;
        (self.word, self.usage) = (word, usage);
        match name {
            "move" => {
                let (_, piece) = self.lift()?;
                self.square().and_then(|to| self.put(to, piece))
            }
            "exchange" => {
                let ((one, first), (other, second)) = (self.lift()?, self.lift()?);
                self.setup.pieces.extend([(one, second), (other, first)]);
                Ok(())
            }
            "remove" => self.remove(),
            "add" => self.add(),
            "substitute" => self.substitute(),
            "mirror" => self.mirror(),
            "rotate" => self.rotate(),
            "shift" => self.shift(),
            _ => {
                self.setup.pieces.values_mut().for_each(|piece| piece.side = !piece.side);
                Ok(())
            }
        }
    }

    fn malformed(&self) -> (&'t str, ProblemError) {
        (self.word, ProblemError::MalformedChange { usage: self.usage })
    }

    fn next(&mut self) -> Reading<'t, &'t str> {
        self.word = self.words.pop_front().ok_or_else(|| self.malformed())?;
        Ok(self.word)
    }

    fn square(&mut self) -> Reading<'t, Square> {
        let square = Square::named(self.next()?).ok_or_else(|| self.malformed())?;
        self.on_board(square)
    }

    fn on_board(&self, square: Square) -> Reading<'t, Square> {
        if square.is_within(self.setup.rows, self.setup.cols) && !self.setup.walls.contains(&square)
        {
            return Ok(square);
        }
        Err((self.word, ProblemError::NoSuchSquare { square: square.to_string() }))
    }

    fn lift(&mut self) -> Reading<'t, (Square, Piece)> {
        let square = self.square()?;
        Ok((square, self.take(square)?))
    }

    fn take(&mut self, square: Square) -> Reading<'t, Piece> {
        let piece = self.setup.pieces.remove(&square);
        piece.ok_or_else(|| (self.word, ProblemError::EmptySquare { square: square.to_string() }))
    }

    /// Any piece that stood there is gone.
    fn put(&mut self, square: Square, piece: Piece) -> Reading<'t> {
        self.setup.pieces.insert(self.on_board(square)?, piece);
        Ok(())
    }

    fn remove(&mut self) -> Reading<'t> {
        loop {
            for (square, _) in squares(self.next()?).ok_or_else(|| self.malformed())? {
                self.take(square)?;
            }
            if self.words.front().is_none_or(|word| squares(word).is_none()) {
                return Ok(());
            }
        }
    }

    fn add(&mut self) -> Reading<'t> {
        let side_named =
            |word: &str| Side::BOTH.into_iter().find(|it| it.name().eq_ignore_ascii_case(word));
        let (mut side, mut last) =
            (side_named(self.next()?).ok_or_else(|| self.malformed())?, None);
        loop {
            let word = self.next()?;
            if let Some(other) = side_named(word) {
                (side, last) = (other, None);
                continue;
            }
            let (kind, squares) = entry(word, last, self.letters).map_err(|error| (word, error))?;
            squares
                .into_iter()
                .try_for_each(|(square, _)| self.put(square, Piece { side, kind }))?;
            last = Some(kind);
            let is_change = |word: &&str| CHANGES.iter().any(|it| it.0.eq_ignore_ascii_case(word));
            if self.words.front().is_none_or(is_change) {
                return Ok(());
            }
        }
    }

    fn kind(&mut self) -> Reading<'t, Kind> {
        match self.letters.strip_piece(self.next()?, self.letters.language) {
            Some((piece, "")) => Ok(piece.kind),
            _ => Err(self.malformed()),
        }
    }

    fn substitute(&mut self) -> Reading<'t> {
        let (old, word, new) = (self.kind()?, self.word, self.kind()?);
        let found = self.setup.pieces.values_mut().filter(|piece| piece.kind == old);
        let replaced = found.map(|piece| piece.kind = new).count();
        let kind = self.letters.name(old).to_owned();
        if replaced > 0 { Ok(()) } else { Err((word, ProblemError::NothingToSubstitute { kind })) }
    }

    /// The two corners change places.
    fn mirror(&mut self) -> Reading<'t> {
        let mut corners = self.next()?.split(['<', '-', '>', '↔']).filter(|it| !it.is_empty());
        let (top, right) = (self.setup.rows - 1, self.setup.cols - 1);
        let mut corner = || {
            let Square { row, col } = Square::named(corners.next()?)?;
            ([0, top].contains(&row) && [0, right].contains(&col)).then_some((row > 0, col > 0))
        };
        let Some((one, other)) = corner().zip(corner()).filter(|(one, other)| one != other) else {
            return Err(self.malformed());
        };
        match (one.0 == other.0, one.1 == other.1) {
            (true, _) => self.transform(false, |row, col| (row, right - col)),
            (_, true) => self.transform(false, |row, col| (top - row, col)),
            _ if one.0 == one.1 => self.transform(true, |row, col| (right - col, top - row)),
            _ => self.transform(true, |row, col| (col, row)),
        }
        Ok(())
    }

    /// Anticlockwise.
    fn rotate(&mut self) -> Reading<'t> {
        let degrees = self.next()?.trim_end_matches('°');
        let turns = ["90", "180", "270"].iter().position(|it| *it == degrees);
        for _ in 0..=turns.ok_or_else(|| self.malformed())? {
            let top = self.setup.rows - 1;
            self.transform(true, |row, col| (col, top - row));
        }
        Ok(())
    }

    fn transform(&mut self, swaps_sides: bool, image: impl Fn(u8, u8) -> (u8, u8)) {
        let image = |at: &Square| {
            let (row, col) = image(at.row, at.col);
            Square::new(row, col)
        };
        let setup = &mut self.setup;
        setup.pieces = setup.pieces.iter().map(|(at, &piece)| (image(at), piece)).collect();
        setup.walls = setup.walls.iter().map(image).collect();
        if swaps_sides {
            (setup.rows, setup.cols) = (setup.cols, setup.rows);
        }
    }

    /// The pieces move as from the one square to the other, and the walls stay.
    fn shift(&mut self) -> Reading<'t> {
        let (from, to) = (self.square()?, self.square()?);
        for (at, piece) in std::mem::take(&mut self.setup.pieces) {
            let row = (at.row + to.row).checked_sub(from.row);
            let place = row.zip((at.col + to.col).checked_sub(from.col));
            let square = place.and_then(|(row, col)| self.on_board(Square::new(row, col)).ok());
            let error = || (self.word, ProblemError::ShiftedOff { square: at.to_string() });
            self.put(square.ok_or_else(error)?, piece)?;
        }
        Ok(())
    }
}
