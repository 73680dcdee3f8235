//! `backtrack(inference, order, values)`: its fields and its tree.

use std::rc::Rc;

use indexmap::IndexMap;

use super::ac3::{MAX_STEPS_KEPT, Replay, unary_failure};
use super::graph;
use super::parts::part_name;
use super::puzzle::Puzzle;
use super::show;
use crate::engines::csp::backtrack::{
    Backtrack, DeadEnd, Inference, Inferred, Method, ValueOrder, VariableOrder,
};
use crate::engines::csp::graph::ConstraintGraph;
use crate::eval::{Answer, Argument, Call, Cx, Member, Object, Result, Subject, Value};
use crate::model::{IntSet, VarId};
use crate::outcome::constraints::{SearchNode, SearchTree};
use crate::outcome::{CspError, Exhibit, Locate, clip, count, series};

const MAX_NODES_SHOWN: usize = 2_000;
const MAX_NAME_IN_A_CLASH: usize = 40;

/// A choice's name in a spec, what it is to the engine, and how a sentence says it.
type Choice<T> = (&'static str, T, &'static str);

const INFERENCES: [Choice<Inference>; 3] = [
    ("none", Inference::None, "No inference"),
    ("forward", Inference::ForwardChecking, "Forward checking"),
    ("ac3", Inference::Ac3, "AC-3 at each node"),
];

const ORDERS: [Choice<VariableOrder>; 3] = [
    ("declared", VariableOrder::Fixed(Vec::new()), "variables in the order declared"),
    ("fewest", VariableOrder::FewestValues, "the variable with the fewest values first"),
    (
        "degree",
        VariableOrder::Degree,
        "the variable with the fewest values first, and then the one of highest degree",
    ),
];

const VALUE_ORDERS: [Choice<ValueOrder>; 2] = [
    ("listed", ValueOrder::Listed, ""),
    ("least_constraining", ValueOrder::LeastConstraining, "; the least constraining value first"),
];

#[derive(Clone)]
struct Record {
    puzzle: Rc<Puzzle>,
    run: Rc<Backtrack>,
    method: String,
}

impl Subject for Record {
    const NAME: &'static str = "backtrack";
    const IS_PUZZLE: bool = false;
    const MEMBERS: &'static [Member<Self>] = &[
        Member::new(
            "solution",
            "The first solution that the search meets, or `none`.",
            "",
            |record, _, _| {
                let (found, variables) = (record.run.solution.as_ref(), &record.puzzle.variables);
                let solution = found.map(|found| variables.guard(variables.solution(found)));
                Ok(Answer::new(solution).none_because("the puzzle has no solution"))
            },
        ),
        Member::new("assignments", "How many values were tried.", "", |record, _, _| {
            Ok(Answer::new(record.run.tries.len()))
        }),
        Member::new("dead_ends", "How many of them were given up at once.", "", |record, _, _| {
            Ok(Answer::new(record.dead_ends()))
        }),
        Member::new("backtracks", "How often a variable ran out of values.", "", |record, _, _| {
            Ok(Answer::new(record.run.backtracks))
        }),
        Member::new(
            "steps",
            "Each assignment's `depth`, `variable`, `value`, what it `removed`, and whether it is a `dead_end`.",
            "",
            |record, _, cx| Ok(record.drawn(record.steps(cx)?)),
        ),
    ];

    fn is_bulky(&self, field: &str) -> bool {
        field == "steps" && self.run.tries.len() > MAX_STEPS_KEPT
    }
}

fn choose<T: Clone>(
    argument: Option<&Argument>,
    what: &'static str,
    choices: &[Choice<T>],
    cx: &Cx,
) -> Result<Choice<T>> {
    let Some(argument) = argument else { return Ok(choices[0].clone()) };
    let word = if argument.value.is_none() { "none" } else { argument.text(cx)? };
    choices.iter().find(|choice| choice.0 == word).cloned().ok_or_else(|| {
        let known = series(choices.iter().map(|choice| format!("\"{}\"", choice.0)), "or");
        CspError::NoSuchMethod { what, word: word.to_owned(), known }.at(argument.span)
    })
}

pub fn backtrack(puzzle: &Rc<Puzzle>, call: &Call, cx: &Cx) -> Result<Answer> {
    let inference = choose(call.arguments.first(), "inference", &INFERENCES, cx)?;
    let order = match call.arguments.get(1) {
        Some(own) if own.value.has_variables() => {
            let mut order = Vec::new();
            own_order(puzzle, own, &mut order, cx)?;
            ("", VariableOrder::Fixed(order), "variables in the order given")
        }
        word => choose(word, "order", &ORDERS, cx)?,
    };
    let values = choose(call.arguments.get(2), "order of values", &VALUE_ORDERS, cx)?;
    let method = Method { inference: inference.1, variables: order.1, values: values.1 };
    let run =
        Backtrack::run(puzzle.graph(&cx.budget)?, method, &puzzle.variables.listed(), &cx.budget)
            .map_err(|stuck| graph::undecided(stuck, puzzle, call, cx))?;
    let method = format!("{}; {}{}.", inference.2, order.2, values.2);
    let record = Record { puzzle: Rc::clone(puzzle), run: Rc::new(run), method };
    Ok(record.drawn(Object::new(record.clone(), cx).into()))
}

