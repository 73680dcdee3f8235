//! One line of text in several tones. Whatever goes in is cleaned of control characters.

use anstyle::{AnsiColor, Style};
use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

use crate::report::clean;
use crate::report::markup::put;

/// What a stretch of text means. Colour may be off, so a tone must never be the only sign.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tone {
    Plain,
    Strong,
    Faint,
    Good,
    Bad,
    Warning,
    Accent,
}

impl Tone {
    pub fn of(self, text: impl AsRef<str>) -> Text {
        Text(vec![(self, clean(text.as_ref()).into_owned())])
    }

    fn style(self) -> Style {
        match self {
            Self::Plain => Style::new(),
            Self::Strong => Style::new().bold(),
            Self::Faint => Style::new().dimmed(),
            Self::Good => AnsiColor::Green.on_default(),
            Self::Bad => AnsiColor::Red.on_default().bold(),
            Self::Warning => AnsiColor::Yellow.on_default().bold(),
            Self::Accent => AnsiColor::Cyan.on_default(),
        }
    }
}

/// Made by [`Tone::of`] or from a string, and joined with `+`.
#[derive(Clone, Debug, Default)]
pub struct Text(Vec<(Tone, String)>);

impl<T: AsRef<str>> From<T> for Text {
    fn from(text: T) -> Self {
        Tone::Plain.of(text)
    }
}

impl<T: Into<Text>> std::ops::Add<T> for Text {
    type Output = Self;

    fn add(mut self, more: T) -> Self {
        self += more;
        self
    }
}

impl<T: Into<Text>> std::ops::AddAssign<T> for Text {
    fn add_assign(&mut self, more: T) {
        self.0.extend(more.into().0);
    }
}

impl Text {
    /// A line that miette drew from cleaned text, whose escape sequences are kept.
    pub(super) fn drawn(line: &str) -> Self {
        Self(vec![(Tone::Plain, line.to_owned())])
    }

    pub fn spaces(width: usize) -> Self {
        " ".repeat(width).into()
    }

    pub fn join(parts: impl Iterator<Item = Self>, separator: &Self) -> Self {
        parts.reduce(|all, next| all + separator.clone() + next).unwrap_or_default()
    }

    /// Cells right-aligned in columns of one width, a space apart.
    pub fn row(cells: impl Iterator<Item = Self>, width: usize) -> Self {
        Self::join(cells.map(|cell| Self::spaces(width - cell.width()) + cell), &" ".into())
    }

    /// In a terminal's columns.
    pub fn width(&self) -> usize {
        self.0.iter().map(|(_, text)| text.width()).sum()
    }

    /// Breaks it into lines of at most `width` columns: late in a line after a comma outside all
    /// but the outermost brackets if it can, else at a space, else anywhere.
    pub fn wrap(self, width: usize) -> Vec<Self> {
        if self.width() <= width {
            return vec![self];
        }
        let characters: Vec<(Tone, char)> =
            self.0.iter().flat_map(|(tone, text)| text.chars().map(|it| (*tone, it))).collect();
        let mut lines = Vec::new();
        let mut rest = &characters[..];
        while !rest.is_empty() {
            let (line, after) = rest.split_at(first_break(rest, width));
            let runs = line.chunk_by(|a, b| a.0 == b.0);
            let runs = runs.map(|run| (run[0].0, run.iter().map(|it| it.1).collect()));
            lines.push(Self(runs.collect()));
            rest = if matches!(after.first(), Some((_, ' '))) { &after[1..] } else { after };
        }
        lines
    }

    pub(super) fn write_line(&self, color: bool, out: &mut String) {
        let has_text = |(_, text): &(Tone, String)| !text.trim_end_matches(' ').is_empty();
        let last = self.0.iter().rposition(has_text);
        for (at, (tone, text)) in self.0[..last.map_or(0, |at| at + 1)].iter().enumerate() {
            let text = if Some(at) == last { text.trim_end_matches(' ') } else { text };
            let style = if color { tone.style() } else { Style::new() };
            put!(out, "{style}{text}{style:#}");
        }
        out.push('\n');
    }
}

/// How many characters go on the first line.
fn first_break(text: &[(Tone, char)], width: usize) -> usize {
    let (mut used, mut depth) = (0, 0);
    let mut best: Option<((bool, i32, bool), usize)> = None;
    for (at, &(_, character)) in text.iter().enumerate() {
        match character {
            '(' | '[' | '{' => depth += 1,
            ')' | ']' | '}' => depth -= 1,
            ' ' if at > 0 => {
                let after_comma = text[at - 1].1 == ',' && used + 16 > width;
                best = best.max(Some(((used * 2 > width, -depth, after_comma), at)));
            }
            _ => {}
        }
        used += character.width().unwrap_or(0);
        if used > width {
            return best.map_or(at.max(1), |(_, at)| at);
        }
    }
    text.len()
}
