//! `min_conflicts(seed, options)`: its fields and its trace.

use std::rc::Rc;

use super::ac3::{MAX_STEPS_KEPT, unary_failure};
use super::puzzle::Puzzle;
use super::{attempt, graph, show};
use crate::engines::csp::graph::LinkId;
use crate::engines::csp::min_conflicts::{MinConflicts, Repair};
use crate::eval::{Answer, Call, Cx, Member, Object, Result, Subject, Value, seeded};
use crate::kinds::search::read_options;
use crate::model::VarId;
use crate::outcome::repairs::{Conflicts, Repairs, Step};
use crate::outcome::{Exhibit, Locate, SearchError, count, grouped};

const DEFAULT_LIMIT: usize = 10_000;
const MAX_STEPS_SHOWN: usize = 200;
const MAX_SCORES_SHOWN: usize = 30;

#[derive(Clone)]
struct Record {
    puzzle: Rc<Puzzle>,
    run: Rc<MinConflicts>,
}

impl Subject for Record {
    const NAME: &'static str = "min_conflicts";
    const IS_PUZZLE: bool = false;
    const MEMBERS: &'static [Member<Self>] = &[
        Member::new("start", "The assignment that it starts from.", "", |record, _, _| {
            let start = record.run.unary.failed.is_none().then_some(&record.run.start);
            Ok(record.assignment(start).none_because("the puzzle has no solution"))
        }),
        Member::new("solution", "The solution that it reaches, or `none`.", "", |record, _, _| {
            let reason = "the run ended without one, which does not show that there is none";
            Ok(record.assignment(record.run.solution.as_ref()).none_because(reason))
        }),
        Member::new(
            "steps",
            "Each step's `variable`, its new `value`, and how many `conflicts` are left.",
            "",
            |record, _, cx| Ok(record.drawn(record.steps(cx)?)),
        ),
    ];

    fn is_bulky(&self, field: &str) -> bool {
        field == "steps" && self.run.steps.len() > MAX_STEPS_KEPT
    }
}

pub fn min_conflicts(puzzle: &Rc<Puzzle>, call: &Call, cx: &Cx) -> Result<Answer> {
    let random = seeded(&call[0], cx)?;
    let (others, [start, limit]) = read_options(&call.arguments[1..], ["start", "limit"], cx)?;
    if let Some(other) = others.first() {
        return Err(SearchError::MisplacedOptions { example: "{limit: 100}" }.at(other.span));
    }
    let start = start.map_or(Ok(Vec::new()), |it| attempt::read_assignment(puzzle, &it, cx))?;
    let limit = limit.map_or(Ok(DEFAULT_LIMIT), |it| it.int_within(0, 1 << 30, "the limit", cx))?;
    let (graph, listed) = (puzzle.graph(&cx.budget)?, puzzle.variables.listed());
    let run = MinConflicts::run(graph, &start, &listed, limit, random, &cx.budget)
        .map_err(|stuck| graph::undecided(stuck, puzzle, call, cx))?;
    let record = Record { puzzle: Rc::clone(puzzle), run: Rc::new(run) };
    Ok(record.drawn(Object::new(record.clone(), cx).into()))
}

impl Record {
    fn assignment(&self, values: Option<&Vec<i64>>) -> Answer {
        let variables = &self.puzzle.variables;
        Answer::new(values.map(|values| variables.guard(variables.solution(values))))
    }

    fn drawn(&self, value: Value) -> Answer {
        let record = self.clone();
        Answer::new(value).shown(move |cx| Ok(vec![Exhibit::Repairs(Box::new(record.trace(cx)?))]))
    }

    fn steps(&self, cx: &Cx) -> Result<Value> {
        let Self { puzzle, run } = self;
        cx.make_room(8 * run.steps.len() as u64)?;
        let (names, keys) =
            (puzzle.variable_names(), ["variable", "value", "conflicts"].map(Value::from));
        Ok(Value::list(run.steps.iter().map(|step| {
            Value::map(keys.clone().into_iter().zip([
                names.value(puzzle.name_of(step.variable)),
                puzzle.variables.decode(step.variable, step.value),
                step.broken.len().into(),
            ]))
        })))
    }

    fn trace(&self, cx: &Cx) -> Result<Repairs> {
        let Self { puzzle, run } = self;
        let graph = puzzle.graph(&cx.budget)?;
        let wide: Vec<LinkId> = graph.wide_links().map(|(id, _)| id).collect();
        let conflicts = |broken: &[LinkId]| {
            let mut conflicts = Conflicts { count: broken.len(), lines: Vec::new() };
            for link in broken {
                let scope = graph.link(*link).scope.iter().map(|x| x.index());
                if let Ok(at) = wide.binary_search(link) {
                    conflicts.lines.extend(scope.map(|x| [x, run.start.len() + at]));
                } else {
                    conflicts.lines.extend(<[usize; 2]>::try_from(scope.collect::<Vec<_>>()));
                }
            }
            conflicts
        };
        let step = |Repair { variable, value, scores, broken }: &Repair| {
            let text = |number| show::value(puzzle, *variable, number, cx);
            let scores = scores.iter().filter(|_| scores.len() <= MAX_SCORES_SHOWN);
            Step {
                variable: variable.index(),
                value: text(*value),
                scores: scores.map(|&(number, score)| (text(number), score)).collect(),
                conflicts: conflicts(broken),
            }
        };
        let start = (0..).map(VarId).zip(&run.start).map(|(x, &it)| show::value(puzzle, x, it, cx));
        let steps = count(grouped(run.steps.len() as u64), "step");
        let comment = match run.unary.failed {
            Some(failed) => unary_failure(puzzle, graph, failed, cx),
            None if run.solution.is_some() => format!("A solution after {steps}."),
            None => {
                format!("Given up after {steps}. That does not show that there is no solution.")
            }
        };
        Ok(Repairs {
            graph: graph::exhibit(puzzle, cx)?,
            start: start.collect(),
            conflicts: conflicts(&run.broken),
            steps: run.steps.iter().take(MAX_STEPS_SHOWN).map(step).collect(),
            steps_left_out: run.steps.len().saturating_sub(MAX_STEPS_SHOWN),
            comment,
        })
    }
}
