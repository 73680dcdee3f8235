//! Pictures of a solving path: the puzzle after each step, with what it finds and its reasons marked.

use super::puzzle::{Path, Puzzle};
use super::scene::{Scene, given_numbers};
use super::sentences::reason_name;
use super::show;
use crate::engines::csp::path::{Step, Technique};
use crate::eval::Cx;
use crate::kinds::draw::{Knowledge, State};
use crate::model::VarId;
use crate::outcome::constraints::Shown;
use crate::outcome::drawing::{Drawing, Figure, Highlight, Mark, Style};

/// The most variables in all frames together: where they are drawn, and where each frame is a picture of its own.
const MOST_DRAWN: usize = 400_000;
const MOST_PLAIN: usize = 10_000;
/// A reason about more variables than this is marked only where the step passes through it.
const MOST_MARKED: usize = 32;

fn highlights(puzzle: &Puzzle, step: &Step) -> Vec<(VarId, Highlight)> {
    let reasons = step.because.iter().filter_map(|&at| puzzle.constraints.all.get(at));
    let scopes: Vec<_> =
        puzzle.as_written(|model| reasons.map(|it| model.terms.scope(it.term)).collect());
    let mut read: Vec<VarId> =
        scopes.into_iter().filter(|it| it.len() <= MOST_MARKED).flatten().collect();
    read.extend(step.involved.iter().filter(|_| step.technique == Technique::Lookahead));
    read.retain(|x| step.narrowed.iter().all(|it| it.0 != *x));
    read.sort_unstable();
    read.dedup();
    let found = step.narrowed.iter().map(|it| (it.0, Highlight::Strong));
    read.into_iter().map(|x| (x, Highlight::Soft)).chain(found).collect()
}

/// A clue is where its name says, as with "3 at (2, 5)".
fn mark_clues(drawing: &mut Drawing, name: &str) {
    let place = |text: &str| {
        let (row, col) = text.split_once(')')?.0.split_once(", ")?;
        Some((2 * i32::from(row.parse::<i16>().ok()?), 2 * i32::from(col.parse::<i16>().ok()?)))
    };
    let [first, last] = drawing.extent;
    let is_inside =
        |it: &(i32, i32)| (first.0..last.0).contains(&it.0) && (first.1..last.1).contains(&it.1);
    for point in name.split('(').skip(1).filter_map(place).filter(is_inside) {
        if !drawing
            .marks
            .iter()
            .any(|it| matches!(it.figure, Figure::Highlight(_)) && it.points == [point])
        {
            let (figure, style) = (Figure::Highlight(Highlight::Soft), Style::default());
            drawing.marks.push(Mark { figure, style, points: vec![point], is_solved: false });
        }
    }
}

/// The start, and then the puzzle after each step, as far as there is room.
pub fn frames(puzzle: &Puzzle, path: &Path, cx: &Cx) -> Vec<Shown> {
    let (givens, mut domains) = (&given_numbers(puzzle), path.start.clone());
    Scene::with(
        puzzle,
        true,
        |array| !array.hidden,
        cx,
        |scene| {
            let show = |domains: &[_], highlights: &[_]| {
                show::one(
                    puzzle,
                    scene,
                    &State { knowledge: Knowledge::Partial(domains), givens, highlights },
                    cx,
                )
            };
            let mut frames = vec![show(&domains, &[])];
            let plain: usize = frames[0].declared.iter().map(|it| it.cells.len()).sum();
            let room = (MOST_DRAWN / domains.len().max(1)).min(MOST_PLAIN / plain.max(1)).max(1);
            for step in path.steps.iter().take(room) {
                for (x, left) in &step.narrowed {
                    domains[x.index()].clone_from(left);
                }
                let mut frame = show(&domains, &highlights(puzzle, step));
                if let Some(drawing) = &mut frame.drawing {
                    step.because
                        .iter()
                        .for_each(|&at| mark_clues(drawing, reason_name(puzzle, at, cx)));
                }
                frames.push(frame);
            }
            frames
        },
    )
}
