//! A drawing of a known size, and the few shapes that all drawings are made of.

use unicode_width::UnicodeWidthChar;

use super::paint::{self, Paint};
use super::pieces;
use crate::outcome::clip;
use crate::report::markup::{Escaped, put};

const FONTS: &str = "Helvetica, Arial, sans-serif";
const NOTE_SIZE: i32 = 13;
const NOTE_LEADING: i32 = 18;

/// In pixels, from the top left.
pub type Point = (i32, i32);

#[derive(Default)]
pub struct Picture {
    pub width: i32,
    pub height: i32,
    /// What it shows, for a reader who cannot see it.
    pub title: String,
    pub body: String,
}

/// About how wide a text is set. No font is at hand to measure it, so this errs on the wide side.
pub fn text_width(text: &str, size: i32) -> i32 {
    let hundredths = |character: char| match character {
        ' ' | ',' | '.' | ':' | ';' | '!' | '|' | '\'' | 'i' | 'j' | 'l' | 'I' => 31,
        '(' | ')' | '[' | ']' | '{' | '}' | '-' | 'f' | 't' | 'r' => 39,
        'm' | 'w' | 'M' | 'W' | '%' | '@' => 92,
        'A'..='Z' => 74,
        _ if character.is_ascii() => 59,
        _ => [0, 78, 105][character.width().unwrap_or(1).min(2)],
    };
    text.chars().map(hundredths).sum::<i32>() * size / 100
}

impl Picture {
    pub fn new(width: i32, height: i32, title: impl Into<String>) -> Self {
        Self { width, height, title: title.into(), body: String::new() }
    }

    /// Opens a group, with attributes that are markup already.
    pub fn open(&mut self, attributes: impl std::fmt::Display) {
        put!(self.body, "<g {attributes}>");
    }

    pub fn close(&mut self) {
        self.body.push_str("</g>\n");
    }

    pub fn tooltip(&mut self, text: &str) {
        put!(self.body, "<title>{}</title>", Escaped(&clip(text, 400)));
    }

