//! What `puz generate` asks of a puzzle in the making.

use std::hash::BuildHasher;
use std::rc::Rc;

use rustc_hash::FxBuildHasher;

use super::grading::{self, Grade};
use super::puzzle::Puzzle;
use super::random_solution;
use crate::engines::csp as engine;
use crate::eval::{Cx, Object, Result, Value};
use crate::model::VarId;

pub struct Draft {
    object: Rc<Object>,
    puzzle: Rc<Puzzle>,
}

impl Draft {
    /// `None` unless the value is a `csp`.
    pub fn of(value: Value) -> Option<Self> {
        let Value::Object(object) = value else { return None };
        Some(Self { puzzle: Rc::clone(object.subject()?), object })
    }

    /// A number for each constraint, by which it is known in a puzzle with other clues.
    pub fn fingerprints(&self, cx: &mut Cx) -> Vec<u64> {
        let all = self.puzzle.constraints.all.iter();
        self.object.at_home(cx, |cx| {
            all.map(|it| FxBuildHasher.hash_one((it.span, it.name(cx)))).collect()
        })
    }

    /// On how many variables the solutions differ, counted to just past `most`, and for some solutions the
    /// set of places where it differs from `plan`, or else from the first. `None` if none was found.
    pub fn doubt(
        &self,
        plan: Option<&Value>,
        most: usize,
        cx: &Cx,
    ) -> Result<Option<(usize, Vec<Value>)>> {
        self.puzzle.needs_variables()?;
        let intended =
            plan.map(|plan| random_solution::shared(&self.puzzle, plan, cx)).unwrap_or_default();
        let search = |model: engine::Model| engine::doubt(model, &intended, most, &cx.budget);
        let doubt = self.puzzle.with_solutions(&cx.budget, search)?;
        let places = |vars: &Vec<VarId>| Value::set(vars.iter().flat_map(|&x| self.places(x)));
        Ok(doubt.map(|it| (it.count, it.differences.iter().map(places).collect())))
    }

    /// A variable's index, or both its places if that is a pair of places.
    fn places(&self, x: VarId) -> Vec<Value> {
        let array = self.puzzle.variables.array_of(x);
        let (mut rest, mut keys) = ((x.0 - array.ids.start) as usize, Vec::new());
        for dimension in array.dimensions.iter().rev() {
            keys.insert(0, dimension.keys[rest % dimension.keys.len()].clone());
            rest /= dimension.keys.len();
        }
        let index = if let [only] = &keys[..] { only.clone() } else { Value::tuple(keys) };
        match index.as_slice() {
            Some(ends @ [_, _]) if ends.iter().all(Value::is_tuple) => ends.to_vec(),
            _ => vec![index],
        }
    }

    /// Which groups of constraints can go, in their order, and leave the solutions as they are.
    pub fn droppable(&self, groups: &[Vec<usize>], cx: &Cx) -> Result<Option<Vec<usize>>> {
        Ok(self
            .puzzle
            .with_solutions(&cx.budget, |it| engine::droppable(it, groups, &cx.budget))?)
    }

    pub fn grade(&self, most: i64, cx: &mut Cx) -> Result<Grade> {
        self.object.at_home(cx, |cx| grading::grade(&self.puzzle, most, cx))
    }
}
