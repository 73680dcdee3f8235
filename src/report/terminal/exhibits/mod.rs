//! Draws exhibits, a file to a family.

use super::{Page, Text};
use crate::outcome::Exhibit;

pub fn draw(page: &mut Page, exhibit: &Exhibit) {
    match exhibit {
        Exhibit::Lines(lines) => lines.iter().for_each(|line| page.wrapped(line)),
        Exhibit::Grid(rows) => {
            page.grid(rows.iter().map(|row| row.iter().map(Text::from).collect()).collect());
        }
    }
}
