//! `connected`: the true points of a graph form at most one group.
//!
//! One depth-first walk from a true cell finds the cells that it cannot reach, which are false,
//! and the cut vertices that separate two true cells, which are true (Hopcroft and Tarjan, 1973).

use std::collections::VecDeque;
use std::sync::Arc;

use super::{Deductions, Truths};
use crate::model::Graph;

const UNSEEN: u32 = u32::MAX;
/// At most one run is skipped for every so many cells.
const CELLS_PER_SKIP: usize = 64;

#[derive(Clone, Copy, Debug)]
struct Visit {
    /// The cell's place in `order`.
    number: u32,
    /// The earliest place that its subtree touches.
    low: u32,
    /// A true cell in its subtree.
    witness: Option<u32>,
}

#[derive(Clone, Debug)]
pub struct Connected {
    graph: Arc<Graph>,
    /// The most cells that may be true, if some other constraint says so.
    most: Option<usize>,
    /// Only the first so many cells have to join up. The others may lead from one to another.
    members: usize,
    /// How many runs to skip after one that finds nothing, and how many of those are left.
    pause: usize,
    skips: usize,
    costs: Vec<usize>,
    queue: VecDeque<usize>,
    visits: Vec<Visit>,
    order: Vec<u32>,
    stack: Vec<(u32, usize)>,
}

impl Connected {
    pub fn new(graph: Arc<Graph>, most: Option<usize>) -> Self {
        let (costs, queue, visits, order, stack) = Default::default();
        Self {
            members: graph.points(),
            graph,
            most,
            pause: 0,
            skips: 0,
            costs,
            queue,
            visits,
            order,
            stack,
        }
    }

    /// The cells are the points and then the edges, and the true points have to be joined by true edges.
    pub fn along_edges(graph: &Graph) -> Self {
        Self { members: graph.points(), ..Self::new(graph.subdivided().into(), None) }
    }

    /// A run visits every cell, so on a large graph it runs ever more rarely while it finds nothing.
    pub fn deduce(&mut self, cells: &Truths, out: &mut Deductions) -> bool {
        if self.skips > 0 && cells.iter().rev().any(Option::is_none) {
            (self.skips, out.work) = (self.skips - 1, 20);
            return true;
        }
        let is_possible = self.examine(cells, out);
        // What a route cannot reach seldom matters, so there only a failure counts.
        let is_route = self.members < cells.len();
        let has_paid = !is_possible || !is_route && !out.found.is_empty();
        let most = cells.len() / CELLS_PER_SKIP;
        let longer =
            if is_route { (2 * self.pause + 1).min(8 * most) } else { (self.pause + 1).min(most) };
        self.pause = if has_paid { self.pause / 2 } else { longer };
        self.skips = self.pause;
        is_possible
    }

    fn examine(&mut self, cells: &Truths, out: &mut Deductions) -> bool {
        let Some(root) = cells[..self.members].iter().position(|&cell| cell == Some(true)) else {
            return true;
        };
        self.visits.clear();
        self.visits.resize(cells.len(), Visit { number: UNSEEN, low: UNSEEN, witness: None });
        self.order.clear();
        self.walk(root, cells, out);
        let reached = self.order.len();
        for start in 0..self.members {
            if cells[start] == Some(false) || self.visits[start].number != UNSEEN {
                continue;
            }
            let first = self.order.len();
            self.flood(start, cells);
            let component = &self.order[first..];
            let members = || component.iter().filter(|&&cell| (cell as usize) < self.members);
            let unreachable = members().find(|&&cell| cells[cell as usize] == Some(true));
            out.because(|causes| {
                causes.push(root);
                causes.extend(unreachable.map(|&cell| cell as usize));
                let smaller =
                    if component.len() <= reached { component } else { &self.order[..reached] };
                self.boundary(smaller, cells, causes);
            });
            if unreachable.is_some() {
                return false;
            }
            for &cell in members() {
                out.conclude(cell as usize, false);
            }
        }
        match self.most.filter(|_| out.found.is_empty()) {
            Some(most) => self.keep_near(root, most, cells, out),
            None => true,
        }
    }

