//! A text that is being parsed, and where it stands in its source.

use std::ops::{Deref, Range};

use super::grammar;
use crate::outcome::Span;

#[derive(Clone, Copy)]
pub struct Text<'t> {
    pub text: &'t str,
    /// If this is not as long as the text, as for a computed string, every part of the text gets it.
    pub place: Span,
}

impl Text<'_> {
    pub fn at(self, range: Range<usize>) -> Span {
        if self.place.range().len() != self.text.len() {
            return self.place;
        }
        let start = self.place.start as usize;
        Span::new(self.place.source, start + range.start..start + range.end)
    }

    /// The place of a slice of the text.
    pub fn of(self, slice: &str) -> Span {
        let start = grammar::offset(self.text, slice);
        self.at(start..start + slice.len())
    }

    /// The last visible character before an offset.
    pub fn last_character(self, offset: usize) -> Span {
        let before = self.text[..offset].trim_end();
        self.at(before.char_indices().next_back().map_or(0, |(start, _)| start)..before.len())
    }
}

impl Deref for Text<'_> {
    type Target = str;

    fn deref(&self) -> &str {
        self.text
    }
}
