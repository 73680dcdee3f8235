//! Puzzles several to a page, with their solutions at the back.

use super::layout::Paper;
use super::typeset::Style;
use crate::outcome::constraints::Subject;
use crate::outcome::{Exhibit, PuzzleOutcome};
use crate::report::svg::{self, Picture};

/// What [`Paper::pictures`] leaves between pictures, and at the top of a page for a heading.
const GAP: i32 = 24;
const ROOM: i32 = Paper::HEIGHT - 120;
/// The ways to divide a page into columns and rows, from the finest.
const DIVISIONS: [(i32, i32); 5] = [(3, 4), (2, 3), (2, 2), (1, 2), (1, 1)];
/// In hundredths: how far a picture may shrink before it gets more room, and how far it may grow.
const PUZZLE_SCALES: (i32, i32) = (55, 170);
const SOLUTION_SCALES: (i32, i32) = (33, 80);
const MOST_LINES: usize = 12;

pub struct Entry {
    title: String,
    paragraphs: Vec<String>,
    puzzle: Picture,
    solution: Picture,
    /// What is wrong with its solution.
    warning: Option<&'static str>,
}

impl Entry {
    /// `None` unless the puzzle has a picture and a key. One that makes puzzles is not one itself.
    pub fn of(puzzle: &PuzzleOutcome, fallback_title: &str) -> Option<Self> {
        let [set_up, key] = &puzzle.exhibits[..] else { return None };
        let (set_up, key) = (set_up.assignments()?, key.assignments()?);
        let (Subject::SetUp, Subject::Key(count)) = (set_up.subject, key.subject) else {
            return None;
        };
        let mut answers = puzzle.results.iter().flat_map(|result| &result.exhibits);
        if count != Ok(1) && answers.any(|it| matches!(it, Exhibit::Diagram(..))) {
            return None;
        }
        Some(Self {
            title: puzzle.name.as_deref().unwrap_or(fallback_title).to_owned(),
            paragraphs: puzzle.introduction().map(str::to_owned).collect(),
            puzzle: svg::grid::assignments(set_up),
            solution: Picture::flow(key.shown.iter().map(svg::grid::assignment), GAP, i32::MAX),
            warning: match count {
                Ok(1) => None,
                Ok(0) => Some("This puzzle has no solution."),
                Ok(_) => Some("This puzzle has more than one solution."),
                Err(_) => Some("It is not known whether this puzzle has just one solution."),
            },
        })
    }
}

pub fn paper(title: &str, entries: Vec<Entry>, per_page: i32, with_solutions: bool) -> Paper {
    let (mut puzzles, mut solutions) = (Vec::new(), Vec::new());
    for (entry, number) in entries.into_iter().zip(1..) {
        let heading = format!("{number}. {}", entry.title);
        let mut above = vec![(Style::Strong, heading.as_str())];
        above.extend(entry.warning.map(|warning| (Style::Body, warning)));
        solutions.push(panel(&above, entry.solution, i32::MAX, SOLUTION_SCALES));
        above.extend(entry.paragraphs.iter().map(|text| (Style::Note, text.as_str())));
        puzzles.push(panel(&above, entry.puzzle, per_page, PUZZLE_SCALES));
    }
    let mut paper = Paper::default();
    paper.text(Style::Title, title);
    paper.pictures(puzzles);
    if with_solutions {
        paper.page_break();
        paper.text(Style::Title, "Solutions");
        paper.pictures(solutions);
    }
    paper
}

/// A picture under some text, in the smallest part of a page in which both can be read.
fn panel(above: &[(Style, &str)], picture: Picture, per_page: i32, scales: (i32, i32)) -> Picture {
    let headed = |(cols, rows): (i32, i32)| {
        let (width, height) = ((Paper::WIDTH - (cols - 1) * GAP) / cols, ROOM / rows);
        let wrapped = |&(style, text): &(Style, &str)| -> Vec<Picture> {
            style.wrap(text, width).into_iter().map(|line| style.line(line)).collect()
        };
        let lines: Vec<Picture> = above.iter().flat_map(wrapped).collect();
        let is_brief = lines.len() <= MOST_LINES;
        let text = Picture::stack(lines, 0);
        let room = (width, (height - text.height - GAP / 2).max(height / 3));
        let is_legible = 100 * room.0 / picture.width.max(1) >= scales.0
            && 100 * room.1 / picture.height.max(1) >= scales.0;
        (Picture { width, height, ..Picture::default() }, text, room, is_brief && is_legible)
    };
    let mut divisions =
        DIVISIONS.into_iter().filter(|(cols, rows)| cols * rows <= per_page).map(headed);
    let (mut panel, text, room, _) = divisions.find(|it| it.3).unwrap_or_else(|| headed((1, 1)));
    let largest = |length: i32| length * scales.1 / 100;
    let room = (room.0.min(largest(picture.width)), room.1.min(largest(picture.height)));
    let picture = picture.fitted(room);
    panel.place((0, 0), &text);
    panel.place((0, text.height + 2), &picture);
    panel
}
