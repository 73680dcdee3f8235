//! Perft: counts the move sequences of a given length, with bulk counting at the leaves.

use super::{NodeCounter, Position, Result};
use crate::model::Budget;

pub fn perft<P: Position>(root: &P, plies: u32, budget: &Budget) -> Result<u64> {
    if plies == 0 {
        return Ok(1);
    }
    let search = |nodes: &mut NodeCounter, first| {
        count(&root.for_another_thread().play(first), plies - 1, nodes)
    };
    Ok(NodeCounter::new(budget).each(root.moves().into_iter(), search)?.into_iter().sum())
}

fn count<P: Position>(position: &P, plies: u32, nodes: &mut NodeCounter) -> Result<u64> {
    let mut total = 0;
    match plies {
        0 => total = 1,
        1 => total = position.count_moves().into(),
        2 => {
            position.each_move(|played| total += u64::from(position.play(played).count_moves()));
            nodes.count::<P>(total + 1)?;
        }
        _ => {
            nodes.count::<P>(1)?;
            for played in position.moves() {
                total += count(&position.play(played), plies - 1, nodes)?;
            }
        }
    }
    Ok(total)
}
