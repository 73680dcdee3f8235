//! A solution of any solvable board, as a person finds one: finish the top row or the left column,
//! whichever is shorter, and go on with the rest (Parberry, 1995).

use std::collections::VecDeque;

use rustc_hash::FxHashMap;

use super::board::TileBoard;
use crate::engines::sliding::grid::{Cell, Direction, Grid};
use crate::engines::sliding::stopped::Result;
use crate::model::Budget;

pub fn quick_solution(board: &TileBoard, budget: &Budget) -> Result<Vec<Direction>> {
    let grid = board.grid;
    // Solve for the goal with its blank walked to the last cell, and then walk it back.
    let mut wanted: Vec<Cell> = (0..grid.cells()).collect();
    let mut detour = vec![board.blank_home()];
    for way in [Direction::Down, Direction::Right] {
        while let Some(next) = grid.neighbor(detour[detour.len() - 1], way) {
            wanted.swap(detour[detour.len() - 1], next);
            detour.push(next);
        }
    }
    let mut places = vec![0; grid.cells()];
    board.tiles().for_each(|(cell, home)| places[home] = cell);
    let (locked, came_from) = (vec![false; grid.cells()], vec![None; grid.cells()]);
    let (board, moves) = (board.clone(), Vec::new());
    let mut solver = Solver { grid, board, places, wanted, locked, moves, came_from, budget };
    let mut memory = budget.reserve(0)?;
    let (mut top, mut left) = (0, 0);
    while grid.rows - top > 2 || grid.cols - left > 2 {
        let before = solver.moves.len();
        let is_row = grid.rows - top >= grid.cols - left;
        let at = |depth, along| {
            let (down, across) = if is_row { (depth, along) } else { (along, depth) };
            grid.cell(top + down, left + across)
        };
        solver.finish_line((grid.rows - top).min(grid.cols - left), at)?;
        *(if is_row { &mut top } else { &mut left }) += 1;
        memory.grow(2 * solver.moves.len().saturating_sub(before))?;
    }
    let at = |(row, col)| grid.cell(top + row, left + col);
    let corner = [(0, 0), (0, 1), (1, 0), (1, 1)].map(at);
    solver.arrange(&corner, [corner[0], corner[1], corner[2]]);
    detour.iter().rev().skip(1).for_each(|&cell| solver.slide(cell));
    Ok(solver.moves)
}

struct Solver<'a> {
    grid: Grid,
    board: TileBoard,
    /// Where each tile stands, by its home.
    places: Vec<Cell>,
    /// The tile to bring to each cell.
    wanted: Vec<Cell>,
    locked: Vec<bool>,
    moves: Vec<Direction>,
    /// For the blank's route-finding: the cell before each one, if it has been reached.
    came_from: Vec<Option<Cell>>,
    budget: &'a Budget,
}

impl Solver<'_> {
    fn slide(&mut self, from: Cell) {
        self.places[self.board.home(from)] = self.board.blank;
        let direction = self.board.slide(from);
        if self.moves.pop_if(|last| *last == direction.opposite()).is_none() {
            self.moves.push(direction);
        }
    }

    /// Fills and locks the outer line of what is left, which is at least three lines deep.
    fn finish_line(&mut self, length: usize, at: impl Fn(usize, usize) -> Cell) -> Result<()> {
        for cell in (0..length - 2).map(|along| at(0, along)) {
            self.budget.check()?;
            self.bring(self.wanted[cell], &[cell]);
            self.locked[cell] = true;
        }
        // The last two cannot go in one by one: gather them in a window of six cells and search.
        let window = [2, 1, 0].map(|depth| [at(depth, length - 1), at(depth, length - 2)]);
        let ends @ [corner, beside] = window[2];
        if ends.iter().any(|&cell| self.board.home(cell) != self.wanted[cell]) {
            let window = window.as_flattened();
            self.bring(self.wanted[beside], &[corner]);
            self.locked[corner] = true;
            self.bring(self.wanted[corner], window);
            self.route_blank(window, self.places[self.wanted[corner]]);
            self.arrange(window, ends);
        }
        self.locked[corner] = true;
        self.locked[beside] = true;
        Ok(())
    }

    /// Moves a tile towards the first of these cells until it is on any of them.
    fn bring(&mut self, tile: Cell, cells: &[Cell]) {
        let grid = self.grid;
        while !cells.contains(&self.places[tile]) {
            let place = self.places[tile];
            let nearer = grid.neighbors(place).map(|(_, next)| next).filter(|&next| {
                !self.locked[next] && grid.distance(next, cells[0]) < grid.distance(place, cells[0])
            });
            // The step nearest to the blank makes a staircase: three moves a cell, not five.
            let next = nearer.min_by_key(|&next| grid.distance(next, self.board.blank));
            let next = next.expect("locked cells never surround a tile");
            self.route_blank(&[next], place);
            self.slide(place);
        }
    }

    /// Takes the blank to any of these cells, around locked cells and one more.
    fn route_blank(&mut self, cells: &[Cell], avoid: Cell) {
        let grid = self.grid;
        // Straight while it is far off, which keeps the search below small.
        while grid.distance(self.board.blank, cells[0]) > 4 {
            let far = grid.distance(self.board.blank, cells[0]);
            let open = |&next: &Cell| !self.locked[next] && next != avoid;
            let steps = grid.neighbors(self.board.blank).map(|(_, next)| next);
            let nearer = steps.filter(open).find(|&next| grid.distance(next, cells[0]) < far);
            let Some(next) = nearer else { break };
            self.slide(next);
        }
        let start = self.board.blank;
        let mut reached = vec![start];
        self.came_from[start] = Some(start);
        let mut head = 0;
        while !cells.contains(&reached[head]) {
            for (_, next) in grid.neighbors(reached[head]) {
                if !self.locked[next] && next != avoid && self.came_from[next].is_none() {
                    self.came_from[next] = Some(reached[head]);
                    reached.push(next);
                }
            }
            head += 1;
        }
        let back = std::iter::successors(Some(reached[head]), |&cell| self.came_from[cell]);
        let path: Vec<Cell> = back.take_while(|&cell| cell != start).collect();
        for cell in reached {
            self.came_from[cell] = None;
        }
        path.into_iter().rev().for_each(|cell| self.slide(cell));
    }

    /// Fills some cells of a window, which holds their tiles and the blank, in the fewest moves.
    fn arrange<const N: usize>(&mut self, window: &[Cell], cells: [Cell; N]) {
        let start = (self.board.blank, cells.map(|cell| self.places[self.wanted[cell]]));
        let mut paths = FxHashMap::from_iter([(start, Vec::new())]);
        let mut queue = VecDeque::from([start]);
        while let Some(state @ (blank, tiles)) = queue.pop_front() {
            let path = paths[&state].clone();
            if tiles == cells {
                return path.into_iter().for_each(|cell| self.slide(cell));
            }
            for (_, from) in self.grid.neighbors(blank).filter(|(_, from)| window.contains(from)) {
                let next = (from, tiles.map(|tile| if tile == from { blank } else { tile }));
                paths.entry(next).or_insert_with(|| {
                    queue.push_back(next);
                    [path.as_slice(), &[from]].concat()
                });
            }
        }
        unreachable!("the board is solvable");
    }
}
