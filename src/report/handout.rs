//! The students' copy: titles, text, the picture of each set-up, and the labels of the questions.
//!
//! It is made from a run with [`crate::eval::Questions::Labels`], which evaluates no answer.

use super::svg::{self, Picture};
use crate::outcome::{CheckError, Diagnostic, FileOutcome, Locate, Part, PuzzleOutcome, count};

/// How many ruled lines follow a question. Room that fitted the answer would tell its length.
pub const ANSWER_LINES: usize = 3;

pub enum Item {
    Title(String),
    Text(String),
    Picture(Picture),
    Question(String),
}

/// A list of items for each puzzle, and for each stretch between puzzles.
pub fn sections(outcome: &FileOutcome) -> Vec<Vec<Item>> {
    let sections = outcome.titled().map(|(title, puzzle)| section(title, puzzle));
    sections.filter(|items| !items.is_empty()).collect()
}

fn section(title: Option<String>, puzzle: &PuzzleOutcome) -> Vec<Item> {
    let mut items: Vec<Item> = title.into_iter().map(Item::Title).collect();
    items.extend(puzzle.introduction().map(|text| Item::Text(text.to_owned())));
    items.extend(puzzle.exhibits.iter().filter_map(svg::still).map(Item::Picture));
    let mut last = None;
    for part in puzzle.parts() {
        match part {
            Part::Text(text) => {
                last = None;
                items.push(Item::Text(text.to_owned()));
            }
            // A loop over the solutions would otherwise tell how many there are.
            Part::Result(result) if last == Some((result.span, &result.label)) => {}
            Part::Result(result) => {
                last = Some((result.span, &result.label));
                items.extend(result.label.clone().map(Item::Question));
            }
        }
    }
    items
}

/// The warning that the copy leaves out questions, from a run that answered them.
pub fn unlabelled(checked: &FileOutcome) -> Option<Diagnostic> {
    let results = checked.puzzles.iter().flat_map(|puzzle| &puzzle.results);
    let asks = results.filter(|it| !it.is_expectation && it.label.is_none());
    let places: std::collections::BTreeSet<_> = asks.map(|it| it.span).collect();
    let warning = CheckError::Unlabelled { questions: count(places.len(), "question") };
    Some(warning.label(*places.first()?, "this has no label"))
}
