//! `mate`, `selfmate`, `shortest_mate` and `helpmate`. A field is searched for only when it is read.

use std::cell::OnceCell;
use std::rc::Rc;

use super::{Puzzle, capitalised, play};
use crate::engines::attack::{Goal, MAX_MOVES, Move, Problem, Side, helpmates};
use crate::eval::value::{
    Answer, Argument, Call, Cx, Member, Object, Result, Signature, Subject, Value,
};
use crate::outcome::wording::{count, series};
use crate::outcome::{Diagnostic, Exhibit, codes};

/// What has been proved so far, by goal and by attacker.
pub struct Problems([[Problem; 2]; 2]);

impl Default for Problems {
    fn default() -> Self {
        Self([Goal::Mate, Goal::Selfmate].map(|goal| Side::BOTH.map(|_| Problem::new(goal))))
    }
}

impl Puzzle {
    pub(super) fn stipulate(self: &Rc<Self>, goal: Goal, call: &Call, cx: &Cx) -> Result<Answer> {
        let stipulation = self.stipulation(goal, &call[0], cx)?;
        let record = match goal {
            Goal::Mate => Object::new(Record::<false>(stipulation.clone()), cx),
            Goal::Selfmate => Object::new(Record::<true>(stipulation.clone()), cx),
        };
        Ok(Answer::new(record).shown(move |cx| stipulation.exhibits(cx)))
    }

    pub(super) fn shortest_mate(self: &Rc<Self>, call: &Call, cx: &mut Cx) -> Result<Answer> {
        let stipulation = self.stipulation(Goal::Mate, &call[0], cx)?;
        let shortest =
            stipulation.problem().shortest(&self.board, stipulation.moves, &cx.budget)?;
        let reason =
            format!("{} cannot force mate in {}", self.mover(), count(stipulation.moves, "move"));
        Ok(Answer::new(shortest.map(i64::from)).none_because(reason).evidenced(
            move |failure, cx| {
                if let Some(moves) = shortest {
                    let quickest = Stipulation { moves, ..stipulation.clone() };
                    let keys = quickest.puzzle.listed(&quickest.keys(cx)?, "or");
                    failure.notes.push(format!(
                        "{} mates in {moves}, starting with {keys}.",
                        quickest.puzzle.mover()
                    ));
                }
                Ok(())
            },
        ))
    }

    pub(super) fn helpmate(self: &Rc<Self>, call: &Call, cx: &mut Cx) -> Result<Answer> {
        let moves = move_count(&call[0], cx)?;
        let puzzle = self.with_board(self.board.with_turn(Side::Black));
        puzzle.playable("Black starts a helpmate, so White cannot be in check")?;
        puzzle.needs_king(Side::Black)?;
        let helpmate = Helpmate { puzzle, moves, lines: Rc::default() };
        Ok(Answer::new(Object::new(helpmate.clone(), cx))
            .shown(move |cx| Ok(vec![Exhibit::Helpmate(Box::new(play::helpmate(&helpmate, cx)?))])))
    }

    fn stipulation(self: &Rc<Self>, goal: Goal, moves: &Argument, cx: &Cx) -> Result<Stipulation> {
        let moves = move_count(moves, cx)?;
        self.playable("")?;
        self.needs_king(if goal == Goal::Mate { !self.board.turn() } else { self.board.turn() })?;
        Ok(Stipulation { puzzle: Rc::clone(self), goal, moves })
    }

    fn needs_king(&self, side: Side) -> Result<()> {
        if !self.board.kings(side).is_empty() {
            return Ok(());
        }
        let name = side.name();
        let men = self.board.pieces(side);
        let named = men.iter().take(4).map(|&(square, _)| self.man(square));
        let more = (men.len() > 4).then(|| format!("{} more", men.len() - 4));
        let has = match series(named.chain(more), "and") {
            nothing if nothing.is_empty() => "no pieces".to_owned(),
            pieces => format!("only {pieces}"),
        };
        Err(Diagnostic::error(&codes::board::NO_KING, format!("there is no {name} king to mate"))
            .note(format!("{} has {has}.", capitalised(name)))
            .help(format!(
                "add one, as in `place {name} king at e5`; in a diagram, capitals are White's"
            )))
    }
}

fn move_count(given: &Argument, cx: &Cx) -> Result<u8> {
    Ok(given.int_within(1, MAX_MOVES.into(), "the number of moves", cx)? as u8)
}

/// A direct mate or a selfmate, for the side to move.
#[derive(Clone)]
pub struct Stipulation {
    pub(super) puzzle: Rc<Puzzle>,
    pub goal: Goal,
    pub moves: u8,
}

impl Stipulation {
    pub fn problem(&self) -> &Problem {
        &self.puzzle.problems.0[self.goal as usize][self.puzzle.board.turn() as usize]
    }

