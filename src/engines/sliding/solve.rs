//! Each question, put to the method that suits the puzzle.

use super::blocks::{self, MoveOrder, Outcome};
use super::grid::{Cell, Direction};
use super::labelling::{classic_boards, is_classic, solvable_board};
use super::pdb::Tables;
use super::puzzle::{Puzzle, Step};
use super::solvability::{Solvability, Solved, decide_without_search};
use super::stopped::Stopped;
use super::tiles::{self, MAX_RANKED_CELLS, TileBoard};
use crate::model::{Budget, Decided, Undecided};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Solution {
    pub steps: Vec<Step>,
    /// In the puzzle's metric.
    pub length: usize,
}

/// A shortest solution, or the reason why there is none.
pub fn shortest(
    puzzle: &Puzzle,
    tables: &Tables,
    budget: &Budget,
) -> Result<Solved<Solution>, Stopped> {
    if let Some(solvability) = decide_without_search(puzzle, budget)?.filter(|it| !it.is_solvable())
    {
        return Ok(Err(solvability));
    }
    let Some(boards) = solvable_classic_boards(puzzle) else {
        return search(puzzle, false, budget);
    };
    let mut solutions = Vec::new();
    for board in &boards {
        // A bound for one of two goals is no bound for the puzzle.
        let stopped = |it: Stopped| if boards.len() == 1 { it } else { it.why.into() };
        solutions.push(tiles::shortest(board, tables, budget).map_err(stopped)?);
    }
    let moves = solutions.into_iter().min_by_key(Vec::len).unwrap_or_default();
    let steps = name_pieces(puzzle.clone(), boards[0].blank, &moves);
    Ok(Ok(Solution { steps, length: moves.len() }))
}

/// How many solutions have the shortest length, which is given. `u64::MAX` means at least that.
pub fn count_shortest(
    puzzle: &Puzzle,
    length: usize,
    tables: &Tables,
    budget: &Budget,
) -> Decided<u64> {
    let Some(boards) = solvable_classic_boards(puzzle) else {
        return blocks::count_shortest(puzzle, length, budget);
    };
    let counts = boards.iter().map(|board| tiles::count_shortest(board, length, tables, budget));
    counts.sum::<Result<u64, Stopped>>().map_err(|stopped| stopped.why)
}

/// Some solution, or the reason why there is none. An open puzzle needs no search, and any other
/// gets a greedy one.
pub fn quick_solution(puzzle: &Puzzle, budget: &Budget) -> Decided<Solved<Vec<Step>>> {
    match decide_without_search(puzzle, budget)? {
        Some(Solvability::AlreadySolved) => Ok(Ok(Vec::new())),
        Some(solvability) if !solvability.is_solvable() => Ok(Err(solvability)),
        Some(_) => Ok(Ok(line_by_line(puzzle, budget)?)),
        None => Ok(search(puzzle, true, budget).map_err(|it| it.why)?.map(|found| found.steps)),
    }
}

/// The length of some solution, where finding one takes no time to speak of.
pub fn upper_bound(puzzle: &Puzzle) -> Option<usize> {
    const INSTANT_CELLS: usize = 900;
    let is_instant = puzzle.rules().is_open() && puzzle.rules().grid.cells() <= INSTANT_CELLS;
    Some(is_instant.then(|| quick_solution(puzzle, &Budget::unlimited(1)))?.ok()?.ok()?.len())
}

fn search(puzzle: &Puzzle, greedy: bool, budget: &Budget) -> Result<Solved<Solution>, Stopped> {
    let bound = blocks::lower_bound(puzzle.rules());
    let Outcome { moves, positions, .. } =
        blocks::best_first(puzzle, &bound, greedy, MoveOrder(Direction::ALL), budget)?;
    let solution = moves.map(|moves| Solution { length: moves.len(), steps: moves.concat() });
    Ok(solution.ok_or(Solvability::Exhausted(positions)))
}

/// For an open puzzle that is solvable.
fn line_by_line(puzzle: &Puzzle, budget: &Budget) -> Decided<Vec<Step>> {
    let (first, board) = solvable_board(puzzle).expect("the puzzle is solvable");
    let moves = tiles::quick_solution(&board, budget)?;
    let _memory = budget.reserve(moves.len() * size_of::<Step>())?;
    let mut puzzle = puzzle.clone();
    if let Some(step) = first {
        puzzle.take(step);
    }
    let mut steps = name_pieces(puzzle, board.blank, &moves);
    steps.splice(..0, first);
    Ok(steps)
}

/// How many positions lie at each distance from the start.
pub fn layers(puzzle: &Puzzle, budget: &Budget) -> Decided<Vec<u64>> {
    let rules = puzzle.rules();
    if is_classic_and_open(puzzle) && rules.grid.cells() <= MAX_RANKED_CELLS {
        return tiles::layers(rules.grid, puzzle.blanks()[0], budget);
    }
    if open_states(puzzle).is_some_and(|states| states > budget.memory_left() as u64 / 8) {
        return Err(Undecided::Memory);
    }
    blocks::layers(puzzle, budget)
}

/// How many positions an open puzzle can reach, by formula. `u64::MAX` means at least that.
pub fn open_states(puzzle: &Puzzle) -> Option<u64> {
    let rules = puzzle.rules();
    if !rules.is_open() || puzzle.blanks().is_empty() {
        return None;
    }
    // The multinomial coefficient, built up so that every quotient is whole and none is smaller.
    let mut groups: Vec<usize> = rules.classes.iter().map(|class| class.members.len()).collect();
    groups.push(puzzle.blanks().len());
    let mut factors = (1u128..).zip(groups.into_iter().flat_map(|size| 1..=size as u128));
    let arrangements =
        factors.try_fold(1u128, |count, (placed, alike)| Some(count.checked_mul(placed)? / alike));
    let states = arrangements.map(|count| if is_classic(puzzle) { count / 2 } else { count });
    Some(states.and_then(|states| u64::try_from(states).ok()).unwrap_or(u64::MAX))
}

/// Is this the kind of puzzle that IDA* solves, with tables where its size has them?
pub fn is_classic_and_open(puzzle: &Puzzle) -> bool {
    puzzle.rules().is_open() && is_classic(puzzle)
}

/// With one blank a tile can go only one cell, so every metric is the same for these.
fn solvable_classic_boards(puzzle: &Puzzle) -> Option<Vec<TileBoard>> {
    is_classic_and_open(puzzle)
        .then(|| classic_boards(puzzle).into_iter().filter(TileBoard::is_even).collect())
}

/// Follows one blank through a tile board's moves, skipping those of other blanks.
fn name_pieces(mut puzzle: Puzzle, mut blank: Cell, moves: &[Direction]) -> Vec<Step> {
    let mut steps = Vec::with_capacity(moves.len());
    for &direction in moves {
        if let Some(step) = puzzle.entering(blank, direction) {
            puzzle.take(step);
            steps.push(step);
        }
        blank = blank.wrapping_add_signed(-puzzle.rules().grid.stride(direction));
    }
    steps
}
