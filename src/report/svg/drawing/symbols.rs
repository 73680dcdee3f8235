//! Shading, symbols and highlights.

use super::canvas::{Canvas, HALF, SIDE};
use super::inks;
use super::lines::stroke;
use crate::outcome::drawing::{Colour, Highlight, Mark, Size, Symbol, is_cell};
use crate::report::markup::put;

/// Corners around the middle, in hundredths of the radius.
const TRIANGLE: &[(i32, i32)] = &[(0, -95), (100, 85), (-100, 85)];
const STAR: &[(i32, i32)] = &[
    (0, -100),
    (26, -26),
    (105, -24),
    (42, 24),
    (65, 99),
    (0, 54),
    (-65, 99),
    (-42, 24),
    (-105, -24),
    (-26, -26),
];

impl Canvas {
    pub fn shades(&mut self, marks: &[&Mark]) {
        let mut squares = String::new();
        for (x, y) in marks.iter().map(|mark| self.at(mark.points[0])) {
            put!(squares, "M{} {}h{SIDE}v{SIDE}h-{SIDE}z", x - HALF, y - HALF);
        }
        self.picture.path(&squares, &format!(r#"fill="{}""#, inks::colour(marks[0])));
    }

    pub fn symbol(&mut self, mark: &Mark, symbol: Symbol) {
        let radius = match mark.style.size {
            Size::Tiny => 3,
            Size::Small => 5,
            Size::Medium => 13,
            Size::Large | Size::Huge => 15,
        };
        let ((x, y), (down, across)) = (self.at(mark.points[0]), mark.style.shift);
        let room = (HALF - radius - 3).max(0);
        let (x, y) = (x + across * room, y + down * room);
        let mut paint = format!(r#"fill="{}""#, inks::colour(mark));
        if mark.style.colour == Some(Colour::White) {
            put!(paint, r#" stroke="{}" stroke-width="1.5""#, inks::pen(mark));
        }
        let corners = match symbol {
            Symbol::Circle => return self.picture.circle((x, y), radius, &paint),
            Symbol::Square => {
                let side = 2 * radius.min(13);
                return self.picture.rect_around((x, y), (side, side), 0, &paint);
            }
            Symbol::Triangle => TRIANGLE,
            Symbol::Star => STAR,
        };
        let mut outline = String::from("M");
        for &(dx, dy) in corners {
            let moved = |at: i32, by: i32| f64::from(100 * at + by * radius) / 100.0;
            put!(outline, "{} {} ", moved(x, dx), moved(y, dy));
        }
        self.picture.path(&(outline + "z"), &paint);
    }

    /// A dot in a cell, and a cross on an edge.
    pub fn empty(&mut self, mark: &Mark) {
        let ((x, y), colour) = (self.at(mark.middle()), inks::pen(mark));
        if is_cell(mark.middle()) {
            self.picture.circle((x, y), 2, &format!(r#"fill="{colour}""#));
        } else {
            let cross = format!("M{} {}l6 6m0 -6l-6 6", x - 3, y - 3);
            self.picture.path(&cross, &stroke(colour, 1.2, "round"));
        }
    }

    pub fn highlight(&mut self, mark: &Mark, highlight: Highlight) {
        let (class, colour, rim) = match highlight {
            Highlight::Strong => ("strong", "#ffb340", "#c64600"),
            Highlight::Soft => ("soft", "#99c4f5", "none"),
        };
        let class = format!(r#"class="{class}-highlight""#);
        if let [point] = mark.points[..] {
            let side = if is_cell(point) { SIDE - 4 } else { HALF };
            // A wash would make a shaded cell look like neither kind.
            let paint = if self.dark.contains(&point) {
                format!(r#"{class} fill="none" stroke="{colour}" stroke-width="3""#)
            } else {
                format!(
                    r#"{class} fill="{colour}" fill-opacity=".4" stroke="{rim}" stroke-width="2""#
                )
            };
            self.picture.rect_around(self.at(point), (side, side), 4, &paint);
        } else {
            let paint = format!(r#"{class} {} stroke-opacity=".6""#, stroke(colour, 14.0, "round"));
            self.picture.path(&self.course(&mark.points, 0), &paint);
        }
    }
}
