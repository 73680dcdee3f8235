//! The input of Popeye, in English, German or French.

mod commands;
mod keywords;
mod options;
mod pieces;
mod reader;
mod twins;
mod words;
pub mod writer;

use super::problem::Problem;
use super::spec;
use crate::formats::exchange::{Conversion, Input};
pub use reader::Reader;
use words::Words;

pub fn recognises(text: &str) -> bool {
    Words::new(text).begin()
}

pub fn read(input: Input) -> Conversion {
    let mut words = Words::new(input.text);
    words.begin();
    let problems = std::iter::from_fn(|| {
        words.peek()?;
        let mut reader = Reader::new(words);
        let is_last = reader.commands();
        let (start, end) = (words.rest, reader.words.rest);
        words = reader.words;
        // Popeye stops here. Files are often joined, though, so a later beginning counts.
        while is_last && words.peek().is_some() && !words.begin() {
            words.line();
        }
        Some(Problem { text: &start[..start.len() - end.len()], ..reader.finish() })
    });
    spec::state(input, problems)
}
