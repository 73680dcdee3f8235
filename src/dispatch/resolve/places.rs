//! Where answers, set-up statements and puzzles may stand.
//!
//! A function or rule declared outside any puzzle may be used in any kind, so what its body needs
//! is gathered, and checked at each use.

use super::Resolver;
use crate::kinds::{KindVocabulary, VOCABULARY};
use crate::outcome::source::Span;
use crate::outcome::wording::series;
use crate::outcome::{Diagnostic, codes::names::WRONG_PLACE};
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

    fn contains(self, kind: usize) -> bool {
        self.0 >> kind & 1 == 1
    }

    fn names(self) -> impl Iterator<Item = &'static str> {
        VOCABULARY
            .kinds
            .iter()
            .enumerate()
            .filter(move |(at, _)| self.contains(*at))
            .map(|(_, entry)| entry.kind.name)
    }
}

#[derive(Clone)]
pub struct Need {
    pub kinds: Kinds,
    pub by: Name,
}

impl Resolver<'_> {
    /// Checks that `name` may stand here, or leaves that to the uses of the function or rule around.
    pub(super) fn need(&mut self, kinds: Kinds, name: &Name) {
        self.check_need(Need { kinds, by: name.clone() }, None);
    }

    /// The same for all that a function or rule needs.
    pub(super) fn inherit_needs(&mut self, slot: Slot, used: &Name) {
        for need in self.needs.get(&slot).cloned().unwrap_or_default() {
            self.check_need(need, Some(used));
        }
    }

    fn check_need(&mut self, need: Need, used: Option<&Name>) {
        match (self.place.puzzle, self.place.within.last()) {
            (Some((kind, _)), _) if need.kinds.contains(kind) => {}
            (None, Some(&around)) => {
                let needs = self.needs.entry(around).or_default();
                if needs.iter().all(|known| known.kinds != need.kinds) {
                    needs.push(need);
                }
            }
            (None, None) if need.kinds == Kinds::OUTSIDE => {}
            _ => self.report(self.misplaced(&need, used)),
        }
    }

    fn misplaced(&self, need: &Need, used: Option<&Name>) -> Diagnostic {
        let name = &need.by.text;
        let mut error = match need.kinds.names().next() {
            None => Diagnostic::error(&WRONG_PLACE, "puzzles do not nest")
                .help(format!("name this one beforehand, as in `let other = {name} {{ ... }}`, and read its answers as fields")),
            Some(first) => {
                let message = format!("`{name}` belongs to {} puzzles", series(need.kinds.names(), "and"));
                Diagnostic::error(&WRONG_PLACE, message).help(format!("put it inside `{first} {{ ... }}`"))
            }
        };
        error = error.label(
            need.by.span,
            if self.place.puzzle.is_none() && used.is_none() {
                "this is outside any puzzle"
            } else {
                ""
            },
        );
        if let Some(used) = used {
            let whereabouts = if self.place.puzzle.is_none() { ", outside any puzzle" } else { "" };
            error = error.label(used.span, format!("`{}` is used here{whereabouts}", used.text));
        }
        match self.place.puzzle {
            Some((kind, keyword)) => error
                .label(keyword, format!("inside this {} puzzle", VOCABULARY.kinds[kind].kind.name)),
            None => error,
        }
    }
}
