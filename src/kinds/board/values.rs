//! What a judge asks of a problem, as values: sets of moves, and sets of lines.

use std::rc::Rc;

use super::puzzle::Puzzle;
use super::task::{Line, Task};
use crate::engines::attack::{Board, Move, Variations};
use crate::eval::{Cx, Result, Value};
use crate::model::Play;

impl Task {
    pub fn keys(&self, cx: &Cx) -> Result<Vec<Move>> {
        if self.stipulation.is_battle() {
            return Ok(self.problem().keys(
                &self.puzzle.board,
                self.stipulation.moves,
                &cx.budget,
            )?);
        }
        let mut keys: Vec<_> = self.lines(true, cx)?.map(|line| line[0]).collect();
        keys.dedup();
        Ok(keys)
    }

    /// The keys that need fewer moves, where one side resists.
    pub fn shorter_keys(&self, cx: &Cx) -> Result<Vec<Move>> {
        Ok(self.problem().keys(&self.puzzle.board, self.stipulation.moves - 1, &cx.budget)?)
    }

    pub fn shorter_lines(&self, cx: &Cx) -> Result<Vec<Value>> {
        self.named(&self.puzzle, self.lines(false, cx)?, cx)
    }

    pub fn full_lines(&self, cx: &Cx) -> Result<Vec<Value>> {
        if self.stipulation.is_battle() {
            return self.variations(Variations::All, cx);
        }
        self.named(&self.puzzle, self.lines(true, cx)?, cx)
    }

    pub fn duals(&self, cx: &Cx) -> Result<Vec<Value>> {
        if self.stipulation.is_battle() {
            return self.variations(Variations::Duals, cx);
        }
        let lines: Vec<_> = self.lines(true, cx)?.collect();
        let alike = lines.chunk_by(|one, other| one[0] == other[0]).filter(|it| it.len() > 1);
        self.named(&self.puzzle, alike.flatten().copied(), cx)
    }

    fn variations(&self, wanted: Variations, cx: &Cx) -> Result<Vec<Value>> {
        let (board, moves) = (&self.puzzle.board, self.stipulation.moves);
        let lines = self.problem().variations(board, moves, wanted, &cx.budget)?;
        self.named(&self.puzzle, &lines, cx)
    }

    pub fn set_play(&self, cx: &Cx) -> Result<Vec<Value>> {
        let Some(passed) = self.passed() else { return Ok(Vec::new()) };
        let mut lines = Vec::new();
        if self.stipulation.is_battle() {
            let (board, moves) = (&self.puzzle.board, self.stipulation.moves);
            for defence in self.problem().set_play(board, moves, &cx.budget)? {
                lines
                    .extend(defence.continuations.iter().map(|it| vec![defence.played, it.played]));
                lines.extend(defence.continuations.is_empty().then(|| vec![defence.played]));
            }
        } else {
            lines = self.set_lines(cx)?;
        }
        self.named(&passed, &lines, cx)
    }

    pub fn tries(&self, cx: &Cx) -> Result<Vec<(Value, Value)>> {
        let (puzzle, board) = (&self.puzzle, &self.puzzle.board);
        let mut tries = self.problem().tries(board, self.stipulation.moves, &cx.budget)?;
        tries.sort_by_cached_key(|&(first, _)| board.san(first));
        let entry = |(first, defence)| {
            let name = board.after(first).san(defence);
            (puzzle.first_move(first), puzzle.move_in_line(name, &[first, defence]))
        };
        Ok(tries.into_iter().map(entry).collect())
    }

    /// For each key, the board after it and a pass, and the threats there.
    pub fn threats(&self, cx: &Cx) -> Result<Vec<(Rc<Puzzle>, Vec<Move>)>> {
        let board = &self.puzzle.board;
        let keys = self.problem().ranked_keys(board, self.stipulation.moves, &cx.budget)?;
        let threats = keys.iter().map(|key| {
            let passed = self.puzzle.with_board(board.after(key.played).with_turn(board.turn()));
            Ok((passed, self.problem().threats(board, key, &cx.budget)?))
        });
        threats.collect()
    }

    /// Lines as lists of moves. Each shares its first moves with the one before it where it can.
    fn named<'l>(
        &self,
        start: &Rc<Puzzle>,
        lines: impl IntoIterator<Item = &'l Line>,
        cx: &Cx,
    ) -> Result<Vec<Value>> {
        let lines: Vec<_> = lines.into_iter().collect();
        cx.make_room(lines.iter().map(|line| line.len() as u64).sum())?;
        let is_forced = !matches!(self.stipulation.play, Play::Direct | Play::Help);
        let (mut named, mut path) = (Vec::new(), Vec::<(Move, Value, Board)>::new());
        for line in lines {
            cx.budget.check()?;
            path.truncate(path.iter().zip(line).take_while(|(known, it)| known.0 == **it).count());
            for (ply, &played) in line.iter().enumerate().skip(path.len()) {
                let board =
                    path.last().map_or(&start.board, |(_, _, board)| board).ready_for(played);
                let (after, goal) = (board.after(played), self.stipulation.goal);
                let name = if ply == 0 {
                    start.first_move(played)
                } else if is_forced && ply + 1 == line.len() && after.has_ended_in(goal) {
                    start.forced_move(board.san(played), line, goal)
                } else {
                    start.move_in_line(board.san(played), &line[..=ply])
                };
                path.push((played, name, after));
            }
            named.push(Value::list(path.iter().map(|(_, name, _)| name.clone())));
        }
        Ok(named)
    }
}
