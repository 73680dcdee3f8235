//! `loop`, `acyclic` and `connected_edges`.

use std::sync::Arc;

use super::super::globals::{Connected, Cycles, Global};
use super::super::problem::{Lit, Sum};
use super::Compiler;
use crate::model::{Decided, EdgeShape, Graph, TermId};

/// The two points that an edge joins, and whether it is drawn.
type Edge = (usize, usize, TermId);

impl Compiler<'_> {
    /// Makes the edges have the shape where the condition holds.
    pub(super) fn post_edges(
        &mut self,
        condition: Lit,
        shape: EdgeShape,
        points: usize,
        edges: &[Edge],
    ) -> Decided<()> {
        let (graph, drawn) = self.read_edges(points, edges)?;
        for mut clause in self.edge_clauses(shape, &graph, &drawn)? {
            clause.push(!condition);
            self.builder.clause(clause);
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
}
