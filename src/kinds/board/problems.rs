//! `problem`, its short forms and `shortest_mate`. A field is searched for only when it is read.

use std::rc::Rc;

use super::puzzle::Puzzle;
use super::reading::span_of;
use super::task::Task;
use crate::engines::attack::Move;
use crate::eval::{Answer, Argument, Call, Cx, Member, Object, Result, Subject, Value};
use crate::model::{MAX_MOVES, Play, Stipulation};
use crate::outcome::{Exhibit, Locate, ProblemError, count};

/// The answers that give a record. They differ in its name, and in which fields it prints with.
const NAMES: [&str; 4] = ["problem", "mate", "selfmate", "helpmate"];

impl Puzzle {
    pub(super) fn problem(self: &Rc<Self>, call: &Call, cx: &mut Cx) -> Result<Answer> {
        let error = |(part, fault)| ProblemError::of(part, fault).at(span_of(&call[0], part));
        self.stipulate::<0>(Stipulation::read(call[0].text(cx)?).map_err(error)?, cx)
    }

    pub(super) fn short_form<const NAME: usize>(
        &self,
        play: Play,
        call: &Call,
        cx: &Cx,
    ) -> Result<Answer> {
        self.stipulate::<NAME>(Stipulation::mate(play, move_count(&call[0], cx)?), cx)
    }

    fn stipulate<const NAME: usize>(&self, stipulation: Stipulation, cx: &Cx) -> Result<Answer> {
        let tasks = Tasks(self.tasks(stipulation)?.into());
        if cx.host.exports() {
            tasks.0.iter().for_each(Task::record);
        }
        let record = Object::new(Record::<NAME>(tasks.clone()), cx);
        Ok(Answer::new(record).shown(move |cx| tasks.exhibits(true, cx)))
    }

    pub(super) fn shortest_mate(self: &Rc<Self>, call: &Call, cx: &mut Cx) -> Result<Answer> {
        let (mover, limit) = (self.mover(), move_count(&call[0], cx)?);
        let task = self.tasks(Stipulation::mate(Play::Direct, limit))?.remove(0);
        let shortest = task.problem().shortest(&self.board, limit, &cx.budget)?;
        let reason = format!("{mover} cannot force mate in {}", count(limit, "move"));
        let answer = Answer::new(shortest.map(i64::from)).none_because(reason);
        Ok(answer.evidenced(move |failure, cx| {
            let (Some(moves), puzzle) = (shortest, &task.puzzle) else { return Ok(()) };
            let keys = puzzle.listed(&task.problem().keys(&puzzle.board, moves, &cx.budget)?, "or");
            failure.notes.push(format!("{mover} mates in {moves}, starting with {keys}."));
            Ok(())
        }))
    }
}

fn move_count(given: &Argument, cx: &Cx) -> Result<u8> {
    Ok(given.int_within(1, MAX_MOVES.into(), "the number of moves", cx)? as u8)
}

/// One task, or the two of a duplex, whose answers are given together.
#[derive(Clone)]
struct Tasks(Rc<[Task]>);

impl Tasks {
    fn is_battle(&self) -> bool {
        self.0[0].stipulation.is_battle()
    }

    fn exhibits(&self, in_full: bool, cx: &Cx) -> Result<Vec<Exhibit>> {
        self.0.iter().map(|task| task.exhibit(in_full, self.0.len() > 1, cx)).collect()
    }

    /// A failed `expect` shows the solutions, and with them any cook.
    fn evidenced(&self, value: Value, in_full: bool) -> Answer {
        let tasks = self.clone();
        Answer::new(value).evidenced(move |failure, cx| {
            let is_solution =
                |it: &Exhibit| matches!(it, Exhibit::Problem(_) | Exhibit::Helpmate(_));
            if !failure.exhibits.iter().any(is_solution) {
                failure.exhibits.extend(tasks.exhibits(in_full, cx)?);
            }
            Ok(())
        })
    }

    fn gather<T>(&self, of: fn(&Task, &Cx) -> Result<Vec<T>>, cx: &Cx) -> Result<Vec<T>> {
        let each = self.0.iter().map(|task| of(task, cx)).collect::<Result<Vec<_>>>()?;
        Ok(each.into_iter().flatten().collect())
    }

