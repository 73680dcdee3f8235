//! The table of a game's answers, and those that are about best play.

use std::rc::Rc;

use super::puzzle::Position;
use super::setup::example;
use super::{grade, show, textbook};
use crate::engines::space::game::Solver;
use crate::eval::{Answer, Call, Cx, Member, Object, Result, Subject};
use crate::kinds::space::{drawing, moves};
use crate::outcome::{Diagnostic, Exhibit, GameError, SpaceError, count, series};
use crate::search::{self, Count, Graph, Route, Successors};

impl Subject for Position {
    const NAME: &'static str = "game";
    const IS_PUZZLE: bool = true;
    const MEMBERS: &'static [Member<Self>] = ANSWERS;

    fn exhibits(&self, cx: &mut Cx) -> Result<Vec<Exhibit>> {
        let legend = self.legend();
        if !legend.subtrees.is_empty() {
            return Ok(vec![show::as_set(self, cx)?]);
        }
        let caption = format!("{} to move", cx.display(&legend.mover(&self.state).into()));
        Ok(vec![Exhibit::Play(vec![legend.frame(&self.state, caption, cx)])])
    }
}

fn line_sentence(position: &Position, line: &Route, cx: &Cx) -> Result<String> {
    let result = position.result(position.solve(Solver::value, cx)?, cx);
    let (moves, listed) = (count(line.moves.len(), "move"), position.legend().listed(line, cx));
    Ok(match &line.states[..] {
        [_] => format!("The game is over, in {result}."),
        [earlier @ .., last] if earlier.contains(last) => {
            format!("Best play is {result} that repeats for ever: {listed}, and so on.")
        }
        _ => format!("Best play is {result} in {moves}: {listed}."),
    })
}

fn with_line(answer: Answer, position: &Rc<Position>) -> Answer {
    let position = Rc::clone(position);
    answer.evidenced(move |failure: &mut Diagnostic, cx| {
        failure.notes.push(line_sentence(&position, &position.solve(Solver::line, cx)?, cx)?);
        Ok(())
    })
}

fn best_moves(position: &Rc<Position>, _: &Call, cx: &mut Cx) -> Result<Answer> {
    const MOST_JUDGED: usize = 30;
    let best = position.legend().set(position.solve(Solver::best_moves, cx)?.into_iter());
    let position = Rc::clone(position);
    Ok(Answer::new(best).evidenced(move |failure, cx| {
        let mut moves = Successors::default();
        position.play(cx, |game, _| game.expand(&position.state, &mut moves))?;
        let mut by_value = indexmap::IndexMap::<i64, Vec<String>>::new();
        for (state, label, _) in moves.iter().take(MOST_JUDGED) {
            let next = Position { shared: Rc::clone(&position.shared), state: state.into() };
            let name = cx.brief(&position.legend().name(label));
            by_value.entry(next.solve(Solver::value, cx)?).or_default().push(name);
        }
        let sign = if position.shared.game.maximises(&position.state) { -1 } else { 1 };
        by_value.sort_by_key(|value, _| sign * value);
        failure.notes.extend(by_value.iter().map(|(&value, names)| {
            format!("After {}, best play is {}.", series(names, "or"), position.result(value, cx))
        }));
        failure.notes.extend(moves.is_empty().then(|| "The game is over.".to_owned()));
        Ok(())
    }))
}

fn line(position: &Rc<Position>, _: &Call, cx: &mut Cx) -> Result<Answer> {
    let line = position.solve(Solver::line, cx)?;
    let answer = with_line(Answer::new(position.legend().list(&line.moves)), position);
    let position = Rc::clone(position);
    // It is the first of the best lines in the order of the moves, which a release does not change.
    Ok(answer.shown(move |cx| {
        let sentence = Exhibit::Lines(vec![line_sentence(&position, &line, cx)?]);
        Ok(std::iter::once(sentence).chain(drawing::play(position.legend(), &line, cx)).collect())
    }))
}

fn plays(position: &Rc<Position>, _: &Call, cx: &mut Cx) -> Result<Answer> {
    let plays = position.play(cx, |mut game, meter| {
        Ok(Graph::explore(&mut game, &position.state, meter)?.complete_paths(meter.budget)?)
    })?;
    let Count::Finite(plays) = plays else { return Err(GameError::EndlessPlays.into()) };
    let overflow = |_| SpaceError::Overflow { what: "the number of plays" };
    Ok(Answer::new(i64::try_from(plays).map_err(overflow)?))
}

