//! `search(...)`: a textbook search, and the record of its effort.

use std::rc::Rc;

use super::counts::{HEURISTIC_NAMES, HEURISTICS, check_heuristic};
use super::puzzle::Sliding;
use super::reasons::unsolvable;
use super::setup::choose;
use crate::engines::sliding::{Direction, Heuristic, Method, MoveOrder, NodeCounts, run_textbook};
use crate::eval::{Answer, Call, Cx, Member, Object, Result, Subject, Value};
use crate::outcome::{Locate, SlidingError};

pub const EXAMPLE: &str = "sliding {\n  start \"123406758\"\n  let run = search(\"astar\", \"manhattan\")\n  expect (run.length, run.expanded, run.generated) == (2, 2, 7)\n}";

struct Search {
    /// Or why there is no solution.
    length: std::result::Result<usize, String>,
    counts: NodeCounts,
}

impl Subject for Search {
    const NAME: &'static str = "search";
    const IS_PUZZLE: bool = false;
    const MEMBERS: &'static [Member<Self>] = &[
        Member::new(
            "length",
            "The moves in the solution found, or `none`.",
            EXAMPLE,
            |search, _, _| {
                Ok(match &search.length {
                    Ok(length) => Answer::new(*length),
                    Err(reason) => Answer::new(Value::None).none_because(reason),
                })
            },
        ),
        Member::new(
            "expanded",
            "How many positions had their successors listed.",
            EXAMPLE,
            |search, _, _| Ok(Answer::new(search.counts.expanded as i64)),
        ),
        Member::new(
            "generated",
            "How many successors were made, repeats included.",
            EXAMPLE,
            |search, _, _| Ok(Answer::new(search.counts.generated as i64)),
        ),
    ];
}

pub fn search(sliding: &Rc<Sliding>, call: &Call, cx: &mut Cx) -> Result<Answer> {
    let method = read_method(sliding, call, cx)?;
    let solvability = sliding.solvability(call.span, cx)?;
    let search = if solvability.is_solvable() {
        let order = MoveOrder(Direction::ALL.map(|way| sliding.naming.translate(way)));
        let (length, counts) = run_textbook(&sliding.puzzle, method, order, &cx.budget)?;
        Search { length: Ok(length), counts }
    } else {
        Search { length: Err(unsolvable(sliding, solvability, cx)), counts: NodeCounts::default() }
    };
    Ok(Answer::new(Object::new(search, cx)))
}

fn read_method(sliding: &Sliding, call: &Call, cx: &Cx) -> Result<Method> {
    const NAMES: [&str; 4] = ["bfs", "astar", "idastar", "greedy"];
    const INFORMED: [fn(Heuristic) -> Method; 3] = [Method::AStar, Method::IdaStar, Method::Greedy];
    match (choose(&call[0], &NAMES, "search", cx)?, call.arguments.get(1)) {
        (0, None) => Ok(Method::BreadthFirst),
        (0, Some(given)) => Err(SlidingError::NeedlessHeuristic.at(given.span)),
        (index, None) => Err(SlidingError::NoHeuristic { method: NAMES[index] }.at(call.span)),
        (index, Some(given)) => {
            // Without its quotes, a heuristic's name is its value for the start.
            let help = "write the heuristic's name in quotes, as in `\"manhattan\"`";
            given.text(cx).map_err(|error| error.help(help))?;
            let heuristic = HEURISTICS[choose(given, &HEURISTIC_NAMES, "heuristic", cx)?];
            check_heuristic(sliding, heuristic, given.span)?;
            Ok(INFORMED[index - 1](heuristic))
        }
    }
}