    fn keys(&self, cx: &Cx) -> Result<Vec<Move>> {
        Ok(self.problem().keys(&self.puzzle.board, self.moves, &cx.budget)?)
    }

    fn exhibits(&self, cx: &Cx) -> Result<Vec<Exhibit>> {
        Ok(vec![Exhibit::Problem(Box::new(play::solution(self, cx)?))])
    }

    fn answer_keys(&self, cx: &Cx) -> Result<Answer> {
        let names = self.keys(cx)?.into_iter().map(|key| self.puzzle.board.san(key));
        let stipulation = self.clone();
        Ok(Answer::new(Value::set(names)).evidenced(move |failure, cx| {
            failure.exhibits.push(Exhibit::Problem(Box::new(play::summary(&stipulation, cx)?)));
            Ok(())
        }))
    }

    fn answer_tries(&self, cx: &Cx) -> Result<Answer> {
        let board = &self.puzzle.board;
        let named = |(first, defence)| (board.san(first), board.after(first).san(defence));
        let tries = self.problem().tries(board, self.moves, &cx.budget)?;
        let mut tries: Vec<_> = tries.into_iter().map(named).collect();
        tries.sort_unstable();
        Ok(Answer::new(Value::map(tries)))
    }

    fn answer_threats(&self, cx: &Cx) -> Result<Answer> {
        let board = &self.puzzle.board;
        let mut names = Vec::new();
        for key in self.keys(cx)? {
            let threats = self.problem().threats(board, key, self.moves, &cx.budget)?;
            names.extend(play::threat_names(board, key, &threats));
        }
        Ok(Answer::new(Value::set(names)))
    }
}

/// The value of `mate(n)` or of `selfmate(n)`, which differ only in name.
pub struct Record<const IS_SELFMATE: bool>(Stipulation);

impl<const IS_SELFMATE: bool> Subject for Record<IS_SELFMATE> {
    const NAME: &'static str = if IS_SELFMATE { "selfmate" } else { "mate" };
    const IS_PUZZLE: bool = false;
    const MEMBERS: &'static [Member<Self>] = &[
        Member {
            signature: Signature::new(
                "keys",
                "Every first move that forces the goal in time.",
                "board {\n  position \"kbK5/pp6/1P6/8/8/8/8/R7\"\n  expect mate(2).keys == {\"Ra6\"}\n}",
            ),
            run: |record, _, cx| record.0.answer_keys(cx),
        },
        Member {
            signature: Signature::new(
                "tries",
                "A map from each first move that fails to just one defence, to that defence.",
                "board {\n  position \"kbK5/pp6/1P6/8/8/8/8/R7\"\n  expect mate(2).tries[\"Rxa7+\"] == \"Bxa7\"\n}",
            ),
            run: |record, _, cx| record.0.answer_tries(cx),
        },
        Member {
            signature: Signature::new(
                "threats",
                "The second moves that would force the goal in time if the defender could pass after a key.",
                "board {\n  position \"kbK5/pp6/1P6/8/8/8/8/R7\"\n  expect mate(2).threats == {}\n}",
            ),
            run: |record, _, cx| record.0.answer_threats(cx),
        },
    ];
}

#[derive(Clone)]
pub struct Helpmate {
    /// With Black to move.
    pub(super) puzzle: Puzzle,
    pub moves: u8,
    lines: Rc<OnceCell<Vec<Vec<Move>>>>,
}

impl Helpmate {
    pub fn lines(&self, cx: &Cx) -> Result<&[Vec<Move>]> {
        if let Some(lines) = self.lines.get() {
            return Ok(lines);
        }
        let lines = helpmates(&self.puzzle.board, self.moves, &cx.budget)?;
        Ok(self.lines.get_or_init(|| lines))
    }

    fn answer_lines(&self, cx: &Cx) -> Result<Answer> {
        let lines = self.lines(cx)?;
        cx.make_room(lines.len() as u64 * 2 * u64::from(self.moves))?;
        let mut named = Vec::new();
        for line in lines {
            cx.budget.check()?;
            named.push(Value::list(play::along(&self.puzzle.board, line, |board, played| {
                board.san(played)
            })));
        }
        Ok(Answer::new(Value::set(named)))
    }
}

impl Subject for Helpmate {
    const NAME: &'static str = "helpmate";
    const IS_PUZZLE: bool = false;
    const MEMBERS: &'static [Member<Self>] = &[Member {
        signature: Signature::new(
            "lines",
            "The set of all lists of moves in which Black starts and is mated on White's last move.",
            "board {\n  position \"8/7k/5K2/8/8/8/8/6Q1\"\n  expect [\"Kh8\", \"Qg7#\"] in helpmate(1).lines\n}",
        ),
        run: |helpmate, _, cx| helpmate.answer_lines(cx),
    }];
}