/// The variables in a list, which may hold whole rows and arrays.
fn own_order(puzzle: &Puzzle, given: &Argument, order: &mut Vec<VarId>, cx: &Cx) -> Result<()> {
    let parts = match &given.value {
        _ if puzzle.variables.find(&given.value).is_some() => None,
        Value::List(_) => Some(given.parts(cx)?),
        Value::Map(map) => {
            Some(map.values().map(|it| Argument::new(it.clone(), given.span)).collect())
        }
        _ => None,
    };
    match parts {
        Some(parts) => parts.iter().try_for_each(|part| own_order(puzzle, part, order, cx)),
        None => puzzle.variables.expect(given, cx).map(|x| order.push(x)),
    }
}

/// All that each variable lost, in the order of declaration.
fn losses(inferred: &Inferred) -> IndexMap<VarId, IntSet> {
    let mut losses: IndexMap<VarId, IntSet> = IndexMap::new();
    for (x, removed) in &inferred.removed {
        let lost = losses.entry(*x).or_default();
        *lost = lost.union(removed);
    }
    losses.sort_keys();
    losses
}

impl Record {
    fn drawn(&self, value: Value) -> Answer {
        let record = self.clone();
        Answer::new(value)
            .shown(move |cx| Ok(vec![Exhibit::SearchTree(Box::new(record.tree(cx)?))]))
    }

    fn dead_ends(&self) -> usize {
        self.run.tries.iter().filter(|one| one.inferred.dead_end.is_some()).count()
    }

    fn steps(&self, cx: &Cx) -> Result<Value> {
        let Self { puzzle, run, .. } = self;
        cx.make_room(run.tries.iter().map(|one| 12 + 2 * one.inferred.removed.len() as u64).sum())?;
        let names = puzzle.variable_names();
        let keys = ["depth", "variable", "value", "removed", "dead_end"].map(Value::from);
        Ok(Value::list(run.tries.iter().map(|one| {
            let loss =
                |(x, lost)| (names.value(puzzle.name_of(x)), puzzle.variables.decode_all(x, &lost));
            let removed = losses(&one.inferred).into_iter().map(loss);
            Value::map(keys.clone().into_iter().zip([
                (one.depth + 1).into(),
                names.value(puzzle.name_of(one.variable)),
                puzzle.variables.decode(one.variable, one.value),
                names.guard(Value::map(removed)),
                one.inferred.dead_end.is_some().into(),
            ]))
        })))
    }

    /// Why assigning `x` was a dead end.
    fn why(&self, x: VarId, dead_end: DeadEnd, graph: &ConstraintGraph, cx: &Cx) -> String {
        match dead_end {
            DeadEnd::Empties(x) => format!("{} has no value left", self.puzzle.name_of(x)),
            DeadEnd::Breaks { link, part } => {
                let name = part_name(&self.puzzle, graph, graph.link(link), part, cx);
                let [a, b] = graph.link(link).scope[..] else {
                    return format!("breaks {}", clip(&name, 60));
                };
                let other = self.puzzle.name_of(if a == x { b } else { a });
                let is_short = name.len() <= MAX_NAME_IN_A_CLASH;
                let under = if is_short { format!(" under {name}") } else { String::new() };
                format!("clashes with {other}{under}")
            }
        }
    }

    fn tree(&self, cx: &Cx) -> Result<SearchTree> {
        let Self { puzzle, run, method } = self;
        let graph = puzzle.graph(&cx.budget)?;
        let (mut replay, mut root) = Replay::start(puzzle, &run.unary, cx)?;
        for (x, lost) in losses(&run.root) {
            root.push(replay.remove(x, &lost, "by AC-3".to_owned(), cx));
        }
        let (mut nodes, mut in_force) = (Vec::new(), Vec::<IndexMap<VarId, IntSet>>::new());
        for (one, number) in run.tries.iter().zip(1..).take(MAX_NODES_SHOWN) {
            cx.budget.check()?;
            for (x, lost) in in_force.drain(one.depth..).flatten() {
                replay.domains[x.index()] = replay.domains[x.index()].union(&lost);
            }
            in_force.push(losses(&one.inferred));
            let losses = in_force[one.depth].iter();
            let removals = losses.map(|(&x, lost)| replay.remove(x, lost, String::new(), cx));
            nodes.push(SearchNode {
                depth: one.depth,
                variable: one.variable.index(),
                value: show::value(puzzle, one.variable, one.value, cx),
                removals: removals.collect(),
                dead_end: one.inferred.dead_end.map(|it| self.why(one.variable, it, graph, cx)),
                is_solution: run.solution.is_some() && number == run.tries.len(),
            });
        }
        Ok(SearchTree {
            graph: graph::exhibit(puzzle, cx)?,
            method: method.clone(),
            root,
            nodes_left_out: run.tries.len() - nodes.len(),
            nodes,
            comment: vec![self.comment(graph, cx)],
        })
    }

    fn comment(&self, graph: &ConstraintGraph, cx: &Cx) -> String {
        let Self { puzzle, run, .. } = self;
        if let Some(failed) = run.unary.failed {
            return unary_failure(puzzle, graph, failed, cx);
        }
        if let Some(DeadEnd::Empties(x)) = run.root.dead_end {
            let why =
                format!("AC-3 leaves {} no value before the first assignment", puzzle.name_of(x));
            return format!("{why}, so there is no solution.");
        }
        let found = if run.solution.is_some() { "A solution" } else { "No solution," };
        let tries = count(run.tries.len(), "assignment");
        let work = [tries, count(self.dead_ends(), "dead end"), count(run.backtracks, "backtrack")];
        format!("{found} after {}.", series(work, "and"))
    }
}
