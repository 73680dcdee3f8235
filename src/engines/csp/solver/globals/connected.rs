//! `connected`: the true cells of a grid form at most one group.
//!
//! One depth-first walk from a true cell finds the cells that it cannot reach, which are false,
//! and the cut vertices that separate two true cells, which are true (Hopcroft and Tarjan, 1973).

use super::{Deductions, Truths};

const UNSEEN: u32 = u32::MAX;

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
    /// A cell stands in for each neighbour that it lacks.
    beside: Vec<[u32; 4]>,
    visits: Vec<Visit>,
    order: Vec<u32>,
    stack: Vec<(u32, usize)>,
}

impl Connected {
    pub fn new(cols: usize, cells: usize) -> Self {
        let beside = (0..cells).map(|cell| {
            let right = (cell % cols + 1 < cols).then_some(cell + 1);
            let left = (cell % cols > 0).then(|| cell - 1);
            let sides = [right, Some(cell + cols), left, cell.checked_sub(cols)];
            sides.map(|other| other.filter(|&other| other < cells).unwrap_or(cell) as u32)
        });
        Self { beside: beside.collect(), visits: Vec::new(), order: Vec::new(), stack: Vec::new() }
    }

    pub fn deduce(&mut self, cells: &Truths, out: &mut Deductions) -> bool {
        let Some(root) = cells.iter().position(|&cell| cell == Some(true)) else { return true };
        self.visits.clear();
        self.visits.resize(cells.len(), Visit { number: UNSEEN, low: UNSEEN, witness: None });
        self.order.clear();
        self.walk(root, cells, out);
        let reached = self.order.len();
        for start in 0..cells.len() {
            if cells[start] == Some(false) || self.visits[start].number != UNSEEN {
                continue;
            }
            let first = self.order.len();
            self.flood(start, cells);
            let component = &self.order[first..];
            let unreachable = component.iter().find(|&&cell| cells[cell as usize] == Some(true));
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
            for &cell in component {
                out.conclude(cell as usize, false);
            }
        }
        true
    }

    fn enter(&mut self, cell: usize, cells: &Truths) {
        let number = self.order.len() as u32;
        let witness = (cells[cell] == Some(true)).then_some(cell as u32);
        self.visits[cell] = Visit { number, low: number, witness };
        self.order.push(cell as u32);
    }

    fn walk(&mut self, root: usize, cells: &Truths, out: &mut Deductions) {
        self.enter(root, cells);
        self.stack.push((root as u32, 0));
        while let Some((cell, side)) = self.stack.last_mut() {
            let cell = *cell as usize;
            if let Some(&other) = self.beside[cell].get(*side) {
                *side += 1;
                let number = self.visits[other as usize].number;
                if number == UNSEEN && cells[other as usize] != Some(false) {
                    self.enter(other as usize, cells);
                    self.stack.push((other, 0));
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
            for other in self.beside[cell as usize].map(|other| other as usize) {
                if cells[other] != Some(false) && self.visits[other].number == UNSEEN {
                    self.enter(other, cells);
                }
            }
        }
    }

    /// Adds the false cells around a group.
    fn boundary(&self, group: &[u32], cells: &Truths, causes: &mut Vec<usize>) {
        let around = group.iter().flat_map(|&cell| self.beside[cell as usize]);
        causes.extend(around.map(|cell| cell as usize).filter(|&cell| cells[cell] == Some(false)));
    }
}
