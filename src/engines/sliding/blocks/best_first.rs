//! Best-first graph search. Lessons show its counts, so its tie-breaks may never change.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::moves::{Mover, Shift};
use super::store::{Position, Store};
use crate::engines::sliding::Stopped;
use crate::engines::sliding::grid::{Cell, Direction};
use crate::engines::sliding::puzzle::{Puzzle, Step};
use crate::model::budget::{Budget, Undecided};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Effort {
    /// Positions whose successors were listed.
    pub expanded: u64,
    /// Successors listed, repeats included.
    pub generated: u64,
}

/// The order in which a position's successors are listed.
#[derive(Clone, Copy)]
pub struct Order(pub [Direction; 4]);

impl Order {
    pub fn sort(self, anchors: &[Cell], shifts: &mut [Shift]) {
        let rank = |shift: &Shift| self.0.iter().position(|&way| way == shift.direction);
        shifts.sort_by_key(|shift| (rank(shift), anchors[shift.piece.0], shift.to));
    }
}

pub struct Outcome {
    /// The steps of each move, or `None` if no position that can be reached is a goal.
    pub moves: Option<Vec<Vec<Step>>>,
    pub effort: Effort,
    /// How many different positions were met.
    pub positions: u64,
}

/// A waiting position. The least is taken first: by priority, by estimate, then by arrival.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Waiting {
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
    order: Order,
    budget: &Budget,
) -> Result<Outcome, Stopped> {
    let mut at_least = 0;
    search(puzzle, estimate, greedy, order, budget, &mut at_least)
        .map_err(|why| Stopped { why, at_least })
}

fn search(
    puzzle: &Puzzle,
    estimate: &dyn Fn(&[Cell]) -> usize,
    greedy: bool,
    order: Order,
    budget: &Budget,
    highest: &mut usize,
) -> Result<Outcome, Undecided> {
    let rules = puzzle.rules();
    let extra = size_of::<(Position, u32)>() + size_of::<Waiting>();
    let mut store = Store::new(rules, puzzle.anchors(), extra, budget)?;
    let mut mover = Mover::new(rules);
    let (mut anchors, mut shifts) = (puzzle.anchors().to_vec(), Vec::new());
    let mut effort = Effort::default();
    let waiting = |position, depth, anchors: &[Cell], arrival| {
        let estimate = estimate(anchors) as u32;
        let priority = if greedy { estimate } else { depth + estimate };
        Reverse(Waiting { priority, estimate, arrival, position, depth })
    };
    // Each position's parent and depth on the best path to it so far.
    let mut best = vec![(Position::default(), 0)];
    let mut queue = BinaryHeap::from([waiting(Position::default(), 0, &anchors, 0)]);
    while let Some(Reverse(Waiting { priority, position, depth, .. })) = queue.pop() {
        if depth > best[position.index()].1 {
            continue;
        }
        if priority as usize > *highest {
            *highest = priority as usize;
            budget.announce(format!("depth {priority}"));
        }
        store.unpack(position, &mut anchors);
        if rules.is_goal(&anchors) {
            let parent = |&at: &Position| (at != Position::default()).then(|| best[at.index()].0);
            let mut path: Vec<_> = std::iter::successors(Some(position), parent).collect();
            path.reverse();
            let played = Some(retrace(puzzle, &path, &store, &mut mover));
            return Ok(Outcome { moves: played, effort, positions: store.len() as u64 });
        }
        mover.list(&anchors, &mut shifts);
        order.sort(&anchors, &mut shifts);
        effort.expanded += 1;
        for &shift in &shifts {
            budget.check()?;
            effort.generated += 1;
            let (next, is_new) = store.reach(&anchors, shift)?;
            if is_new {
                best.push((position, depth + 1));
            } else if !greedy && depth + 1 < best[next.index()].1 {
                best[next.index()] = (position, depth + 1);
            } else {
                continue;
            }
            queue.push(waiting(next, depth + 1, store.reached(), effort.generated));
        }
        budget.spend(shifts.len() as u64)?;
    }
    Ok(Outcome { moves: None, effort, positions: store.len() as u64 })
}

/// Plays a path with the real pieces, which the store does not tell apart within a family.
fn retrace(puzzle: &Puzzle, path: &[Position], store: &Store, mover: &mut Mover) -> Vec<Vec<Step>> {
    let mut anchors = puzzle.anchors().to_vec();
    let (mut wanted, mut shifts) = (anchors.clone(), Vec::new());
    let mut played = Vec::new();
    for &next in &path[1..] {
        store.unpack(next, &mut wanted);
        mover.list(&anchors, &mut shifts);
        let leads_on = |shift: &&Shift| {
            let wanted = &wanted[puzzle.rules().family(shift.piece).members.clone()];
            wanted.contains(&shift.to) && !wanted.contains(&anchors[shift.piece.0])
        };
        let &shift = shifts.iter().find(leads_on).expect("a position is one move from its parent");
        played.push(mover.steps(&anchors, shift));
        anchors[shift.piece.0] = shift.to;
    }
    played
}
