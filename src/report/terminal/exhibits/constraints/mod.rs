//! The exhibits of a constraint puzzle.

mod assignments;
mod drawing;
mod graph;
mod lattice;
mod repairs;
mod trace;

use crate::outcome::{count, grouped};
use crate::report::terminal::{Page, Text, Tone};
pub use assignments::{assignments, diagram};
pub use graph::{graph, relation};
pub use repairs::repairs;
pub use trace::{ac3, search_tree};

const SPACING: usize = 3;

/// As many items to a line as fit.
fn flow(page: &mut Page, items: impl IntoIterator<Item = Text>) {
    let mut line = Text::default();
    for item in items {
        if line.width() > 0 && line.width() + SPACING + item.width() > page.width() {
            page.wrapped(std::mem::take(&mut line));
        }
        line += Text::spaces(if line.width() > 0 { SPACING } else { 0 }) + item;
    }
    if line.width() > 0 {
        page.wrapped(line);
    }
}

fn left_out(page: &mut Page, number: usize, noun: &str) {
    if number > 0 {
        let more = count(grouped(number as u64), &format!("more {noun}"));
        page.wrapped(Tone::Faint.of(format!("… and {more}, not shown.")));
    }
}
