//! The report as one page, which needs nothing outside itself.

mod ac3;
mod badge;
mod chapter;
mod excerpt;
mod exhibits;
mod handout;
mod listing;
mod page;
mod path;
mod player;
mod problem;
mod repairs;
mod results;
mod search;
mod space;

pub use chapter::Chapter;
pub use handout::handout;
pub use page::Page;

use super::markup::{Escaped, Worded, put};
use crate::outcome::{count, grouped};

const LONGEST_TITLE: usize = 300;

fn paragraphs<T: AsRef<str>>(out: &mut String, sentences: impl IntoIterator<Item = T>) {
    for sentence in sentences {
        put!(out, "<p>{}</p>", Worded(sentence.as_ref()));
    }
}

/// What a spec's `text` says.
fn prose<'a>(out: &mut String, texts: impl IntoIterator<Item = &'a str>) {
    for text in texts {
        put!(out, "<p class=\"prose\">{}</p>", Escaped(text));
    }
}

/// Says that a number of things are left out, if any are.
fn cut_note(out: &mut String, left_out: usize, noun: &str) {
    if left_out > 0 {
        let more = count(grouped(left_out as u64), &format!("more {noun}"));
        put!(out, "<p class=\"cut\">Cut here: {more} not shown.</p>");
    }
}
