//! The students' copy and the answer key, on paper.

use super::layout::Paper;
use super::typeset::Style;
use crate::outcome::{
    Diagnostic, Exhibit, FileOutcome, Part, PuzzleOutcome, QuestionOutcome, Sources, Status, clip,
};
use crate::report::handout::{ANSWER_LINES, Item};
use crate::report::{svg, terminal};

const LONGEST_TITLE: usize = 300;
/// In characters, for a value, a trace or a diagnostic.
const LONGEST: usize = 30_000;

pub fn handout(sections: Vec<Vec<Item>>) -> Paper {
    let mut paper = Paper::default();
    let write = |paper: &mut Paper, item| match item {
        Item::Title(title) => paper.text(Style::Heading, &title),
        Item::Text(text) => paper.text(Style::Body, &text),
        Item::Picture(picture) => paper.pictures([picture]),
        Item::Question(label) => {
            paper.text(Style::Strong, &label);
            paper.ruled_lines(ANSWER_LINES);
        }
    };
    for section in sections {
        paper.together(|paper| section.into_iter().for_each(|item| write(paper, item)));
    }
    paper
}

pub fn key(outcome: &FileOutcome) -> Paper {
    let mut paper = Paper::default();
    for (title, puzzle) in outcome.titled() {
        paper.together(|paper| {
            if let Some(title) = title {
                paper.text(Style::Heading, &title);
            }
            solved(paper, puzzle, &outcome.sources);
        });
    }
    diagnostics(&mut paper, &outcome.diagnostics, &outcome.sources);
    paper
}

fn solved(paper: &mut Paper, puzzle: &PuzzleOutcome, sources: &Sources) {
    puzzle.introduction().for_each(|text| paper.text(Style::Body, text));
    // After the set-up comes the puzzle solved, which the picture of an answer would repeat.
    let is_drawn = puzzle.results.iter().any(|result| !result.exhibits.is_empty());
    exhibits(paper, &puzzle.exhibits[..puzzle.exhibits.len().min(if is_drawn { 1 } else { 2 })]);
    for part in puzzle.parts() {
        match part {
            Part::Text(text) => paper.text(Style::Body, text),
            Part::Result(result) => {
                answer(paper, result);
                diagnostics(paper, &result.diagnostics, sources);
            }
        }
    }
    diagnostics(paper, &puzzle.diagnostics, sources);
}

fn answer(paper: &mut Paper, result: &QuestionOutcome) {
    let mut title = clip(result.title(), LONGEST_TITLE);
    if !result.loops.is_empty() {
        title = format!("{title} ({})", clip(&result.loops, LONGEST_TITLE));
    }
    match result.status {
        Status::Answered => paper.text(Style::Strong, &title),
        Status::Passed => return paper.text(Style::Note, &format!("✓ {title}")),
        Status::Undecided => return paper.text(Style::Strong, &format!("? {title}")),
        Status::Failed | Status::Error => return paper.text(Style::Strong, &format!("✗ {title}")),
    }
    match &result.value {
        Some(value) if result.exhibits.is_empty() => {
            paper.text(Style::Body, &clip(&value.text, LONGEST));
        }
        _ => exhibits(paper, &result.exhibits),
    }
}

/// The sentences, then the pictures side by side, and then the steps that a web page would play.
fn exhibits(paper: &mut Paper, all: &[Exhibit]) {
    for exhibit in all {
        if let Exhibit::Lines(lines) = exhibit {
            paper.text(Style::Body, &clip(&lines.join("\n"), LONGEST));
        }
    }
    paper.pictures(all.iter().filter_map(svg::still));
    for exhibit in all {
        if matches!(
            exhibit,
            Exhibit::Problem(_)
                | Exhibit::Helpmate(_)
                | Exhibit::SolvingPath(_)
                | Exhibit::Ac3(_)
                | Exhibit::Repairs(_)
                | Exhibit::Search(_)
        ) {
            paper.text(Style::Fixed, &clip(&terminal::plain_exhibit(exhibit), LONGEST));
        }
    }
}

fn diagnostics(paper: &mut Paper, all: &[Diagnostic], sources: &Sources) {
    for diagnostic in all {
        paper.text(Style::Fixed, &clip(&terminal::plain_diagnostic(diagnostic, sources), LONGEST));
    }
}
