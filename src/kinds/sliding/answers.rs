//! The table of a sliding puzzle's answers.

use super::puzzle::{GoalSource, Sliding};
use super::{counts, grade, moves, scramble, search, solutions};
use crate::engines::sliding::Heuristic;
use crate::eval::{Answer, Cx, Member, Result, Subject};
use crate::outcome::Exhibit;

impl Subject for Sliding {
    const NAME: &'static str = "sliding";
    const IS_PUZZLE: bool = true;
    const MEMBERS: &'static [Member<Self>] = ANSWERS;

    fn exhibits(&self, cx: &mut Cx) -> Result<Vec<Exhibit>> {
        let has_goal = matches!(self.naming.goal_source, GoalSource::Stated);
        let start = self.frame(&self.puzzle, if has_goal { "start" } else { "" }, cx);
        let frames = if has_goal { vec![start, self.goal_frame(cx)] } else { vec![start] };
        Ok(vec![Exhibit::Sliding(frames)])
    }
}

const ANSWERS: &[Member<Sliding>] = &[
    Member::new(
        "solvable",
        "Whether the goal can be reached: at once by parity where that decides it. `ask` shows the reason.",
        "sliding {\n  start \"213456780\"\n  expect not solvable\n}",
        solutions::solvable,
    ),
    Member::new(
        "distance",
        "The least number of moves, or `none` when the puzzle is unsolvable.",
        "sliding {\n  start \"867254301\"\n  expect distance == 31\n}",
        solutions::distance,
    ),
    Member::new(
        "solution",
        "One shortest list of `Up`, `Down`, `Left` and `Right`, or of one-cell `(piece, direction)` steps where there is more than one blank; `none` when the puzzle is unsolvable.",
        "sliding {\n  start \"123456078\"\n  expect solution == [Left, Left]\n}",
        solutions::solution,
    ),
    Member::new(
        "solution_count",
        "How many shortest solutions there are.",
        "sliding {\n  start \"0321\"\n  expect solution_count == 2\n}",
        solutions::solution_count,
    ),
    Member::new(
        "quick_solution",
        "A solution that is not claimed to be shortest, for tile boards of any size.",
        "sliding {\n  start shuffled(10, 10, 1)\n  expect solves(quick_solution)\n}",
        solutions::quick_solution,
    ),
    Member::new(
        "solves(moves)",
        "Whether the moves are all legal and end at the goal. They are a list, or text such as `\"LLU\"`, `\"L2 U\"` or `\"left left up\"`; 0 to 3 are `Up`, `Down`, `Left` and `Right`.",
        "sliding {\n  start \"123456078\"\n  expect solves(\"L2\") and not solves([Left])\n}",
        moves::solves,
    ),
    Member::new(
        "grade(answer)",
        "A `.verdict` and a `.reason` for whatever a student wrote as a solution.",
        "sliding {\n  start \"123456078\"\n  expect grade(\"left, then left\").verdict == \"best\"\n}",
        grade::grade,
    ),
    Member::new(
        "scrambled(distance, seed)",
        "This puzzle in a random position that is exactly so many moves from the goal. A seed always gives the same one.",
        "sliding {\n  start \"123456780\"\n  expect scrambled(12, \"s1001\").distance == 12\n}",
        scramble::scrambled,
    ),
    Member::new(
        "after(moves)",
        "The puzzle that these moves leave.",
        "sliding {\n  start \"123456078\"\n  expect after(\"L\").distance == 1\n}",
        moves::after,
    ),
    Member::new(
        "move_count(moves)",
        "How many moves these are, read as `solves` reads them and counted as `distance` counts. An illegal move is an error.",
        "sliding {\n  start \"123056478\"\n  expect move_count(\"U L2\") == distance\n}",
        moves::move_count,
    ),
    Member::new(
        "tiles",
        "The board as a list of rows, with `none` for a blank.",
        "sliding {\n  start \"1203\"\n  expect tiles == [[1, 2], [none, 3]]\n}",
        |sliding, _, _| Ok(Answer::new(counts::tiles(sliding, &sliding.puzzle))),
    ),
    Member::new(
        "blank",
        "The blank's `(row, col)`, from `(1, 1)` at the top left.",
        "sliding {\n  start \"123456078\"\n  expect blank == (3, 1)\n}",
        counts::blank,
    ),
    Member::new(
        "legal_moves",
        "The set of one-cell moves that can be made.",
        "sliding {\n  start \"123456078\"\n  expect legal_moves == {Down, Left}\n}",
        moves::legal_moves,
    ),
    Member::new(
        "misplaced",
        "How many of the goal's pieces are not in place. The blank is never counted.",
        "sliding {\n  start \"123456078\"\n  expect misplaced == 2\n}",
        |sliding, call, _| counts::estimate(sliding, Heuristic::Misplaced, call),
    ),
    Member::new(
        "manhattan",
        "The rows and columns between each piece and its goal, added up. The blank is never counted.",
        "sliding {\n  start \"321546780\"\n  expect manhattan == 6\n}",
        |sliding, call, _| counts::estimate(sliding, Heuristic::Manhattan, call),
    ),
    Member::new(
        "linear_conflict",
        "`manhattan`, plus 2 for each tile that has to leave its goal's row or column to let others pass.",
        "sliding {\n  start \"321546780\"\n  expect linear_conflict == 12\n}",
        |sliding, call, _| counts::estimate(sliding, Heuristic::LinearConflict, call),
    ),
    Member::new(
        "inversions",
        "How many pairs of tiles are read in the other order than in the goal.",
        "sliding {\n  start \"321546780\"\n  expect inversions == 4\n}",
        |sliding, call, _| counts::estimate(sliding, Heuristic::Inversions, call),
    ),
    Member::new(
        "states",
        "How many positions can be reached.",
        "sliding {\n  start \"123456780\"\n  expect states == 181440\n}",
        counts::states,
    ),
    Member::new(
        "layers",
        "How many positions lie at each distance from the start, from 0.",
        "sliding {\n  start \"1230\"\n  expect layers == [1, 2, 2, 2, 2, 2, 1]\n}",
        counts::layers,
    ),
    Member::new(
        "search(method, heuristic?, options?)",
        "A textbook run, as in a `space`, with a heuristic's name such as `\"manhattan\"`: `.length`, `.expanded` and `.generated`, and also `.order`, `.path`, `.solution`, `.cost` and `.steps`.",
        search::EXAMPLE,
        search::search,
    ),
];
