//! The picture that stands for a puzzle, whatever is asked of it: its grid solved, or else its graph.

use super::puzzle::Puzzle;
use super::{graph, show};
use crate::eval::value::Cx;
use crate::outcome::Exhibit;
use crate::outcome::constraints::Layout;

/// No one asked for the picture, so it may cost only this many search nodes.
const CHEAP_NODES: u64 = 20_000;
const MAX_VARIABLES: usize = 40;

pub fn of(puzzle: &Puzzle, cx: &Cx) -> Option<Exhibit> {
    let variables: usize = puzzle.variables.arrays.iter().map(|array| array.ids.len()).sum();
    solved(puzzle, cx).or_else(|| {
        let graph = (1..=MAX_VARIABLES).contains(&variables).then(|| graph::exhibit(puzzle, cx));
        graph?.ok().map(Exhibit::ConstraintGraph)
    })
}

fn solved(puzzle: &Puzzle, cx: &Cx) -> Option<Exhibit> {
    let mut layouts = puzzle.variables.visible().map(|array| show::layout(puzzle, array, cx).0);
    layouts.find(|layout| matches!(layout, Layout::Grid { .. }))?;
    let found = puzzle.first_two(&cx.budget.limited(CHEAP_NODES)).ok()?;
    let caption = (found.len() > 1).then(|| "One of several solutions.".to_owned());
    Some(show::solutions(puzzle, &[found.first()?], caption.into_iter().collect(), cx))
}
