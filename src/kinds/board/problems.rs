//! `mate`, `selfmate`, `shortest_mate` and `helpmate`. A field is searched for only when it is read.

use std::cell::OnceCell;
use std::rc::Rc;

use super::puzzle::{Puzzle, player};
use super::solution::Stipulation;
use crate::engines::attack::{Board, Goal, MAX_MOVES, Move, Side, helpmates};
use crate::eval::{Answer, Argument, Call, Cx, Member, Object, Result, Subject, Value};
use crate::outcome::{BoardError, Diagnostic, count, some_of};

impl Puzzle {
    pub(super) fn stipulate(self: &Rc<Self>, goal: Goal, call: &Call, cx: &Cx) -> Result<Answer> {
        let stipulation = self.stipulation(goal, &call[0], cx)?;
        let record = match goal {
            Goal::Mate => Object::new(Record::<false>(stipulation.clone()), cx),
            Goal::Selfmate => Object::new(Record::<true>(stipulation.clone()), cx),
        };
        Ok(Answer::new(record).shown(move |cx| Ok(vec![stipulation.exhibit(true, cx)?])))
    }

    pub(super) fn shortest_mate(self: &Rc<Self>, call: &Call, cx: &mut Cx) -> Result<Answer> {
        let stipulation = self.stipulation(Goal::Mate, &call[0], cx)?;
        let (mover, limit) = (self.mover(), stipulation.moves);
        let shortest = stipulation.problem().shortest(&self.board, limit, &cx.budget)?;
        let reason = format!("{mover} cannot force mate in {}", count(limit, "move"));
        let answer = Answer::new(shortest.map(i64::from)).none_because(reason);
        Ok(answer.evidenced(move |failure, cx| {
            let (Some(moves), puzzle) = (shortest, &stipulation.puzzle) else { return Ok(()) };
            let keys = stipulation.problem().keys(&puzzle.board, moves, &cx.budget)?;
            let keys = puzzle.listed(&keys, "or");
            failure.notes.push(format!("{mover} mates in {moves}, starting with {keys}."));
            Ok(())
        }))
    }

    pub(super) fn helpmate(self: &Rc<Self>, call: &Call, cx: &mut Cx) -> Result<Answer> {
        let moves = move_count(&call[0], cx)?;
        let puzzle = self.with_board(self.board.with_turn(Side::Black));
        puzzle.playable(true)?;
        puzzle.needs_king(Side::Black)?;
        let helpmate = Helpmate { puzzle, moves, lines: Rc::default() };
        Ok(Answer::new(Object::new(helpmate.clone(), cx)).shown(move |cx| {
            Ok(vec![helpmate.puzzle.helpmate_exhibit(moves, helpmate.lines(cx)?, cx)?])
        }))
    }

