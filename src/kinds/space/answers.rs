//! The table of a space's answers.

use std::rc::Rc;

use super::puzzle::Space;
use super::setup::example;
use super::{drawing, grade, heuristics, moves, search, solutions};
use crate::eval::{Answer, Call, Cx, Detail, Member, Result, Subject, Value};
use crate::outcome::{Exhibit, count, grouped};

impl Subject for Space {
    const NAME: &'static str = "space";
    const IS_PUZZLE: bool = true;
    const MEMBERS: &'static [Member<Self>] = ANSWERS;

    fn exhibits(&self, cx: &mut Cx) -> Result<Vec<Exhibit>> {
        let start = self.legend().frame(&self.start, "start", cx);
        let wants_graph = start.look.grid.is_empty() && cx.host.detail() == Detail::Pictures;
        Ok(vec![match wants_graph.then(|| drawing::graph(self, None, cx)).flatten() {
            Some((graph, _)) => Exhibit::StateGraph(Box::new(graph)),
            None => Exhibit::Play(vec![start]),
        }])
    }
}

fn graph(space: &Rc<Space>, call: &Call, cx: &mut Cx) -> Result<Answer> {
    let (graph, legend) = (space.graph(cx)?, space.legend());
    let (states, moves) = (graph.states.len() as u64, graph.edges.len() as u64);
    cx.make_room((states + 2 * moves) * (legend.state(&space.start).weight() + 1))?;
    let nodes: Vec<Value> = graph.numbers().map(|it| legend.state(graph.states.get(it))).collect();
    let edges = graph.numbers().flat_map(|from| {
        let node = |number: u32| nodes[number as usize].clone();
        let edges = graph.edges.of(from).iter();
        edges.map(move |it| {
            Value::tuple([node(from), legend.name(it.label), node(it.to), it.cost.into()])
        })
    });
    let value = Value::map([("nodes", Value::list(nodes.clone())), ("edges", Value::list(edges))]);
    let (space, asked) = (Rc::clone(space), call.span);
    Ok(Answer::new(value).shown(move |cx| {
        let size =
            format!("{} and {}", count(grouped(states), "state"), count(grouped(moves), "move"));
        let route = space.shared.goal.as_ref().map(|_| space.cheapest(asked, cx)).transpose()?;
        let route = route.and_then(|solved| solved.as_ref().ok());
        let Some((mut graph, _)) = drawing::graph(&space, route, cx) else {
            return Ok(vec![Exhibit::Lines(vec![format!("{size}: too many to draw.")])]);
        };
        let marked = if route.is_some_and(|it| !it.moves.is_empty()) {
            " A cheapest solution is marked."
        } else {
            ""
        };
        graph.comment.push(format!("{size}.{marked}"));
        Ok(vec![Exhibit::StateGraph(Box::new(graph))])
    }))
}

const ANSWERS: &[Member<Space>] = &[
    Member::new(
        "solvable",
        "Whether a goal can be reached.",
        example!("expect solvable"),
        solutions::solvable,
    ),
    Member::new(
        "distance",
        "The least total cost of reaching a goal, or `none`.",
        example!("expect distance == 4"),
        solutions::distance,
    ),
    Member::new(
        "solution",
        "The names of the moves of one cheapest solution, or `none`.",
        example!("expect solution == [\"add\", \"add\", \"double\"]"),
        solutions::solution,
    ),
    Member::new(
        "path",
        "The states along `solution`, the start included, or `none`.",
        example!("expect path == [1, 2, 3, 6]"),
        solutions::path,
    ),
    Member::new(
        "solution_count",
        "How many cheapest solutions there are. A solution ends at its first goal.",
        example!("expect solution_count == 1"),
        solutions::solution_count,
    ),
    Member::new(
        "unique",
        "Whether there is exactly one cheapest solution. A failure shows two.",
        example!("expect unique"),
        solutions::unique,
    ),
    Member::new(
        "solves(moves)",
        "Whether the moves are all legal and end at a goal. They are a list of names, or text with the names in a row.",
        example!("expect solves(\"double, add, double\") and not solves([\"add\"])"),
        solutions::solves,
    ),
    Member::new(
        "grade(answer)",
        "A `.verdict` and a `.reason` for whatever a student wrote as a solution.",
        example!("expect grade(\"double, add, then double\").verdict == \"valid\""),
        grade::grade,
    ),
    Member::new(
        "after(moves)",
        "The space that these moves leave. An illegal move is an error.",
        example!("expect after([\"double\", \"double\"]).distance == 2"),
        solutions::after,
    ),
    Member::new(
        "total_cost(moves)",
        "What these moves cost together, to compare with `distance`. An illegal move is an error.",
        example!("expect total_cost(\"double add double\") == distance + 1"),
        solutions::cost_of,
    ),
    Member::new(
        "state",
        "The start, and so `after(...).state`.",
        example!("expect after(\"double\").state == 2"),
        |space, _, _| Ok(Answer::new(space.legend().state(&space.start))),
    ),
    Member::new(
        "legal_moves",
        "The set of the moves that can be made.",
        example!("expect after(solution).legal_moves == {\"add\"}"),
        |space, _, cx| {
            let legal = space
                .walk(None, cx, |it, _| Ok(moves::legal(it, space.legend(), &space.start, cx)))??;
            Ok(Answer::new(space.legend().set(legal.into_iter())))
        },
    ),
    Member::new(
        "states",
        "How many states can be reached, past a goal too.",
        example!("expect states == 9"),
        |space, _, cx| Ok(Answer::new(space.layers(cx)?.iter().sum::<u64>() as i64)),
    ),
    Member::new(
        "layers",
        "How many states lie at each number of moves from the start, from 0.",
        example!("expect layers == [1, 1, 2, 3, 2]"),
        |space, _, cx| {
            Ok(Answer::new(Value::list(space.layers(cx)?.iter().map(|&count| count as i64))))
        },
    ),
    Member::new(
        "graph",
        "The states that can be reached, as `.nodes`, and each `(from, move, to, cost)`, as `.edges`. `ask` draws a small one.",
        example!("expect (3, \"double\", 6, 2) in graph.edges"),
        graph,
    ),
    Member::new(
        "admissible(h)",
        "Whether an expression over the variables is nowhere above the least cost to a goal. A failure names the state.",
        example!("expect admissible(n != 6) and not admissible(abs(6 - n))"),
        heuristics::admissible,
    ),
    Member::new(
        "consistent(h)",
        "Whether an expression over the variables falls by at most the cost along every move, and is not above 0 at a goal. A failure names the move.",
        example!("expect consistent(n != 6)"),
        heuristics::consistent,
    ),
    Member::new(
        "search(method, h?, options?)",
        "A textbook run of \"bfs\", \"dfs\", \"iddfs\" or \"ucs\", or with a heuristic of \"greedy\", \"astar\" or \"idastar\": `.order`, `.path`, `.solution`, `.cost`, `.length`, `.expanded`, `.generated` and `.steps`. The options are `goal_test`, `repeats`, `ties` and `limit`.",
        example!("expect search(\"bfs\").order == [1, 2, 3, 4, 6]"),
        search::search,
    ),
];
