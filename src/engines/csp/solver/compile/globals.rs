//! The global constraints.

use super::super::globals::{Circuit, Connected, Global, Runs};
use super::super::problem::{Constraint, Lit, Sum, View};
use super::Compiler;
use crate::model::{Decided, Graph, IntSet, Node, TermId};

impl<'a> Compiler<'a> {
    /// Posts a global constraint in a stronger form than its literal has, if there is one.
    pub(super) fn post_global(&mut self, node: &Node, truth: bool) -> Decided<bool> {
        match (node, truth) {
            (Node::Table { items, rows }, true) => {
                let items = self.views_of(items)?;
                self.builder.table(&items, rows);
            }
            (Node::Table { items, rows }, false) => {
                let items = self.views_of(items)?;
                for row in rows.chunks(items.len()) {
                    let differs = self.row_lits(&items, row)?.into_iter().map(|lit| !lit).collect();
                    self.builder.clause(differs);
                }
            }
            (Node::AllDifferent { width, items }, true) => {
                let items = self.views_of(items)?;
                let Some(numbers) = self.numbered(*width, items) else { return Ok(false) };
                self.builder.all_different(numbers);
            }
            (Node::Circuit(next), true) => {
                let next = self.views_of(next)?;
                let stops = IntSet::range(1, next.len() as i64);
                for (stop, &view) in (1..).zip(&next).filter(|_| next.len() > 1) {
                    self.builder.restrict(view, &stops.difference(&IntSet::range(stop, stop)));
                }
                self.builder.all_different(next);
                return Ok(false);
            }
            (Node::Edges { shape, points, edges }, true) => {
                self.post_edges(Lit::TRUE, *shape, *points, edges)?;
            }
            (Node::Cumulative { tasks, capacity }, true) => {
                return self.post_cumulative(tasks, *capacity);
            }
            (Node::NoOverlap { axes, boxes }, true) => self.post_no_overlap(*axes, boxes)?,
            (Node::Inverse(first, second), true) => self.post_inverse(first, second)?,
            (Node::Regular { items, automaton }, true) => {
                let accepts = self.regular(items, automaton, true)?;
                self.builder.require(accepts);
            }
            _ => return Ok(false),
        }
        Ok(true)
    }

    /// The literal of a global constraint whose operands are defined.
    pub(super) fn global(&mut self, node: &'a Node) -> Decided<Lit> {
        match node {
            Node::Table { items, rows } => {
                let items = self.views_of(items)?;
                let mut matches = Vec::new();
                for row in rows.chunks(items.len()) {
                    let lits = self.row_lits(&items, row)?;
                    matches.push(self.builder.all(lits));
                }
                Ok(self.builder.any(matches))
            }
            Node::AllDifferent { width, items } => self.pairwise_different(*width, items),
            Node::Runs { cells, lengths } => {
                let cells = self.lits_of(cells)?;
                let add = |sum: usize, &run: &usize| sum.saturating_add(run).saturating_add(1);
                if lengths.iter().fold(0, add) > cells.len() + 1 {
                    return Ok(Lit::FALSE);
                }
                Ok(self.reified(cells, Global::Runs(Runs::new(lengths))))
            }
            Node::Connected { cols, cells } => {
                let connected = Connected::new(Graph::lattice(*cols, cells.len()).into(), None);
                self.lits_of(cells).map(|cells| self.reified(cells, Global::Connected(connected)))
            }
            Node::Edges { shape, points, edges } => self.edges(*shape, *points, edges),
            Node::SameGroup(groups, points) => {
                self.same_group(groups, points.map(|it| it as usize))
            }
            Node::Circuit(next) => self.circuit(next),
            Node::Cumulative { tasks, capacity } => self.cumulative(tasks, *capacity),
            Node::NoOverlap { axes, boxes } => self.no_overlap(*axes, boxes),
            Node::Inverse(first, second) => self.inverse(first, second),
            Node::Regular { items, automaton } => self.regular(items, automaton, false),
            _ => unreachable!("the other predicates are logic"),
        }
    }

