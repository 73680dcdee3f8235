//! Groups, loops, trees and paths, in grids and in maps from edges to truth values.

use std::cell::RefCell;
use std::rc::Rc;
use std::sync::Arc;

use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashSet};

use super::Builtin;
use super::grids::placed_cells;
use super::patterns::{check_truths, is_true};
use crate::eval::operators::{self, Want};
use crate::eval::value::{Argument, Call, Cx, Network, Result, Sort, Value};
use crate::model::{Comparison, EdgeShape, Graph, Groups, Node, TermId};
use crate::outcome::{Locate, ValueError};

const WITH_PLACES: &[Want] = &[Want::Shape, Want::Constant];

pub const FUNCTIONS: &[Builtin] = &[
    Builtin::new(
        "group_size(grid, place, among?)",
        "How many cells are in the group of equal cells, joined side to side, that holds the place. With `among`, only those places count.",
        "expect group_size([[1, 1], [2, 1]], (1, 1)) == 3",
        group_size,
    )
    .wanting(WITH_PLACES),
    Builtin::new(
        "same_group(grid, a, b)",
        "Whether two places are in one group of equal cells.",
        "expect not same_group([[1, 2], [2, 1]], (1, 1), (2, 2))",
        same_group,
    )
    .wanting(WITH_PLACES),
    Builtin::new(
        "loop(edges)",
        "Whether, in a map from pairs of points to truth values, the true ones form exactly one closed loop.",
        "expect loop({(1, 2): true, (2, 3): true, (1, 3): true, (3, 4): false})",
        |call, cx| read_edges(&call[0], cx)?.forms(EdgeShape::Loop, cx),
    ),
    Builtin::new(
        "connected_edges(edges)",
        "Whether the true edges form at most one piece. A point with no true edge does not count.",
        "expect not connected_edges({(1, 2): true, (2, 3): false, (3, 4): true})",
        |call, cx| read_edges(&call[0], cx)?.forms(EdgeShape::Connected, cx),
    ),
    Builtin::new(
        "acyclic(edges)",
        "Whether the true edges form no closed loop.",
        "expect acyclic({(1, 2): true, (2, 3): true, (1, 3): false})",
        |call, cx| read_edges(&call[0], cx)?.forms(EdgeShape::Forest, cx),
    ),
    Builtin::new(
        "simple_path(edges, from, to)",
        "Whether the true edges are one path between the two points, which meets no point twice, and nothing else.",
        "expect simple_path({(1, 2): true, (2, 3): true, (1, 3): false}, 1, 3)",
        simple_path,
    )
    .wanting(WITH_PLACES),
];

type Points = IndexSet<Value, FxBuildHasher>;

fn network(source: &Argument, points: Points, ends: Vec<[usize; 2]>, items: Vec<Value>) -> Network {
    let (graph, terms) = (Arc::new(Graph::new(points.len(), ends)), RefCell::new([].into()));
    Network { source: source.value.clone(), graph, points, by_edges: true, items, terms }
}

fn read_edges(edges: &Argument, cx: &Cx) -> Result<Network> {
    let Value::Map(map) = &edges.value else {
        return Err(edges.mismatch("a map from pairs of points to true or false", cx));
    };
    check_truths(map.values(), edges.span, cx)?;
    let (mut points, mut joined, mut ends) = (Points::default(), FxHashSet::default(), Vec::new());
    for key in map.keys() {
        let bad = |fault| ValueError::BadEdge { edge: cx.brief(key), fault }.at(edges.span);
        let Some([from, to]) = key.as_slice() else { return Err(bad("is not a pair")) };
        let [from, to] = [from, to].map(|point| points.insert_full(point.clone()).0);
        if from == to {
            return Err(bad("joins a point to itself"));
        }
        if !joined.insert((from.min(to), from.max(to))) {
            return Err(bad("is given both ways round"));
        }
        ends.push([from, to]);
    }
    Ok(network(edges, points, ends, map.values().cloned().collect()))
}

fn read_cells(grid: &Argument, cx: &Cx) -> Result<Network> {
    let (points, cells): (Points, Vec<Value>) = placed_cells(grid, cx)?.into_iter().unzip();
    let mut ends = Vec::new();
    for (at, place) in points.iter().enumerate() {
        let wrong = || grid.mismatch("a grid whose rows and columns are numbered", cx);
        let (row, col) = place.as_pair().ok_or_else(wrong)?;
        let onwards =
            [col.checked_add(1).map(|it| [row, it]), row.checked_add(1).map(|it| [it, col])];
        let others = onwards.into_iter().filter_map(|it| points.get_index_of(&Value::tuple(it?)));
        ends.extend(others.map(|other| [at, other]));
    }
    Ok(Network { by_edges: false, ..network(grid, points, ends, cells) })
}

