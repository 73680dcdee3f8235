//! Counts the move sequences of a given length.

use super::Position;
use super::team::{Halt, Meter, share};
use crate::model::budget::{Budget, Undecided};

pub fn perft<P: Position>(root: &P, plies: u32, budget: &Budget) -> Result<u64, Undecided> {
    if plies == 0 {
        return Ok(1);
    }
    let counts = share(
        &root.moves(),
        budget,
        || root.for_another_thread(),
        |root, &first, meter| count(&root.play(first), plies - 1, meter),
        |_| false,
    )?;
    Ok(counts.into_iter().sum())
}

fn count<P: Position>(position: &P, plies: u32, meter: &mut Meter) -> Result<u64, Halt> {
    let mut total = 0;
    match plies {
        0 => total = 1,
        1 => total = position.count_moves().into(),
        2 => {
            position.each_move(|played| total += u64::from(position.play(played).count_moves()));
            meter.count(total + 1)?;
        }
        _ => {
            meter.count(1)?;
            for played in position.moves() {
                total += count(&position.play(played), plies - 1, meter)?;
            }
        }
    }
    Ok(total)
}
