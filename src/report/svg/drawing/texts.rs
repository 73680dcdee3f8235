//! Numbers, signs and pencil marks.

use super::super::picture::{Point, segment, text_width};
use super::canvas::{Canvas, HALF, SIDE};
use super::inks::{self, PENCIL, WHITE};
use super::lines::{head, stroke};
use crate::outcome::drawing::{Mark, Size, is_cell};

/// Each with the way that it points, across and down. They are drawn, since fonts set them unevenly.
const ARROWS: [(char, Point); 8] = [
    ('←', (-1, 0)),
    ('→', (1, 0)),
    ('↑', (0, -1)),
    ('↓', (0, 1)),
    ('↖', (-1, -1)),
    ('↗', (1, -1)),
    ('↙', (-1, 1)),
    ('↘', (1, 1)),
];
const SIGNS: [(&str, Point); 4] = [("<", (-1, 0)), (">", (1, 0)), ("∧", (0, -1)), ("∨", (0, 1))];
/// A drawing grows until the texts that have to fit their cells have at least this size.
pub const SMALLEST: i32 = 10;
const BELOW_A_CORNER: i32 = 19;
const MOST_PENCILLED: usize = 16;

/// How one text is set.
#[derive(Clone, Copy)]
struct Setting<'a> {
    at: Point,
    size: i32,
    colour: &'a str,
    is_bold: bool,
}

