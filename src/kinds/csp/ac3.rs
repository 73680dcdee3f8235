//! `ac3`: its fields, its trace, and a comment on it in plain words.

use std::rc::Rc;

use super::graph::{self, wide_names};
use super::names::Names;
use super::parts::link_names;
use super::puzzle::Puzzle;
use super::show;
use super::variables::Array;
use crate::engines::csp::ac3::{Ac3, Unary};
use crate::engines::csp::graph::{ArcId, ConstraintGraph, LinkId, Vertex};
use crate::engines::csp::{self as engine, Effort, Model};
use crate::eval::{Answer, Call, Cx, Member, Object, Result, Subject, Value};
use crate::model::{IntSet, VarId};
use crate::outcome::constraints::{DirectedArc, Removal, Revision, Target, Trace, braced};
use crate::outcome::{Exhibit, clip, count, some_of};

/// A trace holds this many steps, and a record that is asked for whole spells out no more.
pub const MAX_STEPS_KEPT: usize = 20_000;
const MAX_NAMES_IN_A_SENTENCE: usize = 10;

/// The values left that are in no solution are named only if they are found within this many
/// search nodes, among at most this many values.
const CHEAP_NODES: u64 = 200_000;
const CHEAP_VALUES: u128 = 2_000;

#[derive(Clone)]
struct Record {
    puzzle: Rc<Puzzle>,
    run: Rc<Ac3>,
}

impl Subject for Record {
    const NAME: &'static str = "ac3";
    const IS_PUZZLE: bool = false;
    const MEMBERS: &'static [Member<Self>] = &[
        Member::new(
            "consistent",
            "Whether every variable has a value left.",
            "",
            |record, _, _| Ok(record.commented(record.run.consistent.into())),
        ),
        Member::new("domains", "The values left, shaped like a solution.", "", |record, _, _| {
            Ok(show::sets(&record.puzzle, record.run.domains.clone(), true))
        }),
        Member::new(
            "steps",
            "Each revision's `arc`, and what it `removed`.",
            "",
            |record, _, cx| Ok(record.traced(record.steps(cx)?)),
        ),
        Member::new(
            "verdict",
            "\"solved\", \"no solution\" or \"search needed\".",
            "",
            |record, _, _| {
                let verdicts = ["no solution", "solved", "search needed"];
                let is_open = record.open().next().is_some();
                let at = if record.run.consistent { 1 + usize::from(is_open) } else { 0 };
                Ok(record.commented(Names::new("verdict", verdicts).value(verdicts[at])))
            },
        ),
    ];

    fn is_bulky(&self, field: &str) -> bool {
        field == "steps" && self.run.steps.len() > MAX_STEPS_KEPT
    }
}

pub fn ac3(puzzle: &Rc<Puzzle>, call: &Call, cx: &Cx) -> Result<Answer> {
    let run = Ac3::run(puzzle.graph(&cx.budget)?, Effort::default(), &cx.budget)
        .map_err(|stuck| graph::undecided(stuck, puzzle, call, cx))?;
    let record = Record { puzzle: Rc::clone(puzzle), run: Rc::new(run) };
    Ok(record.traced(Object::new(record.clone(), cx).into()))
}

/// Replays removals on the declared domains, to say what each one left.
pub struct Replay<'a> {
    puzzle: &'a Puzzle,
    pub domains: Vec<IntSet>,
}

impl<'a> Replay<'a> {
    /// Starts with the constraints on one variable, and returns what they removed.
    pub fn start(puzzle: &'a Puzzle, unary: &Unary, cx: &Cx) -> Result<(Self, Vec<Removal>)> {
        let graph = puzzle.graph(&cx.budget)?;
        let domains = graph.terms.variables().iter().map(|x| x.domain.clone()).collect();
        let mut replay = Self { puzzle, domains };
        let removals = unary.prunings.iter().map(|(x, link, removed)| {
            let name = link_names(puzzle, graph, graph.link(*link), cx).concat();
            replay.remove(*x, removed, format!("by {}", clip(&name, 80)), cx)
        });
        let removals = removals.collect();
        Ok((replay, removals))
    }

