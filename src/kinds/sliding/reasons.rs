//! Why a puzzle can or cannot be solved, and what an unfinished search has shown, in words.

use super::picture::{called, place};
use super::puzzle::Sliding;
use crate::engines::sliding::{self as engine, Grid, Puzzle, Stopped, Tables, Verdict};
use crate::eval::value::Cx;
use crate::model::budget::{Budget, Undecided};
use crate::outcome::Diagnostic;
use crate::outcome::wording::{count, grouped};

/// "Solvable: ..." or "Not solvable: ...".
pub fn sentence(sliding: &Sliding, verdict: Verdict, cx: &Cx) -> String {
    let lead = if verdict.is_solvable() { "Solvable" } else { "Not solvable" };
    format!("{lead}: {}.", reason(sliding, verdict, cx))
}

/// Completes "`distance` is none because ...".
pub fn unsolvable(sliding: &Sliding, verdict: Verdict, cx: &Cx) -> String {
    format!("the board is unsolvable: {}", reason(sliding, verdict, cx))
}

fn reason(sliding: &Sliding, verdict: Verdict, cx: &Cx) -> String {
    let named = |piece| called(sliding.legend.name(piece), cx);
    match verdict {
        Verdict::AlreadySolved => "the start is the goal".to_owned(),
        Verdict::Parity { inversions, blank_rows } => {
            let counted = count(grouped(inversions as u64), "inversion");
            let (facts, total) = match blank_rows {
                None => (format!("the tiles have {counted}"), "That number"),
                Some(0) => (format!("the tiles have {counted}, and the blank is in its goal row"), "The total"),
                Some(rows) => {
                    let rows = count(rows, "row");
                    (format!("the tiles have {counted}, and the blank is {rows} from its goal row"), "The total")
                }
            };
            if verdict.is_solvable() {
                format!("{facts}. {total} is even, as at the goal, and every such board can be solved")
            } else {
                format!("{facts}. {total} is odd, and stays odd with every move, but at the goal it is 0")
            }
        }
        Verdict::AlikeTiles => "the goal does not tell two of the tiles apart, so parity is no obstacle".to_owned(),
        Verdict::SpareBlank => "with more than one blank, the tiles can be put in any order".to_owned(),
        Verdict::Found => "a search found a solution".to_owned(),
        Verdict::NoLegalMove => "no piece can move".to_owned(),
        Verdict::OddExchange => {
            "with the blank in place, the goal is an odd number of swaps away, and moves can only make an even number".to_owned()
        }
        Verdict::OutOfReach(piece, anchor) => {
            let target = cx.print(&place(sliding.puzzle.rules().grid, anchor));
            format!("{} could not get to {target} even if no other piece were in the way", named(piece))
        }
        Verdict::CannotPass(one, other) => {
            format!("{} and {} would have to pass each other in one line", named(one), named(other))
        }
        Verdict::Exhausted(positions) => {
            format!("the goal is not among the {} that can be reached", count(grouped(positions), "position"))
        }
    }
}

/// The bounds that are known when a search for a shortest solution ends early.
pub fn undecided(
    puzzle: &Puzzle,
    Stopped { why, at_least }: Stopped,
    tables: &Tables,
) -> Diagnostic {
    /// The budget is spent, so the upper bound is found only where that takes no time to speak of.
    const INSTANT_CELLS: usize = 900;
    let mut diagnostic = Diagnostic::from(why);
    if why == Undecided::Interrupted {
        return diagnostic;
    }
    let rules = puzzle.rules();
    let quick = (rules.is_open() && rules.grid.cells() <= INSTANT_CELLS)
        .then(|| engine::quick_solution(puzzle, &Budget::unlimited(1)));
    let at_least = grouped(at_least.max(usize::from(!puzzle.is_solved())) as u64);
    diagnostic = diagnostic.note(match quick {
        Some(Ok(Ok(steps))) => format!(
            "The distance is at least {at_least} and at most {}.",
            grouped(steps.len() as u64)
        ),
        _ => format!("Any solution has at least {}.", count(at_least, "move")),
    });
    if rules.only_tiles() {
        diagnostic = diagnostic
            .note("`quick_solution` is far faster, though its solution is not a shortest one.");
    }
    if let &[blank] = rules.goal_blanks.as_slice()
        && engine::is_classic_and_open(puzzle)
        && tables.lacks_large(rules.grid, blank)
    {
        let (Grid { rows, cols }, (row, col)) = (rules.grid, rules.grid.row_col(blank));
        let in_corner = rules.grid.neighbors(blank).count() == 2;
        let option =
            if in_corner { String::new() } else { format!(" --blank {},{}", row + 1, col + 1) };
        diagnostic = diagnostic
            .note(format!("The search is faster after `puz tables build {rows}x{cols}{option}`."));
    }
    diagnostic
}
