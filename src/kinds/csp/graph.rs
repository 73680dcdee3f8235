//! `graph`, `relation` and `relations`, as values and as exhibits.

use std::rc::Rc;

use super::names::Names;
use super::parts::link_names;
use super::puzzle::Puzzle;
use super::show;
use crate::engines::csp::graph::{ConstraintGraph, Link, LinkId};
use crate::engines::csp::{self as engine, GaveUp, RevisionError};
use crate::eval::{Answer, Call, Cx, Member, Object, Result, Subject, Value};
use crate::model::{IntSet, VarId};
use crate::outcome::constraints::{Edge, Graph, Relation, Variable, Wide};
use crate::outcome::{CspError, Diagnostic, Exhibit, Locate, clip, count};

/// Relations are drawn for this many edges, and over domains of this many values.
const MAX_RELATIONS: usize = 120;
const MAX_RELATION_SIDE: u64 = 30;

struct GraphRecord(Rc<Puzzle>);

impl Subject for GraphRecord {
    const NAME: &'static str = "graph";
    const IS_PUZZLE: bool = false;
    const MEMBERS: &'static [Member<Self>] = &[
        Member::new("nodes", "The variables' names, as declared.", "", |record, _, _| {
            let (puzzle, names) = (&record.0, record.0.variable_names());
            let nodes = puzzle.variables.all().map(|x| names.value(puzzle.name_of(x)));
            Ok(Answer::new(names.guard(Value::list(nodes))))
        }),
        Member::new("edges", "The pairs of names that have a relation.", "", |record, _, cx| {
            let edges = edges(record.0.graph(&cx.budget)?);
            let names = record.0.variable_names();
            let edges = edges.iter().map(|edge| named(&record.0, &names, edge.0));
            Ok(Answer::new(names.guard(Value::set(edges))))
        }),
    ];
}

pub fn graph(puzzle: &Rc<Puzzle>, cx: &Cx) -> Answer {
    let record = Object::new(GraphRecord(Rc::clone(puzzle)), cx);
    let puzzle = Rc::clone(puzzle);
    Answer::new(record).shown(move |cx| Ok(vec![Exhibit::ConstraintGraph(exhibit(&puzzle, cx)?)]))
}

fn edges(graph: &ConstraintGraph) -> Vec<([VarId; 2], &Link)> {
    let ends = |link: &Link| <[VarId; 2]>::try_from(&link.scope[..]).ok();
    let mut edges: Vec<_> = graph.links().filter_map(|(_, it)| Some((ends(it)?, it))).collect();
    edges.sort_unstable_by_key(|edge| edge.0);
    edges
}

fn named(puzzle: &Puzzle, names: &Rc<Names>, ends: [VarId; 2]) -> Value {
    Value::tuple(ends.map(|x| names.value(puzzle.name_of(x))))
}

fn pairs(puzzle: &Puzzle, [x, y]: [VarId; 2], cx: &Cx) -> Result<Value> {
    let pairs = engine::relation(puzzle.graph(&cx.budget)?, x, y, &cx.budget)?;
    cx.make_room(2 * pairs.len() as u64)?;
    let decode = |variable, number| puzzle.variables.decode(variable, number);
    Ok(Value::set(pairs.into_iter().map(|(a, b)| Value::tuple([decode(x, a), decode(y, b)]))))
}

pub fn relation(puzzle: &Rc<Puzzle>, call: &Call, cx: &Cx) -> Result<Answer> {
    let ends = [puzzle.variables.expect(&call[0], cx)?, puzzle.variables.expect(&call[1], cx)?];
    if ends[0] == ends[1] {
        let again = format!("this is `{}` again", puzzle.name_of(ends[0]));
        return Err(CspError::RelationWithItself.label(call[1].span, again));
    }
    let answer = Answer::new(pairs(puzzle, ends, cx)?);
    let puzzle = Rc::clone(puzzle);
    Ok(answer.shown(move |cx| Ok(Vec::from_iter(table(&puzzle, ends, cx)?.map(Exhibit::Relation)))))
}

