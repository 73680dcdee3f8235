//! Random puzzles about the groups of a small grid.

use std::sync::Arc;

use fastrand::Rng;

use crate::engines::csp::OwnedModel;
use crate::model::Comparison::{Eq, Ge, Le, Ne};
use crate::model::{EdgeShape, Graph, Groups, IntSet, Node, TermId};

pub fn puzzle(seed: u64) -> OwnedModel {
    let (mut rng, mut builder) = (Rng::with_seed(seed), OwnedModel::default());
    [fillomino, islands, walls, routes][seed as usize % 4](&mut builder, &mut rng);
    builder
}

fn size(builder: &mut OwnedModel, groups: &Groups, point: u32, among: Option<&[u32]>) -> TermId {
    builder.term(Node::GroupSize {
        groups: groups.clone().into(),
        point,
        among: among.map(Box::from),
    })
}

/// With enough cells, and few enough values for each, that some sizes have no literal of their own.
fn fillomino(builder: &mut OwnedModel, rng: &mut Rng) {
    let (cols, count) = [(3, 6), (4, 12), (7, 14)][rng.usize(..3)];
    let large = rng.i64(count - 3..=count);
    let mut cell = |_| {
        let others = (0..if count > 6 { rng.u8(..2) } else { 4 }).map(|_| rng.i64(1..=3));
        let values: IntSet = others.chain([large]).collect();
        builder.declare(values, false)
    };
    let items: Arc<[TermId]> = (0..count).map(&mut cell).collect();
    let groups =
        Groups { graph: Graph::lattice(cols, count as usize).into(), by_edges: false, items };
    for (point, &cell) in (0..).zip(groups.items.iter()) {
        let size = size(builder, &groups, point, None);
        builder.relate(size, [Eq, Eq, Eq, Le, Le, Ge][rng.usize(..6)], cell);
    }
}

fn islands(builder: &mut OwnedModel, rng: &mut Rng) {
    let items = builder.vars(12, 0, 1).into();
    let groups =
        Groups { graph: Graph::lattice(rng.usize(3..=4), 12).into(), by_edges: false, items };
    let marks = [rng.u32(..4), rng.u32(4..8), rng.u32(8..12)];
    for mark in marks.into_iter().take(rng.usize(2..=3)) {
        let size = size(builder, &groups, mark, None);
        builder.bound(size, [Eq, Eq, Le, Ne][rng.usize(..4)], rng.i64(1..=5));
    }
    for point in (0..12).filter(|_| rng.u8(..3) == 0).collect::<Vec<_>>() {
        let marked = size(builder, &groups, point, Some(&marks));
        builder.bound(marked, [Eq, Le][rng.usize(..2)], 1);
    }
}

fn walls(builder: &mut OwnedModel, rng: &mut Rng) {
    let (graph, drawn) = (Graph::lattice(3, 9), builder.vars(12, 0, 1));
    if rng.bool() {
        let edges = graph.ends.iter().zip(&drawn).map(|(&[a, b], &term)| (a, b, term)).collect();
        let shape = [EdgeShape::Forest, EdgeShape::Connected][rng.usize(..2)];
        builder.post(Node::Edges { shape, points: 9, edges });
    }
    let groups = Groups { graph: graph.into(), by_edges: true, items: drawn.into() };
    let (share, usual) = (rng.u8(2..=9), rng.i64(2..=4));
    for point in (0..9).filter(|_| rng.u8(..9) < share).collect::<Vec<_>>() {
        let size = size(builder, &groups, point, None);
        builder.bound(size, [Eq, Le, Ge, Ne][rng.usize(..4)], usual);
    }
    builder.post(Node::SameGroup(groups.into(), [rng.u32(..9), rng.u32(..9)]));
}

/// Numberlink, at times with a further constraint that forbids some of the changes to a route.
fn routes(builder: &mut OwnedModel, rng: &mut Rng) {
    let graph = Graph::lattice(3, 9);
    let (drawn, mut points) = (builder.vars(12, 0, 1), (0..9).collect::<Vec<_>>());
    rng.shuffle(&mut points);
    let ends = &points[..2 * rng.usize(1..=2)];
    let mut firsts: Vec<u32> = ends.iter().step_by(2).copied().collect();
    firsts.sort_unstable();
    let groups = Groups { graph: graph.into(), by_edges: true, items: drawn.as_slice().into() };
    for point in 0..9 {
        let degree = builder
            .sum(&groups.graph.links(point as usize).map(|it| drawn[it.0]).collect::<Vec<_>>());
        let lines = size(builder, &groups, point, Some(&firsts));
        let wanted = builder.linear(&[(if ends.contains(&point) { 1 } else { 2 }, lines)], 0);
        builder.relate(degree, Eq, wanted);
    }
    for pair in ends.chunks(2) {
        builder.post(Node::SameGroup(groups.clone().into(), [pair[0], pair[1]]));
    }
    let (some, length) =
        (builder.sum(&drawn[rng.usize(..12)..][..1]), size(builder, &groups, ends[0], None));
    match rng.u8(..4) {
        0 => builder.bound(some, Eq, rng.i64(0..=1)),
        1 => builder.bound(length, Ge, rng.i64(3..=7)),
        _ => {}
    }
}
