//! The answers about pieces and attacks, which hold for any arrangement.

use std::rc::Rc;

use super::puzzle::{MOST_LISTED, Puzzle, player};
use super::reading::{Written, side, squares_value};
use super::spelling::name_among;
use crate::engines::attack::{Board, Side, Square};
use crate::eval::{Answer, Argument, Call, Cx, Detail, Result, Value, piece_named};
use crate::outcome::{BoardError, Diagnostic, Exhibit, Locate, board::Picture, some_of};

/// A piece's square and its target's.
type Attack = (Square, Square);
/// Some squares about the piece on a square.
type Query = fn(&Board, Square) -> Vec<Square>;

impl Puzzle {
    fn square(&self, given: &Argument, cx: &Cx) -> Result<Square> {
        Written::read(given, cx)?.within(self.size())
    }

    pub(super) fn pieces(self: &Rc<Self>, call: &Call, cx: &mut Cx) -> Result<Answer> {
        let mut pieces = self.board.pieces(side(&call[0], cx)?);
        if let Some(given) = call.arguments.get(1) {
            let wanted = self.board.letters().kind_named(given.text(cx)?);
            if wanted.is_none() {
                piece_named(given, cx)?;
            }
            pieces.retain(|&(_, kind)| Some(kind) == wanted);
        }
        Ok(Answer::new(squares_value(pieces.into_iter().map(|(square, _)| square))))
    }

    pub(super) fn piece_at(self: &Rc<Self>, call: &Call, cx: &mut Cx) -> Result<Answer> {
        let square = self.square(&call[0], cx)?;
        let letters = self.board.letters();
        let value = self.board.piece_at(square).map(|piece| {
            let known = letters.kinds().map(|kind| letters.name(kind));
            let kinds = known.chain(cx.pieces.iter().map(|declared| &*declared.name)).collect();
            let kind = name_among(letters.name(piece.kind), kinds);
            Value::tuple([name_among(piece.side.name(), Side::BOTH.map(Side::name).to_vec()), kind])
        });
        Ok(Answer::new(value).none_because(format!("{} holds no piece", self.names.of(square))))
    }

    /// An answer that is some squares about the piece on the square given.
    pub fn about_piece(&self, given: &Argument, query: Query, cx: &Cx) -> Result<(Square, Answer)> {
        let square = self.square(given, cx)?;
        if self.board.piece_at(square).is_none() {
            let mut error = BoardError::NoPiece { square: self.names.of(square) }.at(given.span);
            error.exhibits.push(self.picture_marking(&[square]).into());
            return Err(error);
        }
        Ok((square, Answer::new(squares_value(query(&self.board, square)))))
    }

    pub(super) fn attacks(self: &Rc<Self>, call: &Call, cx: &mut Cx) -> Result<Answer> {
        let (from, answer) = self.about_piece(&call[0], Board::attacks, cx)?;
        let puzzle = Rc::clone(self);
        Ok(pictured(answer, move || {
            let squares = puzzle.board.attacks(from);
            let targets = squares.iter().filter(|&&to| puzzle.board.piece_at(to).is_some());
            let attacks: Vec<_> = targets.map(|&to| (from, to)).collect();
            let marks = puzzle.picture_marking(&squares).marks;
            Picture { marks, ..puzzle.picture_of_attacks(&attacks) }
        }))
    }

    pub(super) fn moves(self: &Rc<Self>, call: &Call, cx: &mut Cx) -> Result<Answer> {
        if call[0].value.as_str().is_some_and(|text| Square::named(text.trim()).is_none()) {
            let text = cx.brief(&call[0].value);
            return Err(BoardError::MovesOfNoSquare { text }.at(call[0].span));
        }
        let (square, answer) = self.about_piece(&call[0], Board::destinations, cx)?;
        Ok(self.evidenced(answer, move |puzzle, failure| {
            let Some(piece) = puzzle.board.piece_at(square) else { return };
            failure.notes.extend(puzzle.pin_sentences(piece.side, Some(square)));
            failure.notes.extend(puzzle.attack_sentences(&puzzle.board.checks(piece.side)));
        }))
    }

    pub(super) fn attackers(self: &Rc<Self>, call: &Call, cx: &mut Cx) -> Result<Answer> {
        let (square, side) = (self.square(&call[0], cx)?, side(&call[1], cx)?);
        let attackers = self.board.attackers(square, side);
        let attacks = attackers.iter().map(|&from| (from, square)).collect();
        let otherwise = format!("No {} piece attacks {}.", side.name(), self.names.of(square));
        Ok(self.with_attacks(Answer::new(squares_value(attackers)), attacks, otherwise))
    }