    pub fn remove(&mut self, x: VarId, removed: &IntSet, because: String, cx: &Cx) -> Removal {
        self.domains[x.index()] = self.domains[x.index()].difference(removed);
        let values = |numbers| show::values(self.puzzle, x, numbers, cx);
        let (removed, remaining) = (values(removed), values(&self.domains[x.index()]));
        Removal { variable: x.index(), removed, remaining, because }
    }
}

/// Why a constraint on one variable, or on none, left nothing to search.
pub fn unary_failure(puzzle: &Puzzle, graph: &ConstraintGraph, failed: LinkId, cx: &Cx) -> String {
    let link = graph.link(failed);
    let name = clip(&link_names(puzzle, graph, link, cx).concat(), 80);
    let why = match link.scope.first() {
        Some(&x) => format!("leaves {} no value", puzzle.name_of(x)),
        None => "is false whatever the variables are".to_owned(),
    };
    format!("`{name}` {why}, so there is no solution.")
}

fn size(values: &IntSet) -> u128 {
    values.len().into()
}

/// "a, b and c", or the first few "and 7 more".
fn listing(items: impl Iterator<Item = String>) -> String {
    let items: Vec<String> = items.collect();
    let most = MAX_NAMES_IN_A_SENTENCE - usize::from(items.len() > MAX_NAMES_IN_A_SENTENCE);
    some_of(items.into_iter(), most, "and")
}

impl Record {
    fn traced(&self, value: Value) -> Answer {
        let record = self.clone();
        Answer::new(value).shown(move |cx| Ok(vec![Exhibit::Ac3(Box::new(record.trace(cx)?))]))
    }

    fn commented(&self, value: Value) -> Answer {
        let record = self.clone();
        Answer::new(value).evidenced(move |diagnostic, cx| {
            diagnostic.notes.extend(record.comment(cx)?);
            Ok(())
        })
    }

    fn open(&self) -> impl Iterator<Item = VarId> {
        self.puzzle.variables.all().filter(|x| self.run.domains[x.index()].len() > 1)
    }

    fn steps(&self, cx: &Cx) -> Result<Value> {
        let (puzzle, graph) = (&self.puzzle, self.puzzle.graph(&cx.budget)?);
        cx.make_room(8 * self.run.steps.len() as u64)?;
        let wide = wide_names(puzzle, graph, cx);
        let variables = puzzle.variables.all();
        let ends = variables.map(|x| puzzle.name_of(x)).chain(wide.iter().map(|it| it.1.clone()));
        let names = Names::new("variable or wide constraint", ends);
        let arc_value = |arc: ArcId| {
            let (x, target) = graph.ends(arc);
            let target = match target {
                Vertex::Variable(y) => puzzle.name_of(y),
                Vertex::Wide(link) => wide[wide.partition_point(|named| named.0 < link)].1.clone(),
            };
            Value::tuple([puzzle.name_of(x), target].map(|name| names.value(name)))
        };
        let arcs: Vec<Value> = graph.arcs().map(arc_value).collect();
        let keys = ["arc", "removed"].map(Value::from);
        Ok(Value::list(self.run.steps.iter().zip(&self.run.queued).map(|(step, &arc)| {
            let removed = puzzle.variables.decode_all(graph.ends(arc).0, &step.removed);
            Value::map(keys.clone().into_iter().zip([arcs[arc.index()].clone(), removed]))
        })))
    }

