//! Grading a new puzzle, and putting clues back until it is as easy as was asked.

use std::ops::RangeInclusive;

use super::deductions;
use super::puzzle::Puzzle;
use crate::engines::csp::path::{Step, difficulty, effort};
use crate::eval::{Cx, Result};
use crate::model::IntSet;

/// How many clues are put back singly because each takes the puzzle from too easy to too hard.
const MOST_JUMPS: usize = 3;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Grade {
    NotUnique,
    Exactly(i64),
    /// Grading stopped here, since the puzzle is too hard.
    AtLeast(i64),
}

impl Grade {
    /// How far it is outside a range, as far as is known.
    pub fn distance(self, wanted: &RangeInclusive<i64>) -> i64 {
        match self {
            Self::NotUnique => i64::MAX,
            Self::Exactly(grade) => (least(wanted) - grade).max(grade - wanted.end()).max(0),
            Self::AtLeast(grade) => i64::from(i32::MAX) + grade,
        }
    }
}

/// A grade of 0 is that of a grid with nothing left to do, which nobody means by "easy".
fn least(wanted: &RangeInclusive<i64>) -> i64 {
    (*wanted.start()).max(1).min(*wanted.end())
}

/// What `difficulty` answers, unless that is soon seen to be above `most`.
pub(super) fn grade(puzzle: &Puzzle, most: i64, cx: &Cx) -> Result<Grade> {
    if puzzle.first_two(&cx.budget)?.len() != 1 {
        return Ok(Grade::NotUnique);
    }
    let (mut so_far, mut bound) = (Vec::<Step>::new(), 0);
    let goes_on = |step: &Step| {
        // No later step can spread the effort over more variables than all.
        let all = puzzle.variables.visible().flat_map(super::variables::Array::variables);
        let narrowed =
            all.take_while(|_| so_far.is_empty()).map(|x| (x, IntSet::default())).collect();
        so_far.push(Step { narrowed, ..step.clone() });
        if effort(step) > 1 {
            bound = difficulty(&so_far);
        }
        bound <= most
    };
    Ok(match deductions::find(puzzle, goes_on, cx)? {
        None => Grade::NotUnique,
        Some(_) if bound > most => Grade::AtLeast(bound),
        Some(path) => Grade::Exactly(difficulty(&path.steps)),
    })
}

/// Some of the clues that could all be dropped, without which the grade is as `wanted`. It tries
/// them all first, and then looks for the point in their order where the puzzle gets too hard.
pub fn fit(
    mut drops: Vec<usize>,
    wanted: &RangeInclusive<i64>,
    mut grade: impl FnMut(&[usize]) -> Result<Grade>,
) -> Result<Option<Vec<usize>>> {
    // With fewer drops than `low` it is too easy, and with `high` or more too hard.
    let mut low = 0;
    for _ in 0..=MOST_JUMPS {
        let (mut high, mut step, mut found) = (drops.len() + 1, 1, None::<usize>);
        // One that suits is not kept while many more clues might still go.
        while low < high && found.is_none_or(|at| high - at > 1 + drops.len() / 8) {
            let at = high.saturating_sub(step).max(low.midpoint(high));
            match grade(&drops[..at])? {
                Grade::NotUnique => return Ok(None),
                Grade::Exactly(it) if it < least(wanted) => low = at + 1,
                Grade::Exactly(it) if it <= *wanted.end() => (found, low) = (Some(at), at + 1),
                _ => high = at,
            }
            step = (2 * step).max(drops.len() / 8);
        }
        if let Some(at) = found {
            return Ok(Some(drops[..at].to_vec()));
        }
        if high == 0 || high >= drops.len() {
            break;
        }
        drops.remove(high - 1);
    }
    Ok(None)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_clue_that_makes_the_puzzle_far_too_hard_is_put_back() {
        let grade = |drops: &[usize]| {
            Ok(Grade::Exactly(drops.len() as i64 + 100 * i64::from(drops.contains(&3))))
        };
        let found = fit((0..40).collect(), &(30..=32), grade).ok().flatten().unwrap();
        assert!((30..=32).contains(&found.len()) && !found.contains(&3));
        assert_eq!(fit((0..40).collect(), &(60..=70), grade).ok(), Some(None));
        assert_eq!(fit(Vec::new(), &(0..=0), grade).ok(), Some(Some(Vec::new())));
    }

    #[test]
    fn a_grid_with_nothing_left_to_do_is_not_easy() {
        let grade = |drops: &[usize]| Ok(Grade::Exactly(20 * i64::from(!drops.is_empty())));
        assert_eq!(fit((0..40).collect(), &(0..=19), grade).ok(), Some(None));
    }
}