    /// A cell is false if the way to it takes more cells than the group has to spare.
    fn keep_near(
        &mut self,
        root: usize,
        most: usize,
        cells: &Truths,
        out: &mut Deductions,
    ) -> bool {
        let are = |truth| (0..cells.len()).filter(move |&cell| cells[cell] == truth);
        let spare = most.saturating_sub(are(Some(true)).count());
        let Self { graph, costs, queue, .. } = self;
        costs.clear();
        costs.resize(cells.len(), usize::MAX);
        costs[root] = 0;
        queue.push_back(root);
        while let Some(cell) = queue.pop_front() {
            for (_, other) in graph.links(cell).filter(|link| cells[link.1] != Some(false)) {
                let cost = costs[cell] + usize::from(cells[other].is_none());
                if cost < costs[other] && cost <= spare {
                    costs[other] = cost;
                    if cost == costs[cell] {
                        queue.push_front(other);
                    } else {
                        queue.push_back(other);
                    }
                }
            }
        }
        let is_far = |cell: &usize| costs[*cell] > spare;
        if !(0..cells.len()).any(|cell| is_far(&cell) && cells[cell] != Some(false)) {
            return true;
        }
        out.because(|causes| {
            let is_in_the_way = |cell: &usize| graph.links(*cell).any(|link| costs[link.1] < spare);
            causes.extend(are(Some(true)).chain(are(Some(false)).filter(is_in_the_way)));
        });
        are(None).filter(is_far).for_each(|cell| out.conclude(cell, false));
        !are(Some(true)).any(|cell| is_far(&cell))
    }

    fn enter(&mut self, cell: usize, cells: &Truths) {
        let number = self.order.len() as u32;
        let witness = (cells[cell] == Some(true) && cell < self.members).then_some(cell as u32);
        self.visits[cell] = Visit { number, low: number, witness };
        self.order.push(cell as u32);
    }

    fn walk(&mut self, root: usize, cells: &Truths, out: &mut Deductions) {
        self.enter(root, cells);
        self.stack.push((root as u32, 0));
        while let Some((cell, side)) = self.stack.last_mut() {
            let cell = *cell as usize;
            if let Some(other) = self.graph.neighbor(cell, *side) {
                *side += 1;
                let number = self.visits[other].number;
                if number == UNSEEN && cells[other] != Some(false) {
                    self.enter(other, cells);
                    self.stack.push((other as u32, 0));
                } else {
                    self.visits[cell].low = self.visits[cell].low.min(number);
                }
                continue;
            }
            self.stack.pop();
            let Some(&(parent, _)) = self.stack.last() else { break };
            let (child, parent) = (self.visits[cell], parent as usize);
            let above = &mut self.visits[parent];
            above.low = above.low.min(child.low);
            above.witness = above.witness.or(child.witness);
            if let Some(witness) = child.witness
                && child.low >= above.number
                && cells[parent].is_none()
            {
                out.because(|causes| {
                    causes.extend([root, witness as usize]);
                    self.boundary(&self.order[child.number as usize..], cells, causes);
                });
                out.conclude(parent, true);
            }
        }
    }

    fn flood(&mut self, start: usize, cells: &Truths) {
        let mut next = self.order.len();
        self.enter(start, cells);
        while let Some(&cell) = self.order.get(next) {
            next += 1;
            let mut side = 0;
            while let Some(other) = self.graph.neighbor(cell as usize, side) {
                side += 1;
                if cells[other] != Some(false) && self.visits[other].number == UNSEEN {
                    self.enter(other, cells);
                }
            }
        }
    }

    /// Adds the false cells around a group.
    fn boundary(&self, group: &[u32], cells: &Truths, causes: &mut Vec<usize>) {
        let around = group.iter().flat_map(|&cell| self.graph.links(cell as usize));
        causes.extend(around.map(|link| link.1).filter(|&cell| cells[cell] == Some(false)));
    }
}
