//! Lines for a terminal, and the ways to lay them out.

use super::text::{Text, Tone};
use crate::report::defuse;

const INDENT: usize = 2;
const GAP: usize = 2;
/// Text is never wrapped narrower than this, however little room is left.
const NARROWEST: usize = 24;

/// What the terminal can show.
#[derive(Clone, Copy, Debug)]
pub struct Screen {
    pub color: bool,
    pub width: usize,
}

impl Screen {
    /// For a file or a pipe.
    pub const PLAIN: Self = Self { color: false, width: 100 };
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Align {
    Left,
    Right,
}

pub struct Page {
    pub(super) screen: Screen,
    lines: Vec<Text>,
}

impl Page {
    pub fn new(screen: Screen) -> Self {
        Self { screen, lines: Vec::new() }
    }

    /// The columns left at the present indentation.
    pub fn width(&self) -> usize {
        self.screen.width.max(NARROWEST)
    }

    pub fn is_empty(&self) -> bool {
        self.lines.is_empty()
    }

    /// A line that is never broken.
    pub fn line(&mut self, text: impl Into<Text>) {
        self.lines.push(text.into());
    }

    pub fn ends_in_text(&self) -> bool {
        self.lines.last().is_some_and(|last| last.width() > 0)
    }

    /// An empty line, unless the page is empty or ends in one.
    pub fn gap(&mut self) {
        if self.ends_in_text() {
            self.lines.push(Text::default());
        }
    }

    /// A sentence or a value, broken to fit.
    pub fn wrapped(&mut self, text: impl Into<Text>) {
        self.hanging("", text);
    }

    pub fn sentences(&mut self, sentences: &[String]) {
        for sentence in sentences {
            self.wrapped(sentence);
        }
    }

    /// Text broken to fit beside a lead such as `help: `.
    pub fn hanging(&mut self, lead: impl Into<Text>, text: impl Into<Text>) {
        let mut lead = lead.into();
        let indent = lead.width();
        for line in text.into().wrap(self.width().saturating_sub(indent).max(NARROWEST)) {
            self.line(std::mem::replace(&mut lead, Text::spaces(indent)) + line);
        }
    }

    pub fn indented(&mut self, draw: impl FnOnce(&mut Self)) {
        self.indented_by(1, draw);
    }

    pub fn indented_by(&mut self, depth: usize, draw: impl FnOnce(&mut Self)) {
        let mut inner = Self::new(Screen { width: self.width() - depth * INDENT, ..self.screen });
        draw(&mut inner);
        let indent =
            |line: Text| if line.width() == 0 { line } else { Text::spaces(depth * INDENT) + line };
        self.lines.extend(inner.lines.into_iter().map(indent));
    }

    /// Cells right-aligned in columns of one width, as on a board.
    pub fn grid<T>(&mut self, rows: &[Vec<T>], text: impl Fn(&T) -> Text) {
        let width = rows.iter().flatten().map(|cell| text(cell).width()).max().unwrap_or(0);
        self.lines.extend(rows.iter().map(|row| Text::row(row.iter().map(&text), width)));
    }

    /// Columns, each as wide as it needs, under their titles unless all of those are empty.
    pub fn table(&mut self, columns: &[(&str, Align)], mut rows: Vec<Vec<Text>>) {
        if columns.iter().any(|(title, _)| !title.is_empty()) {
            rows.insert(0, columns.iter().map(|(title, _)| Tone::Faint.of(title)).collect());
        }
        let widest = |at| rows.iter().filter_map(|row| row.get(at)).map(Text::width).max();
        let mut widths: Vec<usize> = (0..columns.len()).map(|at| widest(at).unwrap_or(0)).collect();
        // The widest columns give way, and their cells wrap.
        let room = self.width().saturating_sub(GAP * columns.len().saturating_sub(1));
        let fits = |cap: &usize| widths.iter().map(|width| width.min(cap)).sum::<usize>() <= room;
        let cap = (NARROWEST..=room).rev().find(fits).unwrap_or(NARROWEST);
        for width in &mut widths {
            *width = cap.min(*width);
        }
        for row in rows {
            let cells = row.into_iter().zip(&widths).zip(columns);
            let cells = cells.map(|((cell, &width), &(_, align))| (cell.wrap(width), width, align));
            self.abreast(cells.collect(), GAP);
        }
    }

    /// Draws each item on a page of its own, and sets as many of those side by side as fit.
    pub fn side_by_side<T>(&mut self, items: &[T], draw: impl Fn(&mut Self, &T)) {
        let (mut band, mut used) = (Vec::new(), 0);
        for item in items {
            let mut page = Self::new(self.screen);
            draw(&mut page, item);
            let width = page.lines.iter().map(Text::width).max().unwrap_or(0);
            if !band.is_empty() && used + width > self.width() {
                self.abreast(std::mem::take(&mut band), 2 * GAP);
                self.gap();
                used = 0;
            }
            used += width + 2 * GAP;
            band.push((page.lines, width, Align::Left));
        }
        self.abreast(band, 2 * GAP);
    }

    fn abreast(&mut self, blocks: Vec<(Vec<Text>, usize, Align)>, gap: usize) {
        let height = blocks.iter().map(|(lines, ..)| lines.len()).max().unwrap_or(0);
        let mut joined = vec![Text::default(); height];
        for (lines, width, align) in blocks {
            let mut lines = lines.into_iter();
            for row in &mut joined {
                let line = lines.next().unwrap_or_default();
                let spare = width.saturating_sub(line.width());
                let before = if align == Align::Right { spare } else { 0 };
                *row += Text::spaces(before) + line + Text::spaces(spare - before + gap);
            }
        }
        self.lines.extend(joined);
    }

    pub fn finish(self) -> String {
        let mut out = String::new();
        self.lines.iter().for_each(|line| line.write_line(self.screen.color, &mut out));
        defuse(out)
    }
}
