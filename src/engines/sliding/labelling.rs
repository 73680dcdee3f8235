//! Recasts a puzzle of single tiles as a classic board, by giving everything a home of its own.

use super::grid::Cell;
use super::puzzle::{Puzzle, Step};
use super::tiles::TileBoard;

/// Are there one blank and no two tiles alike?
pub fn is_classic(puzzle: &Puzzle) -> bool {
    let rules = puzzle.rules();
    let are_distinct = || rules.classes.iter().all(|class| class.members.len() == 1);
    rules.only_tiles() && puzzle.blanks().len() == 1 && are_distinct()
}

/// Every goal of a classic puzzle: two if the blank and one tile may end either way round.
pub fn classic_boards(puzzle: &Puzzle) -> Vec<TileBoard> {
    let rules = puzzle.rules();
    let board = label(puzzle);
    let loose = rules.classes.iter().find(|class| class.targets.is_empty());
    let other = loose.filter(|_| rules.goal_blanks.is_empty()).map(|class| {
        let mut other = board.clone();
        other.homes.swap(board.blank, puzzle.anchors()[class.members.start]);
        other
    });
    std::iter::once(board).chain(other).collect()
}

/// A solvable board for an open puzzle that has a blank, if there is one, and a step to take first.
/// Spare blanks become tiles, whose moves are no moves.
pub fn solvable_board(puzzle: &Puzzle) -> Option<(Option<Step>, TileBoard)> {
    if is_classic(puzzle) {
        return Some((None, classic_boards(puzzle).into_iter().find(TileBoard::is_even)?));
    }
    let mut board = label(puzzle);
    if board.is_even() {
        return Some((None, board));
    }
    // Any exchange that leaves the blank where it is corrects the parity.
    let spares = &puzzle.blanks()[1..];
    let alike = puzzle.rules().classes.iter().map(|class| &puzzle.anchors()[class.members.clone()]);
    if let Some(&[a, b, ..]) = alike.chain([spares]).find(|cells| cells.len() > 1) {
        board.homes.swap(a, b);
        return Some((None, board));
    }
    let mut beside = board.grid.neighbors(spares[0]);
    let (step, from) =
        beside.find_map(|(way, from)| Some((puzzle.entering(spares[0], way.opposite())?, from)))?;
    board.homes.swap(spares[0], from);
    Some((Some(step), board))
}

/// One way to meet the goal. Walls stay put, and the first blank is the board's blank.
fn label(puzzle: &Puzzle) -> TileBoard {
    let rules = puzzle.rules();
    let cells = rules.grid.cells();
    let mut homes: Vec<Option<Cell>> = vec![None; cells];
    let mut claimed = vec![false; cells];
    let classes = rules.classes.iter().map(|f| (&puzzle.anchors()[f.members.clone()], &f.targets));
    let others = [(puzzle.blanks(), &rules.goal_blanks), (&rules.walls, &rules.walls)];
    for (&place, &target) in classes.chain(others).flat_map(|(from, to)| from.iter().zip(to)) {
        homes[place] = Some(target);
        claimed[target] = true;
    }
    let mut unclaimed = (0..cells).filter(|&cell| !claimed[cell]);
    let homes: Vec<Cell> =
        homes.into_iter().filter_map(|home| home.or_else(|| unclaimed.next())).collect();
    TileBoard::new(rules.grid, &homes, homes[puzzle.blanks()[0]])
}
