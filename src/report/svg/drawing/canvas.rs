//! The picture that a drawing is put on.

use rustc_hash::FxHashSet;

use super::super::picture::{Picture, Point};
use crate::outcome::drawing::{Colour, Drawing, Figure, Size};

/// The side of a cell, and half of it, which is the unit of a drawing's points.
pub const SIDE: i32 = 36;
pub const HALF: i32 = SIDE / 2;
const MARGIN: i32 = 8;

pub struct Canvas {
    pub picture: Picture,
    origin: Point,
    /// The points at which text has to be white.
    pub dark: FxHashSet<Point>,
    /// The points at which a bare line ends, and text has to hide it.
    pub line_ends: FxHashSet<Point>,
    /// The points at which text has to fit inside a symbol.
    pub enclosed: FxHashSet<Point>,
    /// Whether the texts in the cells have to leave room for others above them.
    pub has_corner_texts: bool,
    pub smallest_text: i32,
}

impl Canvas {
    pub fn new(Drawing { extent: [origin, last], marks, .. }: &Drawing) -> Self {
        let (rows, cols) = ((last.0 - origin.0) / 2, (last.1 - origin.1) / 2);
        let size = (cols * SIDE + 2 * MARGIN, rows * SIDE + 2 * MARGIN);
        let is_solved = marks.iter().any(|mark| mark.is_solved);
        let title = if is_solved { "The puzzle, filled in" } else { "The puzzle" };
        let mut picture = Picture::new(size.0, size.1, title);
        picture.open("class=\"drawing\"");
        picture.rect((0, 0), size, 4, "fill=\"#fff\"");

        let (mut dark, mut line_ends) = (FxHashSet::default(), FxHashSet::default());
        let inked = |colour| matches!(colour, None | Some(Colour::Black));
        for mark in marks.iter().filter(|mark| inked(mark.style.colour)) {
            match mark.figure {
                Figure::Shade => dark.extend(&mark.points),
                Figure::Line(_) => line_ends.extend(&mark.points),
                _ => {}
            }
        }
        let mut enclosed = FxHashSet::default();
        let symbols = marks.iter().filter(|mark| matches!(mark.figure, Figure::Symbol(_)));
        for mark in symbols.filter(|it| it.style.size >= Size::Medium && it.style.shift == (0, 0)) {
            line_ends.remove(&mark.points[0]);
            enclosed.insert(mark.points[0]);
            if inked(mark.style.colour) {
                dark.insert(mark.points[0]);
            } else if mark.style.colour == Some(Colour::White) {
                dark.remove(&mark.points[0]);
            }
        }
        let has_corner_texts = marks
            .iter()
            .any(|mark| matches!(mark.figure, Figure::Text(_)) && mark.style.shift == (-1, -1));
        let (origin, smallest_text) = (*origin, i32::MAX);
        Self { picture, origin, dark, line_ends, enclosed, has_corner_texts, smallest_text }
    }

    /// From a point of the drawing to pixels.
    pub fn at(&self, (row, col): Point) -> Point {
        (MARGIN + (col - self.origin.1) * HALF, MARGIN + (row - self.origin.0) * HALF)
    }
}
