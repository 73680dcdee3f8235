//! What a reader is given, and what a reader or a writer gives back.

use crate::outcome::{Diagnostic, Severity, SourceId, Span};

/// A decoded file, or an address.
#[derive(Clone, Copy)]
pub struct Input<'a> {
    /// The path as a person would type it.
    pub name: &'a str,
    pub source: SourceId,
    pub text: &'a str,
}

impl Input<'_> {
    /// The place of a slice of the text. Any other string is placed at the start.
    pub fn span_of(self, part: &str) -> Span {
        let start = part.as_ptr().addr().wrapping_sub(self.text.as_ptr().addr());
        let is_inside = start <= self.text.len() && part.len() <= self.text.len() - start;
        Span::new(self.source, if is_inside { start..start + part.len() } else { 0..0 })
    }
}

#[derive(Default)]
pub struct Conversion {
    /// The whole file to write.
    pub text: String,
    /// How many puzzles it holds.
    pub puzzles: usize,
    /// An error for each puzzle that was left out, with the reason, and any warnings.
    pub diagnostics: Vec<Diagnostic>,
}

impl Conversion {
    /// Adds a puzzle, after an empty line.
    pub fn add(&mut self, puzzle: &str) {
        self.add_text(puzzle);
        self.puzzles += 1;
    }

    /// Adds what is no puzzle, after an empty line.
    pub fn add_text(&mut self, text: &str) {
        self.text.extend([if self.text.is_empty() { "" } else { "\n" }, text]);
    }

    pub fn left_out(&self) -> usize {
        self.diagnostics.iter().filter(|it| it.severity != Severity::Warning).count()
    }
}