    pub fn rect(&mut self, (x, y): Point, (width, height): Point, radius: i32, paint: &str) {
        put!(self.body, r#"<rect x="{x}" y="{y}" width="{width}" height="{height}" "#);
        if radius > 0 {
            put!(self.body, r#"rx="{radius}" "#);
        }
        put!(self.body, "{paint}/>");
    }

    /// A rectangle with its middle at a point.
    pub fn rect_around(&mut self, (x, y): Point, size: Point, radius: i32, paint: &str) {
        self.rect((x - size.0 / 2, y - size.1 / 2), size, radius, paint);
    }

    pub fn circle(&mut self, (x, y): Point, radius: i32, paint: &str) {
        put!(self.body, r#"<circle cx="{x}" cy="{y}" r="{radius}" {paint}/>"#);
    }

    pub fn path(&mut self, outline: &str, paint: &str) {
        if !outline.is_empty() {
            put!(self.body, r#"<path d="{outline}" {paint}/>"#);
        }
    }

    /// Text with its middle at a point.
    pub fn text(&mut self, (x, y): Point, size: i32, paint: &str, text: &str) {
        // Not every program knows `dominant-baseline`, so the baseline is placed by hand.
        let (y, text) = (y + (size * 36 + 50) / 100, Escaped(text));
        put!(self.body, r#"<text x="{x}" y="{y}" font-size="{size}" {paint}>{text}</text>"#);
    }

    /// Text that starts at a point.
    pub fn text_from(&mut self, at: Point, size: i32, paint: Paint, text: &str) {
        self.text(at, size, &format!(r#"{paint} text-anchor="start""#), text);
    }

    /// An arrowhead with its tip at `tip`, on a line that comes from `from`.
    pub fn arrowhead(&mut self, from: Point, tip: Point, length: i32, paint: &str) {
        let back = towards(tip, from, length);
        let (dx, dy) = ((tip.1 - back.1) * 9 / 20, (back.0 - tip.0) * 9 / 20);
        let (left, right) = ((back.0 + dx, back.1 + dy), (back.0 - dx, back.1 - dy));
        self.path(&format!("{} {} {}z", segment(tip, left), right.0, right.1), paint);
    }

    /// Draws another picture with its top left at a point, and grows to hold it.
    pub fn place(&mut self, (x, y): Point, other: &Self) {
        self.width = self.width.max(x + other.width);
        self.height = self.height.max(y + other.height);
        if (x, y) == (0, 0) {
            self.body.push_str(&other.body);
        } else {
            put!(self.body, "<g transform=\"translate({x} {y})\">{}</g>\n", other.body);
        }
    }

    /// Pictures from left to right, in rows about as wide as `width`.
    pub fn flow(pictures: impl IntoIterator<Item = Self>, gap: i32, width: i32) -> Self {
        let mut all = Self::default();
        let (mut x, mut y) = (0, 0);
        for picture in pictures {
            if x > 0 && x + picture.width > width {
                (x, y) = (0, all.height + gap);
            }
            all.place((x, y), &picture);
            x += picture.width + gap;
            if all.title.is_empty() {
                all.title = picture.title;
            }
        }
        all
    }

    pub fn stack(pictures: impl IntoIterator<Item = Self>, gap: i32) -> Self {
        Self::flow(pictures, gap, 0)
    }

    /// Scaled up or down, to the largest size that fits in a box.
    pub fn fitted(self, (width, height): Point) -> Self {
        let ratio = |room: i32, own: i32| f64::from(room) / f64::from(own.max(1));
        let scale = ratio(width, self.width).min(ratio(height, self.height));
        let scaled = |length: i32| (f64::from(length) * scale).round() as i32;
        let body = format!("<g transform=\"scale({scale:.5})\">{}</g>\n", self.body);
        Self { width: scaled(self.width), height: scaled(self.height), body, ..self }
    }

    /// With a line of text above.
    pub fn headed(self, heading: &str, size: i32, paint: Paint) -> Self {
        let heading = clip(heading, 80);
        let mut all = Self::new(text_width(&heading, size) * 21 / 20 + 2, 0, self.title.clone());
        all.text_from((1, size * 2 / 3), size, paint, &heading);
        all.place((0, size * 7 / 4), &self);
        all
    }

    /// With sentences below, broken into lines.
    pub fn noted<T: AsRef<str>>(mut self, notes: impl IntoIterator<Item = T>) -> Self {
        let lines = |note: T| wrap(&clip(note.as_ref(), 600), self.width.max(340));
        let lines: Vec<String> = notes.into_iter().flat_map(lines).collect();
        self.height += if lines.is_empty() { 0 } else { 6 };
        for line in lines {
            self.text_from((1, self.height + NOTE_LEADING / 2), NOTE_SIZE, paint::FAINT, &line);
            self.width = self.width.max(text_width(&line, NOTE_SIZE) + 2);
            self.height += NOTE_LEADING;
        }
        self
    }

    /// An element for a page that has [`pieces::definitions`] elsewhere.
    pub fn inline(&self) -> String {
        let Self { width, height, title, body } = self;
        let title = Escaped(title);
        // A wide picture shrinks only so far, and then scrolls.
        let least = (*width).min(300).max(width * 11 / 20);
        format!(
            "<div class=\"scroll\"><svg viewBox=\"0 0 {width} {height}\" width=\"{width}\" \
             style=\"min-width:{least}px\" role=\"img\" aria-label=\"{title}\">{body}</svg></div>"
        )
    }

    /// A file of its own, on white paper.
    pub fn document(&self) -> String {
        const MARGIN: i32 = 10;
        let (width, height) = (self.width + 2 * MARGIN, self.height + 2 * MARGIN);
        let mut page = Self::default();
        page.rect((0, 0), (width, height), 0, paint::PAPER);
        page.place((MARGIN, MARGIN), self);
        format!(
            "<svg xmlns=\"http://www.w3.org/2000/svg\" xmlns:xlink=\"http://www.w3.org/1999/xlink\" \
             viewBox=\"0 0 {width} {height}\" width=\"{width}\" height=\"{height}\" role=\"img\" \
             font-family=\"{FONTS}\" text-anchor=\"middle\">\n<title>{}</title>\n{}{}</svg>\n",
            Escaped(&self.title),
            pieces::definitions(|id| self.body.contains(&format!("href=\"#{id}\""))),
            page.body,
        )
    }
}

/// The outline of a straight line.
pub fn segment(from: Point, to: Point) -> String {
    format!("M{} {}L{} {}", from.0, from.1, to.0, to.1)
}

/// The point at a distance from `from`, on the way to `to`.
pub fn towards(from: Point, to: Point, distance: i32) -> Point {
    let (dx, dy) = (f64::from(to.0 - from.0), f64::from(to.1 - from.1));
    let share = f64::from(distance) / (dx * dx + dy * dy).sqrt().max(1.0);
    (from.0 + (dx * share).round() as i32, from.1 + (dy * share).round() as i32)
}

fn wrap(text: &str, width: i32) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for word in text.split_whitespace() {
        // A name such as `x[3, 4]` stays whole.
        let ends_a_name = word.contains(']') && !word.contains('[');
        let fits = |line: &str| text_width(&format!("{line} {word}"), NOTE_SIZE) <= width;
        match lines.last_mut() {
            Some(line) if ends_a_name || fits(line) => put!(line, " {word}"),
            _ => lines.push(word.to_owned()),
        }
    }
    lines
}
