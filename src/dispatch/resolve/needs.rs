//! Checks where answers, set-up statements and puzzles stand.
//!
//! A function or rule declared outside any puzzle may be used in any kind, so what its body needs
//! is gathered, and checked at each use.

use super::Resolver;
use super::places::{Kinds, Need};
use crate::kinds::VOCABULARY;
use crate::outcome::{Diagnostic, Locate, NameError, series};
use crate::syntax::ir::{Name, Slot};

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
        let name = need.by.text.to_string();
        let kinds = series(need.kinds.names(), "and");
        let error = match need.kinds.names().next() {
            None => NameError::NestedPuzzle { name },
            Some(first) => NameError::WrongKind { name, kinds, first },
        };
        let is_outside = self.place.puzzle.is_none() && used.is_none();
        let label = if is_outside { "this is outside any puzzle" } else { "" };
        let mut error = error.label(need.by.span, label);
        if let Some(used) = used {
            let whereabouts = if self.place.puzzle.is_none() { ", outside any puzzle" } else { "" };
            error = error.label(used.span, format!("`{}` is used here{whereabouts}", used.text));
        }
        let Some((kind, keyword)) = self.place.puzzle else { return error };
        error.label(keyword, format!("inside this {} puzzle", VOCABULARY.kinds[kind].kind.name))
    }
}