    pub(super) fn in_check(self: &Rc<Self>, call: &Call, cx: &mut Cx) -> Result<Answer> {
        let side = side(&call[0], cx)?;
        Ok(self.with_checks(Answer::new(self.board.is_in_check(side)), side))
    }

    pub(super) fn checkers(self: &Rc<Self>, call: &Call, cx: &mut Cx) -> Result<Answer> {
        let side = side(&call[0], cx)?;
        Ok(self.with_checks(Answer::new(self.checkers_of(side)), side))
    }

    pub(super) fn pinned(self: &Rc<Self>, call: &Call, cx: &mut Cx) -> Result<Answer> {
        let side = side(&call[0], cx)?;
        let pinned = Answer::new(squares_value(self.board.pins(side).iter().map(|pin| pin.0)));
        Ok(self.evidenced(pinned, move |it, failure| {
            failure.notes.extend(it.pin_sentences(side, None));
        }))
    }

    pub(super) fn safety(self: &Rc<Self>) -> Answer {
        let value = Value::map(Side::BOTH.map(|side| (side.name(), self.checkers_of(side))));
        let checks = Side::BOTH.map(|side| self.board.checks(side));
        let mut verdicts = Vec::new();
        for (side, checks) in Side::BOTH.map(player).into_iter().zip(&checks) {
            let verdict = |&check| format!("{side} King in danger: {}.", self.attack_clause(check));
            verdicts.extend(checks.iter().map(verdict));
        }
        let all_is_well = "No King is in danger.".to_owned();
        if verdicts.is_empty() {
            verdicts.push(all_is_well.clone());
        }
        let answer = Answer::new(value).shown(move |_| Ok(vec![Exhibit::Lines(verdicts.clone())]));
        self.with_attacks(answer, checks.concat(), all_is_well)
    }

    fn checkers_of(&self, side: Side) -> Value {
        squares_value(self.board.checks(side).into_iter().map(|(from, _)| from))
    }

    fn with_checks(self: &Rc<Self>, answer: Answer, side: Side) -> Answer {
        let kings = self.board.kings(side);
        let listed = some_of(kings.iter().map(|&it| self.describe(it)), MOST_LISTED, "or");
        let otherwise = match kings[..] {
            [] => format!("There is no {} king.", side.name()),
            _ => format!("No piece attacks {listed}."),
        };
        self.with_attacks(answer, self.board.checks(side), otherwise)
    }

    /// Shows the attacks, or the `note` if there are none, where an answer is drawn or fails.
    fn with_attacks(self: &Rc<Self>, answer: Answer, attacks: Vec<Attack>, note: String) -> Answer {
        let (puzzle, drawn) = (Rc::clone(self), attacks.clone());
        let answer = pictured(answer, move || puzzle.picture_of_attacks(&drawn));
        self.evidenced(answer, move |puzzle, failure| match attacks[..] {
            [] => failure.notes.push(note.clone()),
            _ => puzzle.show_attacks(&attacks, failure),
        })
    }

    pub(super) fn show_attacks(&self, attacks: &[Attack], diagnostic: &mut Diagnostic) {
        diagnostic.notes.extend(self.attack_sentences(attacks));
        diagnostic.exhibits.push(self.picture_of_attacks(attacks).into());
    }

    pub(super) fn attack_sentences(&self, attacks: &[Attack]) -> Vec<String> {
        let sentence = |&attack| format!("Here {}.", self.attack_clause(attack));
        attacks.iter().take(MOST_LISTED).map(sentence).collect()
    }

    /// "the white rook on d5 attacks the black king on d8".
    pub(super) fn attack_clause(&self, (from, to): Attack) -> String {
        format!("{} attacks {}", self.describe(from), self.describe(to))
    }

    /// About all of a side's pinned pieces, or only one.
    pub(super) fn pin_sentences(&self, side: Side, only: Option<Square>) -> Vec<String> {
        let pins = self.board.pins(side).into_iter().filter(|it| only.is_none_or(|at| at == it.0));
        let sentence =
            |(at, by)| format!("T{} is pinned by {}.", &self.describe(at)[1..], self.describe(by));
        pins.take(MOST_LISTED).map(sentence).collect()
    }
}

/// Where arrows can be drawn, shows the answer with this picture.
fn pictured(mut answer: Answer, picture: impl Fn() -> Picture + 'static) -> Answer {
    let (words, value) = (answer.show.take(), answer.value.clone());
    answer.shown(move |cx| {
        let mut exhibits = words.as_ref().map(|show| show(cx)).transpose()?.unwrap_or_default();
        if cx.host.detail() == Detail::Pictures {
            if exhibits.is_empty() {
                exhibits.push(Exhibit::Lines(vec![cx.print(&value)]));
            }
            exhibits.push(picture().into());
        }
        Ok(exhibits)
    })
}
