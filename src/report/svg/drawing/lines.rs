//! Grids, cages, lines and arrows.

use std::collections::{BTreeMap, BTreeSet};

use super::super::outline::outline;
use super::super::picture::{Point, segment, towards};
use super::canvas::Canvas;
use super::inks::{self, BLACK};
use crate::outcome::drawing::{Colour, Mark, Pattern, SIDES, Size, ends_of_edge};
use crate::report::markup::put;

const CAGE_INSET: i32 = 4;
/// Between the middles of lines that run side by side.
const SPACING: i32 = 8;

pub fn stroke(colour: &str, width: f64, cap: &str) -> String {
    format!(
        r#"fill="none" stroke="{colour}" stroke-width="{width}" stroke-linecap="{cap}" stroke-linejoin="round""#
    )
}

impl Canvas {
    pub fn grid(&mut self, mark: &Mark) {
        // How many cells of the grid each edge belongs to.
        let mut edges = BTreeMap::<Point, u8>::new();
        for &(row, col) in mark.points.iter().collect::<BTreeSet<_>>() {
            for step in SIDES {
                *edges.entry((row + step.0, col + step.1)).or_default() += 1;
            }
        }
        if mark.style.pattern == Pattern::Dotted {
            let corners = edges.keys().flat_map(|&edge| ends_of_edge(edge));
            for corner in corners.collect::<BTreeSet<_>>() {
                self.picture.circle(self.at(corner), 2, &format!(r#"fill="{BLACK}""#));
            }
            return;
        }
        let [mut frame, mut inner] = [String::new(), String::new()];
        for (edge, cells) in edges {
            let [from, to] = ends_of_edge(edge).map(|end| self.at(end));
            put!(if cells == 1 { &mut frame } else { &mut inner }, "{}", segment(from, to));
        }
        let dashes = if mark.style.pattern == Pattern::Dashed { "4 2" } else { "none" };
        let hairline = format!(r##"fill="none" stroke="#8c959f" stroke-dasharray="{dashes}""##);
        self.picture.path(&inner, &hairline);
        self.picture.path(&frame, &stroke(BLACK, 3.0, "square"));
    }

    pub fn cages(&mut self, marks: &[&Mark]) {
        let cage = |mark: &&Mark| {
            let cells: Vec<Point> = mark.points.iter().map(|at| (at.1 / 2, at.0 / 2)).collect();
            outline(&cells, |(col, row)| self.at((2 * row - 1, 2 * col - 1)), CAGE_INSET)
        };
        let colour = inks::colour(marks[0]);
        let paint = format!(r#"fill="none" stroke="{colour}" stroke-dasharray="3 2""#);
        self.picture.path(&marks.iter().map(cage).collect::<String>(), &paint);
    }

    /// The outline of a path, moved sideways by `offset`.
    pub fn course(&self, points: &[Point], offset: i32) -> String {
        let (first, mut course) = (self.at(points[0]), String::new());
        if offset == 0 {
            put!(course, "M{} {}", first.0, first.1);
            // A path of one point is a dot.
            for (x, y) in points.iter().skip(usize::from(points.len() > 1)).map(|&it| self.at(it)) {
                put!(course, "L{x} {y}");
            }
            return course;
        }
        for step in points.windows(2) {
            let (from, to) = (self.at(step[0]), self.at(step[1]));
            let (dx, dy) = towards((0, 0), (from.1 - to.1, to.0 - from.0), offset);
            course += &segment((from.0 + dx, from.1 + dy), (to.0 + dx, to.1 + dy));
        }
        course
    }

    pub fn lines(&mut self, marks: &[&Mark], count: u8) {
        let offsets =
            (0..count.into()).map(|at: i32| (2 * at + 1 - i32::from(count)) * SPACING / 2);
        let courses = |offset| marks.iter().map(move |mark| (mark, offset));
        let courses = offsets.flat_map(courses).map(|(it, offset)| self.course(&it.points, offset));
        self.strokes(&courses.collect::<String>(), marks[0]);
    }

    pub fn arrows(&mut self, marks: &[&Mark]) {
        let mut course = String::new();
        for mark in marks {
            course += &self.course(&mark.points, 0);
            if let [.., from, tip] = mark.points[..] {
                course += &head(self.at(from), self.at(tip), 7 + width(mark) as i32);
            }
        }
        self.strokes(&course, marks[0]);
    }

    fn strokes(&mut self, course: &str, like: &Mark) {
        let (width, style) = (width(like), like.style);
        let cap = if style.is_half { "butt" } else { "round" };
        let dashes = match style.pattern {
            Pattern::Solid => String::new(),
            Pattern::Dashed => format!(r#" stroke-dasharray="{0} {0}""#, 2.0 * width + 2.0),
            Pattern::Dotted => format!(r#" stroke-dasharray="1 {}""#, 2.0 * width),
        };
        if style.colour == Some(Colour::White) && style.size > Size::Medium {
            self.picture.path(course, &(stroke(inks::pen(like), width + 3.0, cap) + &dashes));
        }
        self.picture.path(course, &(stroke(inks::colour(like), width, cap) + &dashes));
    }
}

fn width(mark: &Mark) -> f64 {
    match mark.style.size {
        Size::Tiny | Size::Small => 1.8,
        Size::Medium if inks::is_tinted(mark) => 6.0,
        Size::Medium => 3.0,
        Size::Large => 11.0,
        Size::Huge => 26.0,
    }
}

/// The two barbs of an arrow.
pub fn head(from: Point, tip: Point, length: i32) -> String {
    let back = towards(tip, from, length);
    let (dx, dy) = ((tip.1 - back.1) * 2 / 3, (back.0 - tip.0) * 2 / 3);
    format!("{}L{} {}", segment((back.0 + dx, back.1 + dy), tip), back.0 - dx, back.1 - dy)
}