    pub(super) fn row_lits(&mut self, items: &[View], row: &[i64]) -> Decided<Vec<Lit>> {
        self.account()?;
        Ok(items.iter().zip(row).map(|(&item, &value)| self.builder.is(item, value)).collect())
    }

    /// One number for each tuple, different for different tuples, if such numbers are small.
    fn numbered(&mut self, width: usize, items: Vec<View>) -> Option<Vec<View>> {
        if width == 1 {
            return Some(items);
        }
        let mut sums = vec![Sum::default(); items.len() / width];
        let mut scale: i128 = 1;
        for column in 0..width {
            let parts = || items.iter().skip(column).step_by(width).copied();
            let bounds = parts().map(|item| self.builder.problem.bounds(item));
            let (low, high) = bounds.reduce(|a, b| (a.0.min(b.0), a.1.max(b.1)))?;
            for (sum, item) in sums.iter_mut().zip(parts()) {
                sum.add(scale, &Sum::of_view(item));
                sum.constant -= scale * i128::from(low);
            }
            scale = Some(scale * i128::from(high - low + 1)).filter(|&scale| scale <= 1024)?;
        }
        Some(sums.into_iter().map(|sum| self.numbered_tuple(sum)).collect())
    }

    /// The sum as a view, tied to its parts by a table, since bounds alone would see no holes.
    fn numbered_tuple(&mut self, mut sum: Sum) -> View {
        sum.simplify(&self.builder.problem);
        if sum.ints.len() < 2 {
            return self.builder.total(sum);
        }
        // Each row has a value for each part, and then their total.
        let mut rows = vec![(Vec::new(), sum.constant)];
        for &(weight, var) in &sum.ints {
            let extended = |(row, total): &(Vec<i64>, i128), x: i64| {
                ([row.as_slice(), &[x]].concat(), total + weight * i128::from(x))
            };
            let values = || self.builder.problem.values(var);
            rows = rows.iter().flat_map(|row| values().map(move |x| extended(row, x))).collect();
        }
        let number = self.builder.var(&rows.iter().map(|row| row.1 as i64).collect());
        let items: Vec<View> = sum.vars().chain([number]).map(View::from).collect();
        let cells = rows.into_iter().flat_map(|(row, total)| row.into_iter().chain([total as i64]));
        self.builder.table(&items, &cells.collect::<Vec<_>>());
        number.into()
    }

    fn pairwise_different(&mut self, width: usize, items: &[TermId]) -> Decided<Lit> {
        let items = self.views_of(items)?;
        let bounds = items.iter().map(|&item| self.builder.problem.bounds(item)).collect();
        if width == 1 && IntSet::from_ranges(bounds).len() < items.len() as u64 {
            return Ok(Lit::FALSE);
        }
        let mut clashes = Vec::new();
        for (at, first) in items.chunks(width).enumerate() {
            self.account()?;
            for second in items.chunks(width).take(at) {
                let equal =
                    first.iter().zip(second).map(|(&a, &b)| self.builder.equal(a, b)).collect();
                clashes.push(self.builder.all(equal));
            }
        }
        Ok(!self.builder.any(clashes))
    }

    pub(super) fn reified(&mut self, cells: Vec<Lit>, global: Global) -> Lit {
        let truth = self.builder.flag();
        self.builder.post(Constraint::Global { truth, cells, global: Box::new(global) });
        truth
    }

    fn circuit(&mut self, next: &[TermId]) -> Decided<Lit> {
        let next = self.views_of(next)?;
        if let [only] = next[..] {
            return Ok(self.builder.is(only, 1));
        }
        let (mut arcs, mut cells) = (Vec::new(), Vec::new());
        for (from, &view) in next.iter().enumerate() {
            self.account()?;
            let (low, high) = self.builder.problem.bounds(view);
            let stops = low.max(1)..=high.min(next.len() as i64);
            for stop in stops.filter(|&stop| stop != from as i64 + 1) {
                let lit = self.builder.is(view, stop);
                if self.builder.problem.truth(lit) != Some(false) {
                    arcs.push((from, stop as usize - 1));
                    cells.push(lit);
                }
            }
        }
        Ok(self.reified(cells, Global::Circuit(Circuit::new(next.len(), &arcs))))
    }
}