pub fn relations(puzzle: &Rc<Puzzle>, cx: &Cx) -> Result<Answer> {
    let ends: Vec<_> = edges(puzzle.graph(&cx.budget)?).iter().map(|edge| edge.0).collect();
    let (names, mut entries, mut weight) = (puzzle.variable_names(), Vec::new(), 0);
    for &edge in &ends {
        let pairs = pairs(puzzle, edge, cx)?;
        weight += pairs.weight();
        cx.make_room(weight)?;
        entries.push((named(puzzle, &names, edge), pairs));
    }
    let puzzle = Rc::clone(puzzle);
    Ok(Answer::new(names.guard(Value::map(entries))).shown(move |cx| {
        let mut exhibits = Vec::new();
        for &edge in ends.iter().take(MAX_RELATIONS) {
            exhibits.extend(table(&puzzle, edge, cx)?.map(Exhibit::Relation));
        }
        let left_out = ends.len() - exhibits.len();
        let line = |text: String| Exhibit::Lines(vec![text]);
        if ends.is_empty() {
            exhibits.push(line("No constraint is on just two variables.".to_owned()));
        } else if left_out > 0 && !exhibits.is_empty() {
            exhibits.push(line(format!("… and {} not shown.", count(left_out, "more relation"))));
        }
        Ok(exhibits)
    }))
}

/// `None` if it is too large to read.
fn table(puzzle: &Puzzle, ends: [VarId; 2], cx: &Cx) -> Result<Option<Relation>> {
    let graph = puzzle.graph(&cx.budget)?;
    let domains: [&IntSet; 2] = ends.map(|x| &graph.terms.variables()[x.index()].domain);
    if domains.iter().any(|domain| domain.len() > MAX_RELATION_SIDE) {
        return Ok(None);
    }
    let orders = [0, 1].map(|side| show::in_order(puzzle, ends[side], domains[side]));
    let position = |side: usize, number| orders[side].iter().position(|&other| other == number);
    let allowed = engine::relation(graph, ends[0], ends[1], &cx.budget)?;
    let mut pairs: Vec<_> =
        allowed.into_iter().filter_map(|(a, b)| position(0, a).zip(position(1, b))).collect();
    pairs.sort_unstable();
    let domains = [0, 1].map(|side| show::values(puzzle, ends[side], domains[side], cx));
    Ok(Some(Relation { names: ends.map(|x| puzzle.name_of(x)), domains, pairs }))
}

/// Each wide constraint, in order, with its name. Parts of one constraint are told apart by number.
pub fn wide_names(puzzle: &Puzzle, graph: &ConstraintGraph, cx: &Cx) -> Vec<(LinkId, String)> {
    let (wide, mut names): (Vec<_>, _) = (graph.wide_links().collect(), Vec::new());
    for parts in wide.chunk_by(|a, b| a.1.sources == b.1.sources) {
        let name = puzzle.constraints.all[parts[0].1.sources[0]].name(cx).to_owned();
        let numbered =
            |n| if parts.len() == 1 { name.clone() } else { format!("{name} (part {n})") };
        names.extend(parts.iter().map(|part| part.0).zip((1..).map(numbered)));
    }
    names
}

pub fn exhibit(puzzle: &Puzzle, cx: &Cx) -> Result<Graph> {
    let graph = puzzle.graph(&cx.budget)?;
    let mut shown = Graph::default();
    for (variable, x) in graph.terms.variables().iter().zip((0..).map(VarId)) {
        let (name, hidden) = (puzzle.name_of(x), variable.hidden);
        let domain = show::values(puzzle, x, &variable.domain, cx);
        shown.variables.push(Variable { name, domain, hidden, constraints: Vec::new() });
    }
    for (_, link) in graph.links().filter(|(_, link)| link.scope.len() == 1) {
        let names = &mut shown.variables[link.scope[0].index()].constraints;
        names.extend(link_names(puzzle, graph, link, cx));
        names.dedup();
    }
    let edges = edges(graph);
    for &(ends, link) in &edges {
        cx.budget.check()?;
        let relation = if edges.len() <= MAX_RELATIONS { table(puzzle, ends, cx)? } else { None };
        let constraints = link_names(puzzle, graph, link, cx);
        shown.edges.push(Edge { ends: ends.map(VarId::index), constraints, relation });
    }
    for (id, name) in wide_names(puzzle, graph, cx) {
        let scope = graph.link(id).scope.iter().map(|x| x.index()).collect();
        shown.wide.push(Wide { name, scope });
    }
    Ok(shown)
}

/// The diagnostic for a revision that was given up, at the constraint that is the cause.
pub fn undecided(stuck: RevisionError, puzzle: &Puzzle, call: &Call, cx: &Cx) -> Diagnostic {
    let cause = stuck.constraint.map(|at| &puzzle.constraints.all[at]);
    let name = cause.map(|cause| clip(cause.name(cx), 80)).unwrap_or_default();
    let diagnostic = match stuck.why {
        GaveUp::Budget(reason) => Diagnostic::from(reason).label(call.span, ""),
        GaveUp::TooMuchWork => {
            CspError::TooMuchWork { constraint: name.clone() }.label(call.span, "")
        }
    };
    let Some(cause) = cause else { return diagnostic };
    diagnostic.label(cause.span, format!("given up while revising `{name}`"))
}