    fn stipulation(self: &Rc<Self>, goal: Goal, moves: &Argument, cx: &Cx) -> Result<Stipulation> {
        let moves = move_count(moves, cx)?;
        self.playable(false)?;
        self.needs_king(if goal == Goal::Mate { !self.board.turn() } else { self.board.turn() })?;
        Ok(Stipulation { puzzle: Rc::clone(self), goal, moves })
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

fn move_count(given: &Argument, cx: &Cx) -> Result<u8> {
    Ok(given.int_within(1, MAX_MOVES.into(), "the number of moves", cx)? as u8)
}

impl Stipulation {
    fn keys(&self, cx: &Cx) -> Result<Answer> {
        let (board, stipulation) = (&self.puzzle.board, self.clone());
        let keys = self.problem().keys(board, self.moves, &cx.budget)?;
        let keys = self.puzzle.move_set(keys.into_iter().map(|key| board.san(key)));
        Ok(Answer::new(keys).evidenced(move |failure, cx| {
            stipulation.exhibit(false, cx).map(|exhibit| failure.exhibits.push(exhibit))
        }))
    }

    fn tries(&self, cx: &Cx) -> Result<Answer> {
        let (board, notation) = (&self.puzzle.board, self.puzzle.notation(&[]));
        let mut tries = self.problem().tries(board, self.moves, &cx.budget)?;
        tries.sort_by_cached_key(|&(first, _)| board.san(first));
        let entry = |(first, defence)| {
            let name = board.after(first).san(defence);
            let refutation = self.puzzle.move_in_line(name, &[first, defence]);
            (Value::in_notation(board.san(first), Rc::clone(&notation)), refutation)
        };
        Ok(Answer::new(Value::map(tries.into_iter().map(entry)).with_notation(notation)))
    }

    fn threats(&self, cx: &Cx) -> Result<Answer> {
        let board = &self.puzzle.board;
        let keys = self.problem().ranked_keys(board, self.moves, &cx.budget)?;
        let mut all = Vec::new();
        for key in &keys {
            let threats = self.problem().threats(board, key, &cx.budget)?;
            let passed = self.puzzle.with_board(board.after(key.played).with_turn(board.turn()));
            let names = threats.iter().map(|&threat| passed.board.san(threat));
            if keys.len() == 1 {
                return Ok(Answer::new(passed.move_set(names)));
            }
            all.extend(names.zip(&threats).map(|(name, &it)| passed.move_in_line(name, &[it])));
        }
        Ok(Answer::new(Value::set(all)))
    }
}

/// The value of `mate(n)` or of `selfmate(n)`, which differ only in name.
struct Record<const IS_SELFMATE: bool>(Stipulation);

impl<const IS_SELFMATE: bool> Subject for Record<IS_SELFMATE> {
    const NAME: &'static str = if IS_SELFMATE { "selfmate" } else { "mate" };
    const IS_PUZZLE: bool = false;
    const MEMBERS: &'static [Member<Self>] = &[
        Member::new(
            "keys",
            "Every first move that forces the goal in time.",
            "board {\n  position \"kbK5/pp6/1P6/8/8/8/8/R7\"\n  expect mate(2).keys == {\"Ra6\"}\n}",
            |record, _, cx| record.0.keys(cx),
        ),
        Member::new(
            "tries",
            "A map from each first move that fails to just one defence, to that defence.",
            "board {\n  position \"kbK5/pp6/1P6/8/8/8/8/R7\"\n  expect mate(2).tries[\"Rxa7+\"] == \"Bxa7\"\n}",
            |record, _, cx| record.0.tries(cx),
        ),
        Member::new(
            "threats",
            "The second moves that would force the goal soonest if the defender could pass after a key.",
            "board {\n  position \"kbK5/pp6/1P6/8/8/8/8/R7\"\n  expect mate(2).threats == {}\n}",
            |record, _, cx| record.0.threats(cx),
        ),
    ];
}

#[derive(Clone)]
struct Helpmate {
    /// With Black to move.
    puzzle: Rc<Puzzle>,
    moves: u8,
    lines: Rc<OnceCell<Vec<Vec<Move>>>>,
}

impl Helpmate {
    fn lines(&self, cx: &Cx) -> Result<&[Vec<Move>]> {
        if let Some(lines) = self.lines.get() {
            return Ok(lines);
        }
        let lines = helpmates(&self.puzzle.board, self.moves, &cx.budget)?;
        Ok(self.lines.get_or_init(|| lines))
    }

    fn answer(&self, cx: &Cx) -> Result<Answer> {
        let lines = self.lines(cx)?;
        cx.make_room(lines.len() as u64 * 2 * u64::from(self.moves))?;
        // The lines are sorted, so each shares its first moves with the one before it.
        let (mut named, mut path) = (Vec::new(), Vec::<(Move, Value, Board)>::new());
        for line in lines {
            cx.budget.check()?;
            path.truncate(path.iter().zip(line).take_while(|(known, it)| known.0 == **it).count());
            for (ply, &played) in line.iter().enumerate().skip(path.len()) {
                let board = path.last().map_or(&self.puzzle.board, |(_, _, board)| board);
                let so_far = if ply == 0 { &[] } else { &line[..=ply] };
                let name = self.puzzle.move_in_line(board.san(played), so_far);
                path.push((played, name, board.after(played)));
            }
            named.push(Value::list(path.iter().map(|(_, name, _)| name.clone())));
        }
        Ok(Answer::new(Value::set(named)))
    }
}

impl Subject for Helpmate {
    const NAME: &'static str = "helpmate";
    const IS_PUZZLE: bool = false;
    const MEMBERS: &'static [Member<Self>] = &[Member::new(
        "lines",
        "The set of all lists of moves in which Black starts and is mated on White's last move.",
        "board {\n  position \"8/7k/5K2/8/8/8/8/6Q1\"\n  expect [\"Kh8\", \"Qg7#\"] in helpmate(1).lines\n}",
        |helpmate, _, cx| helpmate.answer(cx),
    )];
}
