//! A puzzle that is set up, and the searches that several of its answers share.

use std::cell::{Cell, OnceCell, RefCell};
use std::rc::Rc;

use super::constraint::Constraints;
use super::names::Names;
use super::variables::Variables;
use crate::engines::csp::graph::ConstraintGraph;
use crate::engines::csp::path::Step;
use crate::engines::csp::{Assignment, Model, Objective, OwnedModel, Solver};
use crate::eval::{Cx, Result, Symbols};
use crate::kinds::{draw::Layer, once};
use crate::model::{Budget, Decided, IntSet, VarId};
use crate::outcome::{CspError, Locate, Span};

/// An objective, and the statement that set it.
pub type Goal = Option<(Objective, Span)>;

pub struct Puzzle {
    pub variables: Rc<Variables>,
    pub constraints: Constraints,
    pub objective: Goal,
    /// What its `draw` statements said.
    pub layers: Vec<Rc<Layer>>,
    symbols: Rc<RefCell<Symbols>>,
    /// Some assignment that meets the constraints, whether or not it is optimal.
    feasible: OnceCell<Option<Assignment>>,
    best: OnceCell<Option<(i64, Assignment)>>,
    first_two: OnceCell<Vec<Assignment>>,
    /// Whether the series has found two solutions.
    has_several: Cell<bool>,
    has_asked_series: Cell<bool>,
    /// The model, where its terms are shared with other runs of the puzzle.
    renumbered: OnceCell<Decided<OwnedModel>>,
    graph: OnceCell<ConstraintGraph>,
    names: OnceCell<Rc<Names>>,
    /// The whole solving path, or `None` if there is no solution.
    pub path: OnceCell<Option<Rc<Path>>>,
}

/// A solving path, or its first steps.
pub struct Path {
    /// The domains that it starts from.
    pub start: Vec<IntSet>,
    /// Their reasons are positions among the puzzle's constraints. One past those is the objective.
    pub steps: Vec<Step>,
}

impl Puzzle {
    pub fn new(variables: Rc<Variables>, constraints: Constraints, goal: Goal, cx: &Cx) -> Self {
        let (feasible, best, first_two, has_several, has_asked_series, renumbered, graph, names) =
            Default::default();
        let (objective, symbols) = (goal, Rc::clone(&cx.symbols));
        Self {
            variables,
            constraints,
            objective,
            layers: Vec::new(),
            symbols,
            feasible,
            best,
            first_two,
            has_several,
            has_asked_series,
            renumbered,
            graph,
            names,
            path: OnceCell::new(),
        }
    }

    pub fn drawn_as(self, layers: Vec<Rc<Layer>>) -> Self {
        Self { layers, ..self }
    }

    /// The model to search. No answer from it depends on which other puzzles have run.
    pub fn with_model<T>(&self, work: impl FnOnce(Model) -> Decided<T>) -> Decided<T> {
        if !self.symbols.borrow().may_repeat {
            return self.as_written(work);
        }
        let own = self.renumbered.get_or_init(|| self.as_written(OwnedModel::renumbered));
        work(own.as_ref().map_err(|reason| *reason)?.model())
    }

    /// The model over the terms that the constraints name.
    pub fn as_written<T>(&self, work: impl FnOnce(Model) -> T) -> T {
        work(Model {
            terms: &self.symbols.borrow().terms,
            constraints: &self.constraints.terms,
            objective: self.objective.map(|objective| objective.0),
        })
    }

    /// Runs `work` on a model with no objective, whose solutions are this puzzle's.
    pub fn with_solutions<T>(
        &self,
        budget: &Budget,
        work: impl FnOnce(Model) -> Decided<T>,
    ) -> Decided<T> {
        if self.objective.is_none() {
            return self.with_model(work);
        }
        // Where nothing is feasible, any bound leaves it so.
        let optimum = self.best(budget)?.map_or(0, |best| best.0);
        let mut optimal = self.with_model(|model| Ok(OwnedModel::new(model)))?;
        optimal.reach(optimum)?;
        work(optimal.model())
    }

    pub fn name_of(&self, variable: VarId) -> String {
        self.symbols.borrow().names[variable.index()].clone()
    }

