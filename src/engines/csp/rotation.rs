//! Recursive model rotation (Belov and Marques-Silva, 2011).
//!
//! An assignment that breaks just one constraint shows that the others do not imply it. Changing
//! one of that constraint's variables often breaks just one other, and so on down a chain, which
//! saves a search of the whole model for each.

use std::collections::{BTreeSet, VecDeque};

use rustc_hash::FxHashSet;

use super::{Model, Objective};
use crate::model::{Budget, Decided, IntSet, Node, TermId};

/// A variable is moved at most this far.
const MAX_DISTANCE: i64 = 16;
/// The operands that one rotation may read: for each term, and for each constraint that it proves.
const WORK_PER_TERM: usize = 32;
const WORK_PER_PROOF: usize = 4096;
const MOST_FRUITLESS: u32 = 3;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Status {
    Unknown,
    /// Some assignment breaks this constraint alone.
    Necessary,
    /// It no longer counts.
    Dropped,
}

enum Move {
    Try(TermId, i64),
    Undo(TermId, Option<i64>),
}

pub struct Rotation<'a> {
    pub model: Model<'a>,
    /// The terms in use, children first.
    order: Vec<TermId>,
    /// For each term: those that it is an operand of, its positions as a constraint, and its value.
    parents: Vec<Vec<TermId>>,
    positions: Vec<Vec<usize>>,
    values: Vec<Option<i64>>,
    broken: BTreeSet<usize>,
    /// For each constraint.
    pub status: Vec<Status>,
    work: usize,
    /// How many rotations in a row have shown little more than they began from.
    fruitless: u32,
}

impl<'a> Rotation<'a> {
    pub fn new(model: Model<'a>) -> Self {
        let (order, terms) = (model.reachable(), model.terms.len());
        let (mut parents, mut positions) = (vec![Vec::new(); terms], vec![Vec::new(); terms]);
        for &term in &order {
            model.terms.node(term).for_each_child(|child| parents[child.index()].push(term));
        }
        for (position, term) in model.constraints.iter().enumerate() {
            positions[term.index()].push(position);
        }
        let (values, broken) = (vec![None; terms], BTreeSet::new());
        let status = vec![Status::Unknown; model.constraints.len()];
        Self { model, order, parents, positions, values, broken, status, work: 0, fruitless: 0 }
    }

    /// Marks the constraints that this assignment, or one near it, shows to be necessary.
    pub fn rotate(&mut self, assignment: &[i64], budget: &Budget) -> Decided<()> {
        self.broken.clear();
        for at in 0..self.order.len() {
            self.evaluate(self.order[at], assignment);
        }
        let mut moves = if self.broken.is_empty() { self.moves(&self.order) } else { self.prove() };
        let mut limit = self.work + WORK_PER_TERM * self.order.len();
        while let Some(next) = moves.pop().filter(|_| self.work < limit) {
            budget.check()?;
            match next {
                Move::Undo(variable, value) => self.assign(variable, value),
                Move::Try(variable, value) => {
                    moves.push(Move::Undo(variable, self.values[variable.index()]));
                    self.assign(variable, Some(value));
                    let further = self.prove();
                    limit += if further.is_empty() { 0 } else { WORK_PER_PROOF };
                    moves.extend(further);
                }
            }
        }
        Ok(())
    }

    /// The same for an assignment that breaks just this constraint, for as long as rotating pays.
    pub fn note(&mut self, position: usize, assignment: &[i64], budget: &Budget) -> Decided<()> {
        if self.fruitless < MOST_FRUITLESS {
            let shown = |it: &Self| it.status.iter().filter(|&&it| it == Status::Necessary).count();
            let before = shown(self);
            self.rotate(assignment, budget)?;
            self.fruitless = if shown(self) > before + 2 { 0 } else { self.fruitless + 1 };
        }
        self.status[position] = Status::Necessary;
        Ok(())
    }

    /// If one new constraint is broken alone, marks it and returns the moves that might repair it.
    fn prove(&mut self) -> Vec<Move> {
        let objective = self.model.objective.map(Objective::term);
        let is_defined = objective.is_none_or(|term| self.values[term.index()].is_some());
        let is_proof = |at: usize| self.broken.len() == 1 && self.status[at] == Status::Unknown;
        let only = self.broken.first().filter(|&&at| is_defined && is_proof(at));
        let Some(&only) = only else { return Vec::new() };
        self.status[only] = Status::Necessary;
        let terms = self.model.terms.reachable(&[self.model.constraints[only]]);
        self.work += terms.len();
        self.moves(&terms)
    }

    fn moves(&self, terms: &[TermId]) -> Vec<Move> {
        let mut moves = Vec::new();
        for &term in terms {
            let Node::Var(x) = self.model.terms.node(term) else { continue };
            let Some(now) = self.values[term.index()] else { continue };
            let near = IntSet::range(now - MAX_DISTANCE, now + MAX_DISTANCE);
            let near = near.intersection(&self.model.terms.variables()[x.index()].domain);
            moves.extend(near.iter().filter(|&it| it != now).map(|it| Move::Try(term, it)));
        }
        moves
    }

    /// Changes a variable, and the terms above it.
    fn assign(&mut self, variable: TermId, value: Option<i64>) {
        self.record(variable, value);
        let mut stale: BTreeSet<_> = self.parents[variable.index()].iter().copied().collect();
        while let Some(term) = stale.pop_first() {
            let before = self.values[term.index()];
            if self.evaluate(term, &[]) != before {
                stale.extend(&self.parents[term.index()]);
            }
        }
    }

    fn evaluate(&mut self, term: TermId, assignment: &[i64]) -> Option<i64> {
        let node = self.model.terms.node(term);
        node.for_each_child(|_| self.work += 1);
        let value = node.value(|child| self.values[child.index()], |x| assignment[x.index()]);
        self.record(term, value);
        value
    }

    fn record(&mut self, term: TermId, value: Option<i64>) {
        self.values[term.index()] = value;
        for &position in &self.positions[term.index()] {
            if value == Some(1) {
                self.broken.remove(&position);
            } else if self.status[position] != Status::Dropped {
                self.broken.insert(position);
            }
        }
    }

    /// About `count` other constraints, the nearest to this one by the variables that they share.
    pub fn neighbours(&self, position: usize, count: usize) -> Vec<TermId> {
        let Model { terms, constraints, .. } = self.model;
        let (mut found, mut seen) = (Vec::new(), FxHashSet::default());
        let mut queue = VecDeque::from([constraints[position]]);
        while let Some(term) = queue.pop_front().filter(|_| found.len() < count) {
            if !matches!(terms.node(term), Node::Const(_)) && seen.insert(term) {
                let is_other = self.positions[term.index()].iter().any(|&at| at != position);
                found.extend(is_other.then_some(term));
                terms.node(term).for_each_child(|child| queue.push_back(child));
                queue.extend(self.parents[term.index()].iter().take(count));
            }
        }
        found
    }
}