/// A map whose keys are pairs of integers is a grid, and one with any other pairs has edges.
fn read_groups(source: &Argument, cx: &Cx) -> Result<Rc<Network>> {
    let mut last = cx.last_network.borrow_mut();
    if let Some(known) = last.as_ref().filter(|it| it.source.is_identical(&source.value)) {
        return Ok(Rc::clone(known));
    }
    let first = source.value.as_map().and_then(|map| map.keys().next());
    let is_edge = first.is_some_and(|key| key.is_tuple() && key.as_pair().is_none());
    let read = if is_edge { read_edges(source, cx) } else { read_cells(source, cx) };
    Ok(Rc::clone(last.insert(Rc::new(read?))))
}

impl Network {
    fn point(&self, place: &Argument, cx: &Cx) -> Result<u32> {
        let found = self.points.get_index_of(&place.value).map(|at| at as u32);
        let wanted = if self.by_edges { "an end of any edge" } else { "a place of the grid" };
        let error = || ValueError::NoSuchPoint { point: cx.brief(&place.value), wanted };
        found.ok_or_else(|| error().at(place.span))
    }

    /// For constants: whether each point is in this one's group.
    fn around(&self, point: u32) -> Vec<bool> {
        self.graph.reached(point as usize, |edge| {
            let [a, b] = self.graph.ends[edge];
            if self.by_edges { is_true(&self.items[edge]) } else { self.items[a] == self.items[b] }
        })
    }

    fn groups(&self, cx: &Cx) -> Result<Box<Groups>> {
        cx.make_room(self.items.len() as u64)?;
        let mut shared = self.terms.borrow_mut();
        let is_shared =
            |(item, term): (&Value, &TermId)| matches!(item, Value::Term(own, _) if own == term);
        let (graph, by_edges) = (Arc::clone(&self.graph), self.by_edges);
        if shared.len() == self.items.len() && self.items.iter().zip(shared.iter()).all(is_shared) {
            return Ok(Box::new(Groups { graph, by_edges, items: Arc::clone(&shared) }));
        }
        let is_text = |cell: &Value| cell.sort() == Some(Sort::Str);
        let is_mixed = !self.items.iter().all(Value::is_numeric) && !self.items.iter().all(is_text);
        let terms = if is_mixed {
            let equal = |&[a, b]: &[usize; 2]| {
                operators::compare(Comparison::Eq, &self.items[a], &self.items[b], cx)
            };
            cx.terms(&self.graph.ends.iter().map(equal).collect::<Result<Vec<_>>>()?)?
        } else {
            cx.terms(&self.items)?
        };
        if **shared != *terms {
            *shared = terms.into();
        }
        Ok(Box::new(Groups { graph, by_edges: by_edges || is_mixed, items: Arc::clone(&shared) }))
    }

    fn forms(&self, shape: EdgeShape, cx: &Cx) -> Result<Value> {
        if !self.source.has_variables() {
            return Ok(self.graph.forms(shape, |edge| is_true(&self.items[edge])).into());
        }
        let edges = self.graph.ends.iter().zip(cx.terms(&self.items)?);
        let edges = edges.map(|(&[a, b], drawn)| (a, b, drawn)).collect();
        cx.predicate(Node::Edges { shape, points: self.graph.points(), edges })
    }
}

fn group_size(call: &Call, cx: &Cx) -> Result<Value> {
    let network = read_groups(&call[0], cx)?;
    let point = network.point(&call[1], cx)?;
    let among = call.arguments.get(2).map(|places| -> Result<Box<[u32]>> {
        if places.value.as_pair().is_some() {
            return Err(places.mismatch("a set or a list of places", cx));
        }
        let points = places.parts(cx)?.into_iter().map(|place| network.point(&place, cx));
        let mut points = points.collect::<Result<Vec<_>>>()?;
        points.sort_unstable();
        points.dedup();
        Ok(points.into())
    });
    let among = among.transpose()?;
    if call[0].value.has_variables() {
        return cx.value(Node::GroupSize { groups: network.groups(cx)?, point, among }, Sort::Int);
    }
    let counts = |at: u32| among.as_ref().is_none_or(|among| among.binary_search(&at).is_ok());
    let members = (0..).zip(network.around(point)).filter(|&(at, is_in)| is_in && counts(at));
    Ok(Value::Int(members.count() as i64))
}

fn same_group(call: &Call, cx: &Cx) -> Result<Value> {
    let network = read_groups(&call[0], cx)?;
    let (a, b) = (network.point(&call[1], cx)?, network.point(&call[2], cx)?);
    if call[0].value.has_variables() {
        return cx.predicate(Node::SameGroup(network.groups(cx)?, [a, b]));
    }
    Ok(network.around(a)[b as usize].into())
}

/// A path is a loop, once a way back leads through one more point.
fn simple_path(call: &Call, cx: &Cx) -> Result<Value> {
    let mut network = read_edges(&call[0], cx)?;
    let (from, to) = (network.point(&call[1], cx)?, network.point(&call[2], cx)?);
    if from == to {
        return operators::not(&operators::any(network.items, cx)?, cx);
    }
    let extra = network.graph.points();
    let way_back = [from, to].map(|end| [end as usize, extra]);
    network.graph = Arc::new(Graph::new(extra + 1, [&network.graph.ends, &way_back[..]].concat()));
    network.items.extend([true, true].map(Value::Bool));
    network.forms(EdgeShape::Loop, cx)
}
