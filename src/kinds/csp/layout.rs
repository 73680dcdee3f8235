//! How an array of variables is laid out where no `draw` says.

use rustc_hash::FxHashSet;

use super::givens::as_grid;
use super::puzzle::Puzzle;
use super::variables::{Array, Dimension, index_texts};
use crate::engines::csp::box_size;
use crate::eval::{Cx, Value};
use crate::model::VarId;
use crate::outcome::constraints::{Lattice, Layout};

const MAX_LATTICE_SIDE: i64 = 100;

/// How an array is laid out, and which variable, if any, stands in each of its cells.
pub fn layout(puzzle: &Puzzle, array: &Array, cx: &Cx) -> (Layout, Vec<Option<VarId>>) {
    let in_turn = array.variables().map(Some).collect();
    let layout = match &array.dimensions[..] {
        [] => Layout::Single,
        [Dimension { is_list: true, .. }] => Layout::List,
        [rows, cols] if rows.is_list && cols.is_list && !array.ids.is_empty() => {
            let (rows, cols) = (rows.keys.len(), cols.keys.len());
            let boxes = puzzle.as_written(|it| box_size(it, VarId(array.ids.start), rows, cols));
            Layout::Grid { cols, boxes }
        }
        [only] if let Some((cols, places)) = as_grid(only.keys.iter().zip(array.variables())) => {
            return (Layout::Grid { cols, boxes: None }, places);
        }
        _ => Layout::Keyed(index_texts(&array.dimensions, cx)),
    };
    (layout, in_turn)
}

/// The lattice that an array's keys form, if each is a different pair of points side by side.
pub fn lattice(array: &Array) -> Option<Lattice> {
    let [Dimension { keys, .. }] = &array.dimensions[..] else { return None };
    let line = |key: &Value| {
        let [a, b] = key.as_slice()? else { return None };
        let (a, b) = (a.as_pair()?, b.as_pair()?);
        let is_near = [a.0, a.1, b.0, b.1].iter().all(|at| (0..=MAX_LATTICE_SIDE).contains(at));
        (is_near && a.0.abs_diff(b.0) + a.1.abs_diff(b.1) == 1).then_some([a.min(b), a.max(b)])
    };
    let lines: Vec<[(i64, i64); 2]> = keys.iter().map(line).collect::<Option<_>>()?;
    let top = lines.iter().map(|line| line[0].0).min()?;
    let left = lines.iter().map(|line| line[0].1).min()?;
    let moved = |(row, col): (i64, i64)| ((row - top) as usize, (col - left) as usize);
    let lines: Vec<_> = lines.into_iter().map(|line| line.map(moved)).collect();
    let rows = lines.iter().map(|line| line[1].0).max()? + 1;
    let cols = lines.iter().map(|line| line[1].1).max()? + 1;
    let is_simple = lines.iter().collect::<FxHashSet<_>>().len() == lines.len();
    is_simple.then_some(Lattice { rows, cols, lines })
}
