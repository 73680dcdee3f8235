//! The answers about the moves of the side to move.

use std::rc::Rc;

use super::reading::span_inside;
use super::{Puzzle, capitalised};
use crate::engines::attack::{MAX_MOVES, Misread, Move, move_words, perft};
use crate::eval::value::{Answer, Argument, Call, Cx, Object, Result, Value};
use crate::outcome::source::Span;
use crate::outcome::wording::{clip, series};
use crate::outcome::{Diagnostic, codes};

/// A message lists at most this many moves.
const MOST_LISTED: usize = 8;

impl Puzzle {
    /// No game goes on from a position in which a king could be taken.
    pub(super) fn playable(&self, advice: &str) -> Result<()> {
        let waiting = !self.board.turn();
        let checks = self.board.checks(waiting);
        let Some(&first) = checks.first() else { return Ok(()) };
        let message = format!("{} is to move, but {}", self.mover(), self.attack_clause(first));
        let help = if self.board.is_in_check(!waiting) {
            "both sides are in check, so only attacks can be asked about, as in `safety`".to_owned()
        } else if advice.is_empty() {
            format!("if {} is to move, say `turn {}`", capitalised(waiting.name()), waiting.name())
        } else {
            advice.to_owned()
        };
        let mut error = Diagnostic::error(&codes::board::WRONG_SIDE_IN_CHECK, message).help(help);
        error.notes = self.attack_sentences(&checks[1..]);
        error.exhibits.push(self.picture_of_attacks(&checks).into());
        Err(error)
    }

    pub(super) fn mover(&self) -> String {
        capitalised(self.board.turn().name())
    }

    pub(super) fn legal_moves(self: &Rc<Self>, cx: &Cx) -> Result<Answer> {
        self.playable("")?;
        let legal = self.board.legal_moves();
        let name = |&played| cx.budget.check().map(|()| self.board.san_among(played, &legal));
        let names = legal.iter().map(name).collect::<std::result::Result<Vec<_>, _>>()?;
        let puzzle = Rc::clone(self);
        Ok(Answer::new(Value::set(names)).evidenced(move |failure, _| {
            failure.notes.extend(puzzle.restrictions());
            Ok(())
        }))
    }

    /// Is the side to move without a move, and in check or not as wanted?
    pub(super) fn is_over(self: &Rc<Self>, in_check: bool) -> Result<Answer> {
        self.playable("")?;
        let checks = self.board.checks(self.board.turn());
        let is_over = checks.is_empty() != in_check && !self.board.can_move();
        let puzzle = Rc::clone(self);
        Ok(Answer::new(is_over).evidenced(move |failure, _| {
            let state = if checks.is_empty() { "not in check" } else { "in check" };
            let moves = match &puzzle.board.legal_moves()[..] {
                [] => "has no legal move".to_owned(),
                legal => format!("can play {}", puzzle.listed(legal, "or")),
            };
            failure.notes.push(format!("{} is to move, is {state}, and {moves}.", puzzle.mover()));
            puzzle.show_attacks(&checks, failure);
            Ok(())
        }))
    }

    pub(super) fn perft(self: &Rc<Self>, call: &Call, cx: &mut Cx) -> Result<Answer> {
        let plies = call[0].int_within(0, MAX_MOVES.into(), "the depth", cx)?;
        self.playable("")?;
        Ok(Answer::new(perft(&self.board, plies as u8, &cx.budget)? as i64))
    }

    pub(super) fn named_move(self: &Rc<Self>, call: &Call, cx: &mut Cx) -> Result<Answer> {
        self.playable("")?;
        let text = call[0].text(cx)?;
        let (bytes, word) = match &move_words(text)[..] {
            [only] => only.clone(),
            _ => (0..text.len(), text),
        };
        Ok(Answer::new(self.board.san(self.read_move(word, span_inside(&call[0], bytes))?)))
    }

    pub(super) fn after(self: &Rc<Self>, call: &Call, cx: &mut Cx) -> Result<Answer> {
        self.playable("")?;
        let texts: Vec<Argument> = match call[0].constant()? {
            Value::Str(_) => vec![call[0].clone()],
            Value::List(_) => call[0].parts(cx)?,
            _ => return Err(call[0].mismatch("a list or a text of moves", cx)),
        };
        let mut puzzle = Self::clone(self);
        for given in &texts {
            for (bytes, word) in move_words(given.text(cx)?) {
                cx.budget.check()?;
                puzzle.board =
                    puzzle.board.after(puzzle.read_move(word, span_inside(given, bytes))?);
            }
        }
        Ok(Answer::new(Object::new(puzzle, cx)))
    }

    fn read_move(&self, word: &str, span: Span) -> Result<Move> {
        self.board.read_move(word).map_err(|misread| {
            let quoted = clip(word, 24);
            let mut error = match misread {
                Misread::Ambiguous(moves) => {
                    let message = format!("`{quoted}` could be {} moves", moves.len());
                    Diagnostic::error(&codes::board::AMBIGUOUS_MOVE, message)
                        .help(format!("write {}", self.listed(&moves, "or")))
                }
                Misread::Illegal => {
                    let message = format!("`{quoted}` is not a legal move for {}", self.mover());
                    let mut error = Diagnostic::error(&codes::board::ILLEGAL_MOVE, message);
                    error.notes = self.restrictions();
                    error.help(self.alternatives(word))
                }
            };
            error.exhibits.push(self.picture().into());
            error.or_at(span)
        })
    }

    /// The checks and pins that bind the side to move.
    fn restrictions(&self) -> Vec<String> {
        let pins = self.board.pins(self.board.turn()).into_iter().take(MOST_LISTED);
        let checks = self.attack_sentences(&self.board.checks(self.board.turn()));
        checks.into_iter().chain(pins.map(|pin| self.pin_sentence(pin))).collect()
    }

    fn alternatives(&self, word: &str) -> String {
        let mut legal = self.board.legal_moves();
        if legal.is_empty() {
            let end = if self.board.is_checkmate() { "checkmated" } else { "stalemated" };
            return format!("the game is over: {} is {end}", self.mover());
        }
        let (all, word) = (legal.clone(), clip(word, 24));
        legal.sort_by_cached_key(|&played| {
            let name = self.board.unmarked_san(played, &all);
            let squares = format!("{}{}", played.from, played.to);
            let distance =
                strsim::osa_distance(&word, &name).min(strsim::osa_distance(&word, &squares));
            (distance, name.chars().next() != word.chars().next())
        });
        let nearest = self.listed(&legal[..legal.len().min(MOST_LISTED / 2 + 1)], "and");
        let other = self.board.with_turn(!self.board.turn());
        let turn = match other.read_move(&word) {
            Ok(_) => format!(
                "{} could play it, but it is {}'s turn; ",
                capitalised(other.turn().name()),
                self.mover()
            ),
            Err(_) => String::new(),
        };
        let lead =
            if legal.len() == 1 { "the only legal move is" } else { "the nearest legal moves are" };
        format!("{turn}{lead} {nearest}")
    }

    pub(super) fn listed(&self, moves: &[Move], conjunction: &str) -> String {
        let names = moves.iter().take(MOST_LISTED).map(|&played| self.board.san(played));
        let more =
            (moves.len() > MOST_LISTED).then(|| format!("{} more", moves.len() - MOST_LISTED));
        series(names.chain(more), conjunction)
    }
}
