//! The textbook searches (breadth-first, A*, IDA* and greedy), for comparing their effort.
//! No tie-break here may ever change.

use super::blocks::{Move, MoveGenerator, MoveOrder, NodeCounts, best_first};
use super::grid::Cell;
use super::heuristics::Heuristic;
use super::puzzle::Puzzle;
use crate::model::{Budget, Decided};

#[derive(Clone, Copy, Debug)]
pub enum Method {
    BreadthFirst,
    AStar(Heuristic),
    IdaStar(Heuristic),
    Greedy(Heuristic),
}

/// The length of the solution that a method finds, and what it took.
type Effort = Decided<(usize, NodeCounts)>;

/// For a solvable puzzle.
pub fn run_textbook(puzzle: &Puzzle, method: Method, order: MoveOrder, budget: &Budget) -> Effort {
    let heuristic = match method {
        Method::IdaStar(heuristic) => return ida_star(puzzle, heuristic, order, budget),
        Method::AStar(heuristic) | Method::Greedy(heuristic) => Some(heuristic),
        Method::BreadthFirst => None,
    };
    let estimate = |anchors: &[Cell]| heuristic.map_or(0, |h| h.value(puzzle.rules(), anchors));
    let greedy = matches!(method, Method::Greedy(_));
    let outcome = best_first(puzzle, &estimate, greedy, order, budget).map_err(|it| it.why)?;
    Ok((outcome.moves.map_or(0, |moves| moves.len()), outcome.counts))
}

/// A position on the current path.
struct Frame {
    /// The moves not tried yet, the next one last.
    untried: Vec<Move>,
    /// The move that takes back the one that led here.
    undo: Option<Move>,
}

fn ida_star(puzzle: &Puzzle, heuristic: Heuristic, order: MoveOrder, budget: &Budget) -> Effort {
    let rules = puzzle.rules();
    let mut generator = MoveGenerator::new(rules);
    let mut anchors = puzzle.anchors().to_vec();
    let mut counts = NodeCounts::default();
    let mut limit = heuristic.value(rules, &anchors);
    loop {
        budget.announce(format!("depth {limit}"));
        let mut next_limit = usize::MAX;
        let mut path: Vec<Frame> = Vec::new();
        let mut undo: Option<Move> = None;
        loop {
            budget.spend(1)?;
            let cost = path.len() + heuristic.value(rules, &anchors);
            let mut untried = Vec::new();
            if cost > limit {
                next_limit = next_limit.min(cost);
            } else if rules.is_goal(&anchors) {
                return Ok((path.len(), counts));
            } else {
                counts.expanded += 1;
                generator.list(&anchors, &mut untried);
                untried.retain(|mv| undo.is_none_or(|it| (it.piece, it.to) != (mv.piece, mv.to)));
                order.sort(&anchors, &mut untried);
                untried.reverse();
            }
            path.push(Frame { untried, undo });
            while let Some(frame) = path.pop_if(|frame| frame.untried.is_empty()) {
                frame.undo.iter().for_each(|undo| anchors[undo.piece.0] = undo.to);
            }
            let Some(mv) = path.last_mut().and_then(|frame| frame.untried.pop()) else { break };
            counts.generated += 1;
            undo = Some(Move { to: std::mem::replace(&mut anchors[mv.piece.0], mv.to), ..mv });
        }
        limit = next_limit;
    }
}
