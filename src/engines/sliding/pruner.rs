//! Finite-state-machine pruning, which offers a depth-first search only the moves worth trying.
//!
//! A run of moves is redundant if a shorter run, or one as long and earlier in dictionary order,
//! has the same effect from the same cell (Taylor and Korf, 1993). The first shortest solution
//! holds no redundant run, so pruning never changes which solution is found.

use rustc_hash::FxHashSet;

use crate::engines::sliding::grid::{Cell, Direction, Grid};

/// The moves on offer in one state of the automaton: the first one's index, and 3 bits of length.
#[derive(Clone, Copy, Default)]
pub struct MoveList(u32);

impl MoveList {
    fn first(self) -> usize {
        (self.0 >> 3) as usize
    }

    pub fn len(self) -> usize {
        (self.0 & 7) as usize
    }
}

#[derive(Clone, Copy, Default)]
#[repr(align(8))]
pub struct Move {
    pub next: MoveList,
    /// The cell of the tile that slides.
    pub from: u16,
    pub direction: Direction,
}

pub struct Pruner {
    moves: Vec<Move>,
    starts: Vec<MoveList>,
}

/// A state's blank cell, and the state after each move that it allows.
type State = (Cell, [Option<u32>; 4]);

impl Pruner {
    /// Forbids only taking a move back, and so keeps every shortest solution.
    pub fn reversals(grid: Grid) -> Self {
        let after = |cell: Cell, way: Direction| grid.cells() + 4 * cell + way as usize;
        let state = |cell, last: Option<Direction>| {
            let next = Direction::ALL.map(|way| {
                let from = grid.neighbor(cell, way.opposite())?;
                (last != Some(way.opposite())).then(|| after(from, way) as u32)
            });
            (cell, next)
        };
        let starts = (0..grid.cells()).map(|cell| state(cell, None));
        let after_moves = |cell| Direction::ALL.map(|way| state(cell, Some(way)));
        let states = starts.chain((0..grid.cells()).flat_map(after_moves));
        Self::from_states(grid, &states.collect::<Vec<_>>())
    }

    /// Forbids every redundant run of up to `length` moves, on a board of at most 25 cells.
    pub fn learn(grid: Grid, length: usize) -> Self {
        let runs = explore(grid, length);
        // As in Aho and Corasick's matcher, a state is the longest suffix that could still matter.
        let mut state_of = Vec::with_capacity(runs.len());
        let mut kept = Vec::new();
        for run in &runs {
            let state = if run.matters { kept.len() as u32 } else { state_of[run.suffix as usize] };
            state_of.push(state);
            kept.extend(run.matters.then_some(run));
        }
        let target = |next: Option<u32>| Some(state_of[next? as usize]);
        let state = |run: &&Run| (usize::from(run.blank), run.next.map(target));
        Self::from_states(grid, &kept.iter().map(state).collect::<Vec<_>>())
    }

    /// The first states are those of each cell before any move.
    fn from_states(grid: Grid, states: &[State]) -> Self {
        let mut first = 0;
        let mut lists: Vec<MoveList> = Vec::with_capacity(states.len());
        for count in states.iter().map(|(_, next)| next.iter().flatten().count() as u32) {
            lists.push(MoveList(first << 3 | count));
            first += count;
        }
        let offers = states.iter().flat_map(|(_, next)| Direction::ALL.into_iter().zip(next));
        let moves = offers.filter_map(|(direction, &next)| {
            let next = next? as usize;
            Some(Move { next: lists[next], from: states[next].0 as u16, direction })
        });
        let moves = moves.chain([Move::default(); 4]).collect();
        lists.truncate(grid.cells());
        Self { moves, starts: lists }
    }

    pub fn start(&self, blank: Cell) -> MoveList {
        self.starts[blank]
    }

    #[inline]
    pub fn moves(&self, list: MoveList) -> &[Move] {
        &self.moves[list.first()..][..list.len()]
    }

    /// A list's moves, and then whatever follows them.
    #[inline]
    pub fn four_from(&self, list: MoveList) -> [Move; 4] {
        let moves = &self.moves[list.first()..][..4];
        std::array::from_fn(|index| moves[index])
    }
}

/// A run of moves that holds no redundant one.
#[derive(Default)]
struct Run {
    blank: u8,
    parent: u32,
    /// This run without its first move.
    suffix: u32,
    /// This run and one more move.
    next: [Option<u32>; 4],
    /// It is empty, or the beginning of a redundant run.
    matters: bool,
}

/// Every run up to a length from every cell, shortest first and then in dictionary order.
fn explore(grid: Grid, length: usize) -> Vec<Run> {
    // Five bits a cell name the cell that its tile began on; the blank's are 0.
    let solved =
        |blank| (0..grid.cells()).filter(|&c| c != blank).map(|c| (c as u128 + 1) << (5 * c)).sum();
    let mut layer: Vec<(u8, u128)> =
        (0..grid.cells()).map(|cell| (cell as u8, solved(cell))).collect();
    let empty =
        |at| Run { blank: at as u8, parent: at, suffix: at, next: [None; 4], matters: true };
    let mut runs: Vec<Run> = (0..grid.cells() as u32).map(empty).collect();
    // The tile that is missing from a board tells which cell the blank started from.
    let mut seen: FxHashSet<u128> = layer.iter().map(|&(_, board)| board).collect();
    for depth in 0..length {
        let first = runs.len() - layer.len();
        for (index, (blank, board)) in (first..).zip(std::mem::take(&mut layer)) {
            let blank = usize::from(blank);
            for way in Direction::ALL {
                let Some(from) = grid.neighbor(blank, way.opposite()) else { continue };
                let shorter = runs[runs[index].suffix as usize].next[way as usize];
                let suffix = if depth == 0 { Some(from as u32) } else { shorter };
                let Some(suffix) = suffix else { continue };
                let tile = board >> (5 * from) & 31;
                let board = board ^ tile << (5 * from) ^ tile << (5 * blank);
                if seen.insert(board) {
                    runs[index].next[way as usize] = Some(runs.len() as u32);
                    let parent = index as u32;
                    runs.push(Run { blank: from as u8, parent, suffix, ..Run::default() });
                    layer.push((from as u8, board));
                } else {
                    let mut prefix = index;
                    while !std::mem::replace(&mut runs[prefix].matters, true) {
                        prefix = runs[prefix].parent as usize;
                    }
                }
            }
        }
    }
    runs
}
