//! Names, and what they stand for.

use std::rc::Rc;

use crate::outcome::Span;

/// Words that can never be names.
pub const RESERVED: [&str; 29] = [
    "let", "param", "def", "rule", "use", "enum", "import", "for", "if", "then", "else", "in",
    "and", "or", "not", "implies", "iff", "ask", "expect", "var", "hidden", "require", "clue",
    "minimize", "maximize", "diagram", "true", "false", "none",
];

/// A name where it is declared or used.
#[derive(Clone, Debug)]
pub struct Name {
    pub text: Rc<str>,
    pub span: Span,
    pub binding: Binding,
}

impl Name {
    pub fn new(text: &str, span: Span) -> Self {
        Self { text: text.into(), span, binding: Binding::Unresolved }
    }
}

/// What a name stands for. The parser leaves it open, and `resolve` fills it in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Binding {
    Unresolved,
    User(Slot),
    /// An answer of the puzzle that is running.
    Answer,
    /// A name that the running puzzle's kind gives a value, such as the square `e4`.
    Local,
    /// A built-in function, by its place in the vocabulary.
    Function(u16),
    /// A built-in name for the string of its own spelling.
    Word,
}

/// One declaration. Nothing recurses, so each needs just one place for its value.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Slot(pub u32);

impl Slot {
    pub fn index(self) -> usize {
        self.0 as usize
    }
}
