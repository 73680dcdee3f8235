//! Places as the Language Server Protocol counts them: lines from 0, and UTF-16 units in a line.

use serde::{Deserialize, Serialize};

use crate::outcome::source::{Source, Span};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Position {
    pub line: usize,
    pub character: usize,
}

#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Range {
    pub start: Position,
    pub end: Position,
}

impl Position {
    pub fn of(source: &Source, offset: u32) -> Self {
        let line = source.line(offset) - 1;
        let before = source.text.get(source.line_starts()[line] as usize..offset as usize);
        Self { line, character: before.map_or(0, |before| before.encode_utf16().count()) }
    }

    /// A position past the end of its line, or of the text, is taken as that end.
    pub fn offset(self, source: &Source) -> u32 {
        let Some(&start) = source.line_starts().get(self.line) else {
            return source.text.len() as u32;
        };
        let mut units = 0;
        let line = source.text[start as usize..].chars().take_while(|&character| {
            units += character.len_utf16();
            units <= self.character && !matches!(character, '\n' | '\r')
        });
        start + line.map(char::len_utf8).sum::<usize>() as u32
    }
}

impl Range {
    pub fn of(source: &Source, span: Span) -> Self {
        Self { start: Position::of(source, span.start), end: Position::of(source, span.end) }
    }
}
