//! Moves and pieces as values, which compare equal in any usual spelling.

use std::rc::Rc;

use super::puzzle::{MOST_LISTED, Puzzle, player};
use crate::engines::attack::{Board, Language, Move, MoveFault, Movetext, PgnFault};
use crate::eval::{Notation, Result, Value};
use crate::model::Goal;
use crate::outcome::{BoardError, Diagnostic, clip, some_of};

/// Reads the moves of a position: the puzzle's own, or that in which a line's last move is played.
///
/// A spec does not choose the latter among the many of an answer, so there only a text that could
/// be the line's own move is an error for being ambiguous or wrongly marked.
#[derive(Debug)]
struct Moves {
    start: Rc<Puzzle>,
    line: Box<[Move]>,
    /// The last move is forced, and stands for any other that reaches this goal.
    forced: Option<Goal>,
}

impl Notation for Moves {
    fn read(&self, text: &str) -> Result<String> {
        let earlier = self.line.split_last().map_or(&[][..], |(_, earlier)| earlier);
        let play = |board: Board, &played| board.ready_for(played).after(played);
        let board = earlier.iter().fold(self.start.board.clone(), play);
        let board = self.line.last().map_or(board.clone(), |&own| board.ready_for(own));
        let is_as_good = |it| self.forced.is_some_and(|goal| board.after(it).has_ended_in(goal));
        let is_other = |moves: &[Move]| self.line.last().is_some_and(|own| !moves.contains(own));
        let (word, as_given) = (only_move(text), || Ok(text.to_owned()));
        match board.read_move(word) {
            Ok(played) if earlier.is_empty() => Ok(self.start.first_name(played)),
            Ok(played) if is_as_good(played) => Ok(board.san(self.line[earlier.len()])),
            Ok(played) => Ok(board.san(played)),
            Err(MoveFault::Illegal) => as_given(),
            Err(MoveFault::Ambiguous(moves)) if is_other(&moves) => as_given(),
            Err(MoveFault::NoCheck(it) | MoveFault::NoMate(it)) if is_other(&[it]) => as_given(),
            Err(fault) => Err(self.start.with_board(board).move_error(word, fault)),
        }
    }
}

/// Reads the names of sides or of kinds of piece, in any letter case.
#[derive(Debug)]
struct Names(Vec<String>);

pub fn name_among(name: &str, names: Vec<&str>) -> Value {
    Value::in_notation(name, Rc::new(Names(names.into_iter().map(str::to_owned).collect())))
}

impl Notation for Names {
    fn read(&self, text: &str) -> Result<String> {
        let names = || self.0.iter().map(String::as_str);
        let exact = names().find(|&name| name == text);
        let found = exact.or_else(|| names().find(|name| name.eq_ignore_ascii_case(text.trim())));
        found.map(str::to_owned).ok_or_else(|| {
            let names = some_of(self.0.iter().cloned(), MOST_LISTED, "or");
            BoardError::NoSuchName { text: clip(text, 24), names }.into()
        })
    }
}

/// The text without a move number or a comment, if it holds one move.
pub fn only_move(text: &str) -> &str {
    match Movetext::read(text).as_ref().map(|game| &game.moves[..]) {
        Ok(&[only]) => only,
        _ => text,
    }
}

pub fn pgn_error(text: &str, fault: PgnFault) -> BoardError {
    let text = clip(text, 24);
    match fault {
        PgnFault::Unbalanced => BoardError::Unbalanced { text },
        PgnFault::BadTag => BoardError::BadTag,
        PgnFault::AfterGame => BoardError::AfterGame { text },
    }
}

impl Puzzle {
    /// Reads the last move of a line from here, or with no line any move here.
    pub(super) fn notation(self: &Rc<Self>, line: &[Move]) -> Rc<dyn Notation> {
        Rc::new(Moves { start: Rc::clone(self), line: line.into(), forced: None })
    }

    fn first_name(&self, played: Move) -> String {
        let san = self.board.san(played);
        let is_shared = self.shared_names.as_ref().is_some_and(|names| names.contains(&san));
        if is_shared { format!("{}{}", played.from, played.to) } else { san }
    }

    /// A move of the side to move. In a duplex, a text that is compared with it may be the other's.
    pub(super) fn first_move(self: &Rc<Self>, played: Move) -> Value {
        let line = if self.shared_names.is_some() { &[played][..] } else { &[] };
        self.move_in_line(self.first_name(played), line)
    }

    pub(super) fn forced_move(self: &Rc<Self>, name: String, line: &[Move], goal: Goal) -> Value {
        let notation = Moves { start: Rc::clone(self), line: line.into(), forced: Some(goal) };
        Value::in_notation(name, Rc::new(notation))
    }

    pub(super) fn move_in_line(self: &Rc<Self>, name: String, line: &[Move]) -> Value {
        Value::in_notation(name, self.notation(line))
    }

    pub(super) fn move_set(self: &Rc<Self>, names: impl IntoIterator<Item = String>) -> Value {
        let notation = self.notation(&[]);
        let moves = names.into_iter().map(|name| Value::in_notation(name, Rc::clone(&notation)));
        Value::set(moves).with_notation(notation)
    }

    pub(super) fn move_error(&self, word: &str, fault: MoveFault) -> Diagnostic {
        let (text, mover) = (clip(word, 24), self.mover());
        let mut notes = Vec::new();
        let mut error = Diagnostic::from(match fault {
            MoveFault::NotAMove => {
                let own = self.board.letters().language;
                let read = |other| self.board.read_move_in(word, other);
                let mut others = Language::ALL.into_iter().filter(|&other| other != own);
                let other = others.find(|&it| read(it) != Err(MoveFault::NotAMove));
                let (letters, language) = (own.letters, other.map(|other| other.name));
                BoardError::NotAMove { text, letters, language }
            }
            MoveFault::Ambiguous(all) => {
                BoardError::AmbiguousMove { text, count: all.len(), moves: self.listed(&all, "or") }
            }
            MoveFault::NoCheck(played) => BoardError::NoCheck { text, san: self.board.san(played) },
            MoveFault::NoMate(played) => {
                notes.push(self.with_board(self.board.after(played)).state());
                BoardError::NoMate { text, san: self.board.san(played) }
            }
            MoveFault::Illegal if !self.board.can_move() => {
                BoardError::GameOver { text, mover, is_mate: self.board.is_checkmate() }
            }
            MoveFault::Illegal => {
                notes = self.restrictions();
                let other = self.board.with_turn(!self.board.turn());
                let other = other.read_move(word).is_ok().then(|| player(other.turn()));
                let nearest = self.nearest_moves(&text);
                let (count, nearest) = (nearest.len(), self.listed(&nearest, "and"));
                BoardError::IllegalMove { text, mover, other, nearest, count }
            }
        });
        error.notes = notes;
        error.exhibits.push(self.picture().into());
        error
    }

    fn nearest_moves(&self, word: &str) -> Vec<Move> {
        let legal = self.board.legal_moves();
        let mut nearest = legal.clone();
        nearest.sort_by_cached_key(|&played| {
            let name = self.board.unmarked_san(played, &legal);
            let squares = format!("{}{}", played.from, self.board.destination(played));
            let distance = |spelling| strsim::osa_distance(word, spelling);
            (distance(&name).min(distance(&squares)), name.chars().next() != word.chars().next())
        });
        nearest.truncate(MOST_LISTED / 2 + 1);
        nearest
    }

    pub(super) fn listed(&self, moves: &[Move], conjunction: &str) -> String {
        some_of(moves.iter().map(|&played| self.board.san(played)), MOST_LISTED, conjunction)
    }
}
