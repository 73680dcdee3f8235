//! A puzzle in any state: its drawing, and plain pictures of the variables which that leaves out.

use rustc_hash::FxHashMap;

use super::layout::{lattice, layout};
use super::puzzle::Puzzle;
use super::variables::Array;
use crate::engines::csp::fixed_by;
use crate::eval::{Argument, Cx, Sort, Value};
use crate::kinds::draw::{Layer, Shape, State, Template};
use crate::model::VarId;
use crate::outcome::constraints::{Cell, Declared, Layout, Shown};
use crate::outcome::drawing::Highlight;

/// What is the same in every picture of a puzzle.
pub struct Scene<'a> {
    template: Option<Template<'a>>,
    /// Each array that is not drawn, with the variable in each of its cells.
    arrays: Vec<(&'a Array, Layout, Vec<Option<VarId>>)>,
}

/// The number that a given fixes each of its variables to.
pub fn given_numbers(puzzle: &Puzzle) -> FxHashMap<VarId, i64> {
    let givens = puzzle.constraints.all.iter().filter(|one| one.is_given);
    puzzle.as_written(|model| givens.filter_map(|one| fixed_by(one.term, model.terms)).collect())
}

impl Scene<'_> {
    /// Runs `work` on the scene of the arrays that are wanted. It may add no term.
    pub fn with<T>(
        puzzle: &Puzzle,
        is_drawn: bool,
        is_wanted: impl Fn(&Array) -> bool,
        cx: &Cx,
        work: impl FnOnce(&Scene) -> T,
    ) -> T {
        let layers = if is_drawn { &puzzle.layers[..] } else { &[] };
        let only_decorates = !layers.is_empty() && !layers.iter().any(|it| it.has_variables());
        let base = only_decorates.then(|| first_grid(puzzle, cx)).flatten().unwrap_or_default();
        let symbols = cx.symbols.borrow();
        let template = Template::new(base.iter().chain(layers.iter().map(|it| &**it)), &symbols);
        let is_plain = |array: &&Array| {
            let shows = |template: &Template| array.variables().all(|x| template.shows(x));
            is_wanted(array) && !template.as_ref().is_some_and(shows)
        };
        let arrays = puzzle.variables.arrays.iter().filter(is_plain).map(|array| {
            let (layout, places) = layout(puzzle, array, cx);
            (array, layout, places)
        });
        work(&Scene { arrays: arrays.collect(), template })
    }

    /// `fill` gives the cell of a variable that is not drawn.
    pub fn show(&self, state: &State, fill: impl Fn(VarId) -> Cell, cx: &Cx) -> Shown {
        let highlights: FxHashMap<_, _> = state.highlights.iter().copied().collect();
        let cell = |x: VarId| {
            let marked = highlights.get(&x) == Some(&Highlight::Strong);
            Cell { given: state.givens.contains_key(&x), marked, ..fill(x) }
        };
        let gap = || Cell { is_gap: true, ..Cell::default() };
        let declared = self.arrays.iter().map(|(array, layout, places)| {
            let cells: Vec<Cell> = places.iter().map(|it| it.map_or_else(gap, cell)).collect();
            let are_truths = cells.iter().all(|cell| cell.truth.is_some());
            let lattice = are_truths.then(|| lattice(array)).flatten();
            Declared { name: array.name.clone(), layout: layout.clone(), cells, lattice }
        });
        let drawing = self.template.as_ref().map(|template| template.draw(state, cx));
        Shown { drawing, declared: declared.collect() }
    }
}

/// The first grid of variables, to lie under shapes that show no variable themselves.
fn first_grid(puzzle: &Puzzle, cx: &Cx) -> Option<Vec<Layer>> {
    let (array, cols, boxes, size) = puzzle.variables.visible().find_map(|array| {
        let (Layout::Grid { cols, boxes }, places) = layout(puzzle, array, cx) else { return None };
        Some((array, cols, boxes, places.len()))
    })?;
    let grid = array.shaped(|x| puzzle.variables.value(x));
    let is_shaded = puzzle.variables.value(VarId(array.ids.start)).sort() == Some(Sort::Bool);
    let mut parts = vec![(if is_shaded { Shape::Shade } else { Shape::Text }, grid.clone())];
    if puzzle.layers.iter().all(|layer| layer.shape != Shape::Grid) {
        parts.push((Shape::Grid, grid));
        parts.extend(boxes.map(|(height, width)| {
            let row = |row| Value::list((0..cols).map(|col| row / height * cols + col / width));
            (Shape::Regions, Value::list((0..size / cols).map(row)))
        }));
    }
    let layer = |(shape, value)| Layer::plain(shape, Argument::new(value, array.span), cx).ok();
    parts.into_iter().map(layer).collect()
}
