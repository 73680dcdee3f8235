//! Counting by breadth-first search. The store's own order is the queue.

use super::moves::MoveGenerator;
use super::store::{Position, Store};
use crate::engines::sliding::puzzle::Puzzle;
use crate::model::{Budget, Decided};

/// How many positions lie at each distance from the start.
pub fn layers(puzzle: &Puzzle, budget: &Budget) -> Decided<Vec<u64>> {
    let mut store = Store::new(puzzle, 0, budget)?;
    let mut generator = MoveGenerator::new(puzzle.rules());
    let (mut anchors, mut moves) = (puzzle.anchors().to_vec(), Vec::new());
    let mut layers = Vec::new();
    let mut layer = 0..1;
    while !layer.is_empty() {
        budget.announce(format!("depth {}", layers.len()));
        layers.push(layer.len() as u64);
        for position in layer.clone().map(Position) {
            store.unpack(position, &mut anchors);
            generator.list(&anchors, &mut moves);
            budget.spend(moves.len() as u64)?;
            for &mv in &moves {
                store.reach(&anchors, mv)?;
            }
        }
        layer = layer.end..store.len() as u32;
    }
    Ok(layers)
}

/// How many solutions have this length, which none is shorter than. `u64::MAX` means at least that.
pub fn count_shortest(puzzle: &Puzzle, length: usize, budget: &Budget) -> Decided<u64> {
    let rules = puzzle.rules();
    let bound = super::lower_bound(rules);
    let mut store = Store::new(puzzle, 2 * size_of::<u64>(), budget)?;
    let mut generator = MoveGenerator::new(rules);
    let (mut anchors, mut moves) = (puzzle.anchors().to_vec(), Vec::new());
    let mut paths = vec![1u64];
    let mut solutions = 0u64;
    let mut layer = 0..1;
    for left in (0..=length).rev() {
        for position in layer.clone().map(Position) {
            budget.check()?;
            store.unpack(position, &mut anchors);
            let here = paths[position.index()];
            if left == 0 && rules.is_goal(&anchors) {
                solutions = solutions.saturating_add(here);
            } else if left > 0 && bound(&anchors) <= left {
                generator.list(&anchors, &mut moves);
                budget.spend(moves.len() as u64)?;
                for &mv in &moves {
                    let (next, is_new) = store.reach(&anchors, mv)?;
                    if is_new {
                        paths.push(here);
                    } else if next.0 >= layer.end {
                        paths[next.index()] = paths[next.index()].saturating_add(here);
                    }
                }
            }
        }
        layer = layer.end..store.len() as u32;
    }
    Ok(solutions)
}