    pub fn variable_names(&self) -> Rc<Names> {
        Names::new("variable", &self.symbols.borrow().names)
    }

    pub fn constraint_names(&self, cx: &Cx) -> Rc<Names> {
        let names = || Names::new("constraint", self.constraints.all.iter().map(|it| it.name(cx)));
        Rc::clone(self.names.get_or_init(names))
    }

    /// Refuses an answer about the constraints where there are none.
    pub fn needs_constraints(&self, answer: &'static str) -> Result<()> {
        let is_empty = self.constraints.all.is_empty() && self.objective.is_none();
        if is_empty { Err(CspError::NoConstraints { answer }.into()) } else { Ok(()) }
    }

    /// Refuses a puzzle that came out empty, as from a file with no rows.
    pub fn needs_variables(&self) -> Result<()> {
        let last = self.variables.arrays.last();
        if last.is_some_and(|last| last.ids.end > 0) || !self.constraints.all.is_empty() {
            return Ok(());
        }
        Err(last.map_or(CspError::NoVariables.into(), |it| {
            CspError::NoVariables.label(it.span, "this declares none")
        }))
    }

    pub fn feasible(&self, budget: &Budget) -> Decided<Option<&Assignment>> {
        once(&self.feasible, || self.with_model(|model| Solver::new(budget).solve(model)))
            .map(Option::as_ref)
    }

    pub fn is_satisfiable(&self, budget: &Budget) -> Decided<bool> {
        Ok(match (self.first_two.get(), self.best.get()) {
            (Some(found), _) => !found.is_empty(),
            (_, Some(best)) => best.is_some(),
            _ if self.has_several.get() => true,
            _ if self.feasible.get().is_none()
                && let Some(found) = self.quickly(1, budget)? =>
            {
                !found.is_empty()
            }
            _ => self.feasible(budget)?.is_some(),
        })
    }

    /// Up to `limit` solutions, if puzzles like this one keep coming. Which ones is left to chance.
    fn quickly(&self, limit: usize, budget: &Budget) -> Decided<Option<Vec<Assignment>>> {
        let (mut series, lasting) =
            (self.variables.series.borrow_mut(), self.symbols.borrow().lasting_terms());
        self.as_written(|model| series.first_solutions(model, lasting, limit, budget))
    }

    /// All the solutions, if they are known or quickly found to be fewer than two.
    pub fn if_fewer_than_two(&self, budget: &Budget) -> Decided<Option<&[Assignment]>> {
        if self.first_two.get().is_none() && !self.has_asked_series.replace(true) {
            match self.quickly(2, budget)? {
                Some(found) if found.len() < 2 => drop(self.first_two.set(found)),
                found => self.has_several.set(found.is_some()),
            }
        }
        Ok(self.first_two.get().map(Vec::as_slice).filter(|found| found.len() < 2))
    }

    pub fn is_unique(&self, budget: &Budget) -> Decided<bool> {
        self.if_fewer_than_two(budget)?;
        Ok(!self.has_several.get() && self.first_two(budget)?.len() == 1)
    }

    pub fn best(&self, budget: &Budget) -> Decided<Option<&(i64, Assignment)>> {
        once(&self.best, || self.with_model(|model| Solver::new(budget).optimize(model)))
            .map(Option::as_ref)
    }

    /// One solution: the same one, whatever was asked before.
    pub fn solution(&self, budget: &Budget) -> Decided<Option<&Assignment>> {
        match self.if_fewer_than_two(budget)? {
            Some(found) => Ok(found.first()),
            _ if self.objective.is_some() => Ok(self.best(budget)?.map(|best| &best.1)),
            _ => self.feasible(budget),
        }
    }

    pub fn first_two(&self, budget: &Budget) -> Decided<&[Assignment]> {
        let search = || match self.feasible.get() {
            Some(None) => Ok(Vec::new()),
            _ => self.with_solutions(budget, |model| Solver::new(budget).first_solutions(model, 2)),
        };
        once(&self.first_two, search).map(Vec::as_slice)
    }

    pub fn graph(&self, budget: &Budget) -> Decided<&ConstraintGraph> {
        once(&self.graph, || self.with_model(|model| ConstraintGraph::new(model, budget)))
    }
}
