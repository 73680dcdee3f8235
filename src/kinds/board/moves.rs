//! The answers about the moves of the side to move.

use std::rc::Rc;

use super::puzzle::{Puzzle, player};
use super::reading::span_of;
use super::spelling::{only_move, pgn_error};
use crate::engines::attack::{Arrangement, Language, Movetext, perft};
use crate::eval::{Answer, Argument, Call, Cx, Object, Result, Value};
use crate::model::MAX_MOVES;
use crate::outcome::{BoardError, Diagnostic, Locate, Span};

impl Puzzle {
    /// No game goes on from a position in which a king could be taken. In `help_play`, given by its
    /// name, the side to move is not for the spec to choose.
    pub(super) fn playable(&self, help_play: Option<String>) -> Result<()> {
        let waiting = !self.board.turn();
        let checks = self.board.checks(waiting);
        let Some(&first) = checks.first() else { return Ok(()) };
        let (mover, attack) = (self.mover(), self.attack_clause(first));
        let (waiting, both) = (player(waiting), self.board.is_in_check(self.board.turn()));
        let error = BoardError::WrongSideInCheck { mover, waiting, attack, both, help_play };
        let mut error = Diagnostic::from(error);
        error.notes = self.attack_sentences(&checks[1..]);
        error.exhibits.push(self.picture_of_attacks(&checks).into());
        Err(error)
    }

    pub(super) fn legal_moves(self: &Rc<Self>, cx: &Cx) -> Result<Answer> {
        self.playable(None)?;
        let legal = self.board.legal_moves();
        let name = |&played| cx.budget.check().map(|()| self.board.san_among(played, &legal));
        let names = legal.iter().map(name).collect::<std::result::Result<Vec<_>, _>>()?;
        let answer = Answer::new(self.move_set(names));
        Ok(self.evidenced(answer, |puzzle, failure| failure.notes.extend(puzzle.restrictions())))
    }

    /// Is the side to move without a move, and in check or not as wanted?
    pub(super) fn is_over(self: &Rc<Self>, in_check: bool) -> Result<Answer> {
        self.playable(None)?;
        let checks = self.board.checks(self.board.turn());
        let is_over = checks.is_empty() != in_check && !self.board.can_move();
        Ok(self.evidenced(Answer::new(is_over), move |puzzle, failure| {
            failure.notes.push(puzzle.state());
            puzzle.show_attacks(&checks, failure);
        }))
    }

    /// "Black is to move, is in check, and can play Kd7."
    pub(super) fn state(&self) -> String {
        let not = if self.board.is_in_check(self.board.turn()) { "" } else { "not " };
        let moves = match &self.board.legal_moves()[..] {
            [] => "has no legal move".to_owned(),
            legal => format!("can play {}", self.listed(legal, "or")),
        };
        format!("{} is to move, is {not}in check, and {moves}.", self.mover())
    }

    /// The checks and pins that bind the side to move.
    pub(super) fn restrictions(&self) -> Vec<String> {
        let turn = self.board.turn();
        [self.attack_sentences(&self.board.checks(turn)), self.pin_sentences(turn, None)].concat()
    }

    pub(super) fn perft(self: &Rc<Self>, call: &Call, cx: &mut Cx) -> Result<Answer> {
        let plies = call[0].int_within(0, MAX_MOVES.into(), "the depth", cx)?;
        self.playable(None)?;
        Ok(Answer::new(perft(&self.board, plies as u8, &cx.budget)? as i64))
    }

    pub(super) fn named_move(self: &Rc<Self>, call: &Call, cx: &mut Cx) -> Result<Answer> {
        self.playable(None)?;
        let word = only_move(move_text(&call[0], cx)?);
        let error = |fault| self.move_error(word, fault).or_at(span_of(&call[0], word));
        let played = self.board.read_move(word).map_err(error)?;
        Ok(Answer::new(self.move_in_line(self.board.san(played), &[])))
    }

    pub(super) fn after(self: &Rc<Self>, call: &Call, cx: &mut Cx) -> Result<Answer> {
        let given = match call[0].constant()? {
            Value::List(_) if call[0].value.as_pair().is_none() => call[0].parts(cx)?,
            Value::Str(_) | Value::List(_) => vec![call[0].clone()],
            _ => return Err(call[0].mismatch("a list or a text of moves", cx)),
        };
        // The items are read as lines, since a comment or a variation may span those of a file.
        let lines = given.iter().map(|given| move_text(given, cx)).collect::<Result<Vec<_>>>()?;
        let text = lines.join("\n");
        let locate = |part: &str| {
            let mut start = part.as_ptr().addr() - text.as_ptr().addr();
            for (given, line) in given.iter().zip(&lines) {
                match start.checked_sub(line.len() + 1) {
                    Some(later) => start = later,
                    None => return given.span_of(start..line.len().min(start + part.len())),
                }
            }
            call[0].span
        };
        Ok(Answer::new(Object::new(self.play(&text, locate, cx)?, cx)))
    }

    /// Plays the main line of a game. `locate` gives the place of a slice of its text.
    pub(super) fn play(&self, text: &str, locate: impl Fn(&str) -> Span, cx: &Cx) -> Result<Self> {
        self.playable(None)?;
        let error = |(part, fault)| pgn_error(part, fault).at(locate(part));
        let game = Movetext::read(text).map_err(error)?;
        if let Some(fen) = game.fen.filter(|fen| !self.stands_as(fen)) {
            return Err(BoardError::OtherStart.at(locate(fen)));
        }
        let (mut puzzle, language) = (self.clone(), self.board.language_of(&game.moves));
        for word in game.moves {
            cx.budget.check()?;
            let error = |fault| puzzle.move_error(word, fault).or_at(locate(word));
            let played = puzzle.board.read_move_in(word, language).map_err(error)?;
            (puzzle.board, puzzle.claims) = (puzzle.board.after(played), None);
        }
        Ok(puzzle)
    }

    /// Has this FEN the board's pieces and side to move, in its language or in English?
    fn stands_as(&self, fen: &str) -> bool {
        let fields: Vec<_> = fen.split_whitespace().take(2).collect();
        let (fen, here) = (fields.join(" "), self.board.arrangement());
        [self.board.letters().language, Language::ENGLISH].into_iter().any(|language| {
            let mut letters = self.board.letters().clone();
            letters.language = language;
            Arrangement::from_fen(&fen, &mut letters)
                .is_ok_and(|there| there.pieces == here.pieces && there.turn == here.turn)
        })
    }
}

fn move_text<'a>(given: &'a Argument, cx: &Cx) -> Result<&'a str> {
    match given.value.as_pair() {
        Some(_) => Err(BoardError::SquareAsMove { square: cx.brief(&given.value) }.at(given.span)),
        None => given.text(cx),
    }
}
