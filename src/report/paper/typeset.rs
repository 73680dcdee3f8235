//! Text as lines of a given width.

use unicode_width::UnicodeWidthChar;

use crate::report::svg::{Picture, paint, text_width};

const FIXED: &str = r##"fill="#1f2328" font-family="monospace" xml:space="preserve""##;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Style {
    Title,
    Heading,
    Strong,
    Body,
    Note,
    /// In a fixed-width font, with its spaces kept.
    Fixed,
}

impl Style {
    pub(super) fn size(self) -> i32 {
        match self {
            Self::Title => 26,
            Self::Heading => 19,
            Self::Strong | Self::Body => 15,
            Self::Note => 12,
            Self::Fixed => 11,
        }
    }

    pub(super) fn is_bold(self) -> bool {
        matches!(self, Self::Title | Self::Heading | Self::Strong)
    }

    /// In hundredths of a pixel.
    fn advance(self, character: char) -> i32 {
        let regular = || text_width(character.encode_utf8(&mut [0; 4]), 100 * self.size());
        match self {
            Self::Fixed => 61 * self.size() * character.width().unwrap_or(1) as i32,
            _ if self.is_bold() => regular() * 11 / 10,
            _ => regular(),
        }
    }

    /// One line, as a picture of the height that it takes on a page.
    pub(super) fn line(self, text: &str) -> Picture {
        let (paint, leading) = match self {
            Self::Fixed => (FIXED, self.size() + 2),
            Self::Note => (paint::FAINT, self.size() * 3 / 2),
            _ => (if self.is_bold() { paint::STRONG } else { paint::INK }, self.size() * 7 / 5),
        };
        let width = text.chars().map(|it| self.advance(it)).sum::<i32>() / 100;
        let mut line = Picture::new(width, leading, "");
        if !text.is_empty() {
            line.text_from((0, leading / 2), self.size(), paint, text);
        }
        line
    }

    /// Breaks at each line end, and then at spaces. A word that fits on no line is broken too.
    pub(super) fn wrap(self, text: &str, width: i32) -> Vec<&str> {
        let mut lines = Vec::new();
        for mut rest in text.lines() {
            while let Some(end) = self.overflow(rest, width) {
                let space = rest[..rest.ceil_char_boundary(end + 1)].rfind(' ');
                let end = space.filter(|&at| !rest[..at].trim().is_empty()).unwrap_or(end);
                lines.push(&rest[..end]);
                rest = rest[end..].trim_start();
            }
            lines.push(rest);
        }
        lines
    }

    /// Where the first character starts that does not fit, other than the very first.
    fn overflow(self, text: &str, width: i32) -> Option<usize> {
        let mut used = 0;
        let found = text.char_indices().find(|&(at, character)| {
            used += self.advance(character);
            at > 0 && used > 100 * width
        });
        found.map(|(at, _)| at)
    }
}
