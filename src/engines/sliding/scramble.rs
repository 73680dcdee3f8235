//! A random position at a given distance from the goal. The choice rests on distances alone, never
//! on which shortest solution a search finds, so that it is the same in every release.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use rustc_hash::FxHashSet;

use super::grid::Cell;
use super::pdb::Tables;
use super::puzzle::Puzzle;
use super::solve::{layers, open_states, shortest};
use crate::model::{Budget, Decided, Random};

/// After so many positions, it pays to see whether any is far enough, in a puzzle of at most so many.
const PATIENCE: usize = 1_000;
const MAX_STATES: u64 = 20_000_000;

/// Walks from the start to a goal, and out again. `None` if no position that can be reached is at
/// that distance.
pub fn scrambled(
    start: &Puzzle,
    distance: usize,
    random: &mut Random,
    tables: &Tables,
    budget: &Budget,
) -> Decided<Option<Puzzle>> {
    let Some(goal) = walk(start, 0, random, tables, budget)? else { return Ok(None) };
    walk(&goal, distance, random, tables, budget)
}

/// Best-first search for a position at the `wanted` distance. Ties go to the position met last, and
/// a position's neighbours are met in a random order.
fn walk(
    start: &Puzzle,
    wanted: usize,
    random: &mut Random,
    tables: &Tables,
    budget: &Budget,
) -> Decided<Option<Puzzle>> {
    let (mut seen, mut waiting, mut memory) =
        (FxHashSet::default(), BinaryHeap::new(), budget.reserve(0)?);
    let mut neighbours = vec![start.clone()];
    loop {
        for position in neighbours {
            budget.check()?;
            if !seen.insert(unordered(&position)) {
                continue;
            }
            memory.grow(2 * size_of_val(position.anchors()) + 100)?;
            let Ok(solution) = shortest(&position, tables, budget).map_err(|it| it.why)? else {
                return Ok(None);
            };
            if solution.length == wanted {
                return Ok(Some(position));
            }
            if seen.len() == PATIENCE
                && open_states(start).is_none_or(|states| states <= MAX_STATES)
                && layers(start, budget)?.len() <= wanted
            {
                return Ok(None);
            }
            let gap = solution.length.abs_diff(wanted);
            waiting.push((Reverse(gap), seen.len(), position.anchors().to_vec()));
        }
        let Some((.., anchors)) = waiting.pop() else { return Ok(None) };
        let position = start.with_anchors(anchors);
        let mut steps = position.legal_steps();
        steps.sort_by_key(|step| (position.anchors()[step.piece.0], step.direction as usize));
        let after = |at: u64| {
            let mut next = position.clone();
            next.take(steps[at as usize]);
            next
        };
        neighbours = random.order(steps.len() as u64).map(after).collect();
    }
}

/// The same for positions that differ only in pieces that are alike.
fn unordered(position: &Puzzle) -> Vec<Cell> {
    let mut anchors = position.anchors().to_vec();
    for class in &position.rules().classes {
        anchors[class.members.clone()].sort_unstable();
    }
    anchors
}
