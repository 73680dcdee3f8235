//! Where in a spec something stands, and where it may.

use crate::kinds::{KindVocabulary, VOCABULARY};
use crate::outcome::Span;
use crate::syntax::ir::{Name, Slot};

#[derive(Clone, Default)]
pub struct Place {
    /// The kind of the puzzle around here, and its keyword.
    pub puzzle: Option<(usize, Span)>,
    /// The functions and rules whose bodies are around here, the innermost last.
    pub within: Vec<Slot>,
    /// The loop or rule around here, inside the puzzle.
    pub repeated_by: Option<Span>,
    pub in_import: bool,
}

/// A set of kinds, a bit to each. No kinds stands for "outside any puzzle".
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Kinds(u8);

impl Kinds {
    pub const OUTSIDE: Self = Self(0);

    pub fn such_that(test: impl Fn(&KindVocabulary) -> bool) -> Option<Self> {
        let bits =
            VOCABULARY.kinds.iter().enumerate().map(|(at, kind)| u8::from(test(kind)) << at).sum();
        (bits != 0).then_some(Self(bits))
    }

    pub fn contains(self, kind: usize) -> bool {
        self.0 >> kind & 1 == 1
    }

    pub fn names(self) -> impl Iterator<Item = &'static str> {
        let kinds = VOCABULARY.kinds.iter().enumerate();
        kinds.filter(move |(at, _)| self.contains(*at)).map(|(_, entry)| entry.kind.name)
    }
}

#[derive(Clone)]
pub struct Need {
    pub kinds: Kinds,
    pub by: Name,
}
