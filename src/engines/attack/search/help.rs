//! Helpmates: both sides work towards the mate, so every line counts.

use super::table::Finding;
use super::team::{Halt, Meter, share};
use super::{Position, Table};
use crate::engines::attack::Move;
use crate::model::budget::{Budget, Reservation, Undecided};

/// About what a move of a line takes once it is a string in a list.
const BYTES_PER_MOVE: usize = 96;

/// A bit for each number of plies in which a position has no helpmate.
#[derive(Clone, Copy, Default)]
struct Barren(u64);

impl Barren {
    fn in_plies(plies: u32) -> Self {
        Self(1_u64.checked_shl(plies).unwrap_or(0))
    }
}

impl Finding for Barren {
    fn merge(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    fn worth(self) -> u32 {
        u64::BITS - self.0.leading_zeros()
    }
}

/// Every line in which the side to move is mated by its opponent's last move, sorted.
pub fn helpmates<P: Position>(
    root: &P,
    moves: u32,
    budget: &Budget,
) -> Result<Vec<Vec<Move>>, Undecided> {
    let table = Table::new(root, budget);
    let found = share(
        &root.moves(),
        budget,
        || root.for_another_thread(),
        |root, &first, meter| {
            let mut search = Search {
                table: &table,
                line: vec![first],
                lines: Vec::new(),
                memory: budget.reserve(0)?,
                untried: Vec::new(),
            };
            search.extend(&root.play(first), 2 * moves - 1, u64::MAX, meter)?;
            Ok((search.lines, search.memory))
        },
        |_| false,
    )?;
    let mut lines: Vec<_> = found.into_iter().flat_map(|(lines, _)| lines).collect();
    lines.sort_unstable();
    Ok(lines)
}

struct Search<'a, P: Position> {
    table: &'a Table<P, Barren>,
    line: Vec<P::Move>,
    lines: Vec<Vec<Move>>,
    memory: Reservation,
    /// The moves still to try, of all the positions of the line.
    untried: Vec<P::Move>,
}

impl<P: Position> Search<'_, P> {
    fn extend(&mut self, at: &P, plies: u32, squares: u64, meter: &mut Meter) -> Result<(), Halt> {
        meter.count(1)?;
        match plies {
            0 if at.is_mated() => self.record(at),
            1 if at.helpmate_squares(squares, plies) != 0 && at.mates_at_once() => {
                self.try_moves(at, plies, squares, meter)
            }
            0 | 1 => Ok(()),
            _ => {
                let (key, barren) = (at.key(), Barren::in_plies(plies));
                if self.table.get(&key).0 & barren.0 != 0 {
                    return Ok(());
                }
                let known_lines = self.lines.len();
                let squares = at.helpmate_squares(squares, plies);
                if squares != 0 {
                    self.try_moves(at, plies, squares, meter)?;
                }
                if self.lines.len() == known_lines {
                    self.table.add(key, barren);
                }
                Ok(())
            }
        }
    }

    fn try_moves(
        &mut self,
        at: &P,
        plies: u32,
        squares: u64,
        meter: &mut Meter,
    ) -> Result<(), Halt> {
        let start = self.untried.len();
        at.each_move(|played| self.untried.push(played));
        for index in start..self.untried.len() {
            let played = self.untried[index];
            self.line.push(played);
            self.extend(&at.play(played), plies - 1, squares, meter)?;
            self.line.pop();
        }
        self.untried.truncate(start);
        Ok(())
    }

    fn record(&mut self, end: &P) -> Result<(), Halt> {
        self.memory.grow(BYTES_PER_MOVE * self.line.len())?;
        self.lines.push(self.line.iter().map(|&played| end.describe(played)).collect());
        Ok(())
    }
}
