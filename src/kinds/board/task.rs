//! One stipulation on one board, for the side that starts. A duplex is two of these.

use std::cell::OnceCell;
use std::rc::Rc;

use super::puzzle::{Asked, Puzzle, player};
use crate::engines::attack::{Aim, Move, Problem, Schedule, Side, lines};
use crate::eval::{Cx, Result};
use crate::model::{Duplex, Goal, Stipulation};
use crate::outcome::{BoardError, Diagnostic, some_of};

pub type Line = Vec<Move>;

#[derive(Clone)]
pub struct Task {
    /// With the starter to move.
    pub puzzle: Rc<Puzzle>,
    pub stipulation: Stipulation,
    /// Of help play or series play, the shorter ones too.
    pub lines: Rc<OnceCell<Vec<Line>>>,
}

impl Puzzle {
    /// In help play the stipulation says who starts, and in all other play the side to move does.
    pub(super) fn tasks(&self, stipulation: Stipulation) -> Result<Vec<Task>> {
        let usual = Side::BOTH[usize::from(stipulation.black_starts())];
        let usual = if stipulation.is_help() { usual } else { self.board.turn() };
        let starters = match stipulation.duplex {
            Duplex::No => vec![usual],
            Duplex::Full => vec![usual, !usual],
            Duplex::Half => vec![!usual],
        };
        let mut puzzles: Vec<_> = starters.into_iter().map(|side| self.started_by(side)).collect();
        if let [one, other] = &mut puzzles[..] {
            let (ours, theirs) = (one.move_names(), other.move_names());
            one.shared_names =
                Some(ours.into_iter().filter(|name| theirs.contains(name)).collect());
            other.shared_names.clone_from(&one.shared_names);
        }
        let stipulation = Stipulation { duplex: Duplex::No, ..stipulation };
        puzzles.into_iter().map(|puzzle| Task::new(puzzle, stipulation)).collect()
    }

    fn move_names(&self) -> Vec<String> {
        let legal = self.board.legal_moves();
        legal.iter().map(|&played| self.board.san_among(played, &legal)).collect()
    }

    fn needs_king(&self, side: Side) -> Result<()> {
        if !self.board.kings(side).is_empty() {
            return Ok(());
        }
        let pieces = self.board.pieces(side);
        let listed = some_of(pieces.iter().map(|&(at, _)| self.describe(at)), 4, "and");
        let has = if pieces.is_empty() { "no pieces".to_owned() } else { format!("only {listed}") };
        let error = Diagnostic::from(BoardError::NoKing { side: side.name() });
        Err(error.note(format!("{} has {has}.", player(side))))
    }
}

impl Task {
    fn new(puzzle: Puzzle, stipulation: Stipulation) -> Result<Self> {
        let (starter, kind) =
            (puzzle.board.turn(), stipulation.is_help().then(|| stipulation.name()));
        puzzle.playable(kind)?;
        if stipulation.goal == Goal::Mate {
            puzzle.needs_king(if stipulation.starter_finishes() { !starter } else { starter })?;
        }
        Ok(Self { puzzle: Rc::new(puzzle), stipulation, lines: Rc::default() })
    }

    /// Notes it for `puz export`.
    pub fn record(&self) {
        let (stipulation, lines) = (self.stipulation, Rc::clone(&self.lines));
        let puzzle = Puzzle { asked: Rc::default(), ..Puzzle::clone(&self.puzzle) };
        let mut asked = self.puzzle.asked.borrow_mut();
        let is_same = |it: &Asked| {
            it.stipulation == stipulation && it.puzzle.board.fen() == puzzle.board.fen()
        };
        if !asked.iter().any(is_same) {
            asked.push(Asked { puzzle, stipulation, lines });
        }
    }

    pub fn problem(&self) -> &Problem {
        let Stipulation { play, goal, .. } = self.stipulation;
        self.puzzle.problems.of(Aim { play, goal })
    }

    pub fn schedule(&self) -> Schedule {
        Schedule::of(self.stipulation)
    }

    /// The lines of the stipulated length, or else the shorter ones.
    pub fn lines(&self, are_full: bool, cx: &Cx) -> Result<impl Iterator<Item = &Line>> {
        if self.lines.get().is_none() {
            _ = self.lines.set(lines(&self.puzzle.board, self.schedule(), &cx.budget)?);
        }
        let plies = self.schedule().plies();
        Ok(self.lines.get().into_iter().flatten().filter(move |it| (it.len() == plies) == are_full))
    }

    /// The board with the other side to move. A side in check cannot pass.
    pub fn passed(&self) -> Option<Rc<Puzzle>> {
        self.puzzle.board.after_pass().map(|board| self.puzzle.with_board(board))
    }

    /// The lines of help play or series play, if the other side were to start.
    pub fn set_lines(&self, cx: &Cx) -> Result<Vec<Line>> {
        let Some((passed, schedule)) = self.passed().zip(self.schedule().set_play()) else {
            return Ok(Vec::new());
        };
        let mut lines = lines(&passed.board, schedule, &cx.budget)?;
        lines.retain(|line| line.len() == schedule.plies());
        Ok(lines)
    }
}
