//! `loop`, `acyclic` and `connected_edges`.

use std::sync::Arc;

use super::super::globals::{Connected, Cycles, Global};
use super::super::problem::{Lit, Sum};
use super::Compiler;
use crate::model::{Decided, EdgeShape, Graph, TermId};

/// The two points that an edge joins, and whether it is drawn.
type Edge = (usize, usize, TermId);

impl Compiler<'_> {
    pub(super) fn post_edges(
        &mut self,
        shape: EdgeShape,
        points: usize,
        edges: &[Edge],
    ) -> Decided<()> {
        let (graph, drawn) = self.read_edges(points, edges)?;
        for clause in self.edge_clauses(shape, &graph, &drawn)? {
            self.builder.clause(clause);
        }
        if shape == EdgeShape::Loop {
            self.color_faces(&graph, &drawn);
        }
        Ok(())
    }

    pub(super) fn edges(
        &mut self,
        shape: EdgeShape,
        points: usize,
        edges: &[Edge],
    ) -> Decided<Lit> {
        let (graph, drawn) = self.read_edges(points, edges)?;
        let clauses = self.edge_clauses(shape, &graph, &drawn)?;
        let parts = clauses.into_iter().map(|clause| self.builder.any(clause)).collect();
        Ok(self.builder.all(parts))
    }

    fn read_edges(&mut self, points: usize, edges: &[Edge]) -> Decided<(Arc<Graph>, Vec<Lit>)> {
        let graph = Graph::new(points, edges.iter().map(|edge| [edge.0, edge.1]).collect());
        Ok((graph.into(), edges.iter().map(|edge| self.lit(edge.2)).collect::<Decided<_>>()?))
    }

    fn edge_clauses(
        &mut self,
        shape: EdgeShape,
        graph: &Arc<Graph>,
        drawn: &[Lit],
    ) -> Decided<Vec<Vec<Lit>>> {
        let meeting = |point| graph.links(point).map(|link| drawn[link.0]).collect::<Vec<_>>();
        if shape == EdgeShape::Connected {
            let mut cells: Vec<_> =
                (0..graph.points()).map(|it| self.builder.any(meeting(it))).collect();
            cells.extend(drawn);
            let connected = Connected::new(graph.subdivided().into(), None);
            return Ok(vec![vec![self.reified(cells, Global::Connected(connected))]]);
        }
        let cycles = Cycles::new(Arc::clone(graph), shape == EdgeShape::Loop);
        let mut clauses = vec![vec![self.reified(drawn.to_vec(), Global::Cycles(cycles))]];
        if shape == EdgeShape::Loop {
            clauses.push(drawn.to_vec());
            for point in 0..graph.points() {
                self.account()?;
                self.none_or_two(meeting(point), &mut clauses);
            }
        }
        Ok(clauses)
    }

    fn none_or_two(&mut self, lits: Vec<Lit>, clauses: &mut Vec<Vec<Lit>>) {
        if lits.len() > 6 {
            let lits = lits.into_iter().map(|lit| (1, lit)).collect();
            let degree = self.builder.total(Sum { lits, ..Sum::default() });
            return clauses.push(vec![self.builder.member(degree, &[0, 2].into_iter().collect())]);
        }
        for (i, &first) in lits.iter().enumerate() {
            let mut goes_on = lits.clone();
            goes_on[i] = !first;
            clauses.push(goes_on);
            for (j, &second) in lits[..i].iter().enumerate() {
                clauses.extend(lits[..j].iter().map(|&third| vec![!first, !second, !third]));
            }
        }
    }

    /// Each square of a lattice is inside the loop or outside, and the loop runs where that changes.
    /// Clauses about the edges alone need a long proof that it crosses every cut an even number of times.
    fn color_faces(&mut self, graph: &Graph, drawn: &[Lit]) {
        let Some((count, sides)) = squares(graph) else { return };
        let inside: Vec<Lit> = (0..count).map(|_| self.builder.flag()).collect();
        for (&edge, faces) in drawn.iter().zip(sides) {
            let [a, b] =
                [0, 1].map(|side| faces.get(side).map_or(Lit::FALSE, |&face| inside[face]));
            for (x, y) in [(true, true), (true, false), (false, true), (false, false)] {
                self.builder.clause(vec![!a.is(x), !b.is(y), edge.is(x != y)]);
            }
        }
    }
}

/// The number of cycles of four edges, and those that each edge is in, if they are the faces of the
/// graph: a basis of its cycles in which no edge is used more than twice (Mac Lane, 1937).
fn squares(graph: &Graph) -> Option<(usize, Vec<Vec<usize>>)> {
    (0..graph.points()).all(|point| graph.links(point).len() <= 4).then_some(())?;
    let mut faces = Vec::new();
    for corner in 0..graph.points() {
        let later = |point| graph.links(point).filter(move |link| link.1 > corner);
        for (first, second) in later(corner).flat_map(|a| later(corner).map(move |b| (a, b))) {
            for (third, far) in later(first.1).filter(|_| first < second) {
                let fourth = later(second.1).find(|link| link.1 == far);
                faces.extend(fourth.map(|fourth| [first.0, second.0, third, fourth.0]));
            }
        }
    }
    let mut sides = vec![Vec::new(); graph.ends.len()];
    for (face, edges) in faces.iter().enumerate() {
        edges.iter().for_each(|&edge| sides[edge].push(face));
    }
    let is_whole = graph.points() > 0 && !graph.reached(0, |_| true).contains(&false);
    let is_enough = faces.len() + graph.points() == graph.ends.len() + 1;
    (is_whole && is_enough && sides.iter().all(|it| it.len() <= 2)).then_some(())?;
    // They are independent if each can be reached from the outside.
    let mut joined = petgraph::unionfind::UnionFind::new(faces.len() + 1);
    let side = |of: &Vec<usize>, at: usize| of.get(at).copied().unwrap_or(faces.len());
    let joins = sides.iter().filter(|it| joined.union(side(it, 0), side(it, 1))).count();
    (joins == faces.len()).then_some((faces.len(), sides))
}