fn after(position: &Rc<Position>, call: &Call, cx: &mut Cx) -> Result<Answer> {
    let shared = Rc::clone(&position.shared);
    let route =
        moves::play_legally(&mut &shared.game, &shared.legend, &position.state, &call[0], cx)?;
    Ok(Answer::new(Object::new(Position { shared, state: route.end().into() }, cx)))
}

const ANSWERS: &[Member<Position>] = &[
    Member::new(
        "value",
        "The first player's score with best play. Play that never ends scores 0.",
        example!("expect value == 1"),
        |position, _, cx| Ok(with_line(Answer::new(position.solve(Solver::value, cx)?), position)),
    ),
    Member::new(
        "winner",
        "Who gains with best play, or `none` for a value of 0.",
        example!("expect winner == \"A\" and after([2]).winner == \"B\""),
        |position, _, cx| {
            Ok(with_line(
                Answer::new(position.winner(position.solve(Solver::value, cx)?)),
                position,
            ))
        },
    ),
    Member::new(
        "best_moves",
        "The set of the legal moves that keep the value.",
        example!("expect best_moves == {1}"),
        best_moves,
    ),
    Member::new(
        "grade(answer)",
        "A `.verdict` and a `.reason` for whatever a student wrote as the best move, or as a line of play.",
        example!("expect grade(\"1\").verdict == \"best\" and grade(2).verdict == \"wrong\""),
        grade::grade,
    ),
    Member::new(
        "line",
        "The first best play in the order of the moves, with the quickest win against the longest defence.",
        example!("expect line == [1, 1, 2]"),
        line,
    ),
    Member::new(
        "legal_moves",
        "The set of the moves that can be made. It is empty when the game is over.",
        example!("expect after([2, 1]).legal_moves == {1}"),
        |position, _, cx| {
            let legal =
                moves::legal(&mut &position.shared.game, position.legend(), &position.state, cx)?;
            Ok(Answer::new(position.legend().set(legal.into_iter())))
        },
    ),
    Member::new(
        "after(moves)",
        "The game that these moves leave. An illegal move is an error.",
        example!("expect after([1, 2]).state == 1"),
        after,
    ),
    Member::new(
        "state",
        "The values of the variables, without `mover`.",
        example!("expect state == 4"),
        |position, _, _| Ok(Answer::new(position.legend().state(&position.state))),
    ),
    Member::new(
        "states",
        "How many positions can be reached. Two that differ only in `mover` are two.",
        example!("expect states == 8"),
        |position, _, cx| {
            let layers = position
                .play(cx, |mut game, meter| search::layers(&mut game, &position.state, meter))?;
            Ok(Answer::new(layers.iter().sum::<u64>() as i64))
        },
    ),
    Member::new(
        "plays",
        "How many complete games there are.",
        example!("expect plays == 5"),
        plays,
    ),
    Member::new(
        "minimax(depth?, h?)",
        "A textbook run of minimax: `.value`, `.move`, `.nodes`, `.leaves`, `.pruned` and `.steps`. A state at the depth is worth `h` to the first player, or else 0.",
        example!("expect minimax().move == 1 and len(minimax().leaves) == 5"),
        textbook::minimax,
    ),
    Member::new(
        "alphabeta(depth?, h?, options?)",
        "The same with alpha-beta pruning. `{prune: \"strict\"}` does not cut where a value only equals α or β.",
        "game {\n  tree [[3, 12], [2, 4]]\n  expect alphabeta().pruned == [[2, 2]]\n}",
        textbook::alphabeta,
    ),
    Member::new(
        "mover",
        "The player to move: a variable in the rules and in a heuristic, and a value in `after(...).mover`.",
        example!("expect after([1]).mover == \"B\""),
        |position, _, _| Ok(Answer::new(position.legend().mover(&position.state))),
    ),
    Member::new(
        "stuck",
        "Whether no move is legal: a condition in an `end`, and a value in `after(...).stuck`.",
        example!("expect after([2, 2]).stuck"),
        |position, _, cx| {
            Ok(Answer::new(position.play(cx, |game, _| game.is_stuck(&position.state))?))
        },
    ),
    Member::new(
        "wins(player)",
        "The score of a win for this player: 1 for the first, and -1 for the second.",
        example!("expect value == wins(\"A\")"),
        |position, call, cx| position.shared.turn.score(&call[0], 1, cx),
    ),
    Member::new(
        "loses(player)",
        "The score of a loss for this player: -1 for the first, and 1 for the second.",
        example!("expect value == loses(\"B\")"),
        |position, call, cx| position.shared.turn.score(&call[0], -1, cx),
    ),
];
