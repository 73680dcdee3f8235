//! Depth-first search for helpmates. Both sides work towards the mate, so every line counts.

use super::parallel::{NodeCounter, split_root};
use super::transposition::Entry;
use super::{Position, Result, Table};
use crate::engines::attack::Move;
use crate::model::{Budget, Reservation};

/// About what a move of a line takes once it is a string in a list.
const BYTES_PER_MOVE: usize = 128;

/// A bit for each number of plies in which a position has no helpmate.
#[derive(Clone, Copy, Default)]
struct RefutedDepths(u64);

impl Entry for RefutedDepths {
    fn merge(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    fn depth(self) -> u32 {
        u64::BITS - self.0.leading_zeros()
    }
}

/// Every line in which the side to move is mated by its opponent's last move, sorted.
pub fn helpmates<P: Position>(root: &P, moves: u32, budget: &Budget) -> Result<Vec<Vec<Move>>> {
    let table = Table::new(root, budget);
    let search = |nodes: &mut NodeCounter, at: &P, first| {
        let (line, memory) = (vec![first], budget.reserve(0)?);
        let (lines, untried) = (Vec::new(), Vec::new());
        let mut search = Search { nodes, table: &table, line, lines, memory, untried };
        search.extend(at, 2 * moves - 1, u64::MAX)?;
        Ok(Some((search.lines, search.memory)))
    };
    let found = split_root(root, &root.moves(), false, budget, |nodes| nodes, search)?;
    let mut lines: Vec<_> = found.into_iter().flat_map(|(lines, _)| lines).collect();
    lines.sort_unstable();
    Ok(lines)
}

struct Search<'a, 'b, P: Position> {
    nodes: &'a mut NodeCounter<'b>,
    table: &'a Table<P, RefutedDepths>,
    line: Vec<P::Move>,
    lines: Vec<Vec<Move>>,
    memory: Reservation,
    /// The moves still to try, of all the positions of the line.
    untried: Vec<P::Move>,
}

impl<P: Position> Search<'_, '_, P> {
    fn extend(&mut self, at: &P, plies: u32, squares: u64) -> Result<()> {
        self.nodes.count::<P>(1)?;
        let may_mate = || at.helpmate_squares(squares, plies) != 0 && at.mates_at_once();
        match plies {
            0 if at.is_mated() => return self.record(at),
            1 if may_mate() => return self.try_moves(at, plies, squares),
            0 | 1 => return Ok(()),
            _ => {}
        }
        let (key, depth) = (at.key(), 1_u64.checked_shl(plies).unwrap_or(0));
        if self.table.get(&key).0 & depth != 0 {
            return Ok(());
        }
        let (known_lines, squares) = (self.lines.len(), at.helpmate_squares(squares, plies));
        if squares != 0 {
            self.try_moves(at, plies, squares)?;
        }
        if self.lines.len() == known_lines {
            self.table.add(key, RefutedDepths(depth));
        }
        Ok(())
    }

    fn try_moves(&mut self, at: &P, plies: u32, squares: u64) -> Result<()> {
        let start = self.untried.len();
        at.each_move(|played| self.untried.push(played));
        for index in start..self.untried.len() {
            let played = self.untried[index];
            self.line.push(played);
            self.extend(&at.play(played), plies - 1, squares)?;
            self.line.pop();
        }
        self.untried.truncate(start);
        Ok(())
    }

    fn record(&mut self, end: &P) -> Result<()> {
        self.memory.grow(BYTES_PER_MOVE * self.line.len())?;
        self.lines.push(self.line.iter().map(|&played| end.describe(played)).collect());
        Ok(())
    }
}
