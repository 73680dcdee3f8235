//! A* (Hart, Nilsson and Raphael, 1968) and greedy best-first search. `search(...)` shows their
//! counts, so the tie-breaks may never change.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::moves::{Move, MoveGenerator};
use super::store::{Position, Store};
use crate::engines::sliding::Stopped;
use crate::engines::sliding::grid::{Cell, Direction};
use crate::engines::sliding::puzzle::{Puzzle, Step};
use crate::model::Budget;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct NodeCounts {
    /// Positions whose successors were listed.
    pub expanded: u64,
    /// Successors listed, repeats included.
    pub generated: u64,
}

/// The order in which a position's successors are listed.
#[derive(Clone, Copy)]
pub struct MoveOrder(pub [Direction; 4]);

impl MoveOrder {
    pub fn sort(self, anchors: &[Cell], moves: &mut [Move]) {
        let rank = |mv: &Move| self.0.iter().position(|&way| way == mv.direction);
        moves.sort_by_key(|mv| (rank(mv), anchors[mv.piece.0], mv.to));
    }
}

pub struct Outcome {
    /// The steps of each move, or `None` if no position that can be reached is a goal.
    pub moves: Option<Vec<Vec<Step>>>,
    pub counts: NodeCounts,
    /// How many different positions were met.
    pub positions: u64,
}

/// A waiting position. The least is taken first: by priority, by estimate, then by arrival.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct OpenNode {
    priority: u32,
    estimate: u32,
    arrival: u64,
    position: Position,
    depth: u32,
}

/// A*, or with `greedy` a search by the estimate alone that never queues a position twice.
pub fn best_first(
    puzzle: &Puzzle,
    estimate: &dyn Fn(&[Cell]) -> usize,
    greedy: bool,
    order: MoveOrder,
    budget: &Budget,
) -> Result<Outcome, Stopped> {
    let rules = puzzle.rules();
    let extra = size_of::<(Position, u32)>() + size_of::<OpenNode>();
    let mut store = Store::new(puzzle, extra, budget)?;
    let mut at_least = 0;
    let mut generator = MoveGenerator::new(rules);
    let (mut anchors, mut moves) = (puzzle.anchors().to_vec(), Vec::new());
    let mut counts = NodeCounts::default();
    let waiting = |position, depth, anchors: &[Cell], arrival| {
        let estimate = estimate(anchors) as u32;
        let priority = if greedy { estimate } else { depth + estimate };
        Reverse(OpenNode { priority, estimate, arrival, position, depth })
    };
    // Each position's parent and depth on the best path to it so far.
    let mut best = vec![(Position::default(), 0)];
    let mut queue = BinaryHeap::from([waiting(Position::default(), 0, &anchors, 0)]);
    while let Some(Reverse(OpenNode { priority, position, depth, .. })) = queue.pop() {
        if depth > best[position.index()].1 {
            continue;
        }
        if priority as usize > at_least {
            at_least = priority as usize;
            budget.announce(format!("depth {priority}"));
        }
        let stopped = |why| Stopped { why, at_least };
        store.unpack(position, &mut anchors);
        if rules.is_goal(&anchors) {
            let parent = |&at: &Position| (at != Position::default()).then(|| best[at.index()].0);
            let mut path: Vec<_> = std::iter::successors(Some(position), parent).collect();
            path.reverse();
            let played = Some(retrace(puzzle, &path, &store));
            return Ok(Outcome { moves: played, counts, positions: store.len() as u64 });
        }
        generator.list(&anchors, &mut moves);
        order.sort(&anchors, &mut moves);
        counts.expanded += 1;
        for &mv in &moves {
            budget.check().map_err(stopped)?;
            counts.generated += 1;
            let (next, is_new) = store.reach(&anchors, mv).map_err(stopped)?;
            if is_new {
                best.push((position, depth + 1));
            } else if !greedy && depth + 1 < best[next.index()].1 {
                best[next.index()] = (position, depth + 1);
            } else {
                continue;
            }
            queue.push(waiting(next, depth + 1, store.reached(), counts.generated));
        }
        budget.spend(moves.len() as u64).map_err(stopped)?;
    }
    Ok(Outcome { moves: None, counts, positions: store.len() as u64 })
}

/// Plays a path with the real pieces, which the store does not tell apart within a class.
fn retrace(puzzle: &Puzzle, path: &[Position], store: &Store) -> Vec<Vec<Step>> {
    let mut generator = MoveGenerator::new(puzzle.rules());
    let mut anchors = puzzle.anchors().to_vec();
    let (mut wanted, mut moves) = (anchors.clone(), Vec::new());
    let mut played = Vec::new();
    for &next in &path[1..] {
        store.unpack(next, &mut wanted);
        generator.list(&anchors, &mut moves);
        let leads_on = |mv: &&Move| {
            let wanted = &wanted[puzzle.rules().class(mv.piece).members.clone()];
            wanted.contains(&mv.to) && !wanted.contains(&anchors[mv.piece.0])
        };
        let &mv = moves.iter().find(leads_on).expect("a position is one move from its parent");
        played.push(generator.steps(&anchors, mv));
        anchors[mv.piece.0] = mv.to;
    }
    played
}