    fn lines(&self, of: fn(&Task, &Cx) -> Result<Vec<Value>>, cx: &Cx) -> Result<Answer> {
        Ok(self.evidenced(Value::set(self.gather(of, cx)?), true))
    }

    fn first_moves(&self, of: fn(&Task, &Cx) -> Result<Vec<Move>>, cx: &Cx) -> Result<Answer> {
        let mut moves = Vec::new();
        for task in self.0.iter() {
            moves.extend(of(task, cx)?.into_iter().map(|played| task.puzzle.first_move(played)));
        }
        Ok(self.evidenced(self.of_first_moves(Value::set(moves)), false))
    }

    /// So that even an empty set reads what it is compared with.
    fn of_first_moves(&self, collection: Value) -> Value {
        match &self.0[..] {
            [only] => collection.with_notation(only.puzzle.notation(&[])),
            _ => collection,
        }
    }

    /// An empty answer would pass for the absence of what cannot be there.
    fn needs_defence(&self, field: &'static str) -> Result<()> {
        let kind = self.0[0].stipulation.name();
        if self.is_battle() { Ok(()) } else { Err(ProblemError::NoDefence { field, kind }.into()) }
    }

    fn tries(&self, cx: &Cx) -> Result<Answer> {
        self.needs_defence("tries")?;
        Ok(Answer::new(self.of_first_moves(Value::map(self.gather(Task::tries, cx)?))))
    }

    fn threats(&self, cx: &Cx) -> Result<Answer> {
        self.needs_defence("threats")?;
        let by_key = self.gather(Task::threats, cx)?;
        if let [(passed, threats)] = &by_key[..] {
            return Ok(Answer::new(
                passed.move_set(threats.iter().map(|&it| passed.board.san(it))),
            ));
        }
        let all = by_key.iter().flat_map(|(passed, threats)| {
            threats.iter().map(|&it| passed.move_in_line(passed.board.san(it), &[it]))
        });
        Ok(Answer::new(Value::set(all)))
    }

    fn shorter(&self, cx: &Cx) -> Result<Answer> {
        if self.is_battle() {
            self.first_moves(Task::shorter_keys, cx)
        } else {
            self.lines(Task::shorter_lines, cx)
        }
    }
}

struct Record<const NAME: usize>(Tasks);

impl<const NAME: usize> Subject for Record<NAME> {
    const NAME: &'static str = NAMES[NAME];
    const IS_PUZZLE: bool = false;
    const MEMBERS: &'static [Member<Self>] = &[
        Member::new(
            "keys",
            "Every first move of a solution.",
            "board {\n  position \"kbK5/pp6/1P6/8/8/8/8/R7\"\n  expect mate(2).keys == {\"Ra6\"}\n}",
            |record, _, cx| record.0.first_moves(Task::keys, cx),
        ),
        Member::new(
            "lines",
            "Every solution of help play or series play, or every variation, as a list of moves.",
            "board {\n  position \"8/7k/5K2/8/8/8/8/6Q1\"\n  expect [\"Kh8\", \"Qg7#\"] in helpmate(1).lines\n}",
            |record, _, cx| record.0.lines(Task::full_lines, cx),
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
        Member::new(
            "shorter",
            "The keys that need fewer moves than stipulated, or in help play and series play the lines.",
            "board {\n  position \"kbK5/pp6/1P6/8/8/8/8/R7\"\n  expect mate(3).shorter == {\"Ra6\"}\n}",
            |record, _, cx| record.0.shorter(cx),
        ),
        Member::new(
            "set_play",
            "The lines that would work if the other side were to start.",
            "board {\n  position \"kbK5/pp6/1P6/8/8/8/8/R7\"\n  expect [\"Bc7\", \"Rxa7#\"] in mate(2).set_play\n}",
            |record, _, cx| record.0.lines(Task::set_play, cx),
        ),
        Member::new(
            "duals",
            "The lines in which the play after the first move is not unique.",
            "board {\n  position \"kbK5/pp6/1P6/8/8/8/8/R7\"\n  expect mate(2).duals == {}\n}",
            |record, _, cx| record.0.lines(Task::duals, cx),
        ),
    ];

    fn is_in_whole(&self, field: &str) -> bool {
        match field {
            "keys" | "tries" | "threats" => self.0.is_battle(),
            "lines" => !self.0.is_battle(),
            "shorter" => NAME == 0,
            _ => false,
        }
    }
}
