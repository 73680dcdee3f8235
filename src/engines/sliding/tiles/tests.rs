//! The tile searches against breadth-first search, and against each other.

use std::collections::VecDeque;

use rustc_hash::FxHashMap;

use super::additive::Additive;
use super::ida_star::Tree;
use super::linear_conflict::LinearConflict;
use super::*;
use crate::engines::sliding::pdb::Tier;
use crate::engines::sliding::pruner::Pruner;
use crate::engines::sliding::{Cell, Direction, Grid, Tables};
use crate::model::{Budget, Resources, Undecided};

fn solved(grid: Grid, blank: Cell) -> TileBoard {
    TileBoard::new(grid, &(0..grid.cells()).collect::<Vec<_>>(), blank)
}

fn wandered(grid: Grid, blank: Cell, moves: usize, rng: &mut fastrand::Rng) -> TileBoard {
    let mut board = solved(grid, blank);
    let mut before = blank;
    for _ in 0..moves {
        let onward = grid.neighbors(board.blank).filter(|&(_, from)| from != before);
        let (_, from) = rng.choice(onward.collect::<Vec<_>>()).unwrap();
        before = board.blank;
        board.slide(from);
    }
    board
}

fn solves(board: &TileBoard, moves: &[Direction]) -> bool {
    let mut board = board.clone();
    for way in moves {
        board.slide(board.grid.neighbor(board.blank, way.opposite()).unwrap());
    }
    board == solved(board.grid, board.blank)
}

/// Every solvable board, with its distance and its number of shortest solutions.
fn all_boards(grid: Grid, blank: Cell) -> Vec<(TileBoard, usize, u64)> {
    let mut known = FxHashMap::from_iter([(solved(grid, blank).homes, (0, 1))]);
    let mut queue = VecDeque::from([solved(grid, blank)]);
    let mut boards = Vec::new();
    while let Some(board) = queue.pop_front() {
        let (distance, paths) = known[&board.homes];
        for (_, from) in grid.neighbors(board.blank) {
            let mut next = board.clone();
            next.slide(from);
            let entry = known.entry(next.homes.clone()).or_insert_with(|| {
                queue.push_back(next);
                (distance + 1, 0)
            });
            entry.1 += if entry.0 > distance { paths } else { 0 };
        }
        boards.push((board, distance, paths));
    }
    boards
}

fn with_tables(grid: Grid, blank: Cell) -> Tables {
    let tables = Tables::default();
    tables.prepare(grid, blank, Tier::Small, &Budget::unlimited(2), &|_| ()).unwrap();
    tables
}

fn table_estimate(board: &TileBoard, tables: &Tables) -> u32 {
    let views = tables.heuristic(board.grid, board.blank_home()).views;
    let of_view = |view| Additive::<1>::new(board, view).estimate();
    views.chunks(1).map(of_view).max().unwrap()
}

#[test]
fn small_boards_agree_with_breadth_first_search() {
    let budget = Budget::unlimited(1);
    for (rows, cols, blank) in [(2, 3, 4), (3, 2, 0), (2, 4, 1), (3, 3, 5)] {
        let grid = Grid { rows, cols };
        let (boards, tables) = (all_boards(grid, blank), with_tables(grid, blank));
        let by_distance = boards.chunk_by(|a, b| a.1 == b.1).map(|layer| layer.len() as u64);
        assert_eq!(layers(grid, blank, &budget), Ok(by_distance.collect()));
        for (board, distance, _) in &boards {
            let estimate = LinearConflict::new(board).estimate() as usize;
            assert!(board.is_even() && estimate <= *distance, "{board:?}");
        }
        for (board, distance, count) in boards.iter().rev().step_by(boards.len() / 25) {
            // One table holds all the tiles of a board this small, so it is exact.
            assert_eq!(table_estimate(board, &tables) as usize, *distance);
            let moves = shortest(board, &Tables::default(), &budget).unwrap();
            assert!(moves.len() == *distance && solves(board, &moves), "{board:?}");
            assert_eq!(shortest(board, &tables, &budget), Ok(moves));
            assert_eq!(count_shortest(board, *distance, &tables, &budget), Ok(*count));
        }
    }
}