impl Canvas {
    pub fn text(&mut self, mark: &Mark, parts: &[String]) {
        let (point, shift) = (mark.points[0], mark.style.shift);
        let is_on_dark = mark.style.colour.is_none() && self.dark.contains(&point);
        let colour = if is_on_dark { WHITE } else { inks::colour(mark) };
        let size = match mark.style.size {
            Size::Tiny => SMALLEST,
            Size::Small => 14,
            Size::Medium => 21,
            Size::Large | Size::Huge => 30,
        };
        let is_bold = !mark.is_solved && mark.style.size == Size::Medium;
        let mut setting = Setting { at: self.at(point), size, colour, is_bold };
        if self.has_corner_texts && shift == (0, 0) && is_cell(point) && size > BELOW_A_CORNER {
            setting =
                Setting { at: (setting.at.0, setting.at.1 + 2), size: BELOW_A_CORNER, ..setting };
        }
        if shift == (0, 0) && parts.len() > 1 {
            return self.packed(parts, setting);
        }
        let text = &parts.join(" ");
        let is_pointing = text.ends_with(ARROWS.map(|it| it.0));
        let width = text_width(text, setting.size).max(1);
        let room = if self.enclosed.contains(&point) { HALF + 3 } else { SIDE - 5 };
        if !is_pointing && size > SMALLEST && width > room {
            setting.size = (setting.size * room / width).max(2);
            self.smallest_text = self.smallest_text.min(setting.size);
        }
        let area = (text_width(text, setting.size), setting.size);
        setting.at.0 += shift.1 * (HALF - 2 - area.0 / 2);
        setting.at.1 += shift.0 * (HALF - 2 - area.1 / 2);
        let hides_line = match shift {
            (0, 0) => !is_cell(point) || self.line_ends.contains(&point),
            _ => mark.style.size == Size::Tiny,
        };
        if let Some((_, way)) = SIGNS.iter().find(|it| it.0 == text && !is_cell(point)) {
            let along = |by: i32| (setting.at.0 + by * way.0, setting.at.1 + by * way.1);
            let sign = head(along(-9), along(3), 6);
            self.picture.path(&sign, &stroke(WHITE, 4.0, "butt"));
            return self.picture.path(&sign, &stroke(colour, 1.8, "round"));
        }
        if hides_line && !is_on_dark {
            let area =
                if shift == (0, 0) { (area.0 + 4, area.1 + 1) } else { (area.0, area.1 - 1) };
            self.picture.rect_around(setting.at, area, 2, r##"fill="#fff""##);
        }
        self.word(text, setting);
    }

    /// Two texts on a diagonal, three in a triangle, four in a diamond, and more in rows.
    fn packed(&mut self, parts: &[String], setting: Setting) {
        let (size, offsets): (i32, &[Point]) = match parts.len() {
            2 => (16, &[(-7, -7), (7, 7)]),
            3 => (14, &[(-9, -7), (0, 8), (9, -7)]),
            4 => (13, &[(0, -10), (-10, 0), (10, 0), (0, 10)]),
            _ => return self.in_rows(parts.iter().enumerate(), parts.len(), setting),
        };
        for (part, (dx, dy)) in parts.iter().zip(offsets) {
            let size = size.min(size * (HALF + 2) / text_width(part, size).max(1)).max(9);
            self.word(
                part,
                Setting { at: (setting.at.0 + dx, setting.at.1 + dy), size, ..setting },
            );
        }
    }

    /// A digit has a place of its own in the cell.
    pub fn pencil(&mut self, mark: &Mark, values: &[String]) {
        let setting =
            Setting { at: self.at(mark.points[0]), size: 0, colour: PENCIL, is_bold: false };
        let place = |text: &String| text.parse::<usize>().ok().filter(|it| (1..=9).contains(it));
        match values.iter().map(|it| Some(place(it)? - 1)).collect::<Option<Vec<_>>>() {
            Some(places) => self.in_rows(places.into_iter().zip(values), 9, setting),
            None if values.len() > MOST_PENCILLED => {}
            None => self.in_rows(values.iter().enumerate(), values.len(), setting),
        }
    }

    fn in_rows<'t>(
        &mut self,
        texts: impl Iterator<Item = (usize, &'t String)>,
        places: usize,
        setting: Setting,
    ) {
        let cols = (places.max(2) - 1).isqrt() as i32 + 1;
        // The top of a cell is left to a cage's sum.
        let top = if self.has_corner_texts { SMALLEST - 1 } else { 0 };
        let (rows, pitch) = ((places as i32 + cols - 1) / cols, (SIDE - 3 - top) / cols);
        for (place, text) in texts {
            let offset = |at: i32, of: i32| (2 * at + 1 - of) * pitch / 2;
            let (dx, dy) =
                (offset(place as i32 % cols, cols), offset(place as i32 / cols, rows) + top / 2);
            let size = (pitch * 11 / text_width(text, 11).max(1)).clamp(3, pitch.min(11));
            self.word(
                text,
                Setting { at: (setting.at.0 + dx, setting.at.1 + dy), size, ..setting },
            );
        }
    }

    /// An arrow at its end goes above it, beside it, or in the corner that it points at.
    fn word(&mut self, text: &str, mut setting: Setting) {
        let pointing =
            ARROWS.iter().find_map(|(sign, way)| Some((text.strip_suffix(*sign)?, *way)));
        let text = pointing.map_or(text, |it| it.0);
        if let Some((_, way)) = pointing {
            let (size, (x, y)) = (setting.size, setting.at);
            let scaled = |length: i32| length * size / 21;
            let (middle, reach, aside) = match way {
                _ if text.is_empty() => ((0, 0), 10, (0, 0)),
                (_, 0) => ((0, -11), 10, (0, 5)),
                (0, _) => ((11, 0), 10, (-5, 0)),
                _ => ((12 * way.0, 12 * way.1), 4, (-3 * way.0, -3 * way.1)),
            };
            let along =
                |by: i32| (x + scaled(middle.0 + by * way.0), y + scaled(middle.1 + by * way.1));
            let (from, tip) = (along(-reach), along(reach));
            let arrow = segment(from, tip) + &head(from, tip, scaled(5).max(3));
            self.picture.path(&arrow, &stroke(setting.colour, 1.5, "round"));
            setting.at = (x + scaled(aside.0), y + scaled(aside.1));
            setting.size = scaled(if text.len() > 1 { 16 } else { 19 });
        }
        let weight = if setting.is_bold { r#" font-weight="700""# } else { "" };
        let paint = format!(r#"fill="{}"{weight}"#, setting.colour);
        self.picture.text(setting.at, setting.size, &paint, text);
    }
}