    fn trace(&self, cx: &Cx) -> Result<Trace> {
        let Self { puzzle, run } = self;
        let graph = puzzle.graph(&cx.budget)?;
        let wide: Vec<LinkId> = graph.wide_links().map(|(id, _)| id).collect();
        let wide_at = |link| wide.partition_point(|&other| other < link);
        let (mut replay, unary) = Replay::start(puzzle, &run.unary, cx)?;
        let mut steps = Vec::new();
        for (step, &arc) in run.steps.iter().zip(&run.queued).take(MAX_STEPS_KEPT) {
            cx.budget.check()?;
            let (x, target) = graph.ends(arc);
            let removal = (!step.removed.is_empty()).then(|| {
                let them = if step.removed.len() == 1 { "it" } else { "them" };
                let because = match target {
                    Vertex::Variable(y) => {
                        let values = show::values(puzzle, y, &replay.domains[y.index()], cx);
                        let (name, values) = (puzzle.name_of(y), clip(&braced(&values), 60));
                        format!("no value of {name} in {values} allows {them}")
                    }
                    Vertex::Wide(link) => format!("W{} cannot hold with {them}", wide_at(link) + 1),
                };
                replay.remove(x, &step.removed, because, cx)
            });
            steps.push(Revision { removal, queue_end: step.queue_end });
        }
        let directed = |&arc: &ArcId| {
            let to = match graph.ends(arc).1 {
                Vertex::Variable(y) => Target::Variable(y.index()),
                Vertex::Wide(link) => Target::Wide(wide_at(link)),
            };
            DirectedArc { from: graph.ends(arc).0.index(), to }
        };
        let queued = &run.queued[..steps.last().map_or(0, |last| last.queue_end)];
        let left = |x: VarId| show::values(puzzle, x, &run.domains[x.index()], cx);
        Ok(Trace {
            graph: graph::exhibit(puzzle, cx)?,
            unary,
            arcs: queued.iter().map(directed).collect(),
            first_queue: graph.arcs().len().min(queued.len()),
            steps_left_out: run.steps.len() - steps.len(),
            steps,
            domains: puzzle.variables.all().map(left).collect(),
            comment: self.comment(cx)?,
        })
    }

    fn comment(&self, cx: &Cx) -> Result<Vec<String>> {
        let Self { puzzle, run } = self;
        let graph = puzzle.graph(&cx.budget)?;
        if let Some(failed) = run.unary.failed {
            return Ok(vec![unary_failure(puzzle, graph, failed, cx)]);
        }
        if !run.consistent {
            let step = run.steps.len();
            let name = puzzle.name_of(graph.ends(run.queued[step - 1]).0);
            let why = format!("step {step} leaves {name} no value");
            return Ok(vec![format!("Not arc consistent: {why}, so there is no solution.")]);
        }
        let declared: u128 = graph.terms.variables().iter().map(|x| size(&x.domain)).sum();
        let left: u128 = run.domains.iter().map(size).sum();
        let removed = match declared - left {
            0 => "Already arc consistent: no value removed.".to_owned(),
            some => format!("Arc consistent: {some} of {} removed.", count(declared, "value")),
        };
        let solved = "Each variable has one value left, so that is the solution.";
        let verb = match self.open().count() {
            0 => return Ok(vec![format!("{removed} {solved}")]),
            1 => "is",
            _ => "are",
        };
        let open = listing(self.open().map(|x| puzzle.name_of(x)));
        let first = format!("{removed} {open} {verb} still open, so search is needed.");
        let second = if left <= CHEAP_VALUES { self.dead_values(cx) } else { None };
        Ok([first].into_iter().chain(second).collect())
    }

    /// Which of the values left are in no solution, if that is cheap to know.
    fn dead_values(&self, cx: &Cx) -> Option<String> {
        let Self { puzzle, run } = self;
        let budget = cx.budget.limited(CHEAP_NODES);
        let search = |model: Model| engine::possible(Model { objective: None, ..model }, &budget);
        let possible = puzzle.with_model(search).ok()?;
        let visible: Vec<VarId> = puzzle.variables.visible().flat_map(Array::variables).collect();
        if possible[visible.first()?.index()].is_empty() {
            return Some("Yet there is no solution: AC-3 looks at one constraint at a time, and cannot tell.".to_owned());
        }
        let dead_of = |&x: &VarId| (x, run.domains[x.index()].difference(&possible[x.index()]));
        let dead: Vec<_> = visible.iter().map(dead_of).filter(|it| !it.1.is_empty()).collect();
        let shown = |x: VarId, number| cx.display(&puzzle.variables.decode(x, number));
        let pairs = dead.iter().flat_map(|(x, values)| values.iter().map(move |it| (*x, it)));
        let named =
            pairs.map(|(x, number)| format!("{} = {}", puzzle.name_of(x), shown(x, number)));
        let solution =
            if puzzle.objective.is_some() { "solution, optimal or not" } else { "solution" };
        let aside = if visible.len() < possible.len() { ", hidden variables aside" } else { "" };
        Some(match dead.iter().map(|(_, values)| size(values)).sum::<u128>() {
            0 => format!("Every value left is in some {solution}{aside}."),
            1 => format!("One value left is in no {solution}{aside}: {}.", listing(named)),
            many => format!("{many} values left are in no {solution}{aside}: {}.", listing(named)),
        })
    }
}