#[test]
fn tables_and_threads_never_change_the_solution() {
    let mut rng = fastrand::Rng::with_seed(2);
    // Too little memory for any table.
    let plain = Budget::new(Resources::new(0, 0));
    let cases = [(2, 5, [0, 9, 7]), (3, 4, [5, 6, 11]), (4, 4, [15, 3, 6]), (3, 5, [7, 7, 7])];
    for (rows, cols, blanks) in cases {
        let (grid, tables) = (Grid { rows, cols }, Tables::default());
        for blank in blanks {
            tables.prepare(grid, blank, Tier::Small, &Budget::unlimited(2), &|_| ()).unwrap();
            for moves in [1, 2, 9, 20, 27, 30] {
                let board = wandered(grid, blank, moves, &mut rng);
                let expected = shortest(&board, &Tables::default(), &plain).unwrap();
                assert!(solves(&board, &expected));
                assert!(table_estimate(&board, &tables) as usize <= expected.len(), "{board:?}");
                let count = count_shortest(&board, expected.len(), &Tables::default(), &plain);
                for budget in [1, 3].map(Budget::unlimited) {
                    let found = shortest(&board, &tables, &budget);
                    assert_eq!(found.as_ref(), Ok(&expected), "{board:?}");
                    assert_eq!(count_shortest(&board, expected.len(), &tables, &budget), count);
                }
            }
        }
    }
}

#[test]
fn updated_conflicts_equal_fresh_ones() {
    let mut rng = fastrand::Rng::with_seed(3);
    for grid in [Grid { rows: 4, cols: 5 }, Grid { rows: 2, cols: 70 }] {
        let (mut board, pruner) = (wandered(grid, 7, 3000, &mut rng), Pruner::reversals(grid));
        for _ in 0..500 {
            let &step = rng.choice(pruner.moves(pruner.start(board.blank))).unwrap();
            let before = LinearConflict::new(&board);
            let value = before.after(&board.homes, board.blank, before.estimate(), step);
            board.slide(usize::from(step.from));
            assert_eq!(value, LinearConflict::new(&board).estimate());
        }
    }
}

#[test]
fn the_pruner_keeps_one_shortest_path_to_each_near_position() {
    let pruner = Pruner::learn(Grid { rows: 4, cols: 4 }, 10);
    let mut lists = vec![pruner.start(0)];
    // The 15-puzzle's layers from a corner: OEIS A089473.
    for positions in [2, 4, 10, 24, 54, 107, 212, 446, 946, 1948] {
        lists = lists.iter().flat_map(|&list| pruner.moves(list)).map(|step| step.next).collect();
        assert_eq!(lists.len(), positions);
    }
}

#[test]
fn quick_solutions_solve_every_shape() {
    let (mut rng, budget) = (fastrand::Rng::with_seed(4), Budget::unlimited(1));
    for _ in 0..1500 {
        let grid = Grid { rows: rng.usize(2..9), cols: rng.usize(2..9) };
        let mut homes: Vec<Cell> = (0..grid.cells()).collect();
        rng.shuffle(&mut homes);
        let board = TileBoard::new(grid, &homes, rng.usize(..grid.cells()));
        let is_solved = || solves(&board, &quick_solution(&board, &budget).unwrap());
        assert!(!board.is_even() || is_solved(), "{board:?}");
    }
}

#[test]
fn a_stopped_search_gives_a_true_bound() {
    let board = wandered(Grid { rows: 6, cols: 6 }, 0, 200, &mut fastrand::Rng::with_seed(5));
    let budget = Budget::unlimited(1);
    budget.stop(Undecided::Time);
    let stopped = shortest(&board, &Tables::default(), &budget).unwrap_err();
    let at_least = LinearConflict::new(&board).estimate() as usize;
    assert_eq!((stopped.why, stopped.at_least), (Undecided::Time, at_least));
}
